"""Whether a seat's command applies at once, waits for a yes, or isn't the seat's to give."""

import re
from typing import NamedTuple, cast

from srtui.commands import binding, grammar, routines
from srtui.commands.grammar import Call
from srtui.commands.prompts import Selection
from srtui.dice.source import Dice
from srtui.engine.state import AnyState
from srtui.engine.step import Step
from srtui.errors import Refusal
from srtui.game.system import AnySystem
from srtui.mechanics.map.state import AnyMapState
from srtui.mechanics.tactics import approach
from srtui.table.attempt import refuse_if_ended
from srtui.table.fight import odds
from srtui.table.seating import wording
from srtui.table.seating.waiting import TURN_ONLY
from srtui.text.words import listed, slug, spaced
from srtui.views.players.known import Known

NOT_YOURS = "not-yours"


class Judged(NamedTuple):
    line: str
    """With the fight's own ids."""
    public: str
    call: Call
    at_once: bool
    why: str
    """Why not, where the words of the request don't show it."""


def commands_of(system: AnySystem) -> list[str]:
    names = (*system.own_turn, *system.own_luck, *system.may_ask)
    return [name for name in names if name in system.commands]


def is_own(system: AnySystem, name: str, word: str) -> bool:
    return name in ("approach", *system.own_options) or f"{name}={word.lower()}" in system.own_options


def names_a_figure(call: Call) -> bool:
    """As in a difficulty such as WHO.SAVE."""
    return any(re.search(r"\.[^\d,]", word) for name, word in call.options.items() if name != "with")


def is_timely(known: Known, name: str, has_turn: bool, roams: bool = False) -> bool:
    """Whether this command, with nothing more asked for, applies at once."""
    system, may = known.state.system, has_turn or (roams and name == "move")
    return name in system.own_luck or (name in system.own_turn and may and _can_act(known, name))


def judge(known: Known, line: str, has_turn: bool, roams: bool = False) -> Judged:
    """Everything here is read from what the player knows, so its refusals can be passed on."""
    state = known.state
    call = _parsed(known, line)
    name = call.command.name
    refuse_if_ended(state)
    if name in TURN_ONLY and not has_turn:
        raise Refusal(NOT_YOURS, "It isn't your turn.")
    call = binding.pinned(call, state)
    if wording.actor_of(call, known.me.id) != known.me.id:
        raise Refusal(NOT_YOURS, f"This seat acts only as {known.me.name}.")
    public = wording.in_words(state, call)
    timely = is_timely(known, name, has_turn, roams)
    why = _beyond_its_sheet(known, call) if timely else _untimely(known, name, has_turn)
    at_once = timely and not why and not _has_gms_option(known, call)
    # Whether an enemy is hurt enough for first aid rests on its figures.
    tends_foe = name == "aid" and state.combatants[binding.named(call)[-1]].side != known.me.side
    if call.command.revises or name in TURN_ONLY or tends_foe:
        binding.bind(call, state)
    else:
        _try_out(state, call)
    return Judged(str(binding.renamed(call, known.real_ids)), public, call, at_once, why)


def _parsed(known: Known, line: str) -> Call:
    state, system = known.state, known.state.system
    verb, _, rest = grammar.typed(line).partition(" ")
    command = grammar.find("next" if slug(verb) == "pass" else verb, state)
    if command.name not in commands_of(system):
        raise Refusal(NOT_YOURS, f"{command.name} is the GM's to give.")
    call = grammar.parse(f"{command.name} {rest}", state)
    for option in call.options:
        if option in system.gm_options:
            raise Refusal(NOT_YOURS, f"{option}= is the GM's to give.")
    if names_a_figure(call):
        raise Refusal(NOT_YOURS, "Only the GM sets a roll against someone's figure. Expected a number.")
    unnamed = any(param.name == "who" for param in command.params) and "who" not in call.words
    return call.but({"who": known.me.id}) if unnamed else call


def _can_act(known: Known, name: str) -> bool:
    return name == "next" or not known.state.system.loses_action_to(known.state, known.me)


def _untimely(known: Known, name: str, in_turn: bool) -> str:
    """One that asks at any time, such as a save, needs a reason only on the character's own turn."""
    state, reasons = known.state, []
    usual = name in state.system.own_turn
    if usual and not in_turn and state.running:
        reasons.append("out of turn")
    if (usual or in_turn) and (lost := state.system.loses_action_to(state, known.me)):
        reasons.append(f"{listed(map(spaced, lost), 'and')}, so can't act")
    return "; ".join(reasons) or ("outside of rounds" if usual else "always needs a yes" if in_turn else "")


def _has_gms_option(known: Known, call: Call) -> bool:
    given = (each for each in call.options.items() if each[0] not in call.command.required)
    return not all(is_own(known.state.system, name, word) for name, word in given)


def _beyond_its_sheet(known: Known, call: Call) -> str:
    state, system = known.state, known.state.system
    blows = routines.blows(call, state)
    if blows[1:] and f"with={call.options['with']}" not in _routines(known, call):
        return "not its usual blows"
    singles = binding.each_of(blows, state)
    # No stat block says how many a spell or an item reaches.
    aimed = call.words.get("targets") or call.words.get("target", "")
    if len(aimed.rstrip(",").split(",")) > len(blows):
        return "several targets"
    unusual = any(system.needs_a_yes(state, known.me, one, binding.bind(one, state)) for one in singles)
    return "not usually a player's choice" if unusual else ""


def _routines(known: Known, call: Call) -> list[str]:
    """As the GM's own dial offers them."""
    state = known.state
    make = next(action.dials for action in state.system.own_actions if action.id == call.command.name)
    dials = (
        make(Selection(state, known.me, [], lambda line: odds(state, line)), [known.me], call) if make else []
    )
    return [words for dial in dials for _, words in dial.settings]


def _try_out(state: AnyState, call: Call) -> None:
    """With dice that count for nothing, on a state that is thrown away."""
    with approach.as_if_walked(cast(AnyMapState, state), call) as call:
        blows = routines.blows(call, state)
        binding.check(blows[1:], state)
        first = binding.each_of(blows[:1], state)[0]
        first.command.run(Step(state, Dice("")), **binding.bind(first, state))
