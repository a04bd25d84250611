"""Questions and dials that several of the game's keys share."""

from collections.abc import Callable, Generator
from dataclasses import replace

from srtui.commands import prompts
from srtui.commands.prompts import Ask, Choice, Dial, names
from srtui.commands.seating import marking
from srtui.systems.shadowrealms import terms
from srtui.systems.shadowrealms.state import Character, State
from srtui.text.phrases import dim
from srtui.text.words import slug, title

Selection = prompts.Selection[State, Character]


def roll_dials(key: str = "!", secret: bool = False) -> list[Dial]:
    worse = [(f"Disadvantage {n}", f"dis={n}") for n in range(9, 0, -1)]
    better = [(f"Advantage {n}", f"adv={n}") for n in range(1, 10)]
    advantage = Dial("", "+-", [*worse, ("no Advantage", ""), *better], len(worse))
    return [advantage, prompts.modifier_dial("TN"), prompts.secret_dial(key, secret)]


def ask_roll(
    state: State, group: list[Character], heading: str, attribute: str = "", skill: str = ""
) -> Generator[Ask, str, tuple[str, str]]:
    """An attribute and perhaps a skill, as a command's words and as a heading. Enter gives those given."""
    attributes = group[0].sheet.attributes.items()
    choices = [Choice(name, state.rules.word(name), dim(f"{dice}d20")) for name, dice in attributes]
    attribute = yield Ask(heading, choices, attribute, hint="type to search")
    heading = f"{names(group)}: {state.rules.word(attribute)}"
    skills = {name: value for who in reversed(group) for name, value in who.sheet.skills.items()}
    choices = [Choice(name, title(name), dim(str(value))) for name, value in sorted(skills.items())]
    lacking = {skill, *(name for who in state.combatants.values() for name in who.sheet.skills)} - {
        "",
        *skills,
    }
    choices += [Choice(name, title(name), dim("untrained")) for name in sorted(lacking)]
    hint = "type to search, or any skill"
    skill = slug(
        (yield Ask(f"{heading} and", [Choice("", "No skill"), *choices], skill, free=True, hint=hint))
    )
    return f"{attribute} {skill}".strip(), heading + (f" + {title(skill)}" if skill else "")


def tn_option(answer: str) -> str:
    """From the answer to `ask_difficulty`, keeping the dot of WHO.SAVE."""
    return "tn=" + ".".join(map(slug, answer.split(".")))


def ask_difficulty(
    selection: Selection,
    heading: str,
    command: Callable[[str], str],
    dials: list[Dial],
    usual: int = terms.STANDARD,
) -> Ask:
    """The answer is a `tn`. `command` makes the roll from one, for the preview."""
    named = {tn: name for name, tn in terms.DIFFICULTIES.items()}
    choices = [
        Choice(named.get(tn, str(tn)), f"{tn} {named.get(tn, '')}".strip()) for tn in sorted({*named, usual})
    ]
    default, hint = named.get(usual, str(usual)), "a difficulty, any TN, or who.save"
    if selection.seated:
        heading, hint = f"{heading}: how hard?", "or any other TN that the GM has named"
        choices = marking(choices, default)
    ask = Ask(heading, choices, default, free=True, hint=hint)
    return replace(ask, dials=dials, preview=lambda tn: selection.preview(command(tn)))
