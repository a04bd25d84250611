"""What happens in a Shadowdark fight."""

from dataclasses import field, replace

from srtui.engine.events import Fact, Harm, Pointer
from srtui.engine.state import AnyState
from srtui.mechanics.health import tray as health_tray
from srtui.systems.shadowdark import terms
from srtui.systems.shadowdark.rules.d20 import Roll
from srtui.systems.shadowdark.rules.outcome import Blow, Reading
from srtui.systems.shadowdark.view import tray
from srtui.text.display import HIT, MISS, Outcome, Stage, save_verdict, verdict
from srtui.text.phrases import Figure, Fragment, Mention, Phrase, Private, Span, attack_heading, own, sum_of
from srtui.text.words import plural, signed, spaced, title


class Checked(Fact, kind="shadowdark.check"):
    who: Mention
    what: str
    roll: Roll
    stage: str = field(default="", kw_only=True)
    """With its scope, for luck to throw again. Empty where the check is the command itself."""

    @property
    def passed(self) -> bool:
        return self.roll.success

    @property
    def _privy(self) -> list[Mention]:
        """Those whose figure the DC is. With nobody, it is the GM's alone."""
        return [self.who]

    def sentence(self) -> Phrase:
        verb = Span("passes", "good") if self.roll.success else Span("fails", "bad")
        article = "an" if self.what == "INT" else "a"
        rolled = f"natural {self.roll.natural}" if self.roll.overruled else self.roll.total
        figures = Figure(
            self.who, f" ({rolled}", Figure(self._privy, f" against {self.roll.plan.needs}"), ")"
        )
        return [self.who, " ", verb, f" {article} {self.what} check", figures, "."]

    def heading(self) -> Phrase:
        return [self.who, f" · {self.what} check"]

    def stages(self) -> list[Stage]:
        passed = self.roll.success
        outcome = "success" if passed else "failure"
        return [tray.d20_stage(title(self.what), self.roll, self.who, self._privy, outcome, passed)]

    def outcomes(self) -> list[Outcome]:
        if self.what == "morale":
            return [
                Outcome(self.who, verdict("keeps morale" if self.passed else "loses morale", self.passed))
            ]
        return [Outcome(self.who, verdict("success" if self.passed else "failure", self.passed), [self.what])]


class Compelled(Checked, kind="shadowdark.compelled", follows=True):
    """A check that another command called for. Its DC may be an enemy's, a lair's or a hazard's."""

    @property
    def _privy(self) -> list[Mention]:
        return []

    def heading(self) -> Phrase:
        # Several may check morale at once; any other check belongs to the attack above it.
        return super().heading() if self.what == "morale" else ()

    def stages(self) -> list[Stage]:
        # The tray is crowded by now, and the row itself shows a plain check's arithmetic.
        return [stage if self.roll.plan.edges else replace(stage, why=()) for stage in super().stages()]

    def outcomes(self) -> list[Outcome]:
        if self.what == "morale":
            return super().outcomes()
        return [Outcome(self.who, save_verdict(self.passed), [self.what])]


class Contested(Checked, kind="shadowdark.contest", follows=True):
    """One side's roll in a contest."""

    won: bool
    tied: bool

    @property
    def passed(self) -> bool:
        return self.won

    def sentence(self) -> Phrase:
        rolled = f"natural {self.roll.natural}" if self.roll.natural in (1, 20) else self.roll.total
        return [self.who, f" rolls {self.what}", Figure(self.who, f" ({rolled})"), "."]

    def heading(self) -> Phrase:
        return [self.who, " · contest"]

    def stages(self) -> list[Stage]:
        return [tray.d20_stage(self.what, self.roll, self.who, [self.who], self._word(), self.won)]

    def _word(self) -> str:
        return "wins" if self.won else "tie" if self.tied else "loses"

    def outcomes(self) -> list[Outcome]:
        return [Outcome(self.who, verdict(self._word(), self.won), [self.what])]


