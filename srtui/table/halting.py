"""A command that has stopped for real dice, with what its roller may be told."""

from collections.abc import Collection, Sequence

from srtui.commands import binding
from srtui.commands.grammar import Call
from srtui.dice.source import NeedFaces
from srtui.engine.encounter import PARTY
from srtui.engine.events import Move
from srtui.engine.state import AnyState


class Halted(NeedFaces):
    def __init__(self, need: NeedFaces, call: Call, so_far: Sequence[Move], secret: bool) -> None:
        super().__init__(str(need), need.stage, need.thrown, need.count, need.sides, need.calls)
        self.before, self.by, self.bare_stage = need.before, need.by, need.bare_stage
        self.call = call
        """The one that was under way, of an automatic turn's several."""
        self.so_far = so_far
        """What the command had told, less the doings of unseen enemies. It has all been taken back."""
        self.secret = secret
        """Whether asking a player for these dice would give something away."""


def unseen_enemies(state: AnyState) -> set[str]:
    return {who.id for who in state.combatants.values() if who.side != PARTY and not who.visible}


def is_about(call: Call, unseen: Collection[str], state: AnyState) -> bool:
    """Whether a pinned call is the doing of an unseen enemy, or concerns no other."""
    party = {who.id for who in state.side(PARTY)}
    enemies = [name in unseen for name in binding.named(call) if name not in party]
    # Jumping to its turn only passes those of others.
    return any(enemies) and (call.command.rolls or all(enemies)) and call.command.name != "turn"
