"""The base class of a game with effects. A game that overrides one of its hooks calls `super()`."""

from abc import abstractmethod
from collections.abc import Collection, Mapping, Sequence
from functools import partial
from typing import ClassVar, TypeVar, cast

from srtui.commands.actions import SHARED_ACTIONS, Action
from srtui.commands.editing import check_named
from srtui.commands.grammar import Args, Call, Command, Result
from srtui.commands.prompts import Selection
from srtui.commands.shared import SHARED
from srtui.dice.distribution import Distribution
from srtui.dice.source import Dice
from srtui.engine import conditions, roster
from srtui.engine.state import DEAD, DYING, UP, Status, Turn
from srtui.engine.step import Step
from srtui.engine.waves import is_halved
from srtui.errors import Refusal
from srtui.game.protocols import Carried
from srtui.game.system import GameSystem
from srtui.mechanics.effects import hits, keys, spoils, tactics, triggers, using, view
from srtui.mechanics.effects.effect import Effect, Item, Special, WithEffects
from srtui.mechanics.effects.grappling import GRAPPLE_ACTION, GRAPPLING_COMMANDS
from srtui.mechanics.effects.hits import Reaction
from srtui.mechanics.effects.interpreter import Interpreter, Wound
from srtui.mechanics.effects.keys import USING_ACTIONS, Offer
from srtui.mechanics.effects.odds import amounts
from srtui.mechanics.effects.state import AnyEffectState, EffectCombatant, EffectRulebook
from srtui.mechanics.effects.tactics import Course
from srtui.mechanics.effects.using import USING_COMMANDS
from srtui.mechanics.tactics.field import Field
from srtui.text.words import matches
from srtui.views.players.known import without_secrets

S = TypeVar("S", bound=AnyEffectState)
C = TypeVar("C", bound=EffectCombatant)