class Attacked(Fact, kind="shadowdark.attack"):
    who: Mention
    target: Mention
    weapon: str
    figures: str
    roll: Roll
    reading: Reading | None = None
    blow: Blow | None = None
    health: int = 0
    most: int = 0
    harmless: bool = False
    """Whether the attack has only effects."""
    backstab: int = 0
    """The dice that it added."""

    def sentence(self) -> Phrase:
        row: list[Fragment] = [" ", Span(self.reading.name, "strong"), "."] if self.reading else []
        if not self.blow:
            return [self.who, " misses ", self.target, " badly." if row else ".", *row]
        verb = " lands a critical hit on " if self.roll.natural == 20 else " hits "
        damage = health_tray.damage_phrase(self.target, self.blow.damage, self.health, self.most)
        backstab = Figure(self.who, " with a backstab" if self.backstab else "")
        return [self.who, verb, self.target, backstab, "" if self.harmless else damage, ".", *row]

    def heading(self) -> Phrase:
        return attack_heading(self.who, self.target, self.weapon, self.figures)

    def stages(self) -> list[Stage]:
        outcome = "critical hit" if self.roll.natural == 20 else "hit" if self.blow else "miss"
        return [
            tray.d20_stage("Attack", self.roll, self.who, [self.target], outcome, bool(self.blow)),
            *(tray.reading_stages(self.reading) if self.reading else ()),
            *(
                [tray.damage_stage(self.blow, self.who, self.target)]
                if self.blow and not self.harmless
                else ()
            ),
        ]

    def harm(self) -> Harm:
        return (self.who, self.target, self.blow.damage) if self.blow else None

    def outcomes(self) -> list[Outcome]:
        if not self.blow:
            fumble = [tray.reading_outcome(self.reading, self.who)] if self.reading else []
            return [Outcome(self.target, MISS), *fumble]
        toll = None if self.harmless else health_tray.lost(self.blow.damage, self.health, self.most)
        word = [Span("critical hit", "bad")] if self.roll.natural == 20 else () if toll else HIT
        hit = Outcome(self.target, word, [Figure(self.who, "backstab" if self.backstab else "")], toll)
        return [hit, tray.reading_outcome(self.reading, self.target)] if self.reading else [hit]


class Wounded(Fact, kind="shadowdark.wound", follows=True):
    who: Mention
    part: str
    text: str

    def sentence(self) -> Phrase:
        return [self.who, f" is wounded in the {self.part}."]

    def outcomes(self) -> list[Outcome]:
        wound = Span(f"Wounded in the {self.part}", "strong")
        return [Outcome(self.who, critical=[wound], story=[Span(self.text, "story")])]


class KnockedOut(Fact, kind="shadowdark.knocked-out", follows=True):
    who: Mention

    def sentence(self) -> Phrase:
        return [self.who, Span(" is knocked out.", "warn")]

    def outcomes(self) -> list[Outcome]:
        return [Outcome(self.who, detail=[Span("knocked out", "warn")], fall="DOWN")]


class Doomed(Fact, kind="shadowdark.doom", alert=True):
    who: Mention

    def sentence(self) -> Phrase:
        how = f' is a lesser foe, and dies if you agree: "set {self.who.id} status dead".'
        return [Private(Span("Your call: ", "accent"), self.who, how)]


class ScoreChanged(Fact, kind="shadowdark.score"):
    who: Mention
    ability: str
    before: int
    score: int

    def sentence(self) -> Phrase:
        verb = Span("is restored", "good") if self.score >= self.before else Span("falls", "bad")
        figures = f" from {self.before} to {self.score}."
        return own(self.who, f"'s {self.ability.upper()} ", verb, figures)

    def outcomes(self) -> list[Outcome]:
        change = Span(f"{self.ability.upper()} {self.before} → {self.score}", "warn")
        return [Outcome(self.who, effects=[change])]


class Wavered(Fact, kind="shadowdark.waver"):
    first: Mention
    left: int
    number: int
    large: bool = False

    def sentence(self) -> Phrase:
        if self.number == 1:
            return [self.first, " wavers", Private(", alone and at half Health"), "."]
        leader = ", and their leader checks for them all" if self.large else ""
        return ["The enemies waver", Private(f", with {self.left} of {self.number} left{leader}"), "."]


class Routed(Fact, kind="shadowdark.rout", alert=True):
    who: Mention

    def sentence(self) -> Phrase:
        return [self.who, " gives up the fight", Private(": it runs or surrenders, as you see fit"), "."]

    def outcomes(self) -> list[Outcome]:
        return [Outcome(self.who, effects=[Span("gives up the fight", "warn")])]


