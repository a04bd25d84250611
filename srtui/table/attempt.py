"""Carrying commands out on a fight, so that all of them stand or none."""

from dataclasses import replace
from typing import cast

from srtui.commands import amounts, arguments, binding, grammar, routines
from srtui.commands.deeds import Deed
from srtui.commands.grammar import Call, Result
from srtui.dice.source import Answers, NeedFaces, TableDice
from srtui.engine import conditions, facts, turns
from srtui.engine.changes import Change, fold, inverse
from srtui.engine.encounter import PARTY
from srtui.engine.events import Entry, Move
from srtui.engine.history import History
from srtui.engine.state import UP, AnyState, Combatant
from srtui.engine.step import RecordedStep
from srtui.errors import Refusal
from srtui.mechanics import rerolls
from srtui.mechanics.map import pushing
from srtui.mechanics.map.state import AnyMapState
from srtui.mechanics.real_time import CountingDown
from srtui.mechanics.tactics import approach
from srtui.table import halting, scenes


def refuse_if_ended(state: AnyState) -> None:
    if state.ended:
        raise Refusal("ended", 'The fight has ended. "undo" opens it again.')


def _sign(move: Move, step: RecordedStep[AnyState]) -> None:
    """At the end of its first line in the log."""
    told = [event.fact for event in move.events]
    if not told or told[0].passing or move.line == "next":
        step.tell(facts.Signed(move.author, move.line), at=0)
    else:
        end = next((at for at, fact in enumerate(told) if at and not fact.follows), len(told))
        step.tell(facts.Signed(move.author), at=end)