class EffectSystem(GameSystem[S, C]):
    rulebook: ClassVar[type[EffectRulebook]] = EffectRulebook
    shared_commands: ClassVar[Sequence[Command]] = (
        *SHARED,
        *USING_COMMANDS,
        spoils.LOOT_COMMAND,
        *GRAPPLING_COMMANDS,
    )
    shared_actions: ClassVar[Sequence[Action]] = (
        *USING_ACTIONS,
        spoils.LOOT_ACTION,
        GRAPPLE_ACTION,
        *SHARED_ACTIONS,
    )
    item: ClassVar[type[Item]] = Item
    special_word: ClassVar[str] = "special"
    fatigue_word: ClassVar[str] = "Fatigue"

    # What only a game knows

    @abstractmethod
    def interpreter(self, step: Step[S], owner: C | None, targets: Sequence[C]) -> Interpreter[S, C]: ...

    @abstractmethod
    def save_words(self, state: S, effect: Effect) -> str:
        """Such as "DC 12 CON"."""

    @abstractmethod
    def save_chance(self, state: S, who: C, effect: Effect) -> float: ...

    @abstractmethod
    def damage_chances(self, state: S, owner: C | None, who: C, effect: Effect, halved: bool) -> Distribution:
        """What it would take, after all that protects it."""

    @abstractmethod
    def attack_worth(self, state: S, who: C, foe: C) -> float:
        """About the harm that a turn of its attacks would do."""

    @abstractmethod
    def contest(self, step: Step[S], who: C, other: C, escaping: bool) -> bool:
        """Roll for a grapple or an escape from one, tell of it, and say whether `who` won."""

    @abstractmethod
    def contest_chance(self, state: S, who: C, other: C, escaping: bool) -> float: ...

    def half(self, amount: int) -> int:
        return amount // 2

    def healing_chances(self, who: C, effect: Effect) -> Distribution:
        """What it would regain: no more than it lacks."""
        return amounts(effect.heal).mapped(partial(min, self.wounds(who)[0]))

    def healing_word(self, effect: Effect) -> str:
        return "heals"

    def damage_word(self, effect: Effect) -> str:
        return "damage"

    # Specials. With no `who`, they are the encounter's own.

    def specials(self, state: S, who: C | None) -> dict[str, Special]:
        """All that `use` knows by name."""
        if not who:
            return dict(state.rules.specials)
        return {**who.sheet.specials, **state.items_of(who)}

    def left(self, state: S, who: C | None, special: Special) -> int | None:
        """How often it can still be used. None for no limit."""
        if who and isinstance(special, Item) and (special.used_up or not who.holds(special.id)):
            return who.holds(special.id)
        spent = (who or state).uses_spent.get(special.id, 0)
        copies = who.holds(special.id) if who and isinstance(special, Item) else 1
        return None if special.limit is None else max(0, special.limit * copies - spent)

    def check_use(self, state: S, who: C | None, special: Special, targets: Sequence[C]) -> None:
        """Refuse whatever using it would."""
        if who:
            roster.check_action(state, who, targets)
        if self.left(state, who, special) == 0:
            until = " until it recharges" if special.recharge else ""
            raise Refusal(
                "no-uses", f"{who.name if who else 'The encounter'} has no {special.name} left{until}."
            )
        if not targets and special.needs_a_target:
            raise Refusal("usage", f"{special.name} needs a target.")

    def purpose(self, state: S, special: Special) -> str:
        """What the game itself makes of using it, as Shadowdark does of a torch. `put_to_use` does that."""
        return ""

    def put_to_use(self, step: Step[S], who: C, special: Special, targets: Sequence[C]) -> None:
        triggers.fire(step, who, special, targets)

    def spend(self, step: Step[S], who: C | None, special: Special) -> None:
        """Take one use away."""
        if who and isinstance(special, Item) and special.used_up:
            triggers.count_item(step, who, special.id, -1)
        elif special.limit:
            triggers.set_spent(step, who, special.id, (who or step.state).uses_spent.get(special.id, 0) + 1)

    def pay(self, step: Step[S], who: C | None, special: Special) -> None:
        """Any other cost, once its use has been told."""

    def price(self, state: S, who: C, special: Special) -> str:
        """That cost, in words."""
        return ""

    def can_afford(self, state: S, who: C, special: Special) -> bool:
        return True

    def spent(self, state: S, who: C) -> dict[str, str]:
        """The names, by id, of all that a rest would give back."""
        return {key: each.name for key, each in self.specials(state, who).items() if who.uses_spent.get(key)}

    def renew(self, step: Step[S], who: C, keys: Collection[str]) -> None:
        step.set(who, uses_spent={key: spent for key, spent in who.uses_spent.items() if key not in keys})

    def can_react(self, state: S, who: C) -> bool:
        return who.status == UP and not self.sits_out(state, who) and not conditions.loses_turn_to(state, who)

    def reactions(self, step: Step[S], who: C, target: C, wound: Wound) -> list[Reaction]:
        return hits.own_reactions(step, who, target, wound)

    def offers(self, selection: Selection[S, C], who: C) -> list[Offer]:
        return keys.special_offers(selection, who)

    def chosen_things(self, state: S, who: C) -> list[tuple[str, WithEffects]]:
        """All that it may choose to use in place of attacking, by name."""
        return [(each.name, each) for each in self.specials(state, who).values() if each.on == "use"]

    def courses(self, state: S, who: C, foes: Sequence[C], field: Field) -> list[Course]:
        return tactics.courses(state, who, foes, field)

    def simulation_leaves_out(self, state: S) -> list[str]:
        return [*super().simulation_leaves_out(state), *tactics.unweighed(state)]

    # Experience

    def worth(self, who: C) -> int:
        """The experience for having beaten it."""
        return who.xp

    def earners(self, state: S) -> list[C]:
        return cast("list[C]", state.party_present)

    def award(self, step: Step[S], earners: Sequence[C], points: int) -> None:
        for who in earners:
            using.xp(step, who, points)

    # The fight's own hooks

    def prepare(self, state: S, who: C, dice: Dice) -> None:
        """A game calls this last, once the wounds are known."""
        who.uses_spent, who.xp, who.halved = who.sheet.uses_spent, who.sheet.xp, is_halved(state, who)

    def came_along(self, step: Step[S], who: C) -> None:
        """What recharges starts each fight ready."""
        super().came_along(step, who)
        specials = self.specials(step.state, who)
        self.renew(step, who, [key for key, each in specials.items() if each.recharge])
        step.set(who, halved=is_halved(step.state, who))

    def leaving(self, step: Step[S], who: C) -> None:
        super().leaving(step, who)
        spoils.leave_behind(step, who)

    def status_changed(self, step: Step[S], who: C, before: Status) -> None:
        super().status_changed(step, who, before)
        if who.has_specials and before == UP and who.status in (DYING, DEAD):
            triggers.soon(step, who, "down")

    def round_began(self, step: Step[S]) -> None:
        triggers.begin_round(step)

    def turn_began(self, step: Step[S], who: C, turn: Turn) -> None:
        super().turn_began(step, who, turn)
        if who.has_specials and not turn.resumed and who.status == UP:
            triggers.recharge(step, who)
            triggers.at(step, who, "turn")

    def turn_ended(self, step: Step[S], who: C, turn: Turn) -> None:
        if who.has_specials:
            triggers.at(step, who, "turn-end")

    def figure_set(self, step: Step[S], who: C, path: Sequence[str]) -> None:
        super().figure_set(step, who, path)
        if path[0] == "xp":
            step.set(who, xp=who.sheet.xp)
        elif path[0] == "uses-spent":
            spent = who.sheet.uses_spent
            own = {**who.sheet.specials, **step.state.items_of(who)}
            limited = [key for key, each in own.items() if each.limit]
            check_named(who, "special with uses", path[1:] or spent, limited)
            step.set(who, uses_spent=who.uses_spent | {path[1]: spent[path[1]]} if path[1:] else spent)
        elif path[0] == "items" and path[-1] in ("items", "count"):
            others = [key for key in who.items_held if path[1:] and not matches(path[1], [key])]
            step.set(who, items_held={key: who.items_held[key] for key in others})

    def make_known(self, state: S, known: S, real_ids: Mapping[str, str]) -> None:
        super().make_known(state, known, real_ids)
        for who in known.combatants.values():
            who.found = cast("dict[str, dict[str, object]]", without_secrets(who.found, "items"))

    def needs_a_yes(self, known: S, who: C, call: Call, args: Args) -> bool:
        """Only the GM sets off by hand a special that would go off by itself."""
        by_hand = call.command.name == "use" and args["special"].on != "use"
        return by_hand or super().needs_a_yes(known, who, call, args)

    def carried(self, state: S, who: C) -> Carried:
        lasting = [key for key, each in self.specials(state, who).items() if each.uses]
        spent = [key for key in lasting if who.uses_spent.get(key) or key in who.sheet.uses_spent]
        carried: Carried = {("uses_spent", key): who.uses_spent.get(key, 0) for key in spent}
        return carried | {("xp",): who.xp, ("items",): using.inventory(state, who)}

    def holdings(self, state: S, who: C) -> list[str]:
        return view.holdings(state, who)

    def report_combatant(self, state: S, who: C) -> Result:
        limited = {key: each for key, each in self.specials(state, who).items() if each.limit}
        uses = {key: self.left(state, who, each) for key, each in limited.items()}
        return {"uses": uses, "items": {key: who.holds(key) for key in state.items_of(who)}, "xp": who.xp}
