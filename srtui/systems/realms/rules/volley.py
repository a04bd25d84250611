"""One attack roll and one throw of its damage, for however many targets."""

from collections.abc import Sequence

from srtui.dice.source import Dice, Roller, Say
from srtui.systems.realms.rules.aim import Plan
from srtui.systems.realms.rules.blow import Swing


class _SharedDice(Dice):
    """Every blow of a volley takes the same faces, and a critical one adds to them."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._faces: dict[int, list[int]] = {}
        self._taken: dict[int, int] = {}

    def rewound(self) -> "_SharedDice":
        self._taken = {}
        return self

    def roll(
        self, stage: str, count: int, sides: int, by: Roller | None = None, say: Say = "", calls: bool = False
    ) -> list[int]:
        faces, start = self._faces.setdefault(sides, []), self._taken.get(sides, 0)
        end = self._taken[sides] = start + count
        if (missing := end - len(faces)) > 0:
            faces += self._dice.roll(
                stage, missing, sides, by, say if missing == count else f"critical, {missing}d{sides} more"
            )
        return faces[start:end]


class Volley:
    """All that a Determination Die rerolls."""

    def __init__(self, plans: Sequence[Plan], dice: Dice, stage: str, again: bool) -> None:
        self._stage, self._dice = stage, _SharedDice(dice)
        self.roll = plans[0].attempt.throw(dice, stage, again)
        self.swings = [plans[0].swing(self.roll, self._dice, stage)]
        for plan in plans[1:]:
            self.swings.append(self.swing(plan))

    def swing(self, plan: Plan) -> Swing:
        roll = plan.attempt.showing(self.roll.face, self.roll.called)
        return plan.swing(roll, self._dice.rewound(), self._stage)

    @property
    def worth(self) -> tuple[int, ...]:
        return sum(swing.damage for swing in self.swings), *self.roll.worth
