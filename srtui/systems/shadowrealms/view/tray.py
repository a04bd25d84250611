"""Rolls and blows as rows of the dice tray, and as sentences."""

from collections.abc import Sequence

from srtui.systems.shadowrealms import terms
from srtui.systems.shadowrealms.rulebook import Crit
from srtui.systems.shadowrealms.rules.blow import Blow
from srtui.systems.shadowrealms.rules.roll import Roll, lowest_success
from srtui.text.display import Outcome, Stage, Toll
from srtui.text.phrases import Figure, Fragment, Mention, Phrase, Span, Terms, dim, joined, sum_of, total
from srtui.text.words import plural, signed


def _die(face: int, need: int, eats: bool) -> Span:
    if face >= need:
        return Span(f"[{face}]", "good")
    return Span("✗1", "bad") if face == 1 and eats else Span(str(face), "dim")


def faces(roll: Roll) -> list[Span]:
    """Successes in brackets, eating 1s crossed, added dice after a plus, and rerolls after an arrow."""
    if not roll.faces:
        return dim("called at the table")
    need, rerolls, line = lowest_success(roll.tn), dict(roll.rerolls), list[Span]()
    for place, face in enumerate([*roll.faces, *roll.late]):
        line += [Span(" ")] if line else []
        line += [Span("+", "accent")] if place >= roll.pool else []
        if place in rerolls:
            first = _die(1, need, eats=not roll.five_dice) if face == 1 else Span(str(face), "dim")
            line += [first, Span("→", "accent"), _die(rerolls[place], need, eats=roll.five_dice)]
        else:
            line.append(_die(face, need, eats=True))
    return line


def edge_words(edges: Terms, full: bool) -> str:
    words = ["Full Advantage (surge)"] if full else []
    if edges:
        levels = total(edges)
        net = (
            f"Advantage {levels}" if levels > 0 else f"Disadvantage {-levels}" if levels else "levels cancel"
        )
        named = [name if len(edges) == 1 else f"{name} {signed(n)}" for name, n in edges]
        words.append(net if named == ["GM"] else f"{net} ({', '.join(named)})")
    return "".join(f" · {word}" for word in words)


def degree(roll: Roll) -> Span:
    return Span(f"{roll.successes} · {terms.degree(roll.successes)}", "good" if roll.successes else "bad")


def successes(roll: Roll) -> str:
    return plural(roll.successes, "success")


def privy(roll: Roll, who: Mention) -> tuple[Mention, ...]:
    """Those whose figures make up its TN."""
    return (who, roll.rating_of) if roll.rating_of else (who,)


def owners(*whose: Mention | None) -> tuple[Mention, ...]:
    """For a `Figure`. None stands for a lair or a hazard, whose figures are the GM's alone."""
    found = tuple(filter(None, whose))
    return found if len(found) == len(whose) else ()


def roll_stages(name: str, roll: Roll, who: Mention, against: Sequence[Mention | None] = ()) -> list[Stage]:
    """`against` are those whose figures the TN would give away."""
    known = owners(*privy(roll, who), *against)
    whose: Phrase = [roll.rating_of, "'s "] if roll.rating_of else []
    helped: list[Fragment] = [Figure(helper, helper, f" {face}  ") for helper, face in roll.helpers]
    asked = [Figure(who, f"{roll.pool}d20"), Figure(known, f" ≥ {roll.tn}")]
    why = Figure(known, *whose, sum_of(roll.terms), edge_words(list(roll.edges), roll.full_advantage))
    main = Stage([name], asked, [Figure(who, *faces(roll))], [degree(roll)], [why])
    return [Stage(["Help"], [], [Figure(who, *helped)]), main] if helped else [main]


def effects(crit: Crit) -> str:
    words = list(map(str, crit.conditions))
    return ", ".join(words + ([f"{crit.fatigue} Fatigue"] if crit.fatigue else []))