class ActionLost(Fact, kind="shadowdark.action-lost", alert=True):
    who: Mention
    reason: str

    def sentence(self) -> Phrase:
        lost = Span(" has no action this turn", "warn")
        return [self.who, lost, Figure(self.who, f": {spaced(self.reason)}"), "."]


def _rounds_to_live(state: AnyState, who: Mention) -> int:
    return state.system.rounds_to_live(state.combatants[who.id]) if who.id in state.combatants else 0


class TimerRolled(Fact, kind="shadowdark.death-timer"):
    who: Mention
    face: int
    modifier: int
    rounds: int

    def sentence(self) -> Phrase:
        return own(
            self.who, " has ", Span(plural(self.rounds, "round"), "bad"), " to live, once the timer starts."
        )

    def heading(self) -> Phrase:
        return [self.who, " is Dying"]

    def stages(self) -> list[Stage]:
        why = (
            f"{sum_of([('', self.face), ('CON', self.modifier)])}, and at least 1"
            if self.modifier < 0
            else ""
        )
        rounds = Span(plural(self.rounds, "round"), "bad")
        return [Stage(["Timer"], [f"d4{signed(self.modifier)}"], [str(self.face)], [rounds], [why])]

    def outcomes(self) -> list[Outcome]:
        return [Outcome(self.who, effects=[Span(f"{plural(self.rounds, 'round')} to live", "bad")])]


class TimerBegan(Fact, kind="shadowdark.timer-began", alert=True):
    who: Mention
    rounds: int

    def sentence(self) -> Phrase:
        left = Span(f"{plural(self.rounds, 'round')} to live", "bad")
        return own(self.who, "'s death timer starts: ", left, ".")

    def still_holds(self, state: AnyState) -> bool:
        return _rounds_to_live(state, self.who) == self.rounds


class DeathRolled(Fact, kind="shadowdark.death-roll", alert=True):
    who: Mention
    face: int
    left: int

    def _outcome(self) -> Span:
        if self.face == 20:
            return Span("rises with 1 Health", "good")
        return Span(f"{plural(self.left, 'round')} to live" if self.left else "doesn't rise", "bad")

    def sentence(self) -> Phrase:
        return own(self.who, f" rolls {self.face} against death: ", self._outcome(), ".")

    def still_holds(self, state: AnyState) -> bool:
        return self.face == 20 or _rounds_to_live(state, self.who) == self.left

    def heading(self) -> Phrase:
        return [self.who, " · death roll"]

    def stages(self) -> list[Stage]:
        return [
            Stage(["Rise"], ["d20 = 20"], [health_tray.d20(self.face, self.face == 20)], [self._outcome()])
        ]

    def outcomes(self) -> list[Outcome]:
        return [Outcome(self.who, [self._outcome()])]


class Stabilized(Fact, kind="shadowdark.stabilize", follows=True):
    who: Mention
    success: bool
    at_leisure: bool = False
    """Whether it was tried outside of rounds, where no time passes by itself."""

    def pointer(self) -> Pointer | None:
        if self.success or not self.at_leisure:
            return None
        return Pointer("crawl", "passes the round once everyone has tried; till then no timer moves")

    def still_holds(self, state: AnyState) -> bool:
        return _rounds_to_live(state, self.who) > 0

    def sentence(self) -> Phrase:
        return [self.who, Span(" is stable.", "good") if self.success else Span(" is still Dying.", "bad")]

    def outcomes(self) -> list[Outcome]:
        return [Outcome(self.who, verdict("stable" if self.success else "still Dying", self.success))]


class LuckSpent(Fact, kind="shadowdark.luck-spent"):
    who: Mention
    left: int
    replaced: list[int] = field(default_factory=list)

    def sentence(self) -> Phrase:
        # Whose faces they were isn't known here, so players don't get them.
        was = Private(f" to reroll {' '.join(map(str, self.replaced))}" if self.replaced else "")
        spends = Span(" spends a luck token", "accent")
        return [self.who, spends, was, Figure(self.who, f" ({self.left} left)"), "."]


class LuckGained(Fact, kind="shadowdark.luck-gained"):
    who: Mention
    tokens: int
    held: int

    def sentence(self) -> Phrase:
        gains = Span(f" gains {plural(self.tokens, 'luck token')}", "accent")
        over = (
            [Private(Span(" The rules allow one at a time.", "warn"))] if self.held > terms.MOST_LUCK else []
        )
        return [*own(self.who, gains, f" (now {self.held})."), *over]
