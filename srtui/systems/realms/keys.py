"""The keys of Realms, and what each asks."""

from collections.abc import Sequence

from srtui.commands import prompts
from srtui.commands.actions import Action, amount_prompt, target_choice, weapon_dial
from srtui.commands.grammar import Call, quote
from srtui.commands.prompts import Ask, Choice, Dial, Prompt, ids, names, words
from srtui.commands.skills import misspelled
from srtui.engine.encounter import PARTY
from srtui.engine.state import DYING
from srtui.errors import Refusal
from srtui.mechanics.camp.aid import AID_ACTION
from srtui.mechanics.clock.commands import clock_actions
from srtui.mechanics.effects import keys as using
from srtui.mechanics.effects import view
from srtui.mechanics.health.commands import HEALTH_ACTIONS, attack_action
from srtui.mechanics.map import positions
from srtui.mechanics.map.prompts import force_dials, move_action
from srtui.mechanics.tasks.goals import open_ones
from srtui.systems.realms import terms
from srtui.systems.realms.rules import bonuses, defending, overcoming
from srtui.systems.realms.state import Character, State
from srtui.systems.realms.view import stat_block
from srtui.text.phrases import dim, total
from srtui.text.words import signed, slug, title

Selection = prompts.Selection[State, Character]


def _level_dial(option: str, keys: str, at_first: str) -> Dial:
    levels = [(f"{word} {option}", f"{option}={n}") for n, word in enumerate(terms.OBSCURITY) if n]
    return Dial("", keys, [(at_first, ""), *levels])


def _distance_dial(state: State, who: Character) -> list[Dial]:
    """Only where the distance could matter, and no map gives it."""
    if positions.square_of(state, who):
        return []
    prone = any(one.present and one.suffers("prone") for one in state.combatants.values())
    afar = [("from afar", "distance=2")] if prone else []
    if any(weapon.range for weapon in who.sheet.attacks.values()):
        return [
            Dial("", "/", [("in range", ""), ("adjacent", "distance=1"), ("long range", "long=yes"), *afar])
        ]
    return [Dial("", "/", [("in melee", ""), *afar])] if prone else []


def _attack_dials(state: State, who: Character) -> list[Dial]:
    known = list(who.sheet.attacks.values())
    # A routine may name any of them.
    usable = [each for each in known if each.energy <= who.energy or who.sheet.routine] or known
    attacks = [(each.name, ", ".join(stat_block.attack_figures(state, who, each))) for each in usable]
    levels = [(f"darkness {n}", "" if n == state.rules.darkness else f"darkness={n}") for n in range(5)]
    senses = [(name, f"sense={name}") for name in who.sheet.senses if name != "darkvision"]
    return [
        weapon_dial(who, attacks),
        _level_dial("obscurity", "+-", "obscurity"),
        Dial("", "l", levels, state.rules.darkness),
        *([Dial("", "f", [("by sight", ""), *senses])] if senses else []),
        *_distance_dial(state, who),
        prompts.modifier_dial(),
        prompts.secret_dial("s"),
        *force_dials(state, "*"),
    ]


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
    dials = [prompts.modifier_dial(), _level_dial("obscurity", "+-", "obscurity"), prompts.secret_dial()]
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


def _redial_test(selection: Selection, rollers: list[Character], call: Call) -> list[Dial]:
    return _test_dials(selection.state, rollers, slug(call.words.get("name", "")))


def _test(selection: Selection) -> Prompt:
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


def _score(selection: Selection) -> Prompt:
    group = selection.subjects()
    name = yield _ask_bonus(selection.state, group, f"Passive Score of {names(group)}", passive=True)
    return f"score {ids(group)} {(yield from _rolled(selection.state, group, name))}"


def _determination(selection: Selection) -> Prompt:
    group = selection.subjects()
    who = group[0]
    choices = [
        Choice("reroll", "reroll the last roll", key="r"),
        Choice("keep 1", "keep the first result", key="1"),
        Choice("keep 2", "keep the second result", key="2"),
        Choice(f"reroll {who.id}", f"reroll {who.name}'s own last roll", key="g"),
        Choice(f"award {ids(group)}", f"award a die to {names(group)}", key="a"),
        Choice("hand", f"{who.name} hands a die to an ally", key="h"),
        Choice("evening", "begin a new evening", key="e"),
    ]
    earlier = [(f"{n} rolls back", f"back={n}") for n in range(2, 10)]
    back = Dial("", "b", [("the latest", ""), ("1 roll back", "back=1"), *earlier])
    if (chosen := (yield Ask("Determination", choices, "reroll", dials=[back]))) != "hand":
        return chosen + (words([back]) if chosen.startswith(("reroll", "keep")) else "")
    allies = [one for one in selection.state.side(who.side) if one is not who]
    if not allies:
        raise Refusal("unknown-combatant", f"{who.name} has no ally.")
    held = [Choice(one.id, one.name, dim(f"holds {one.determination}"), one.handle) for one in allies]
    return f"award {(yield Ask(f'{who.name} hands a die to', held))} from={who.id}"