def _crit_effects(blow: Blow) -> str:
    words = ", ".join(filter(None, [effects(blow.crit), blow.crit_left_out])) if blow.crit else ""
    return words if blow.crit_applied or not words else f"{words} (not applied)"


def blow_stages(blow: Blow, target: Mention, by: Mention | None) -> list[Stage]:
    roll = blow.roll
    if not roll:
        return [Stage(["Damage"], outcome=[Figure(target, f"immune to {blow.kind}", instead="no effect")])]
    known, stages = owners(target, by), []
    if blow.part:
        face = str(blow.location_face or "")
        stages.append(
            Stage(["Location"], ["d10" if face else "called"], [face], [Span(blow.part.name, "strong")])
        )
    boxes = Span(plural(blow.boxes, "box"), "bad" if blow.boxes else "dim")
    asked, why = Figure(known, f"{roll.pool}d20 ≥ {roll.tn}"), Figure(known, sum_of(roll.terms))
    marked = Figure(target, f"{roll.successes} · ", boxes)
    stages.append(Stage(["Damage"], [asked], [Figure(known, *faces(roll))], [marked], [why]))
    if crit := blow.crit:
        dice = joined((Span(str(face)) for face in blow.crit_faces), " + ")
        capped = Figure(target, f", capped at {blow.crit_capped_at}" if blow.crit_capped_at else "")
        entry: Phrase = [str(sum(blow.crit_faces)), capped, " · ", Span(crit.name, "strong")]
        stages.append(Stage(["Critical"], [f"{len(blow.crit_faces)}d6"], dice, entry))
    return stages


def _boxes(boxes: int) -> Span:
    return Span(plural(boxes, "box"), "bad") if boxes else Span("no boxes", "strong")


def _healed(boxes: int) -> Span:
    return Span(f"heals {plural(boxes, 'box')}", "good")


def _fatigue(boxes: int) -> Span:
    return Span(f"{signed(boxes)} Fatigue", "warn" if boxes > 0 else "good")


def marked(boxes: int, filled: int, instead: str = "hit") -> Toll:
    """Damage boxes, which are cleared if negative."""
    left = f"{filled}/{terms.BOXES}"
    return Toll(boxes, _boxes, left, instead) if boxes >= 0 else Toll(-boxes, _healed, left, "tended")


def tired(boxes: int) -> Toll:
    return Toll(boxes, _fatigue, "", "")


def blow_outcome(blow: Blow, target: Mention) -> Outcome:
    if not blow.roll:
        return Outcome(target, [Span("no effect", "strong")], [Figure(target, f"immune to {blow.kind}")])
    return Outcome(
        target,
        detail=[blow.part.name] if blow.part else (),
        toll=marked(blow.boxes, blow.filled),
        critical=[Span(blow.crit.name, "strong")] if blow.crit else (),
        story=[Span(blow.crit.text, "story")] if blow.crit else (),
        effects=[Figure(target, Span(_crit_effects(blow), "warn"))],
    )


def roll_verdict(roll: Roll) -> Phrase:
    return [Span(successes(roll), "good") if roll.successes else Span("failure", "bad")]


def blow_sentence(blow: Blow, target: Mention) -> Phrase:
    """The end of a sentence that has just named the target."""
    if not blow.roll:
        return [Figure(target, f": immune to {blow.kind}", instead=", to no effect"), "."]
    boxes = Span(plural(blow.boxes, "box"), "bad") if blow.boxes else Span("no boxes")
    phrase: list[Fragment] = [f" in the {blow.part.name}"] if blow.part else []
    phrase += [Figure(target, ": ", boxes, f" ({blow.filled}/{terms.BOXES})" if blow.boxes else ""), "."]
    if blow.crit:
        then = _crit_effects(blow)
        phrase += [f" {blow.crit.name}", Figure(target, ": " if then else "", Span(then, "warn")), "."]
    return phrase
