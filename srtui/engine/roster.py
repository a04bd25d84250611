"""Who is in the fight: joining, numbering, leaving, hiding and changing status."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Protocol

from srtui import limits
from srtui.dice import expression
from srtui.dice.source import Dice
from srtui.engine import conditions, facts, sightings, turns, waves
from srtui.engine.changes import sheet_of
from srtui.engine.encounter import PARTY, Encounter, RawStatBlock, Side
from srtui.engine.state import (
    AWAY,
    FLED,
    SURRENDERED,
    UP,
    WAITING,
    AnyState,
    C_contra,
    Combatant,
    S_contra,
    Status,
)
from srtui.engine.step import AnyStep, Step
from srtui.errors import Refusal
from srtui.records import frozen
from srtui.text.words import pick, slug, whole

# Digits, then the letters that no list of targets uses as a key.
_HANDLES = "123456789abcdeghijkmnopqrtuvxyz"


class RosterRules(Protocol[S_contra, C_contra]):
    """What joining, falling and rising mean in a game."""

    @abstractmethod
    def prepare(self, state: S_contra, who: C_contra, dice: Dice) -> None:
        """Fill in a new combatant's own fields from its sheet. It isn't seated yet, so set them directly."""

    @abstractmethod
    def status_by_wounds(self, who: C_contra) -> Status: ...

    def begin(self, step: Step[S_contra]) -> None:
        """Everyone is seated; start play."""
        turns.start_rounds(step)

    def entered(self, step: Step[S_contra], who: C_contra) -> None:
        """It has joined a fight that was under way."""
        return

    def comes_unseen(self, step: Step[S_contra], side: Side) -> bool:
        """Whether a newcomer is `fogged` until `look` finds otherwise."""
        return False

    def look(self, step: Step[S_contra]) -> None:
        """Newcomers have taken their places. Find whom the party can see, before any is lined up."""
        return

    def leaving(self, step: Step[S_contra], who: C_contra) -> None:
        """It is about to be removed for good."""
        return

    def status_changed(self, step: Step[S_contra], who: C_contra, before: Status) -> None:
        return

    def settle(self, step: Step[S_contra]) -> None:
        """Roll for what follows from who is now up or down, once the whole command has thrown its dice."""
        return


@frozen
class Recruit:
    side: Side
    block: RawStatBlock
    entrant: int | None = None
    creature: str | None = None
    numbered: bool = False
    dice: Dice | None = None
    """For what its stat block leaves to chance, if not the command's."""

    @property
    def family(self) -> str:
        return family_of(self.block["name"])

    @property
    def late(self) -> bool:
        return self.block["hidden"] or "arrives" in self.block


def handle(place: int) -> str:
    return _HANDLES[place] if place < len(_HANDLES) else str(place + 1)


def family_of(name: str) -> str:
    return slug(name) or "unnamed"


def begin(step: AnyStep, encounter: Encounter, without: Sequence[str] = ()) -> None:
    """Set up a fight in an empty state, and start play."""
    gather(step, encounter, without)
    start_play(step)


def start_play(step: AnyStep) -> None:
    step.state.system.begin(step)
    turns.settle(step)


def gather(step: AnyStep, encounter: Encounter, without: Sequence[str] = ()) -> None:
    state = step.state
    step.set(state, encounter=encounter)
    step.tell(facts.Began(encounter.title))
    bring_on(step, range(len(encounter.entrants)))
    for name in without:
        set_status(step, state.combatants[pick(name, state.combatants, "combatant")], AWAY)


def bring_on(step: AnyStep, places: Iterable[int]) -> None:
    """Open the scene with these of its entrants."""
    state = step.state
    if state.rules.read_aloud:
        step.tell(facts.Described(state.rules.read_aloud))
    recruits: list[Recruit] = []
    # Each entry has dice of its own, so that a hidden entry shifts nobody else's.
    seed = step.dice.seed("count seed")
    entries = Counter[str]()
    for index in places:
        entrant = state.encounter.entrants[index]
        count = expression.parse(str(entrant.block["count"]))
        alike = (entrant.block["name"], Recruit(entrant.side, entrant.block).late)
        stream = f"{seed}:{alike}" if count.terms else f"{seed}:fixed:{alike}"
        entries[stream] += 1
        dice = step.dice.apart(f"{stream}:{entries[stream]}")
        copies = max(0, count.roll(dice, "count")[0])
        check_room(state, len(recruits) + copies)
        # Ids that a file refers to mustn't depend on how the dice fall.
        recruits += [
            Recruit(entrant.side, entrant.block, index, numbered=bool(count.terms), dice=dice)
        ] * copies
    enlist(step, recruits)


def check_room(state: AnyState, more: int) -> None:
    if len(state.combatants) + more > limits.COMBATANTS:
        raise Refusal("limit", f"The limit is {limits.COMBATANTS:,} combatants in a fight.")


