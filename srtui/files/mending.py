"""Saying in a GM's words why a text isn't TOML.

A mistake whose cure is plain is reported and then mended in memory, so that it hides no other.
"""

import re
from contextlib import suppress

import tomli

from srtui.files.outline import line_at, tokens
from srtui.files.syntax import LONE_BACKSLASH, NESTING, Parsed, needs_double_brackets
from srtui.text.words import clean, quoted

_PLACE = re.compile(r"(.*) \(at (?:line (\d+), column (\d+)|end of document)\)", re.DOTALL)
_HEADER = re.compile(r"\s*(\[\[?)([^][]+)\]\]?\s*(?:#.*)?")
_PAIR = re.compile(r"\s*([\w.-]++(?: ++[\w.-]++)*+)\s*+([=:])\s*+(.*)")
_AFTER_A_BRACE = ("Unclosed inline", "Duplicate inline", "Invalid initial")
_ENDS_ITS_LINE = re.compile(r"\{[ \t\r]*[#\n]")
_OPEN_BRACE = "Open brace"
_LISTS = ("party", "enemies", "cues")
_STRAIGHT = str.maketrans("“”„‟«»‘’‚", '""""""\'\'\'')
_ODD_SPACE = re.compile("[\xa0\u2000-\u200b\u202f\u2060\u3000\ufeff]")
_MINUS = re.compile("[−–—](?=[0-9])")

_PLAIN_WORDS = {
    _OPEN_BRACE: "The { that opens here is never closed. Expected } after its last value.",
    "Duplicate inline table key": "A key is given twice between these braces.",
    "Unclosed inline table": "Expected a comma or } here, or at the end of the line before.",
    "Unclosed array": "Expected a comma or ] here, or at the end of the line before.",
    "Unterminated string": "The quotes that open here are never closed.",
    "Illegal character '\\n'": "The quotes aren't closed on this line. Text of several lines goes in \"\"\".",
    "Found invalid character '\\n'": "The quotes aren't closed on this line.",
    "Expected \"'": "The quotes that open here are never closed.",
    "Illegal character": "There is a control character here. Type the line again.",
    "Found invalid character": "There is a control character here. Type the line again.",
    "Unescaped": LONE_BACKSLASH,
    "Invalid hex value": LONE_BACKSLASH,
    "Invalid initial character": "Expected a key here. A key with accents goes in quotes.",
    "Invalid value": "Expected a value: a number, true, false, text in quotes, a [list] or a {table}.",
    "Expected '=' after": "Expected key = value, or # before a comment. A key with accents goes in quotes.",
    "Invalid statement": "Expected key = value, a [table] or a # comment. A key with accents goes in quotes.",
    "Expected newline": "There is more after the value. Text and dice go in quotes; a comment, after #.",
    "Expected ']": "Expected ] or ]] to end this heading. A name with spaces or accents goes in quotes.",
}  # fmt: skip


def _brace_left_open(text: str) -> int | None:
    """The line of a brace that is never closed."""
    marks = [token for token in tokens(text) if token[0] in ("{", "}", "\n")]
    opened: list[int] = []
    spanning: list[int] = []
    for mark in marks:
        if mark[0] == "{":
            opened.append(mark.start())
        elif mark[0] == "}":
            del opened[-1:]
        else:
            spanning += opened[-1:]
    if not opened:
        return None
    # An inner one takes the outer's }. It is known by its keys, which start on the brace's own line.
    inner = (at for at in spanning if at >= opened[0] and not _ENDS_ITS_LINE.match(text, at))
    return line_at(text, next(inner, opened[0]))


def _is_between_braces(lines: list[str], number: int) -> bool:
    above = [token[0] for token in tokens("\n".join(lines[: number - 1]))]
    return above.count("{") > above.count("}")


def mend(parsed: Parsed, error: str) -> bool:
    """Report the parser's error. Returns whether it is worth reading on."""
    found = _PLACE.fullmatch(error)
    cause, lines = found[1] if found else error, parsed.text.split("\n")
    number = int(found[2]) if found and found[2] else _last_statement(parsed.text)
    # The parser reads on past such a brace, and blames a later line.
    brace = _brace_left_open(parsed.text) if cause.startswith(_AFTER_A_BRACE) else None
    if brace and (brace < number or not (found and found[2])):
        number, cause, found = brace, _OPEN_BRACE, None
    line = lines[number - 1].removesuffix("\r")
    column = int(found[3]) - 1 if found and found[3] else len(line)
    cures = _headers(lines, line) if cause.startswith("Cannot") else {}
    if not cures and (cure := _cure(line, column, cause, _is_between_braces(lines, number))):
        cures = {number: cure}
    for at, (message, mended) in cures.items():
        parsed.mistakes.append((at, message))
        lines[at - 1] = mended
    if not cures:
        parsed.mistakes.append((number, _plainly(line, cause)))
        if not _stands_alone(lines, number):
            return False
        lines[number - 1], parsed.whole = "", False
    parsed.text = "\n".join(lines)
    return True


