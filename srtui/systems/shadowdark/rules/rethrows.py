"""Luck on dice that no `luck=` reaches: a check within another command, and an effect's own dice."""

from srtui.commands import binding, grammar
from srtui.commands.grammar import Call
from srtui.engine.events import Move
from srtui.errors import Refusal
from srtui.mechanics import rerolls
from srtui.mechanics.rerolls import Rethrow
from srtui.systems.shadowdark.rules import luck
from srtui.systems.shadowdark.state import Character, State, Step
from srtui.systems.shadowdark.view.facts import Checked

_AMOUNTS = ("effect damage", "effect healing")


def _amount(move: Move) -> str | None:
    return next((stage for stage in rerolls.stages(move) if stage.endswith(_AMOUNTS)), None)


def _stage(state: State, move: Move, who: Character, roll: str | None, roller: Character) -> str | None:
    last = grammar.parse(move.line, state)
    takes_luck = "luck" in last.command.options
    acting = last.words.get("who", "").split(",")
    checks = [event.fact for event in move.events if isinstance(event.fact, Checked) and event.fact.stage]
    own = [check for check in checks if check.who.id == roller.id]
    for_amount = roll == "damage" or not (roll or takes_luck or own)
    if for_amount and last.command.name in ("use", "cast") and acting == [roller.id]:
        return _amount(move)
    # The command's own d20 comes first for whoever threw it.
    its_d20 = takes_luck and (roll == "d20" or (not roll and (who.id in acting or roller.id in acting)))
    if its_d20 or not own or roll not in (None, "d20", "check"):
        return None
    meant = ([check for check in own if not check.passed] or own)[-1]
    if sum(check.stage == meant.stage for check in checks) == 1:
        return meant.stage
    # A table's checks of one ability are saved as one stage, which only `luck=` can split.
    if roll == "check":
        return None
    raise Refusal("usage", f'{roller.name} made several checks. "luck {who.id} check" rerolls the first.')


def reworked(state: State, call: Call, move: Move) -> Move | None:
    if call.command.name != "luck":
        return None
    args = binding.bind(call, state)
    who, roller = args["who"], args.get("for_") or args["who"]
    if roller.id not in move.rollers or not (stage := _stage(state, move, who, args.get("roll"), roller)):
        return None
    return rerolls.thrown_again(move, stage, who.id)


def pay(step: Step, rethrow: Rethrow, faces: list[list[int]]) -> None:
    for name, replaced in zip(rethrow.payers, faces, strict=False):
        if not (who := step.state.combatants.get(name)):
            raise Refusal("no-luck", f"{name} wasn't in the fight when that was rolled.")
        luck.pay(step, who, replaced)
