"""srtui's own themes, which never paint the background, and how each tone looks under any theme."""

from collections.abc import Mapping
from functools import lru_cache

from rich.color import Color as RichColor
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual.color import Color
from textual.message_pump import MessagePump
from textual.theme import BUILTIN_THEMES, Theme

from srtui.text.phrases import Line
from srtui.ui import cells, terminal

_HUES = ("dim", "good", "bad", "warn", "accent", "party", "enemy", "secret", "frame")
_PALETTES = {
    # Middle tones, which can be read on a dark background and on a light one.
    "auto": (244, 35, 167, 136, 37, 33, 166, 134, 242),
    "dark": (246, 78, 203, 221, 80, 75, 209, 177, 240),
    "light": (242, 28, 160, 130, 30, 26, 124, 91, 248),
    # Grey can't be relied on among 16 colors: it is the background in some schemes.
    "ansi": (None, 2, 1, 3, 6, 6, 1, 5, None),
    # Nor can yellow, where the background may be white.
    "ansi-anywhere": (None, 2, 1, None, 6, 6, 1, 5, None),
    "mono": (None,) * len(_HUES),
}
_ANSI = ("black", "red", "green", "yellow", "blue", "magenta", "cyan")
_DEFAULT = "ansi_default"
_UNSTYLED = Style.null()
_STOCK_HUES = {
    "good": "text-success",
    "bad": "text-error",
    "warn": "text-warning",
    "accent": "text-accent",
    "party": "text-primary",
    "enemy": "text-error",
    "secret": "text-secondary",
}
"""The variable that a tone takes in a theme of Textual's."""
STOCK_VARIABLES = {"frame": "#707070", "dim": "#808080"}
_EMPHASIS = {"strong": "bold", "good": "bold", "bad": "bold", "accent": "bold", "story": "italic"}
_EMPHASIS |= {"chosen": "reverse bold"}


def _color(number: int | None) -> str:
    if number is None:
        return _DEFAULT
    return f"ansi_{_ANSI[number]}" if number < len(_ANSI) else RichColor.from_ansi(number).get_truecolor().hex


def _own(name: str) -> Theme:
    hues = dict(zip(_HUES, map(_color, _PALETTES[name]), strict=True))
    return Theme(
        name,
        primary=hues["accent"],
        accent=hues["accent"],
        success=hues["good"],
        warning=hues["warn"],
        error=hues["bad"],
        foreground=_DEFAULT,
        background=_DEFAULT,
        surface=_DEFAULT,
        panel=_DEFAULT,
        boost=_DEFAULT,
        dark=name != "light",
        ansi=True,
        variables={"ansi-background": _DEFAULT, "ansi-foreground": _DEFAULT, **hues},
    )


OWN = [_own(name) for name in _PALETTES]
NAMES = [*(name for name in _PALETTES if name != "ansi-anywhere"), *BUILTIN_THEMES]


def shown_as(name: str, environ: Mapping[str, str]) -> str:
    """The nearest theme that this terminal can show."""
    if environ.get("NO_COLOR") or name == "mono":
        return "mono"
    if terminal.colors(environ) == "standard":
        return "ansi" if name in ("dark", "ansi") else "ansi-anywhere"
    return name


class Looks:
    """A style for each tone, from the variables of the theme in use."""

    def __init__(self, variables: Mapping[str, str]) -> None:
        self.plain = variables.get("foreground", _DEFAULT) == _DEFAULT
        """Whether text is in the terminal's own color."""
        colors = {tone: variables.get(tone) or variables[_STOCK_HUES[tone]] for tone in _HUES}
        hues = {
            tone: Style(color=Color.parse(each).rich_color)
            for tone, each in colors.items()
            if each != _DEFAULT
        }
        hues["lit"] = hues["accent"] + Style(underline=True) if hues else Style(underline=True, bold=True)
        hues.setdefault("warn", Style(bold=True))
        hues["alarm"] = Style(reverse=True, bold=True) + hues.get("bad")
        hues |= {
            f"{side}-counter": Style(reverse=True, bold=True) + hues.get(side) for side in ("party", "enemy")
        }
        self._styles = {
            tone: Style.parse(_EMPHASIS.get(tone, "")) + hues.get(tone) for tone in {*hues, *_EMPHASIS}
        }
        self._marking_spaces = {
            tone for tone, style in self._styles.items() if style.reverse or style.underline
        }

    def segments(self, line: Line) -> list[Segment]:
        """Neighbors that look alike are joined: every change of style costs bytes on a slow link."""
        segments: list[Segment] = []
        run, current, marks_spaces = "", _UNSTYLED, False
        for text, tone in line:
            style = self._styles.get(tone, _UNSTYLED)
            text = cells.self_contained(text)
            unseen = text.isspace() and not marks_spaces and tone not in self._marking_spaces
            if text and style is not current and not (run and unseen):
                if run:
                    segments.append(Segment(run, current))
                run, current, marks_spaces = "", style, tone in self._marking_spaces
            run += text.replace("\xa0", " ")
        return [*segments, Segment(run, current)] if run else segments

    def text(self, *lines: Line) -> Text:
        """For a stock widget, which would take a plain string for markup."""
        parts = ([(each.text, each.style or "") for each in self.segments(line)] for line in lines)
        return Text("\n").join(Text.assemble(*line) for line in parts)


def looks_of(node: MessagePump) -> Looks:
    return _looks(tuple(node.app.theme_variables.items()))


@lru_cache(maxsize=4)
def _looks(variables: tuple[tuple[str, str], ...]) -> Looks:
    return Looks(dict(variables))
