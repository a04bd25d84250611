"""What a character has from its bloodline, its scion and its traits."""

from collections.abc import Mapping, Sequence
from dataclasses import field, replace
from typing import TypeVar

from srtui.records import frozen, mutable
from srtui.systems.shadowrealms import terms
from srtui.text.phrases import Terms, total
from srtui.text.words import title


@frozen
class Knack:
    """What a trait does to the rolls that use a skill, an attribute or a save."""

    on: str
    tn: int
    advantage: int
    disadvantage: int

    @property
    def levels(self) -> int:
        return self.advantage - self.disadvantage


@frozen(kw_only=True)
class Trait:
    name: str = ""
    text: str
    points: int
    attributes: dict[str, int]
    modifiers: dict[str, int]
    rolls: tuple[Knack, ...]


@frozen(kw_only=True)
class Bloodline:
    name: str = ""
    maximums: dict[str, int]
    speed: int
    lifespan: int | None = None
    traits: tuple[str, ...]


@frozen(kw_only=True)
class Scion:
    name: str = ""
    bloodline: str
    attributes: dict[str, int]
    traits: tuple[str, ...]


Named = TypeVar("Named", Bloodline, Scion, Trait)


def _defined(table: Mapping[str, Named], key: str | None) -> Named | None:
    # A reload may have taken away what a stat block still names.
    found = table.get(key or "")
    return replace(found, name=found.name or title(key or "")) if found else None


@frozen
class Lineage:
    bloodline: Bloodline | None
    scion: Scion | None
    traits: Mapping[str, Trait]
    bought: frozenset[str]
    """The traits that cost points: those that it isn't born with."""

    @property
    def points(self) -> int:
        return sum(self.traits[key].points for key in self.bought)

    @property
    def speed(self) -> tuple[str, int]:
        return (self.bloodline.name, self.bloodline.speed) if self.bloodline else ("", terms.SPEED)

    def attribute_changes(self, attribute: str) -> Terms:
        sources: list[Scion | Trait | None] = [self.scion, *self.traits.values()]
        return [(each.name, n) for each in sources if each and (n := each.attributes.get(attribute))]

    def modifiers(self, figure: str) -> Terms:
        return [(trait.name, n) for trait in self.traits.values() if (n := trait.modifiers[figure])]

    def attributes(self, given: Mapping[str, int]) -> dict[str, int]:
        """All twelve, from those that the stat block gives."""
        found = {name: given[name if name in given else "default"] for name in terms.ATTRIBUTES}
        return {name: max(0, n + total(self.attribute_changes(name))) for name, n in found.items()}


@mutable(kw_only=True)
class Heritage:
    """An encounter's definitions."""

    bloodlines: dict[str, Bloodline] = field(default_factory=dict)
    scions: dict[str, Scion] = field(default_factory=dict)
    traits: dict[str, Trait] = field(default_factory=dict)

    def lineage(self, bloodline: str | None, scion: str | None, own: Sequence[str]) -> Lineage:
        branch = _defined(self.scions, scion)
        blood = _defined(self.bloodlines, bloodline or (branch.bloodline if branch else None))
        innate = [*(blood.traits if blood else ()), *(branch.traits if branch else ())]
        traits = {key: trait for key in (*innate, *own) if (trait := _defined(self.traits, key))}
        return Lineage(blood, branch, traits, frozenset(traits).difference(innate))


def aspects(attributes: Mapping[str, int], stated: Mapping[str, int]) -> dict[str, int]:
    sums = {aspect: sum([attributes[name] for name in three]) for aspect, three in terms.ASPECTS.items()}
    return {**sums, **stated}
