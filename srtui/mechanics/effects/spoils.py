"""What a scene and its beaten enemies leave for the party, and how it is handed out."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import field, replace
from itertools import count as numbers

from srtui import limits
from srtui.commands import arguments
from srtui.commands.actions import Action, target_choice
from srtui.commands.grammar import Command, Param, WordType
from srtui.commands.prompts import Ask, Dial, Prompt, Selection, words
from srtui.engine import conditions
from srtui.engine.codec import decode
from srtui.engine.encounter import ENEMIES, PARTY
from srtui.engine.state import AWAY, FLED, UP, WAITING
from srtui.errors import Refusal
from srtui.mechanics.effects import using, view
from srtui.mechanics.effects.effect import Item, Special
from srtui.mechanics.effects.facts import Given
from srtui.mechanics.effects.state import AnyEffectState, EffectCombatant, EffectStep, RawItem
from srtui.records import frozen, mutable
from srtui.text.phrases import Line, Span
from srtui.text.words import counted, pick, slug


@frozen
class _Find:
    """What is left of one entry of a `loot` list."""

    raw: RawItem
    left: int
    holder: EffectCombatant | None
    place: str
    """Its key in the `looted` of its holder, or else of the scene."""


@mutable
class Pile:
    """All that there is of one kind of item, wherever it lies."""

    raw: RawItem
    item: Item
    finds: list[_Find] = field(default_factory=list)

    @property
    def left(self) -> int:
        return sum(find.left for find in self.finds)

    def __str__(self) -> str:
        return counted(self.item.name, self.left)


def _beaten(state: AnyEffectState, who: EffectCombatant) -> bool:
    return who.side == ENEMIES and who.status not in (WAITING, AWAY) and not conditions.standing(state, who)


def _finds(state: AnyEffectState, loot: Iterable[RawItem], holder: EffectCombatant | None) -> Iterator[_Find]:
    for raw in loot:
        place = slug(raw["name"])
        yield _Find(raw, raw["count"] - (holder or state).looted.get(place, 0), holder, place)


def _on(state: AnyEffectState, who: EffectCombatant) -> Iterator[_Find]:
    """Whoever flees takes its loot along."""
    return _finds(state, who.sheet.loot if _beaten(state, who) and who.status != FLED else (), who)


def _all_finds(state: AnyEffectState) -> Iterator[_Find]:
    yield from _finds(state, state.rules.loot, None)
    for at, raw in enumerate(state.dropped):
        yield _Find(raw, raw["count"] - state.looted.get(f"#{at}", 0), None, f"#{at}")
    for who in state.combatants.values():
        yield from _on(state, who)


def _alike(one: Special, other: Special) -> bool:
    if not isinstance(one, Item) or not isinstance(other, Item):
        return False
    return replace(one, name=other.name, count=other.count) == other


def _is_bare(item: Item) -> bool:
    return _alike(item, type(item)(name=item.name))


def _named_apart(raw: RawItem, item: Item, others: Mapping[str, Special]) -> RawItem:
    """Under a name that nothing different has. It mustn't say whose it was: players may not know."""
    names = (item.name if n == 1 else f"{item.name} (kind {n})" for n in numbers(1))
    free = (name for name in names if slug(name) not in others or _alike(others[slug(name)], item))
    return raw | {"name": next(free)}


def piles(state: AnyEffectState) -> dict[str, Pile]:
    """What is still to be handed out, by id."""
    finds = list(_all_finds(state))
    # Copies share their entries, so each is read once.
    entries = {id(find.raw): find.raw for find in finds}
    items = {entry: decode(state.system.item, raw) for entry, raw in entries.items()}
    described = {item.id: entry for entry, item in reversed(items.items()) if not _is_bare(item)}
    found: dict[str, Pile] = {}
    pile_of = {}
    for entry, item in items.items():
        meant = described.get(item.id, entry) if _is_bare(item) else entry
        raw = _named_apart(entries[meant], items[meant], {key: pile.item for key, pile in found.items()})
        pile = Pile(raw, replace(items[meant], name=raw["name"]))
        pile_of[entry] = found.setdefault(pile.item.id, pile)
    for find in finds:
        if find.left > 0:
            pile_of[id(find.raw)].finds.append(find)
    return {key: pile for key, pile in found.items() if pile.finds}


def _worth(state: AnyEffectState, who: EffectCombatant) -> int:
    return state.system.worth(who) if _beaten(state, who) and not who.counted else 0


def experience(state: AnyEffectState) -> int:
    """What is still to be awarded."""
    own = max(0, state.rules.xp - state.xp_awarded)
    return own + state.xp_dropped + sum(_worth(state, who) for who in state.combatants.values())


