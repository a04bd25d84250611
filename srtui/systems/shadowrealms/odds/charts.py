"""Odds without an encounter: a chart for one roll, and a table over pools and difficulties."""

from srtui.dice import expression
from srtui.records import frozen
from srtui.systems.shadowrealms import arguments, terms
from srtui.systems.shadowrealms.odds import chances, rolls
from srtui.systems.shadowrealms.rules.roll import Plan
from srtui.text.display import Odds
from srtui.text.phrases import Span, percent

_POOLS = range(1, 11)


@frozen
class Roller:
    """All about a roll but its pool and its base TN."""

    edition: str
    skill: int = 0
    adjust: str | None = None
    levels: int = 0
    surge: bool = False

    def chart(self, pool: int, tn: str) -> Odds:
        plan = self._plan(pool, arguments.read_tn(tn))
        found, degrees = rolls.of_plan(plan), self._degrees(pool, arguments.read_tn(tn))
        heading, *rows = found.lines
        for at, row in enumerate(rows[1:], 1):
            row.append(Span(f"   {at} or more {percent(sum(degrees[at:])):>4}", "dim"))
        return Odds(found.result, [[*heading, Span(f" · {self.edition}")], *rows])

    def table(self) -> Odds:
        table = {
            name: {str(pool): self._degrees(pool, tn) for pool in _POOLS}
            for name, tn in terms.DIFFICULTIES.items()
        }
        given = [
            self.edition,
            f"skill {self.skill}",
            *(f"adjusted by {dice}" for _, dice in self._adjustments),
        ]
        rows = [
            f"The chance of one success or more · {', '.join(given + rolls.edges(self._plan(1, 0)))}",
            f"{'Dice':>15}" + "".join(f"{pool:>6}" for pool in _POOLS),
        ]
        rows += [
            f"{terms.DIFFICULTIES[name]} {name:<12}"
            + "".join(f"{percent(sum(degrees[1:])):>6}" for degrees in row.values())
            for name, row in table.items()
        ]
        rows += (
            [] if self.skill else ["Above TN 20 only a 20 succeeds. --skill N takes a skill off every TN."]
        )
        return Odds({"degrees": table}, [[Span(row)] for row in rows])

    @property
    def _adjustments(self) -> list[tuple[str, expression.Expression]]:
        return [("adjustment", expression.parse(self.adjust))] if self.adjust else []

    def _plan(self, pool: int, tn: int) -> Plan:
        parts, edges = [("TN", tn), ("skill", -self.skill)], [("GM", self.levels)]
        return Plan(pool, parts, self.edition == "five-dice", self._adjustments, (), edges, self.surge)

    def _degrees(self, pool: int, tn: int) -> list[float]:
        return chances.degrees(chances.net_successes(self._plan(pool, tn)))
