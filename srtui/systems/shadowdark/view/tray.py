"""Rolls as rows of the dice tray."""

from collections.abc import Sequence
from dataclasses import replace

from srtui.dice.expression import thrown
from srtui.mechanics.health import tray
from srtui.systems.shadowdark import terms
from srtui.systems.shadowdark.rules.d20 import Roll
from srtui.systems.shadowdark.rules.outcome import Blow, Reading
from srtui.text.display import Outcome, Stage
from srtui.text.phrases import Figure, Fragment, Mention, Span, joined, sum_of
from srtui.text.words import signed


def before_luck(replaced: Sequence[int]) -> list[Span]:
    return [Span(" ".join(map(str, replaced)), "dim"), Span(" → ", "accent")] if replaced else []


def d20_stage(
    name: str, roll: Roll, who: Mention, against: Sequence[Mention], outcome: str, good: bool
) -> Stage:
    """`against` are those whose figure the DC or AC is. With none, it is the GM's alone."""
    plan, kept = roll.plan, roll.faces.index(roll.natural)
    faces = [
        tray.d20(face, good) if at == kept else Span(f"({face})", "dim") for at, face in enumerate(roll.faces)
    ]
    rolled = f"natural {roll.natural}" if roll.overruled else roll.total
    goal = f" ≥ {plan.goal}" if plan.against else ""
    why = [
        Figure(who, roll.arithmetic),
        Figure((who, *against), f" · {sum_of(plan.against)}" if plan.against[1:] else ""),
        Figure((who, *against), f" · {plan.reasons()}" if plan.edges else ""),
    ]
    return Stage(
        [name],
        [Figure(who, f"d20{signed(plan.bonus)}", instead="d20"), Figure(against, goal)],
        [Figure(who, *before_luck(roll.replaced), *joined(faces, " "))],
        [Figure(who, f"{rolled} · "), Span(outcome, "good" if good else "bad")],
        why,
    )


def reading_stages(reading: Reading) -> list[Stage]:
    name = "Bad miss" if reading.table == terms.MISS else "Critical"
    counts_as = f", read as {reading.result}" if reading.result != reading.face else ""
    face: list[Fragment] = [*before_luck(reading.replaced), f"{reading.face}{counts_as}"]
    stages = [Stage([name], ["d100"], face, [Span(reading.name, "strong")])]
    if reading.body:
        faces, parts = " ".join(map(str, reading.body_faces)), ", ".join(reading.body)
        stages.append(Stage(["Body"], [f"{len(reading.body_faces)}d6"], [faces], [Span(parts, "strong")]))
    return stages


def reading_outcome(reading: Reading, who: Mention) -> Outcome:
    body = Span(f" ({', '.join(reading.body)})" if reading.body else "")
    return Outcome(who, critical=[Span(reading.name, "strong"), body], story=[Span(reading.text, "story")])


def damage_stage(blow: Blow, who: Mention, target: Mention) -> Stage:
    known = [who] if who.party else [target, who]
    if blow.multiplier:
        product = sum_of([(f"{blow.maximum} ×", blow.multiplier), ("", blow.modifier)])
        stage = tray.damage_stage(known, f"max × {blow.multiplier}", (), blow.damage)
        return replace(stage, faces=[Figure(known, product if blow.plain else f"the most of {blow.dice}")])
    luck = f"luck threw {thrown(blow.dice, blow.replaced)} again" if blow.replaced else ""
    return tray.damage_stage(known, blow.dice, blow.faces, blow.damage, luck)
