"""Taking a value or a table out of a TOML text. All else stays byte for byte."""

from srtui.files.outline import KeyPath, Spot, Spots, outline, tokens, within


def drop(text: str, path: KeyPath) -> str:
    """A comment on its own lines goes with it. One above it stays."""
    while path in (spots := outline(text)):
        # The last part first, so that no index changes meanwhile.
        inner = {other: spot for other, spot in within(spots, path).items() if spot.kind != "implied"}
        headings = [other for other, spot in inner.items() if spot.kind == "header"]
        if headings:
            last = max(headings, key=lambda other: inner[other].first)
            text = _without_section(text, inner[last])
        else:
            last = min(inner, key=len)
            text = _without_value(text, spots, last)
        if last == path and isinstance(path[-1], int):
            break
    return text


def _line_start(text: str, at: int) -> int:
    return text.rfind("\n", 0, at) + 1


def _line_end(text: str, at: int) -> int:
    """Past its line end."""
    return text.find("\n", at) + 1 or len(text)


def _without_lines(text: str, start: int, end: int) -> str:
    above, below = text[: _line_start(text, start)], text[_line_end(text, end) :]
    return above + below if text.endswith("\n") or below else above.removesuffix("\n").removesuffix("\r")


def _without_section(text: str, spot: Spot) -> str:
    """With the blank line that set it apart."""
    start = _line_start(text, spot.first)
    above, after = _line_start(text, max(0, start - 1)), _line_end(text, spot.last_end)
    apart = not text[after : _line_end(text, after)].strip()
    return _without_lines(text, above if apart and not text[above:start].strip() else start, spot.last_end)


def _without_value(text: str, spots: Spots, path: KeyPath) -> str:
    spot = spots[path]
    owners = (spots[path[:depth]] for depth in reversed(range(len(path))))
    owner = next(each for each in owners if each.kind != "implied")
    if owner.kind == "header":
        return _without_lines(text, spot.first, spot.end)
    following = next(token for token in tokens(text[spot.end : owner.end]) if token[0] != "\n")
    before, after = text[: spot.first], text[spot.end :]
    if following[0] == ",":
        after = after[: following.start()] + after[following.end() :]
    alone = not before[_line_start(text, spot.first) :].strip()
    if alone and after.partition("\n")[0].strip()[:1] in ("", "#"):
        return _without_lines(before + after, spot.first, spot.first)
    if following[0] == ",":
        return before + after.lstrip(" \t")
    return before.rstrip(" \t").removesuffix(",") + after


def section(text: str, path: KeyPath) -> str:
    """The text of a table under a heading, and of each within it that has a heading too."""
    headings = (spot for spot in within(outline(text), path).values() if spot.kind == "header")
    return "".join(text[spot.first : _line_end(text, spot.last_end)] for spot in headings).rstrip()
