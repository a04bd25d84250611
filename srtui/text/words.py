"""Users' words: cleaning them where they enter, matching them, and counting in English."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from srtui import limits
from srtui.errors import Refusal

# Control codes drive the terminal, direction overrides reorder its columns, and a lone surrogate can't
# be saved. Zero-width spaces, soft hyphens and byte-order marks come along unseen in pasted text.
_UNSAFE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069"
    "\ud800-\udfff\ufeff]"
)
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_ASCII_WORD = re.compile("[a-z0-9]+")
_WHOLE = re.compile(r"[+-]?[0-9]{1,9}")


def clean(text: str) -> str:
    """One line of text that is safe to show: composed accents, single plain spaces, no control codes."""
    return unicodedata.normalize("NFC", " ".join(_UNSAFE.sub("", text).split()))


def clean_lines(text: str) -> str:
    return "\n".join(map(clean, text.splitlines())).strip()


def printable(text: str) -> str:
    """As `clean`, but with the spacing as it was typed."""
    return text if text.isprintable() else re.sub(r"\s", " ", _UNSAFE.sub("", text))


@lru_cache(maxsize=4096)
def slug(text: str) -> str:
    """An id: lower case, with a hyphen for each run of spaces or punctuation."""
    if text.isascii() and text.isprintable():
        return "-".join(_ASCII_WORD.findall(text.lower()))
    # Some keyboards type full-width letters, which stand for the plain ones.
    plain = clean(text).translate(_FULL_WIDTH).lower()
    kept = (c if unicodedata.category(c)[0] in "LMN" else " " for c in plain)
    return "-".join("".join(kept).split())


def is_skipped(line: str) -> bool:
    """Whether a line of commands is blank or a comment."""
    return line.lstrip()[:1] in ("", "#")


@lru_cache(maxsize=4096)
def title(name: str) -> str:
    """An id as a label: `left-arm` gives `Left arm`."""
    return name[:1].upper() + spaced(name[1:])


def spaced(name: str) -> str:
    return name.replace("-", " ")


def counted(name: str, count: int) -> str:
    return f"{name} ×{count}" if count > 1 else name


def plural(count: int, one: str, many: str = "") -> str:
    many = many or one + ("es" if one.endswith(("s", "x")) else "s")
    return f"{count} {one if count == 1 else many}"


@lru_cache(maxsize=256)
def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−")


def listed(words: Iterable[str], last: str = "or", most: int = 12) -> str:
    items = list(words)
    if len(items) > most:
        items[most:] = [f"{len(items) - most} more"]
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def quoted(word: str) -> str:
    """A user's word, for a message."""
    word = clean(word[:200])
    return f'"{word if len(word) <= 40 else word[:39] + "…"}"'


def closest(word: str, known: Iterable[str]) -> str:
    """The known word that was probably meant, or "" when none is close."""
    import difflib

    return next(iter(difflib.get_close_matches(word[:60], list(known), n=1)), "")


def suggesting(meant: str) -> str:
    """To end a message with."""
    return f' Did you mean "{meant}"?' if meant else ""


def nearest(word: str, known: Iterable[str]) -> str:
    return suggesting(closest(word, known))


def whole(word: str) -> int | None:
    """The whole number that a word spells, if it is within the limit."""
    word = word.strip().replace("−", "-").replace("–", "-")
    return int(word) if _WHOLE.fullmatch(word) and abs(int(word)) <= limits.NUMBER else None


@lru_cache(maxsize=4096)
def _bare(name: str) -> str:
    letters = unicodedata.normalize("NFD", name.casefold())
    return "".join(c for c in letters if c != "-" and not "\u0300" <= c <= "\u036f")


def _tails(name: str) -> list[str]:
    """An id from each of its words on."""
    words = name.split("-")
    return ["-".join(words[at:]) for at in range(len(words))]


def matches(word: str, ids: Sequence[str]) -> list[str]:
    """The ids that a word could mean: itself, else those that it starts, or starts a word of."""
    wanted = slug(word)
    if wanted in ids:
        return [wanted]
    bare = _bare(wanted)
    if not bare:
        return []
    same = [name for name in ids if _bare(name) == bare]
    return same or [name for name in ids if any(_bare(tail).startswith(bare) for tail in _tails(name))]


def pick(word: str, known: Iterable[str], what: str) -> str:
    """The one id that a word means. Refuses with `unknown-WHAT` or `ambiguous-WHAT`."""
    ids = list(known)
    found = matches(word, ids)
    if len(found) == 1:
        return found[0]
    if found:
        raise Refusal(f"ambiguous-{slug(what)}", f"{quoted(word)} could be {listed(found)}.")
    hint = nearest(slug(word), ids) or (f" Expected {listed(ids)}." if ids else "")
    raise Refusal(f"unknown-{slug(what)}", f"There is no {what} {quoted(word)}.{hint}")
