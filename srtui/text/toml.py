"""What TOML needs wherever it is typed: in a file, in a command, or in a form."""

import re
from collections.abc import Iterator
from typing import Any

import tomli

# A closing quote is optional, so that a text with a mistake in it is still read in one pass.
TEXT_OR_COMMENT = (
    r'''"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}'''
    r"""|'''(?:[^']++|'(?!''))*+'{0,5}"""
    r"""|"(?:[^"\\\n]++|\\[^\n])*+"?|'[^'\n]*+'?"""
    r"""|#[^\n]*+"""
)
_EATING = ("\\e", "\\x")


def lone_backslashes(source: str) -> Iterator[int]:
    """Where TOML would quietly take letters out of a text such as lore\\elves.toml: the first in each."""
    if not any(escape in source for escape in _EATING):
        return
    for text in re.finditer(TEXT_OR_COMMENT, source, re.DOTALL):
        escapes = re.finditer(r"\\.", text[0]) if text[0].startswith('"') else ()
        if first := next((escape for escape in escapes if escape[0] in _EATING), None):
            yield text.start() + first.start()


def typed(source: str) -> dict[str, Any] | None:
    """None if it isn't TOML, or would lose letters."""
    try:
        return None if list(lone_backslashes(source)) else tomli.loads(source)
    except (ValueError, RecursionError):
        return None


def unquoted(source: str) -> str:
    """Without its double quotes, but for any between single ones."""
    return re.sub(TEXT_OR_COMMENT, lambda text: text[0].strip('"') if text[0][0] == '"' else text[0], source)
