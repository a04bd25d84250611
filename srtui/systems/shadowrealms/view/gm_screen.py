"""The tables that a GM would have on a screen."""

from itertools import groupby

from srtui.systems.shadowrealms import terms
from srtui.systems.shadowrealms.rulebook import HUMANOID
from srtui.systems.shadowrealms.state import State
from srtui.text.display import Section
from srtui.text.phrases import Span, figures
from srtui.text.words import listed, plural


def sections(state: State) -> list[Section]:
    rules = state.rules
    runs = groupby(range(1, len(HUMANOID) + 1), lambda face: HUMANOID[face - 1].name)
    parts = [(part, list(faces)) for part, faces in runs]
    locations = [(f"{faces[0]}–{faces[-1]}" if faces[1:] else str(faces[0]), part) for part, faces in parts]
    ladder = [
        (f"{n}{'+' if n == 5 else ''}:", plural(boxes, "box")) for n, boxes in enumerate(terms.LADDER) if n
    ]
    kinds = [
        (kind.short, kind.name if kind.rating == "toughness" else f"{kind.name} ({rules.word(kind.rating)})")
        for kind in dict.fromkeys(rules.damage_types.values())
    ]
    breaks = listed(map(str, rules.limit_breaks), "or") or "(none)"
    reading = "[14] a success · ✗1 eats a success · +[15] added by a 20 · 7→[16] rerolled"
    return [
        Section("Difficulties", [figures(terms.DIFFICULTIES.items())]),
        Section("Degrees, by successes", [figures((str(n), name) for n, name in enumerate(terms.DEGREES))]),
        Section("Box ladder, by damage successes", [figures(ladder)]),
        Section(f"Locations (d10); a called shot is +{terms.CALLED_SHOT} TN", [figures(locations)]),
        Section(
            "Condition Monitor",
            [
                [Span("Each Damage box past the fourth is +1 TN, and 16 is Dying.")],
                [Span(f"Full Fatigue is +{terms.EXHAUSTION} TN, and more is marked as Damage.")],
                [Span(f"Marking box {breaks} on either track gives Full Advantage on the next turn.")],
                [Span("The boxes that pay for a power give no surge.")],
            ],
        ),
        Section("Damage types", [figures(kinds)]),
        Section("Reading the dice", [[Span(reading)]]),
    ]
