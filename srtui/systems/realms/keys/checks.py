"""The keys for tests, passive Scores and skill encounters."""

from collections.abc import Sequence

from srtui.commands import prompts
from srtui.commands.grammar import Call, quote
from srtui.commands.prompts import Ask, Choice, Dial, Prompt, ids, names, words
from srtui.commands.skills import misspelled
from srtui.engine.encounter import PARTY
from srtui.mechanics.tasks.goals import open_ones
from srtui.systems.realms import terms
from srtui.systems.realms.rules import bonuses
from srtui.systems.realms.state import Character, State
from srtui.text.phrases import dim, total
from srtui.text.words import signed, slug, title

Selection = prompts.Selection[State, Character]


def level_dial(option: str, keys: str, at_first: str) -> Dial:
    levels = [(f"{word} {option}", f"{option}={n}") for n, word in enumerate(terms.OBSCURITY) if n]
    return Dial("", keys, [(at_first, ""), *levels])


def _ask_bonus(state: State, group: Sequence[Character], heading: str, passive: bool = False) -> Ask:
    """The first one's skills, defenses and abilities, then the skills that only its side has."""
    who = group[0]
    own = [*who.sheet.skills, *terms.DEFENSES, *terms.ABILITIES]
    choices = []
    for name in [terms.EVASION, *own] if passive else own:
        if passive:
            figure = str(bonuses.score(state, who, name))
        else:
            figure = signed(total(bonuses.to_roll(state, who, name)))
        choices.append(Choice(name, title(name), dim(figure)))
    others = sorted({name for one in state.side(who.side) for name in one.sheet.skills} - set(own))
    choices += [Choice(name, title(name), dim("not proficient")) for name in others]
    return Ask(heading, choices, free=True, hint="type to search, or any skill")


def _rolled(state: State, group: Sequence[Character], name: str) -> Prompt:
    """The name as a command gives it, with the ability and base that anyone who lacks the skill needs."""
    name = slug(name)
    fixed = (*terms.ABILITIES, *terms.DEFENSES, terms.EVASION)
    if name in fixed or all(name in who.sheet.skills for who in group):
        return name
    for who in (*group, *state.combatants.values()):
        if skill := who.sheet.skills.get(name):
            return f"{name} ability={skill.ability}" + (f" base={skill.base}" if skill.base else "")
    if any(misspelled(name, [*who.sheet.skills, *fixed]) for who in group):
        # The command will say what was meant.
        return name
    choices = [
        Choice(each, title(each), key=key) for each, key in zip(terms.ABILITIES, "svauic", strict=True)
    ]
    ability = yield Ask(f"{title(name)} goes by", choices)
    return f"{quote(name)} ability={ability}"


def _test_dials(state: State, group: Sequence[Character], rolled: str) -> list[Dial]:
    name, _, swaps = rolled.partition(" ")
    dials = [prompts.modifier_dial(), level_dial("obscurity", "+-", "obscurity"), prompts.secret_dial()]
    if not swaps:
        others = [(f"by {title(ability)}", f"ability={ability}") for ability in terms.ABILITIES]
        dials.append(Dial("", "/", [("its own ability", ""), *others]))
    able = [one for one in state.side(group[0].side) if one.present and name in one.sheet.skills]
    if helpers := [one for one in able if not any(one is who for who in group)]:
        teams = [[one] for one in helpers] + ([helpers] if helpers[1:] else [])
        dials.append(
            Dial("", "&", [("no help", ""), *((f"help: {names(t)}", f"help={ids(t)}") for t in teams)])
        )
    if running := list(open_ones(state.challenges))[::-1]:
        counting = [(f"for {state.challenges[each].name}", f"challenge={each}") for each in running]
        counts = name not in terms.DEFENSES and group[0].side == PARTY
        dials.append(Dial("", "#", [*counting, ("no skill encounter", "")], 0 if counts else len(counting)))
    if any(one.last_target for one in state.combatants.values()):
        # Once blows have been struck, a skill or an ability on one's own turn is an action.
        acting = (
            group[0] is state.active and not group[1:] and name not in terms.DEFENSES and not state.beaten
        )
        dials.append(Dial("", "*", [("no action", ""), ("an action", "action=yes")], int(acting)))
    return dials


def redial_test(selection: Selection, rollers: list[Character], call: Call) -> list[Dial]:
    return _test_dials(selection.state, rollers, slug(call.words.get("name", "")))


def test(selection: Selection) -> Prompt:
    state, group = selection.state, selection.subjects()
    name = yield _ask_bonus(state, group, f"Roll for {names(group)}")
    rolled = yield from _rolled(state, group, name)
    dials = _test_dials(state, group, rolled)

    def command(rollers: Sequence[Character], ds: str) -> str:
        return f"test {ids(rollers)} {rolled} ds={quote(ds or '10')}{words(dials)}"

    heading, hint = (
        f"{names(group)}: {title(slug(name))} against",
        "a DS such as 12 or easy, or WHO.SKILL; Enter for 10",
    )
    choices = []
    if selection.seated:
        choices = [Choice(str(ds), f"{ds} {word}") for word, (ds, _) in terms.DIFFICULTIES.items()]
        hint = "or any other DS that the GM has named"
    ds = yield Ask(
        heading,
        choices,
        "10" if choices else "",
        free=True,
        hint=hint,
        dials=dials,
        preview=lambda ds: selection.preview(command(group[:1], ds)),
    )
    return command(group, ds)


def score(selection: Selection) -> Prompt:
    group = selection.subjects()
    name = yield _ask_bonus(selection.state, group, f"Passive Score of {names(group)}", passive=True)
    return f"score {ids(group)} {(yield from _rolled(selection.state, group, name))}"


def challenge(selection: Selection) -> Prompt:
    state = selection.state
    choices = [Choice(f"-{key}", f"abandon {each.name}") for key, each in open_ones(state.challenges).items()]
    goal = Dial("needs", "][", [("participants + 1", ""), *((str(n), f"goal={n}") for n in range(1, 31))])
    name = yield Ask("Skill encounter", choices, free=True, hint="a name for a new one", dials=[goal])
    if any(choice.value == name for choice in choices):
        return f"abandon {name[1:]}"
    marked = f" participants={ids(selection.marked)}" if selection.marked else ""
    return f"challenge {quote(name or 'Challenge')}{words([goal]) or marked}"
