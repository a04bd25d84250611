"""What an encounter prepares beside its combatants: tasks, hazards, daily focuses and checks."""

from srtui.mechanics.effects.effect import Effect, TimedCondition, WithEffects
from srtui.mechanics.tasks.tasks import PreparedTask
from srtui.records import frozen
from srtui.systems.shadowrealms import terms


@frozen(kw_only=True)
class UsualRoll:
    attribute: str | None = None
    skill: str | None = None
    tn: int | None = None

    @property
    def difficulty(self) -> int:
        return terms.STANDARD if self.tn is None else self.tn

    def over(self, other: "UsualRoll") -> "UsualRoll":
        tn = other.tn if self.tn is None else self.tn
        return UsualRoll(attribute=self.attribute or other.attribute, skill=self.skill or other.skill, tn=tn)


@frozen(kw_only=True)
class ProlongedTest(PreparedTask, UsualRoll):
    pass


@frozen(kw_only=True)
class PreparedFocus(UsualRoll):
    task: str | None = None


@frozen(kw_only=True)
class DailyCheck:
    name: str
    day: int
    roll: str = ""
    on: int = 0
    once: bool
    hazard: str | None = None
    fight: bool
    text: str


@frozen(kw_only=True)
class Hazard(WithEffects):
    name: str = ""
    damage: str = ""
    successes: int
    """Its critical dice."""
    fatigue: int
    conditions: tuple[TimedCondition, ...]
    save: str | None = None
    tn: int

    @property
    def aftermath(self) -> list[Effect]:
        """What follows its damage."""
        fatigue = [Effect(fatigue=self.fatigue)] if self.fatigue else []
        return [*fatigue, *(condition.effect for condition in self.conditions), *self.effects]
