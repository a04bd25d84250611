"""What effects, specials and feats need of the game's `System`."""

from collections.abc import Collection, Sequence

from srtui.dice.distribution import Distribution
from srtui.errors import Refusal
from srtui.mechanics.effects.effect import Effect, Special
from srtui.mechanics.effects.hits import Reaction
from srtui.mechanics.effects.interpreter import Wound
from srtui.mechanics.effects.odds import amounts
from srtui.mechanics.effects.tactics import Course
from srtui.mechanics.health.system import HealthSystem
from srtui.mechanics.tactics.field import Field
from srtui.systems.realms import odds, terms
from srtui.systems.realms.rules import (
    checks,
    costs,
    defending,
    effects,
    grappling,
    resources,
    tactics,
)
from srtui.systems.realms.sheet import Item
from srtui.systems.realms.state import Character, State, Step
from srtui.text.words import title


class RealmsEffects(HealthSystem[State, Character]):
    item = Item
    special_word = "feat"
    fatigue_word = "Exhaustion"

    def interpreter(
        self, step: Step, owner: Character | None, targets: Sequence[Character]
    ) -> effects.Interpreter:
        return effects.Interpreter(step, owner, targets)

    def save_words(self, state: State, effect: Effect) -> str:
        return f"DS {effects.ds(effect)} {title(effect.save)}"

    def save_chance(self, state: State, who: Character, effect: Effect) -> float:
        return odds.success(checks.defense(state, who, effect.save, effects.ds(effect)))

    def half(self, amount: int) -> int:
        return terms.share(amount, 2)

    def damage_chances(
        self, state: State, owner: Character | None, who: Character, effect: Effect, halved: bool
    ) -> Distribution:
        guard = effects.guard(state, owner, who, effect)
        return amounts(effect.damage).mapped(lambda n: effects.struck(effect, n, halved, guard).damage)

    def healing_chances(self, who: Character, effect: Effect) -> Distribution:
        bleed, lacking = who.suffers("bleed"), self.wounds(who)[0]
        healed = amounts(effect.heal).mapped(lambda n: max(0, n - bleed))
        return healed if effects.overheals(effect) else healed.mapped(lambda n: min(lacking, n))

    def healing_word(self, effect: Effect) -> str:
        return "overheals" if effects.overheals(effect) else "heals"

    def attack_worth(self, state: State, who: Character, foe: Character) -> float:
        return tactics.attack_worth(state, who, foe)

    def courses(self, state: State, who: Character, foes: Sequence[Character], field: Field) -> list[Course]:
        return tactics.by_the_turn(state, who, super().courses(state, who, foes, field))

    def contest(self, step: Step, who: Character, other: Character, escaping: bool) -> bool:
        return grappling.contest(step, who, other, escaping)

    def contest_chance(self, state: State, who: Character, other: Character, escaping: bool) -> float:
        return odds.success(grappling.attempt(state, who, other, escaping))

    def can_react(self, state: State, who: Character) -> bool:
        return super().can_react(state, who) and not who.suffers("dazed")

    def reactions(self, step: Step, who: Character, target: Character, wound: Wound) -> list[Reaction]:
        defends = defending.offers(step, target, wound) if isinstance(wound, defending.Hit) else []
        return super().reactions(step, who, target, wound) + defends

    # Specials. A feat is one whose uses are kept in `feats_used`.

    def specials(self, state: State, who: Character | None) -> dict[str, Special]:
        return {**super().specials(state, who), **(who.sheet.feats_as_specials if who else {})}

    def left(self, state: State, who: Character | None, special: Special) -> int | None:
        if who and special.id in who.sheet.feats:
            return who.uses_left(special.id)
        return super().left(state, who, special)

    def check_use(
        self, state: State, who: Character | None, special: Special, targets: Sequence[Character]
    ) -> None:
        if who and who.present and special.uses and self.left(state, who, special) == 0:
            until = f"until a {costs.recovery(special)} recovery"
            raise Refusal("no-uses", f"{who.name} has no {special.name} left {until}.")
        super().check_use(state, who, special, targets)
        if who:
            resources.check_energy(who, costs.energy(special))

    def spend(self, step: Step, who: Character | None, special: Special) -> None:
        if not who or special.id not in who.sheet.feats:
            super().spend(step, who, special)
        elif special.uses:
            step.set(who, feats_used=who.feats_used | {special.id: who.feats_used.get(special.id, 0) + 1})

    def spent(self, state: State, who: Character) -> dict[str, str]:
        feats = {key: title(key) for key in who.sheet.feats if who.feats_used.get(key)}
        return super().spent(state, who) | feats

    def renew(self, step: Step, who: Character, keys: Collection[str]) -> None:
        super().renew(step, who, keys)
        step.set(who, feats_used={key: used for key, used in who.feats_used.items() if key not in keys})

    def pay(self, step: Step, who: Character | None, special: Special) -> None:
        if who:
            costs.pay(step, who, special)

    def price(self, state: State, who: Character, special: Special) -> str:
        return costs.in_words(state, who, special)

    def can_afford(self, state: State, who: Character, special: Special) -> bool:
        return costs.affordable(state, who, special)