def _action_points(selection: Selection) -> Prompt:
    group = selection.actors()
    choices = [Choice(str(n), str(n), key=str(n)) for n in range(1, terms.ACTION_POINTS + 1)]
    choices.append(Choice("-1", "take 1 back", key="-"))
    left = bonuses.action_points(selection.state, group[0])
    return (
        f"ap {ids(group)} {(yield Ask(f'{names(group)} spends Action Points ({left} left)', choices, '1'))}"
    )


def _energy(selection: Selection) -> Prompt:
    group = selection.actors()
    said = yield Ask(f"Energy spent by {names(group)}", free=True, hint="a number, or +N to regain")
    return f"{'regain' if said.startswith('+') else 'spend'} {ids(group)} {said}"


def _feat(selection: Selection) -> Prompt:
    who = selection.actors()[0]
    if not who.sheet.feats:
        raise Refusal("unknown-feat", f"{who.name} has no feat.")
    feats = who.sheet.feats_as_specials
    choices = [
        Choice(key, feat.name, dim(view.figures(selection.state, who, feat))) for key, feat in feats.items()
    ]
    key = yield Ask(
        f"{who.name} uses",
        choices,
        hint="type to search",
        preview=lambda key: [dim(feats[key].text)] if key in feats else [],
    )
    return (
        yield from using.offer(selection, who, feats[key].name, "", feats[key], f"use {who.id} {key}").then()
    )


def stance_choices(selection: Selection, group: Sequence[Character]) -> list[Choice]:
    """Each value is its command."""
    who, them = group[0], ids(group)
    choices = [Choice(f"evade {them}", "Evade", dim("+1 more" if who.evading else "+2 Evasion, once"), "e")]
    if who.evading:
        choices.append(Choice(f"evade {them} spread=yes", "Evade, spread", dim("+2 against another"), "s"))
    choices += [
        Choice(f"brace {them}", "Brace", dim("less from the next damage"), "b"),
        Choice(f"focus {them}", "Focus", dim("a bonus to the next skill or defense"), "f"),
    ]
    if overcoming.holds(selection.state, who):
        detail = selection.brief(f"overcome {who.id}") or dim("roll to shake off conditions")
        choices.append(Choice(f"overcome {them}", "Overcome", detail, "o"))
    return choices


def _maneuver(selection: Selection) -> Prompt:
    """The actions are for whoever has the turn. A reaction asks whose it is."""
    group = selection.actors()
    choices = [
        *stance_choices(selection, group),
        Choice("dodge", "someone Dodges…", dim("+1 Evasion, before the roll"), "d"),
        Choice("defend", "someone Defends…", dim("against the last hit"), "D"),
    ]
    chosen = yield Ask(f"{names(group)}, for 1 Action Point", choices, choices[0].value)
    if chosen in ("dodge", "defend"):
        return (yield from _reaction(selection, group[0], chosen))
    return chosen


def _reaction(selection: Selection, actor: Character, verb: str) -> Prompt:
    state = selection.state
    able = [one for one in state.combatants.values() if one.present]
    able.sort(
        key=lambda one: (one.side == actor.side, one is not selection.selected, one.id != actor.last_target)
    )
    choices = [target_choice(one, dim(f"AP {bonuses.action_points(state, one)}")) for one in able]
    name = yield Ask(f"Who {verb}s?", choices, able[0].id)
    if verb == "dodge":
        return f"dodge {name}"
    ways = defending.means(state.combatants[name])
    labels = {defending.SHIELD: ("a shield", "s"), defending.BLOCK: ("a weapon's block", "w")}
    choices = [Choice(way, labels[way][0], key=labels[way][1]) for way in ways]
    choices.append(Choice(defending.BODY, "its body, for an ally", key="b"))
    way = yield Ask(f"{state.combatants[name].name} defends with", choices, choices[0].value)
    return f"defend {name} {way}"


