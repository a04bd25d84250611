"""What a fight with specials and items keeps. A game extends each class."""

from collections.abc import Mapping
from dataclasses import field
from typing import TYPE_CHECKING, Any, Self, TypeVar

from srtui.engine.codec import decode
from srtui.engine.encounter import PARTY
from srtui.engine.sheet import CharacterSheet, Rulebook
from srtui.engine.state import OF_SCENE, Combatant, State, derived
from srtui.engine.step import Step
from srtui.mechanics.effects.effect import Item, Special
from srtui.mechanics.parts import part
from srtui.records import mutable

if TYPE_CHECKING:
    from srtui.mechanics.effects.system import EffectSystem

RawItem = dict[str, Any]
"""An item as a file would have it."""


@part
class EffectSheet(CharacterSheet):
    specials: Mapping[str, Special] = field(default_factory=dict)
    items: Mapping[str, Item] = field(default_factory=dict)
    loot: tuple[RawItem, ...] = ()
    uses_spent: dict[str, int] = field(default_factory=dict)
    xp: int = 0
    immune: frozenset[str] = frozenset()
    """Damage types and conditions."""


@mutable(kw_only=True)
class EffectRulebook(Rulebook):
    specials: Mapping[str, Special] = field(default_factory=dict)
    loot: tuple[RawItem, ...] = ()
    xp: int = 0


@part
class EffectCombatant(Combatant):
    uses_spent: dict[str, int] = field(default_factory=dict)
    items_held: dict[str, int] = field(default_factory=dict)
    """The counts that play has changed. They outrank the stat block's, which a carry may have rewritten."""
    found: dict[str, RawItem] = field(default_factory=dict)
    """The items that it was given and its stat block lacks."""
    xp: int = 0
    looted: dict[str, int] = field(default_factory=dict)
    """How many of each item of its loot have been handed out."""
    counted: bool = False
    """Whether the experience for beating it has been awarded."""
    halved: bool = field(default=False, metadata=OF_SCENE)
    """Whether it has reached half its wounds in this fight."""
    sheet: EffectSheet = derived()

    @property
    def has_specials(self) -> bool:
        return bool(self.sheet.specials or self.sheet.items or self.found)

    def holds(self, item: str) -> int:
        stated = self.sheet.items[item].count if item in self.sheet.items else 0
        return self.items_held.get(item, stated)


C = TypeVar("C", bound=EffectCombatant, covariant=True)


@part
class EffectState(State[C]):
    uses_spent: dict[str, int] = field(default_factory=dict, metadata=OF_SCENE)
    """Of the encounter's own specials."""
    dropped: tuple[RawItem, ...] = field(default=(), metadata=OF_SCENE)
    xp_dropped: int = field(default=0, metadata=OF_SCENE)
    """What the beaten still had to give when they were removed."""
    looted: dict[str, int] = field(default_factory=dict, metadata=OF_SCENE)
    xp_awarded: int = field(default=0, metadata=OF_SCENE)
    """What has been handed out of the scene's own; and of `dropped`, by "#" and its place."""
    system: "EffectSystem[Self, C]" = derived()
    rules: EffectRulebook = derived()

    @property
    def party_present(self) -> list[C]:
        return [who for who in self.side(PARTY) if who.present]

    def items_of(self, who: EffectCombatant) -> Mapping[str, Item]:
        """Those too of which none is left."""
        found = {key: decode(self.system.item, raw) for key, raw in who.found.items()}
        return {**found, **who.sheet.items} if found else who.sheet.items


AnyEffectState = EffectState[EffectCombatant]
EffectStep = Step[AnyEffectState]
