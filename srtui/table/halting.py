"""A command that has stopped for real dice, with what its roller may be told."""

from collections.abc import Collection, Sequence

from srtui.commands import binding
from srtui.commands.grammar import Call
from srtui.dice.source import NeedFaces
from srtui.engine.encounter import PARTY
from srtui.engine.events import Move
from srtui.engine.state import AnyState, Combatant

_OF_A_BLOW = ("location", "damage", "crit", "body")
"""In the names of the stages that are about a command's target, as a mishap isn't."""


class Halted(NeedFaces):
    def __init__(
        self, need: NeedFaces, call: Call, so_far: Sequence[Move], secret: bool, at: Sequence[Combatant]
    ) -> None:
        """`at` are those whom the dice are for, less any unseen enemy unless they are `secret`."""
        target = at[0] if len(at) == 1 and at[0].id != need.by else None
        one_of_several = target is not None and _targets(call) != [target.id]
        question = f"At {target.name} · {need}" if target and one_of_several else str(need)
        super().__init__(question, need.stage, need.thrown, need.count, need.sides, need.calls)
        self.before, self.by, self.bare_stage = need.before, need.by, need.bare_stage
        self.save = need.save
        self.target = target.seen_as if target and target.visible else ""
        """The players' name for the one that these dice are thrown at."""
        self.further = bool(need.before or (self.target and one_of_several))
        """Whether the command's own words no longer say what these dice are for."""
        self.call = call
        """The one that was under way, of an automatic turn's several."""
        self.so_far = so_far
        """What the command had told, less the doings of unseen enemies. It has all been taken back."""
        self.secret = secret
        """Whether asking a player for these dice would give something away."""


def _targets(call: Call) -> list[str]:
    return (call.words.get("targets") or call.words.get("target", "")).rstrip(",").split(",")


def thrown_at(need: NeedFaces, call: Call, state: AnyState) -> list[str]:
    """The ids of those whom the dice are for. A save's are for its roller."""
    scopes = need.stage.partition(":")[2].split("/")[:-2]
    named = [scope for scope in scopes if scope in state.combatants]
    own = call.words.get("who", "").rstrip(",") == need.by
    aimed = _targets(call) if own and any(word in need.bare_stage for word in _OF_A_BLOW) else []
    return [name for name in need.at or named[-1:] or aimed if name in state.combatants]


def unseen_enemies(state: AnyState) -> set[str]:
    return {who.id for who in state.combatants.values() if who.side != PARTY and not who.visible}


def is_about(call: Call, unseen: Collection[str], state: AnyState) -> bool:
    """Whether a pinned call is the doing of an unseen enemy, or concerns no other."""
    party = {who.id for who in state.side(PARTY)}
    enemies = [name in unseen for name in binding.named(call) if name not in party]
    # Jumping to its turn only passes those of others.
    return any(enemies) and (call.command.rolls or all(enemies)) and call.command.name != "turn"
