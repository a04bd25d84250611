"""A stat block and an encounter's rules, as the game reads them."""

from collections.abc import Mapping
from dataclasses import field
from functools import cached_property

from srtui.commands import routines
from srtui.dice import expression
from srtui.engine.state import derived
from srtui.mechanics.effects import effect
from srtui.mechanics.health.state import HealthRulebook, HealthSheet
from srtui.mechanics.map.board import Reach
from srtui.records import frozen, mutable
from srtui.systems.realms import terms
from srtui.text.words import slug, title


@frozen(kw_only=True)
class Effect(effect.Effect):
    overheal: bool = False


@frozen(kw_only=True)
class WithEffects(effect.WithEffects):
    effects: tuple[Effect, ...] = ()


@frozen(kw_only=True)
class Special(effect.Special):
    effects: tuple[Effect, ...] = ()
    recovery: str = "full"
    energy: int = 0
    action_points: int | None = None


@frozen(kw_only=True)
class Item(Special, effect.Item):
    pass


@mutable(kw_only=True)
class Rulebook(HealthRulebook):
    hazards: Mapping[str, Effect] = field(default_factory=dict)
    specials: Mapping[str, Special] = field(default_factory=dict)
    darkness: int = 0
    distance_obscurity: bool = False
    enemies_die_at_zero: bool = False


@frozen
class Skill:
    ability: str
    value: int
    base: str | None = None

    @property
    def cost(self) -> int:
        """In skill points. The point that buys a sub-skill is also its first point of value."""
        cheap, dear = min(self.value, 3), max(0, self.value - 3)
        return cheap + 2 * dear if self.base else 1 + cheap + 3 * dear


@frozen
class Attack(WithEffects):
    name: str
    ability: str
    proficiency: int
    damage: expression.Expression
    against: str
    energy: int
    type: str = ""
    proficient: bool = True
    action_points: int = terms.BASIC
    critical_range: int = terms.CRITICAL_RANGE
    critical_multiplier: int = terms.CRITICAL_MULTIPLIER
    reach: int = terms.MELEE_RANGE
    range: int | None = None
    power: bool = False
    area: bool = False
    block: bool = False

    @cached_property
    def harmless(self) -> bool:
        return bool(self.effects or self.text) and not self.damage.highest

    @property
    def rolls_once(self) -> bool:
        return self.power or self.area

    @cached_property
    def extent(self) -> Reach:
        """Only a weapon has a long range."""
        if not self.range:
            return Reach(self.reach)
        if self.rolls_once:
            return Reach(self.range, ranged=True, least=terms.MELEE_RANGE + 1)
        return Reach(terms.LONG_RANGE * self.range, ranged=True, best=self.range, least=terms.MELEE_RANGE + 1)


@frozen
class Feat(WithEffects):
    recovery: str
    energy: int
    action_points: int
    uses: int | None = None
    on: effect.Moment = "use"


@mutable(kw_only=True)
class CharacterSheet(HealthSheet):
    level: int | None = None
    energy: int
    speed: int | None = None
    weight: int
    armor: int
    abilities: dict[str, int]
    defenses: dict[str, int]
    """The bought increases."""
    skills: dict[str, Skill]
    senses: dict[str, int]
    attacks: dict[str, Attack]
    feats: dict[str, Feat]
    specials: Mapping[str, Special] = field(default_factory=dict)
    items: Mapping[str, Item] = field(default_factory=dict)
    armor_critical_range: int = 0
    shield: expression.Expression | None = None
    unarmed_prowess: int | None = None
    """Its Martial Proficiency, if it is proficient."""
    owner: str | None = None
    # Where it stands as the fight begins
    energy_spent: int
    feats_used: dict[str, int]
    determination: int
    exhaustion: int
    travel_exhaustion: int
    fast_days: int
    missed_recoveries: int
    stable: bool
    experience: int
    overheal: int = 0

    rules: Rulebook = derived()

    def __post_init__(self) -> None:
        self.abilities = {
            name: self.abilities.get(name, self.abilities["default"]) for name in terms.ABILITIES
        }
        self.defenses = {slug(name): min(n, self.level or n) for name, n in self.defenses.items()}

    def taken(self, damage: int, kind: str) -> int:
        return terms.by_type(damage, kind in self.immune, kind in self.resist, kind in self.vulnerable)

    @cached_property
    def feats_as_specials(self) -> dict[str, Special]:
        return {key: Special(name=title(key), **vars(feat)) for key, feat in self.feats.items()}

    @cached_property
    def has_specials(self) -> bool:
        """A feat that is only words, and waits to be used, gives the rules nothing to do."""
        playing = any(feat.effects or feat.on != "use" for feat in self.feats.values())
        return bool(self.specials or self.items or playing)

    @cached_property
    def blocking_weapon(self) -> Attack | None:
        return next((weapon for weapon in self.attacks.values() if weapon.block), None)

    @cached_property
    def routines(self) -> list[list[Attack]]:
        return [[self.attacks[key] for key in blows] for blows in routines.read(self.routine, self.attacks)]

    @property
    def full_speed(self) -> int:
        by_agility = terms.BASE_SPEED + terms.share(self.abilities["agility"], 2)
        return by_agility if self.speed is None else self.speed

    @property
    def points_spent(self) -> int:
        return sum(skill.cost for skill in self.skills.values()) + 2 * sum(self.defenses.values())