class Attempt:
    """Changes to the state that are taken back if anything at all goes wrong before they are committed."""

    def __init__(
        self, state: AnyState, history: History, answers: Answers, paired: bool = False, author: str = ""
    ) -> None:
        self.state, self.history, self.author = state, history, author
        self._answers, self._paired = answers, paired
        self.moves: list[Move] = []
        self._applied: list[list[Change]] = []
        self._drew = False
        self._leftovers: list[int] = []
        self._real_seconds = state.real_seconds
        self._calls: list[Call] = []
        self._unseen = halting.unseen_enemies(state)

    def __enter__(self) -> "Attempt":
        return self

    def __exit__(self, error: type[BaseException] | None, *details: object) -> None:
        self.state.real_seconds = self._real_seconds
        if error:
            for changes in reversed(self._applied):
                fold(self.state, inverse(changes))

    def apply(self, changes: list[Change]) -> None:
        fold(self.state, changes)
        self._applied.append(changes)

    def commit(self, entry: Entry) -> None:
        self.history.append(entry, self.state, self._drew)

    @property
    def leftovers(self) -> str | None:
        """The typed faces that the last move had no use for, as `dice=` takes them."""
        return ",".join(map(str, self._leftovers)) or None

    def give(self, call: Call) -> Result:
        """A new command. An attack's walk and each of its blows are moves, to be corrected one by one."""
        state = cast(AnyMapState, self.state)
        wanted, call = approach.is_wanted(call, state), call.but(approach=None)
        if not wanted:
            return self._strike(call)
        call, walked = binding.pinned(call, state), Result()
        able = [who.id for who in arguments.members(call.words["who"], state)]
        for who, square in approach.walks(state, call):
            walked = self.carry_out(Deed("move", {"who": who, "square": square}).call(state))
            if who.square != square or not state.system.takes_turns(who):
                # Something on the way has stopped it. The rest of its group go on.
                able.remove(who.id)
                call = call.but({"who": ",".join([*able, ""])})
        walks = len(self.moves)
        result = self._strike(call) if able else walked | {"hit": False}
        for move in self.moves[1 : walks + 1]:
            move.follows = True
        return result | ({"square": walked["square"]} if walked else {})

    def _strike(self, call: Call) -> Result:
        blows = routines.blows(call, self.state)
        if len(blows) == 1:
            return self.carry_out(call)
        blows = [binding.pinned(blow, self.state) for blow in blows]
        binding.check(blows, self.state)
        up = {name for name, who in self.state.combatants.items() if who.status == UP}
        each, unstruck, typed = list[Result](), list[Call](), call.options.get("dice")
        for at, blow in enumerate(blows):
            felled = at and any(who.id in up and who.status != UP for who in self._ends(blow))
            if felled or (at and pushing.moved_anyone(self.moves[-1])):
                unstruck.append(blow)
                continue
            # What is spent on the roll is spent once.
            spent = [name for name, kind in blow.command.options.items() if kind.vet and at]
            spent += ["react"] if any(move.choices for move in self.moves) else []
            each.append(
                self.carry_out(blow.but(dice=typed, **dict.fromkeys(spent)), more=at < len(blows) - 1)
            )
            self.moves[-1].follows, typed = at > 0, self.leftovers
        if unstruck:
            last, who = self.moves[-1].events, self._ends(unstruck[0])[0]
            last.append(
                replace(last[-1], fact=facts.BlowsLeft(who.mention, [b.options["with"] for b in unstruck]))
            )
        return {"each": each, "dice": [face for result in each for face in cast(list[int], result["dice"])]}

    def _ends(self, blow: Call) -> list[Combatant]:
        """Those who strike it, then its target."""
        return [
            who
            for param in blow.command.params[:2]
            for who in arguments.members(blow.words[param.name], self.state)
        ]

    def carry_out(self, call: Call, earlier: Move | None = None, more: bool = False) -> Result:
        """Run a call, with the dice of the `earlier` move that it replaces. `more` gets spare faces."""
        state, command = self.state, call.command
        if command.name != "note":
            refuse_if_ended(state)
        secret = arguments.YES_NO.read(call.options.get("secret", "no"), state, {})
        dice = self._dice(call, earlier)
        call = binding.pinned(call.but(dice=None), state)
        step = RecordedStep(state, dice)
        self._applied.append(step.changes)
        state.real_seconds = earlier.real_seconds if earlier else self._real_seconds
        if isinstance(state.system, CountingDown):
            state.system.real_time_passed(step)
        self._calls.append(call)
        try:
            result, rolled = self._run(step, dice, call)
        except NeedFaces as need:
            raise self._halted(need, step, secret) from None
        self._leftovers = dice.leftovers()
        if not more:
            dice.refuse_leftovers()
        self._drew |= dice.drew
        move = Move(str(call), step.changes, step.events, dice.faces, dice.calls, rolled, secret)
        move.choices, move.rollers = dice.choices, dice.rollers
        move.follows = bool(earlier and earlier.follows)
        move.real_seconds = state.real_seconds
        move.author = (not self.moves and self.author) or (earlier.author if earlier else "")
        if move.author:
            _sign(move, step)
        self.moves.append(move)
        return result

    def _run(
        self, step: RecordedStep[AnyState], dice: rerolls.RethrownDice, call: Call
    ) -> tuple[Result, bool]:
        """And whether it counts as a roll."""
        settled = amounts.rolled(step, call)
        rolled = call.command.rolls or settled is not call
        if (singles := binding.singles(settled, self.state)) is None:
            result = self._single(step, dice, settled)
            result |= {"dice": list(dice.used)} if rolled else {}
        else:
            each = [self._single(step, dice, single, place) for place, single in enumerate(singles)]
            result = {"each": each, "dice": dice.used} if rolled else {"each": each}
            if call.command.strikes:
                turns.act_together(step, arguments.members(call.words["who"], self.state))
        dice.scope = ""
        turns.settle(step)
        dice.settle(step)
        return result, rolled

    def _halted(self, need: NeedFaces, step: RecordedStep[AnyState], secret: bool) -> halting.Halted:
        """An enemy that it has revealed still counts as unseen, since it may never be finished."""
        state, unseen = self.state, self._unseen | halting.unseen_enemies(self.state)
        moves = [*self.moves, Move("", [], step.events, secret=secret)]
        veiled = [halting.is_about(call, self._unseen, state) for call in self._calls]
        # All that a hidden party member does is in secret, but not from its own player.
        in_sight = need.by in state.combatants and state.combatants[need.by].visible
        secret |= veiled[-1] or (step.in_secret and in_sight) or bool(step.actor and step.actor.id in unseen)
        so_far = [move for move, hidden in zip(moves, veiled, strict=True) if not hidden]
        at = halting.thrown_at(need, self._calls[-1], state)
        # Dice for none but the unseen, as when an area catches one, would tell that it is there.
        secret |= bool(at) and unseen.issuperset(at)
        named = [state.combatants[name] for name in at if secret or name not in unseen]
        return halting.Halted(need, self._calls[-1], so_far, secret, named)

    def pass_over_unseen(self) -> None:
        """Have hidden enemies hold their turns, so that a player who passes can't tell of them."""
        state = self.state
        for _ in state.turns * 2:
            if not (who := state.active) or who.visible or who.side == PARTY:
                return
            can_hold = turns.can_act(state, who) and not conditions.loses_turn_to(state, who)
            self.carry_out(grammar.parse("hold" if can_hold else "next", state))

    def _dice(self, call: Call, earlier: Move | None) -> rerolls.RethrownDice:
        number, typed = len(self.moves), arguments.faces(call.options.get("dice", ""))
        draw = self.history.draws if self._answers.draw is None else self._answers.draw
        seed = f"{self.history.seed}:{draw}:{number}"
        dice = rerolls.RethrownDice(seed, self._answers, typed, earlier, f"{number}:", self._paired)
        dice.wanted, dice.kept_choices = call.options.get("react", ""), earlier.choices if earlier else {}
        return dice

    def _single(self, step: RecordedStep[AnyState], dice: TableDice, call: Call, place: int = 0) -> Result:
        dice.scope, thrown, step.actor = f"{place}/" if place else "", len(dice.used), None
        if call.command.name == "reload":
            scenes.reload(step, self.history)
            return {}
        if call.command.name == "scene":
            return scenes.go(step, self.history, **binding.bind(call, step.state))
        result: Result = call.command.run(step, **binding.bind(call, step.state)) or {}
        return result | ({"dice": dice.used[thrown:]} if call.command.rolls or dice.used else {})
