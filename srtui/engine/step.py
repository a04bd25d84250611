"""A command in progress: the only way that rules change the state."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Generic, ParamSpec, Protocol, TypeVar

from srtui.dice.source import Dice
from srtui.engine.changes import Change, put, seat
from srtui.engine.codec import encode
from srtui.engine.events import Event, Fact
from srtui.engine.state import AnyState, Combatant
from srtui.records import mutable

S_co = TypeVar("S_co", bound=AnyState, covariant=True)
P = ParamSpec("P")

# A change to one of these may bring on a wave, end a turn or leave a side beaten.
_UNSETTLING = frozenset(
    ("status", "side", "afflictions", "surprised", "hidden", "fogged", "block", "running")
)
_WATCHED = _UNSETTLING | {"encounter"}
"""Any other field is only set: nothing is derived from it, and nothing waits on it."""


class Changeable(Protocol[P]):
    """The state or a combatant. mypy gives each dataclass this method, with its fields as keywords."""

    def __replace__(self, *args: P.args, **values: P.kwargs) -> object: ...


@mutable
class Chain:
    """How far what was left for later has gone in setting off more."""

    depth: int = 0
    length: int = 0
    cut: bool = False


class Step(Generic[S_co]):
    """Changes the state and keeps no record, which is all that a simulated fight needs."""

    records = False
    """Whether anyone will read its facts and results. The commonest aren't made if not."""
    vetted = False
    """Whether the party is known to fit the encounters that it is given, so that it needn't be validated."""

    def __init__(self, state: S_co, dice: Dice) -> None:
        self.state, self.dice = state, dice
        self.unsettled = False
        self.told = 0
        """How many facts it has kept."""
        self.actor: Combatant | None = None
        """Whose doing the next wound is."""
        self.chain = Chain()
        self._later: deque[Callable[[], None]] = deque()
        self._secret = False

    def set(self, owner: Changeable[P], /, *_: P.args, **values: P.kwargs) -> None:
        for name in values:
            if name in _WATCHED:
                put(self.state, owner, name, values[name])
                self.unsettled |= name in _UNSETTLING
            else:
                setattr(owner, name, values[name])

    def seat(self, who: Combatant) -> None:
        seat(self.state, who)
        self.unsettled = True

    def unseat(self, who: Combatant) -> None:
        del self.state.combatants[who.id]
        self.unsettled = True

    def tell(self, fact: Fact, at: int | None = None) -> None:
        """`at` is an earlier value of `told`, to put it before what has been told since."""

    def told_since(self, at: int) -> list[Fact]:
        return []

    def wounded(self, who: Combatant, harm: int) -> None:
        """`actor` has just done it this much harm, not counting any beyond what puts it down."""

    @property
    def in_secret(self) -> bool:
        return self._secret

    @contextmanager
    def secretly(self, secret: bool) -> Iterator[None]:
        """Keep from players what is told within. A step that stops in there is left `in_secret`."""
        before, self._secret = self._secret, self._secret or secret
        yield
        self._secret = before

    def later(self, act: Callable[[], None]) -> None:
        """Do it as the fight settles, once the command has thrown its own dice."""
        self._later.append(act)
        self.unsettled = True

    def catch_up(self) -> None:
        if self._later:
            while self._later:
                self._later.popleft()()
            self.chain = Chain()


class RecordedStep(Step[S_co]):
    """Also keeps what it changed and told, to be saved, shown and undone."""

    records = True

    def __init__(self, state: S_co, dice: Dice) -> None:
        super().__init__(state, dice)
        self.changes: list[Change] = []
        self.events: list[Event] = []
        self._began = self._now()

    def set(self, owner: Changeable[P], /, *_: P.args, **values: P.kwargs) -> None:
        who = owner.id if isinstance(owner, Combatant) else ""
        for name, value in values.items():
            if (old := getattr(owner, name)) != value:
                self.changes.append(Change(who, name, encode(old), encode(value)))
                put(self.state, owner, name, value)
                self.unsettled |= name in _UNSETTLING

    def seat(self, who: Combatant) -> None:
        super().seat(who)
        self.changes.append(Change(who.id, "", None, encode(who)))

    def unseat(self, who: Combatant) -> None:
        super().unseat(who)
        self.changes.append(Change(who.id, "", encode(who), None))

    def tell(self, fact: Fact, at: int | None = None) -> None:
        at = self.told if at is None else at
        # Put before others, it belongs to that earlier moment, or the log's rounds would run backwards.
        if at == self.told:
            when = self._now()
        else:
            when = (self.events[at - 1].round, self.events[at - 1].phase) if at else self._began
        self.events.insert(at, Event(*when, fact, self._secret))
        self.told += 1

    def told_since(self, at: int) -> list[Fact]:
        return [event.fact for event in self.events[at:]]

    def _now(self) -> tuple[int, int | None]:
        state = self.state
        return state.round if state.running else 0, state.turn.phase if state.turn else None


AnyStep = Step[AnyState]
