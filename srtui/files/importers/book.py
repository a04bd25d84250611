"""Stat blocks as the book prints them: a name, a description, a line of figures, and the specials.

A PDF wraps anywhere and has no blank lines. So the figures are found first, by their labels, and what lies
between two lines of them is shared out: specials to the block above, and a heading to the one below.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, pairwise

from srtui.files.importers.printed import LONGEST_BLOCK, TOO_LONG, Paragraph, Printed, plain
from srtui.text.words import slug

_LONGEST_FIGURES, _LONGEST_ARMOR, _LONGEST_NAME = 1_000, 150, 60
_MARKDOWN = re.compile(r"^[#>]++ ?|\*\*|^[_*](?=\w)|(?<=[\w.])[_*]$|^(?:[-=_]{3,}+|```\w*+)$")
_CORE = re.compile(r"\b(?:ATK|MV)\b", re.I)
_ATK = re.compile(r"\bATK\b", re.I)
_AC = re.compile(r"\bAC(?![^\W\d])", re.I)
_HP = re.compile(r"\bHP(?![^\W\d])", re.I)
_LAST_FIGURE = re.compile(
    r"\b(?:LV(?![^\W\d])[\s:]*+[\w*?-]++(?:\s*+/\s*+[0-9]++)?"
    r"|AL[\s:]++[\w*?-]++|Ch[\s:]*+[+-]?\s*+[0-9]++)\.?",
    re.I,
)
_LEADING_FIGURES = re.compile(r"^(?:(?:LV[\s:]*+[0-9/]++|AL[\s:]++\w++)[\s,;|]*+){1,2}\Z", re.I | re.M)
_PAGE_NUMBER = re.compile(r"(?:\A|(?<=[.!?])|(?<=\.\)))\n++[0-9]{1,3}$", re.M)
_LABEL = re.compile(
    r"(?<![\w+-])(?:(AC|HP|ATK|MV|AL|LV)(?![^\W\d])|(S|D|C|I|W|Ch)(?=:? ?[+-]|:? [0-9])):?", re.I
)
_SHORT_FORMS = re.compile(
    r"\b(?:AC|HP|LV|DC|XP|ADV|DISADV|STR|DEX|CON|INT|WIS|CHA|[0-9]*+D[0-9]++|X[0-9]++)\b", re.I
)
_RUN_IN_HEADING = re.compile(r"(?:[A-Z][A-Z',-]{1,30}+ ){1,6}(?=[A-Z][a-z ]|$)")
_SPECIAL = re.compile(r"^([^\W\d_][\w'\s-]{0,50}+(?:\([\w\s/]{1,30}+\))?)[.:](?=\s)", re.M)
_NO_NAME = re.compile(
    r"(?:self|focus|close|near|far)$|(?:dc|lasts|stays|healed|only|one|can|cannot|if|it|they)\b|.*\bimmune\b",
    re.I,
)
_NUMBERED = re.compile(r"[.:]\s[0-9]{1,2}\.$")
_SMALL_WORDS = ("of", "the", "and", "a", "an", "in", "to", "from", "spell")
_ENDINGS = (".", "!", "?", ".)", '."', ".”")


def blocks(text: str) -> Iterator[Printed]:
    lines = [_MARKDOWN.sub("", plain(line)).strip() for line in text.split("\n")]
    text, starts = "\n".join(lines), [0, *accumulate(len(line) + 1 for line in lines)]
    cased = text not in (text.upper(), text.lower())
    above, done = None, 0
    for start, end in _figure_lines(text):
        before, name, description = _heading(text[done:start], cased, first=above is None)
        if above:
            yield from _with_specials(above, before, bisect_right(starts, done), cased)
        elif cased:
            yield from _without_figures(before.split("\n"), 1)
        above = Printed(
            bisect_right(starts, done + len(before) if name else start), name, _joined(description)
        )
        above.figures, done = _figures(_joined(text[start:end]), above), end
        if len(description) > LONGEST_BLOCK:
            above.fault = TOO_LONG
    if above:
        yield from _with_specials(above, text[done:], bisect_right(starts, done), cased)


def _joined(text: str) -> str:
    return " ".join(re.sub(r"(?<=[^\W\d]-)\n(?=[^\W\d])", "", text).split())


def _figure_lines(text: str) -> Iterator[tuple[int, int]]:
    """Specials speak of AC, HP and LV too, but never of ATK or MV."""
    done = 0
    while core := _CORE.search(text, done):
        earliest = max(done, core.start() - _LONGEST_ARMOR)
        openings = [*_AC.finditer(text, earliest, core.start())] or [
            *_HP.finditer(text, earliest, core.start())
        ]
        start, limit = (openings[-1] if openings else core).start(), core.end() + _LONGEST_FIGURES
        if leading := _LEADING_FIGURES.search(text, earliest, start):
            start = leading.start()
        for label in (_AC, _ATK):
            limit = following.start() if (following := label.search(text, core.end(), limit)) else limit
        done = _end_of_figures(text, core.end(), min(limit, len(text)))
        yield start, done


def _end_of_figures(text: str, start: int, limit: int) -> int:
    last = None
    for figure in _LAST_FIGURE.finditer(text, start, limit):
        if last and text[last.end() : figure.start()].strip(" ,;|\n"):
            break
        last = figure
    if last:
        return last.end()
    return line_end if (line_end := text.find("\n", start, limit)) >= 0 else limit


def _figures(line: str, block: Printed) -> dict[str, str]:
    # Blanked, so that nothing in brackets is taken for a label.
    outside = re.sub(r"\([^(),]*+\)", lambda found: "." * len(found[0]), line)
    labels, figures = list(_LABEL.finditer(outside)), {}
    for label, end in zip(labels, [*(each.start() for each in labels[1:]), len(line)], strict=False):
        name = (label[1] or label[2]).upper().replace("CH", "Ch")
        if name in figures:
            block.fault = f"{name} is given twice"
        figures[name] = line[label.end() : end].strip(" ,;|.")
    return figures


def _is_in_capitals(line: str) -> bool:
    if len(line) > _LONGEST_NAME or not line.isupper() or line.endswith((*_ENDINGS, ")")):
        return False
    return bool(re.search(r"[^\W\d]{2}", _SHORT_FORMS.sub("", line)))


def _is_titled(words: str) -> bool:
    return all(
        word.strip("()") in _SMALL_WORDS or not word.lstrip("(")[:1].islower() for word in words.split()
    )


def _heading(gap: str, cased: bool, first: bool) -> tuple[str, str, str]:
    """What comes before the name, the name, and what follows it."""
    lines = gap.split("\n")
    capitals = [at for at, line in enumerate(lines) if cased and _is_in_capitals(line.strip())]
    if capitals:
        start = end = capitals[-1]
        # A long name wraps. Any other line of capitals is the page's own heading.
        if start - 1 in capitals and re.search(
            r"(?:,|-|\bTHE|\bOF)\n|\n(?:THE|OF)\b", "\n".join(lines[start - 1 : end + 1])
        ):
            start -= 1
    elif cased and (run_in := _run_in(lines, first)):
        at, name = run_in
        return "".join(f"{line}\n" for line in lines[:at]), name.strip(), "\n".join(lines[at:])[len(name) :]
    elif (likeliest := _likeliest_name(lines, cased, first)) is not None:
        start = end = likeliest
    else:
        return gap, "", ""
    name = _joined("\n".join(lines[start : end + 1])).rstrip(" :,-")
    return "".join(f"{line}\n" for line in lines[:start]), name, "\n".join(lines[end + 1 :])


def _run_in(lines: list[str], first: bool) -> tuple[int, str] | None:
    """A name in capitals that shares its line with the description."""
    for at in reversed(range(0 if first else 1, len(lines))):
        if (found := _RUN_IN_HEADING.match(lines[at])) and not _SHORT_FORMS.search(found[0]):
            return at, found[0]
    return None


def _likeliest_name(lines: list[str], cased: bool, first: bool) -> int | None:
    """Without capitals to go by: a short line that is no sentence, and comes after a whole one."""
    ranks, previous = [], ""
    for at, line in enumerate(lines):
        spaced = not at or (not lines[at - 1] and (first or at > 1))
        fits = 0 < len(line) <= _LONGEST_NAME and "." not in line and (first or at > 0)
        if fits and not _SHORT_FORMS.search(line) and line[0].isalnum():
            titled, fresh = cased and _is_titled(line), not previous or previous.endswith(_ENDINGS)
            if fresh or (spaced and titled):
                ranks.append((titled, spaced, at))
        previous = line or previous
    return max(ranks)[-1] if ranks else None


def _with_specials(block: Printed, text: str, line: int, cased: bool) -> Iterator[Printed]:
    """The block, and then any heading below it that has no figures. `text` starts on this `line`."""
    lines = text.split("\n")
    stray = next((at for at, each in enumerate(lines) if at and cased and _is_in_capitals(each)), len(lines))
    text = _PAGE_NUMBER.sub("", "\n".join(lines[:stray])).lstrip(" ,;")
    if len(text.strip()) > LONGEST_BLOCK:
        block.fault = TOO_LONG
    else:
        names = _special_names(text, slug(block.figures.get("ATK", "")), cased)
        ends = [*(name.start() for name in names), len(text)]
        block.description = _joined(f"{block.description} {text[: ends[0]]}")
        block.paragraphs = [
            Paragraph(_joined(name[1]), _joined(text[name.end() : end]))
            for name, end in zip(names, ends[1:], strict=True)
        ]
    yield block
    yield from _without_figures(lines[stray:], line + stray)


def _without_figures(lines: list[str], line: int) -> Iterator[Printed]:
    headings = [at for at, each in enumerate(lines) if _is_in_capitals(each)]
    for at, end in pairwise([*headings, len(lines)]):
        # With nothing under it but its number, it heads a page.
        if any(each and not each.isdecimal() for each in lines[at + 1 : end]):
            yield Printed(line + at, lines[at], fault="it has no line of figures, with AC, HP, ATK and MV")


def _special_names(text: str, attacks: str, cased: bool) -> list[re.Match[str]]:
    """A wrapped line may start with a short sentence too, so a name must look like one."""
    names: list[re.Match[str]] = []
    start = 0
    while found := _SPECIAL.search(text, start):
        start, before, name = found.start() + 1, text[: found.start()], _joined(found[1])
        is_name = _is_name(name, before, attacks, cased)
        if is_name and "\n\n" not in found[1] and not (names and found.start() < names[-1].end()):
            # One with no words of its own was the last sentence of the special before.
            if names[1:] and not text[names[-1].end() : found.start()].strip():
                names.pop()
            if not names or text[names[-1].end() : found.start()].strip():
                names.append(found)
    return [name for name in names if text[name.end() :].strip()]


def _is_name(name: str, before: str, attacks: str, cased: bool) -> bool:
    words, ending = name.partition("(")[0].split(), before[-20:].rstrip()
    if not before.strip() or before.endswith("\n\n"):
        return len(words) <= 6 and not name.upper().startswith("DC ")
    if _NO_NAME.match(name) or _NUMBERED.search(ending):
        return False
    in_attacks = f"-{slug(name)}-" in f"-{attacks}-"
    if not ending.endswith(_ENDINGS):
        is_spell = name.lower().endswith("spell)") and _is_titled(name)
        return cased and name[0].isupper() and (in_attacks or is_spell)
    if cased:
        return in_attacks or len(words) <= 2 or _is_titled(name)
    return in_attacks or sum(word.lower() not in _SMALL_WORDS for word in words) <= 2
