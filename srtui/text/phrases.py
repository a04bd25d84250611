"""Text that knows whom it names and what is secret, so that one rendering serves GM and players."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from srtui.records import mutable
from srtui.text.words import printable

Tone = Literal[
    "",
    "strong",
    "dim",
    "good",
    "bad",
    "warn",
    "accent",
    "party",
    "enemy",
    "secret",
    "story",
    "frame",
    "chosen",
    "lit",
    "alarm",
    "party-counter",
    "enemy-counter",
]
"""What a piece of text means. The theme decides how that looks."""


class Span(NamedTuple):
    text: str
    tone: Tone = ""


Line = list[Span]


@mutable(slots=True)
class Mention:
    """A combatant as it was known when something happened."""

    id: str
    name: str
    public: str | None
    """The players' name for it; None if they couldn't see it."""
    party: bool
    disguised: bool = False
    """Whether the players know it only by an alias."""


class Figure:
    """Text that gives away figures of some combatants: players see it only if all are party members."""

    def __init__(self, about: Mention | Sequence[Mention], *fragments: "Fragment", instead: str = "") -> None:
        self.about = (about,) if isinstance(about, Mention) else tuple(about)
        self.fragments, self.instead = fragments, instead


class Private(Figure):
    """Text for the GM alone."""

    def __init__(self, *fragments: "Fragment", instead: str = "") -> None:
        super().__init__((), *fragments, instead=instead)


Fragment = str | Span | Mention | Figure
Phrase = Sequence[Fragment]
"""Players never get a `Phrase` that names, outside a `Figure`, someone they couldn't see."""


def for_gm(phrase: Phrase) -> Line:
    line: Line = []
    for fragment in phrase:
        if isinstance(fragment, Figure):
            line += for_gm(fragment.fragments)
        elif isinstance(fragment, Mention):
            line.append(named(fragment.name, fragment.party))
        else:
            line.append(Span(fragment) if isinstance(fragment, str) else fragment)
    return line


def telltale(who: Mention, text: str, instead: str = "") -> Fragment:
    """Words, such as a weapon's name, that could show players who is behind an alias."""
    return Private(text, instead=instead) if who.disguised else text


def own(who: Mention, *rest: Fragment) -> Phrase:
    """A sentence that starts with its name, which players get only for a party member."""
    return [Figure(who, who, *rest)]


def mentions(group: Sequence[Mention]) -> Phrase:
    """Their names, with commas. Players get those whom they can see, and no gap where the others were."""
    seen = [who for who in group if who.public is not None]
    phrase: list[Fragment] = []
    for who in seen:
        phrase += [", ", who] if phrase else [who]
    for who in group:
        if who.public is None:
            phrase.append(Private(", ", who) if phrase else Private(who, instead="something"))
    return phrase


def dim(text: str) -> Line:
    return [Span(text, "dim")]


def lines_of(text: str, tone: Tone) -> list[Line]:
    """For a message that may quote a file or its name."""
    return [[Span(printable(line), tone)] for line in text.split("\n")]


def named(name: str, party: bool) -> Span:
    return Span(name, "party" if party else "enemy")


def plain(line: Iterable[Span]) -> str:
    return "".join([span.text for span in line])


def joined(items: Iterable[Span], gap: str = "  ") -> Line:
    return [span for item in items for span in (Span(gap), item)][1:]


def parted(lines: Iterable[Line], gap: str) -> Line:
    """Those that aren't empty, with a gap between each two."""
    return [span for line in lines if line for span in (Span(gap), *line)][1:]


def figures(pairs: Iterable[tuple[str, object]]) -> Line:
    """Labelled figures for a stat block. No-break spaces keep each label on one line with its figure."""
    line: Line = []
    for label, figure in pairs:
        line += Span("  "), Span(f"{label} ".replace(" ", "\xa0"), "dim"), Span(_together(str(figure)))
    return line[1:]


def _together(figure: str) -> str:
    return figure.replace(" ", "\xa0") if len(figure) <= 24 else figure


def clauses(text: str) -> str:
    """Text that wraps after its commas, where it can."""
    return ", ".join(map(_together, text.split(", ")))


Terms = list[tuple[str, int]]
"""The labelled parts of a sum, kept so that the tray can show its arithmetic."""


def total(terms: Iterable[tuple[str, int]]) -> int:
    # Twice as quick as `sum` for so few, and every roll adds several.
    so_far = 0
    for _, value in terms:
        so_far += value
    return so_far


def sum_of(terms: Iterable[tuple[str, int]]) -> str:
    """Arithmetic in words, "Reflexes 21 − Blades 9 + pain 1", less any later term that is 0."""
    text = ""
    for label, value in terms:
        if not text:
            text = f"{label} {value}".strip().replace(" -", " −")
        elif value:
            text += f" {'+' if value > 0 else '−'} {f'{label} {abs(value)}'.strip()}"
    return text


def percent(chance: float) -> str:
    """A chance that is never rounded into a certainty."""
    if 1e-12 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-12 else f"{chance:.0%}"


def bar(share: float, width: int) -> str:
    filled = round(max(0.0, min(1.0, share)) * width)
    return "■" * filled + "·" * (width - filled)


def chance_of(label: str, chance: float, tone: Tone = "") -> Line:
    """One column of a prompt's row."""
    return [Span(f"{label} ", "dim"), Span(f"{percent(chance):>4}", tone)]


def chance_bar(label: str, chance: float, tone: Tone = "accent") -> Line:
    return [Span(f"{label} "), Span(bar(chance, 20), tone), Span(f" {percent(chance):>4}")]


def attack_heading(who: Mention, target: Mention, weapon: str, figures: str) -> Phrase:
    """`figures`, such as "+3 1d8+2", are shown to players only for a party member."""
    return [who, " → ", target, telltale(who, f" · {weapon}"), Figure(who, Span(f" {figures}", "dim"))]