def _challenge(selection: Selection) -> Prompt:
    state = selection.state
    choices = [Choice(f"-{key}", f"abandon {each.name}") for key, each in open_ones(state.challenges).items()]
    goal = Dial("needs", "][", [("participants + 1", ""), *((str(n), f"goal={n}") for n in range(1, 31))])
    name = yield Ask("Skill encounter", choices, free=True, hint="a name for a new one", dials=[goal])
    if any(choice.value == name for choice in choices):
        return f"abandon {name[1:]}"
    marked = f" participants={ids(selection.marked)}" if selection.marked else ""
    return f"challenge {quote(name or 'Challenge')}{words([goal]) or marked}"


def _party(selection: Selection) -> tuple[str, str]:
    """The marked rows, or else the whole party: as a command names them, and as a prompt does."""
    group = selection.marked or selection.state.party_present
    if not group:
        raise Refusal("unknown-combatant", "Nobody of the party is here.")
    return ids(group), names(group) if selection.marked else "the party"


def _recover(selection: Selection) -> Prompt:
    them, label = _party(selection)
    halves = [(f"half of {title(name)}", f"focus={name}") for name in ("health", "energy")]
    focus = Dial("each 2 hours:", "/", [("a quarter of both", ""), *halves])
    choices = [Choice(str(hours), f"{hours} hours", key=str(hours)) for hours in (2, 4, 6)]
    choices += [Choice("full", "full recovery", key="8"), Choice("missed", "a day without one", key="m")]
    choices.append(Choice("downtime", "five days of downtime", key="d"))
    hours = yield Ask(f"Recovery for {label}", choices, dials=[focus])
    if hours == "downtime":
        return f"downtime {them}"
    return f"recover {them} {hours}{words([focus]) if hours.isdigit() else ''}"


def _travel(selection: Selection) -> Prompt:
    them, label = _party(selection)
    choices = [
        Choice("normal", "8 km", key="n"),
        Choice("fast", "10 km on foot, and a roll", key="f"),
        Choice("fast vehicle=yes", "10 km by vehicle", key="v"),
        Choice("camp", "a day in camp", key="c"),
    ]
    return f"travel {them} {(yield Ask(f'A day of travel for {label}', choices))}"


def _hardship(selection: Selection) -> Prompt:
    group = selection.subjects()
    who, them = group[0], ids(group)
    verb, label = ("suffocate", "has no air") if who.breath is None else ("breathe", "breathes again")
    choices = [Choice(f"stabilize {them}", "is stabilized", key="s")] if who.status == DYING else []
    choices += [
        Choice("fall", "falls", key="f"),
        Choice(f"{verb} {them}", label, key="a"),
        Choice(f"exhaust {them}", "gains 1 Exhaustion", key="e"),
        Choice(f"exhaust {them} -1", "loses 1 Exhaustion", key="r"),
    ]
    if (chosen := (yield Ask(names(group), choices))) != "fall":
        return chosen
    spaces = yield Ask(
        f"{names(group)} falls",
        free=True,
        hint="spaces, then perhaps onto=WHO",
        preview=lambda said: selection.preview(f"fall {who.id} {said}") if said else [],
    )
    return f"fall {them} {spaces}"


_strike = amount_prompt("strike", "Strike {} for", "dice, then perhaps type=fire")

ACTIONS = (
    attack_action(_attack_dials),
    Action(
        "test",
        "t",
        "test",
        "The selected rolls a skill, a defense or an ability",
        _test,
        7,
        dials=_redial_test,
    ),
    *HEALTH_ACTIONS,
    Action("determination", "R", "reroll…", "Spend, keep or award a Determination Die", _determination, 5),
    Action("maneuver", "b", "brace…", "Evade, Brace, Focus or Overcome; Dodge or Defend", _maneuver, 5),
    Action("action-points", "A", "AP", "The active combatant spends Action Points", _action_points, 4),
    Action("energy", "s", "Energy", "The active combatant spends or regains Energy", _energy, 3),
    Action("feat", "f", "feat", "The active combatant uses a feat", _feat, 3),
    Action("score", "P", "Score", "Give a passive Score of the selected", _score),
    Action("strike", "D", "strike", "Damage the selected through armor, as a trap does", _strike),
    Action("hardship", "H", "hardship…", "Fall, suffocate, Exhaustion or stabilize", _hardship, 1),
    Action("challenge", "c", "challenge", "Open or abandon a skill encounter", _challenge, 1),
    Action("recover", "z", "recover", "The party or the marked recover", _recover, 1),
    Action("travel", "T", "travel", "The party or the marked travel for a day", _travel),
    move_action(),
    AID_ACTION,
    *clock_actions(mode_key="B"),
)