def in_words(state: AnyEffectState) -> str:
    """Such as "Potion ×2, rope, 30 xp"; empty if there is nothing to hand out."""
    points = experience(state)
    return ", ".join([*map(str, piles(state).values()), *([f"{points} xp"] if points else [])])


def of_the_scene(state: AnyEffectState) -> str:
    """The same, of what its file gives the scene itself."""
    points = f"{state.rules.xp} xp" if state.rules.xp else ""
    return ", ".join(filter(None, [view.loot_in_words(state.rules.loot, {}), points]))


def leave_behind(step: EffectStep, who: EffectCombatant) -> None:
    """Clearing the beaten off the screen mustn't cost the party its spoils."""
    state = step.state
    left = [find.raw | {"count": find.left} for find in _on(state, who) if find.left > 0]
    step.set(state, dropped=(*state.dropped, *left), xp_dropped=state.xp_dropped + _worth(state, who))


def loot(step: EffectStep, who: EffectCombatant | None = None, item: str = "", count: int = 0) -> None:
    state = step.state
    there = piles(state)
    earners = state.system.earners(state) if experience(state) else []
    if not there and not earners:
        raise _nothing(state)
    if who and there:
        if who.side != PARTY or not who.present:
            why = who.status if who.side == PARTY else "not in the party"
            raise Refusal("cannot-act", f"{who.name} is {why}, and can't take loot.")
        for pile in [there[pick(item, there, "item in the loot")]] if item else there.values():
            _hand(step, who, pile, count or pile.left)
    elif item:
        raise Refusal("nothing-to-do", "There is only experience to hand out.")
    elif not earners:
        raise Refusal("usage", f"Say who takes {in_words(state)}. Expected: {LOOT_COMMAND.usage}")
    if earners:
        _award(step, earners)


def _nothing(state: AnyEffectState) -> Refusal:
    if experience(state):
        return Refusal("nothing-to-do", "No character is here to gain the experience.")
    return Refusal("nothing-to-do", "There is no loot or experience to hand out.")


def _hand(step: EffectStep, who: EffectCombatant, pile: Pile, count: int) -> None:
    if count > pile.left:
        raise Refusal("no-uses", f"There is only {pile}.")
    state, wanted = step.state, count
    for find in pile.finds:
        holder, taken = find.holder or state, min(wanted, find.left)
        step.set(holder, looted=holder.looted | {find.place: holder.looted.get(find.place, 0) + taken})
        wanted -= taken
        if not wanted:
            break
    raw = pile.raw
    if _is_bare(pile.item):
        # A bare name means what it does to `give`.
        raw = using.definition(state, pile.item.id, who) or raw
    raw = _named_apart(raw, decode(state.system.item, raw), state.system.specials(state, who))
    using.put(step, who, raw, count)
    step.tell(Given(who.mention, raw["name"], count, who.holds(slug(raw["name"])), None))


def _award(step: EffectStep, earners: list[EffectCombatant]) -> None:
    state, points = step.state, experience(step.state)
    for who in state.combatants.values():
        if _worth(state, who):
            step.set(who, counted=True)
    step.set(state, xp_awarded=max(state.xp_awarded, state.rules.xp), xp_dropped=0)
    state.system.award(step, earners, points)


def _prompt(selection: Selection[AnyEffectState, EffectCombatant]) -> Prompt:
    state = selection.state
    takers = state.party_present
    if not (there := piles(state)):
        return "loot"
    if not takers:
        raise Refusal("nothing-to-do", "Nobody in the party is here to take the loot.")
    settings = [("all of it", "")]
    for key, pile in there.items():
        settings += [(str(pile), key)] if len(there) > 1 else []
        settings += [(f"one {pile.item.name}", f"{key} 1")] if pile.left > 1 else []
    what = Dial("takes", "w", settings)
    likely = min(takers, key=lambda who: (who is not selection.selected, who.status != UP))
    spoils: list[Line] = [[Span("To hand out: ", "dim"), Span(in_words(state), "accent")]]
    choices = [target_choice(who, []) for who in takers]
    taker = yield Ask("Who takes the loot?", choices, likely.id, dials=[what], preview=lambda _: spoils)
    return f"loot {taker}{words([what])}"


LOOT_COMMAND = Command(
    "loot",
    "Hand the scene's loot, or one item of it, to a member, and award its experience to the party.",
    loot,
    (
        Param("who", arguments.ONE, optional=True),
        Param("item", WordType("ITEM", arguments.TEXT.read, lambda state, args: piles(state)), True, "words"),
        Param("count", arguments.number(1, limits.NUMBER), optional=True),
    ),
    example="loot hask potion 1",
    tidy=using.count_apart,
)
LOOT_ACTION = Action("loot", "$", "loot", "Hand out the loot and the experience", _prompt)