def _last_statement(text: str) -> int:
    """The line that opened what the end of the text left unfinished."""
    start, depth, fresh = 0, 0, True
    for token in tokens(text):
        word = token[0]
        start = token.start() if fresh and word != "\n" else start
        depth += NESTING.get(word, 0)
        fresh = word == "\n" and depth <= 0
    return line_at(text, start)


def _stands_alone(lines: list[str], number: int) -> bool:
    """Whether a line is a whole statement, so that the rest can be read without it."""
    line = lines[number - 1]
    balanced = all(line.count(a) == line.count(b) for a, b in ("[]", "{}"))
    if not balanced or not _PAIR.match(line) or '"""' in line or "'''" in line or line.count('"') % 2:
        return False
    return _is_toml("\n".join([*lines[: number - 1], ""]))


def _is_toml(text: str) -> bool:
    with suppress(tomli.TOMLDecodeError):
        tomli.loads(text)
        return True
    return False


def _headers(lines: list[str], line: str) -> dict[int, tuple[str, str]]:
    """The cure for each `[party]` in a file that has several entries."""
    if not (header := _HEADER.fullmatch(line)):
        return {}
    name = header[2].strip()
    found = ((at, _HEADER.fullmatch(other)) for at, other in enumerate(lines, 1))
    same = {at: other[1] for at, other in found if other and other[2].strip() == name}
    if name.lower() not in _LISTS and "[[" not in same.values():
        return {}
    cure = needs_double_brackets(clean(name)), f"[[{name}]]"
    return {at: cure for at, brackets in same.items() if brackets == "["}


def _cure(line: str, column: int, cause: str, in_braces: bool) -> tuple[str, str] | None:
    """What is wrong with a line, and the line as it was meant."""
    here, pair = line[column : column + 1], _PAIR.fullmatch(line)
    if line.lstrip().startswith(("```", "~~~")):
        return "This is a code fence, pasted along with the text. Delete the line.", ""
    if _ODD_SPACE.match(here):
        message = "There is a no-break space or another unusual space here. Type a plain space in its place."
        return message, _ODD_SPACE.sub(" ", line)
    unclosed = "'\\n'" in cause or cause.startswith("Unterminated")
    if (suspect := line if unclosed else here) != suspect.translate(_STRAIGHT):
        return 'These are curly quotes. Type straight ones (") in their place.', _straightened(line, here)
    if _MINUS.match(line, column):
        return "This is a dash. Type a plain minus (-) in its place.", _MINUS.sub("-", line)
    if not pair or not pair[3] or cause.startswith("Cannot"):
        return None
    key, sign, value = pair[1], pair[2], pair[3].partition(" #")[0].strip()
    if sign == ":" and column <= pair.start(2):
        return f"Write = after {quoted(key)}, not a colon.", f"{key} = {pair[3]}"
    if " " in key and column <= pair.start(2):
        joined = "_".join(key.split())
        return f"A key with spaces goes in quotes. Or write {quoted(joined)}.", f"{joined} = {pair[3]}"
    comma = "," if in_braces and value.endswith(",") else ""
    value = value.removesuffix(comma).rstrip()
    if column < pair.start(3) or not value or re.search(r"""[][{}"\\]|^'""", value):
        return None
    if in_braces and "," in value:
        return None
    if value.lower() in ("true", "false"):
        return f"Write {value.lower()} in lower case.", f"{key} = {value.lower()}{comma}"
    return f"Text and dice go in quotes: {key[:40]} = {quoted(value)}.", f'{key} = "{value}"{comma}'


def _straightened(line: str, opening: str) -> str:
    """Single curly quotes are left be unless they open the text: most are apostrophes."""
    doubled = re.sub("[“”„‟«»]", '"', line)
    return line.translate(_STRAIGHT) if doubled == line or opening in ("‘", "’", "‚") else doubled


def _plainly(line: str, cause: str) -> str:
    if "\0" in line:
        return "This isn't UTF-8 text. Save the file as UTF-8."
    if "\r" in line:
        return "A line here ends in a lone carriage return. Save the file with Unix or Windows line ends."
    if cause.startswith("Cannot"):
        named = _PAIR.match(line)
        return (
            f"{quoted(named[1] if named else line)} is given twice. Keep one, or start a new [[entry]] above."
        )
    known = (words for start, words in _PLAIN_WORDS.items() if cause.startswith(start))
    return next(known, f"This isn't TOML: {clean(cause[:200])}.")
