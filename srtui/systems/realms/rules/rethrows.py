"""Which dice a Determination Die is for. Where no `reroll=` reaches, the new result stands until `keep`."""

import re
from collections import Counter

from srtui.commands import binding, grammar
from srtui.commands.grammar import Call
from srtui.dice.source import FIRST_ROLL
from srtui.engine.encounter import PARTY
from srtui.engine.events import Move
from srtui.errors import Refusal
from srtui.mechanics import rerolls
from srtui.mechanics.rerolls import Rethrow
from srtui.systems.realms.rules import determination
from srtui.systems.realms.state import Character, State, Step
from srtui.systems.realms.view.roll_facts import Resisted
from srtui.text.words import plural

_OWN = (
    re.compile(r"(?:[0-9]+/)?(?:initiative|dying|suffocation|bleed)/(.+)"),
    re.compile(rf"(?:.+/)?(?:save|overcome|grapple)/([^/]+)/[^/]+/{FIRST_ROLL}"),
    re.compile(r"(?:.+/)?defend/([^/]+)/(?:shield|block)"),
    re.compile(r"(?:.+/)?([^/]+)/[^/]+/effect (?:damage|healing|block)"),
)
"""Stages that name their roller."""
_ANYONES = re.compile(r"roll|damage|amount .+")


def _verb(move: Move) -> str:
    return move.line.partition(" ")[0]


def _named(state: State, move: Move, *roles: str) -> list[str]:
    """The ids in its line, even of those who have since left."""
    last = grammar.parse(move.line, state)
    given = {**last.options, **last.words}
    return [name for role in roles for name in given.get(role, "").split(",") if name]


def _takes_option(state: State, move: Move) -> bool:
    return move.rolled and "reroll" in state.system.commands[_verb(move)].options


def _rollers(state: State, move: Move) -> dict[str, str]:
    """The stages that can be thrown again, each with the id of its roller, or "" if it may be anyone's."""
    found = {}
    for stage in rerolls.stages(move):
        owners = (own[1] for pattern in _OWN if (own := pattern.fullmatch(stage)))
        if name := next((name for name in owners if name in state.combatants), ""):
            found[stage] = name
        elif _ANYONES.fullmatch(stage):
            found[stage] = ""
    if _verb(move) == "strike" and (targets := _named(state, move, "target"))[1:]:
        found |= {f"{place}/damage" if place else "damage": name for place, name in enumerate(targets)}
    return found


def _is_for_option(state: State, move: Move, who: Character | None) -> bool:
    """Whether it is the command's own roll that is meant, and no save or the like within it."""
    if not _takes_option(state, move):
        return False
    rolling = _named(state, move, "who", "onto")
    if who:
        return who.id in rolling
    return any(_plays(state.combatants[name]) for name in rolling if name in state.combatants)


def _reroll(state: State, move: Move, who: Character | None = None) -> Move | None:
    if _is_for_option(state, move, who):
        return None
    rollers = _rollers(state, move)
    if who:
        stages = [stage for stage, name in rollers.items() if name in (who.id, "")]
    else:
        stages = [stage for stage, name in rollers.items() if name and _plays(state.combatants[name])]
        # A foe's loss as its turn began doesn't stand between a player and the roll before it.
        if move.rolled and not stages and not _takes_option(state, move):
            stages = list(rollers)
    if not stages:
        return None
    payers = [who.id] if who else list(dict.fromkeys(rollers[stage] for stage in stages))
    if payers[1:] or not payers[0]:
        raise Refusal("usage", 'Expected whose Determination Die to spend, as in "reroll WHO".')
    stage = next((stage for stage in _failed(move) if stage in stages), stages[0])
    return rerolls.thrown_again(move, stage, payers[0])


def _failed(move: Move) -> list[str]:
    """The stages of its defense rolls that failed. Of several rolls, those are the ones worth a die."""
    facts = (event.fact for event in move.events if isinstance(event.fact, Resisted))
    return [f"{fact.stage}/{FIRST_ROLL}" for fact in facts if not fact.roll.grade.succeeded]


def _plays(who: Character) -> bool:
    return who.side == PARTY or who.determination > 0


def _keep(move: Move, result: int, who: Character | None = None) -> Move | None:
    made = [each for each in rerolls.rethrows(move).values() if not who or who.id in each.payers]
    if not made:
        return None
    if result > (results := len(made[-1].payers) + 1):
        raise Refusal("bad-number", f"There are {plural(results, 'result')} to choose from.")
    return rerolls.with_rethrow(move, made[-1]._replace(kept=result - 1))


def reworked(state: State, call: Call, move: Move) -> Move | None:
    if call.command.name == "reroll":
        return _reroll(state, move, **binding.bind(call, state))
    return _keep(move, **binding.bind(call, state)) if call.command.name == "keep" else None


def is_meant(state: State, call: Call, move: Move, latest: bool) -> bool:
    """Whether a revising command is for this move. Dice that are anyone's count only as the `latest` roll."""
    if call.command.name == "defend":
        return _verb(move) == "attack"
    if call.command.name == "amend":
        return move.rolled and not (_is_idle_use(move) and not _named(state, move, "targets"))
    who = binding.bind(call, state).get("who")
    if call.command.name == "keep":
        spent = _named(state, move, "reroll") if _takes_option(state, move) else []
        spent += [name for each in rerolls.rethrows(move).values() for name in each.payers]
        return who.id in spent if who else bool(spent)
    if not who:
        return (move.rolled and not _is_idle_use(move)) or _reroll(state, move) is not None
    rollers = _rollers(state, move).values()
    return _is_for_option(state, move, who) or who.id in rollers or (latest and "" in rollers)


def _is_idle_use(move: Move) -> bool:
    """A feat that threw no dice doesn't hide the roll before it."""
    return _verb(move) == "use" and not move.faces


def pay(step: Step, rethrow: Rethrow, faces: list[list[int]]) -> None:
    for name, dice in Counter(rethrow.payers).items():
        if not (who := step.state.combatants.get(name)):
            raise Refusal("no-determination", f"{name} wasn't in the fight when that was rolled.")
        determination.spend(step, who, dice, rethrow.kept, faces)
