"""The keys that spend Action Points, Energy, a feat's uses or a Determination Die."""

from collections.abc import Sequence

from srtui.commands import prompts
from srtui.commands.actions import out_of_action, target_choice
from srtui.commands.prompts import Ask, Choice, Dial, Prompt, ids, names, words
from srtui.errors import Refusal
from srtui.mechanics.effects import keys as using
from srtui.mechanics.effects import view
from srtui.systems.realms import terms
from srtui.systems.realms.rules import bonuses, defending, overcoming
from srtui.systems.realms.state import Character, State
from srtui.text.phrases import dim

Selection = prompts.Selection[State, Character]


def determination(selection: Selection) -> Prompt:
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


def action_points(selection: Selection) -> Prompt:
    group = selection.actors()
    choices = [Choice(str(n), str(n), key=str(n)) for n in range(1, terms.ACTION_POINTS + 1)]
    choices.append(Choice("-1", "take 1 back", key="-"))
    left = bonuses.action_points(selection.state, group[0])
    return (
        f"ap {ids(group)} {(yield Ask(f'{names(group)} spends Action Points ({left} left)', choices, '1'))}"
    )


def energy(selection: Selection) -> Prompt:
    group = selection.actors()
    said = yield Ask(f"Energy spent by {names(group)}", free=True, hint="a number, or +N to regain")
    return f"{'regain' if said.startswith('+') else 'spend'} {ids(group)} {said}"


def feat(selection: Selection) -> Prompt:
    who = selection.actors()[0]
    if not who.sheet.feats:
        raise Refusal("unknown-feat", f"{who.name} has no feat.")
    feats = who.sheet.feats_as_specials
    choices = [
        Choice(key, feat.name, dim(view.figures(selection.state, who, feat))) for key, feat in feats.items()
    ]
    key = yield Ask(
        f"{who.name} uses{out_of_action(selection.state, [who])}",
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


def maneuver(selection: Selection) -> Prompt:
    """The actions are for whoever has the turn. A reaction asks whose it is."""
    group = selection.actors()
    choices = [
        *stance_choices(selection, group),
        Choice("dodge", "someone Dodges…", dim("+1 Evasion, before the roll"), "d"),
        Choice("defend", "someone Defends…", dim("against the last hit"), "D"),
    ]
    title = f"{names(group)}, for 1 Action Point{out_of_action(selection.state, group)}"
    chosen = yield Ask(title, choices, choices[0].value)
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