def enlist(step: AnyStep, recruits: Sequence[Recruit]) -> list[Combatant]:
    state = step.state
    numbers = _numbers(step, recruits)
    # Handles follow the rows on the screen, which has the party first.
    rows = sorted(range(len(recruits)), key=lambda at: recruits[at].side != PARTY)
    places = {at: state.joined - state.handles_freed + row for row, at in enumerate(rows)}
    joined = []
    for at, recruit in enumerate(recruits):
        who = newcomer(state, recruit, step.dice, numbers[at])
        who.serial, who.handle = state.joined + at, handle(places[at])
        who.fogged = state.system.comes_unseen(step, recruit.side)
        step.seat(who)
        joined.append(who)
    step.set(state, joined=state.joined + len(recruits))
    sightings.sight(step, [joined[at] for at in rows])
    return joined


def newcomer(state: AnyState, recruit: Recruit, dice: Dice, number: int = 0) -> Combatant:
    """As its stat block makes it, before it has a place in the fight."""
    sheet, family = sheet_of(state, recruit.block), recruit.family
    who = state.system.combatant(
        id=f"{family}-{number}" if number else family,
        name=f"{sheet.name} {number}" if number else sheet.name,
        side=recruit.side,
        block=recruit.block,
        family=family,
        entrant=recruit.entrant,
        creature=recruit.creature,
        hidden=sheet.hidden,
        surprised=1 if sheet.surprised else -1,
        afflictions=tuple(conditions.as_listed(state, name) for name in sheet.conditions),
    )
    who.sheet = sheet
    state.system.prepare(state, who, recruit.dice or dice)
    who.status = WAITING if sheet.arrives else state.system.status_by_wounds(who)
    return who


def _numbers(step: AnyStep, recruits: Sequence[Recruit]) -> dict[int, int]:
    """Each recruit's number, or 0 for one of a kind. Those that players won't see at once come last."""
    state = step.state
    copies, together = dict(state.copies), Counter(recruit.family for recruit in recruits)
    taken = set(state.combatants)
    numbers = {}
    for at, recruit in enumerate(recruits):
        family = recruit.family
        if together[family] == 1 and not recruit.numbered and not _ever_used(family, state.copies):
            numbers[at], copies[family] = 0, 1
            taken.add(family)
    for at in sorted(set(range(len(recruits))) - set(numbers), key=lambda at: (recruits[at].late, at)):
        family = recruits[at].family
        number = copies.get(family, 0) + 1
        # A combatant may have been named "Raider 2" outright.
        while f"{family}-{number}" in taken or f"{family}-{number}" in copies:
            number += 1
        numbers[at] = copies[family] = number
        taken.add(f"{family}-{number}")
    step.set(state, copies=copies)
    return numbers


def _ever_used(name: str, copies: dict[str, int]) -> bool:
    """Whether an id has been given, as a family's or as one copy's, even to someone since removed."""
    family, _, number = name.rpartition("-")
    return name in copies or 0 < (whole(number) or 0) <= copies.get(family, 0)


def add(step: AnyStep, recruit: Recruit, count: int) -> list[Combatant]:
    check_room(step.state, count)
    joined = enlist(step, [recruit] * count)
    for who in joined:
        step.tell(facts.Joined(who.mention))
        step.state.system.entered(step, who)
    step.state.system.look(step)
    return joined


def remove(step: AnyStep, who: Combatant) -> None:
    step.state.system.leaving(step, who)
    step.tell(facts.Removed(who.mention))
    step.unseat(who)


def set_status(step: AnyStep, who: Combatant, status: Status, routed: bool = False) -> None:
    if status == who.status:
        return
    system = step.state.system
    if who.status == WAITING and status == UP:
        waves.arrive(step, who)
        sightings.sight(step, [who])
        step.tell(facts.Joined(who.mention))
        system.entered(step, who)
        system.look(step)
        return
    if status == UP and who.status in (FLED, SURRENDERED, AWAY):
        status = system.status_by_wounds(who)
    before = who.status
    step.set(who, status=status, routed=routed, arrived=who.arrived or status == WAITING)
    if not who.seen_as:
        sightings.sight(step, [who])
    if step.records:
        step.tell(facts.StatusChanged(who.mention, status))
    system.status_changed(step, who, before)


def reveal(step: AnyStep, who: Combatant) -> None:
    if who.hidden:
        step.set(who, hidden=False)
        sightings.sight(step, [who])
        step.tell(facts.Revealed(who.mention))


def take_action(step: AnyStep, who: Combatant, targets: Sequence[Combatant] = ()) -> None:
    """What every attack and power begins with: both ends must be in the fight, and the attacker is seen."""
    check_action(step.state, who, targets)
    begin_action(step, who, targets)


def begin_action(step: AnyStep, who: Combatant, targets: Sequence[Combatant]) -> None:
    """The same, for one whose plan has been through `check_action`."""
    if who.hidden:
        reveal(step, who)
    step.actor = who
    if targets and who.last_target != targets[0].id:
        step.set(who, last_target=targets[0].id)


def check_action(state: AnyState, who: Combatant, targets: Sequence[Combatant] = ()) -> None:
    for one in (who, *targets):
        if one.status == WAITING:
            raise Refusal("cannot-act", f'{one.name} hasn\'t arrived. "set {one.id} status up" brings it on.')
    if not state.system.takes_turns(who):
        raise Refusal("cannot-act", f"{who.name} is {who.status}, and can't act.")
