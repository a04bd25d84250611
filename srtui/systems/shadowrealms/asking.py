"""Questions and dials that several of the game's keys share."""

from srtui.fight import prompts
from srtui.fight.prompts import Ask, Choice, Dial, words
from srtui.fight.text import Span
from srtui.systems.shadowrealms import terms
from srtui.systems.shadowrealms.state import Character, Scene
from srtui.words import slug, title

Desk = prompts.Desk[Scene, Character]


def roll_dials(secret: str = "!") -> list[Dial]:
    return [prompts.advantage_dial(), prompts.modifier_dial("TN"), prompts.secret_dial(secret)]


def ask_attribute(scene: Scene, who: Character, heading: str) -> Ask:
    choices = [
        Choice(name, scene.rules.word(name), [Span(f"{dice}d20", "dim")])
        for name, dice in who.sheet.attributes.items()
    ]
    return Ask(heading, choices, hint="type to search")


def ask_skill(group: list[Character], heading: str) -> Ask:
    skills = {name: value for who in reversed(group) for name, value in who.sheet.skills.items()}
    choices = [Choice(name, title(name), [Span(str(value), "dim")]) for name, value in sorted(skills.items())]
    return Ask(heading, [Choice("", "No skill"), *choices], hint="type to search")


def ask_difficulty(desk: Desk, heading: str, command: str, dials: list[Dial]) -> Ask:
    """`command` is the roll so far, for one roller; the answer is a `tn`."""
    choices = [Choice(name, f"{tn} {name}") for name, tn in terms.DIFFICULTIES.items()]
    return Ask(
        heading,
        choices,
        "standard",
        free=True,
        hint="a difficulty, or any TN",
        dials=dials,
        preview=lambda tn: desk.preview(f"{command} tn={slug(tn)}{words(dials)}"),
    )
