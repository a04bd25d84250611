"""What the map painter asks: a size, and a hazard in its game's terms."""

import re
from collections.abc import Callable, Generator, Sequence
from typing import Any, NamedTuple

from srtui.errors import Refusal
from srtui.game.built_in import built_in
from srtui.game.system import AnySystem
from srtui.text.words import quoted, slug
from srtui.ui.prep import values


class Question(NamedTuple):
    caption: str
    check: Callable[[str], object]
    """Raises `Refusal` if the answer won't do."""
    usual: str = ""
    words: Sequence[str] = ()
    advice: str = ""


Asking = Generator[Question, str, None]


def size_in(text: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"\s*([0-9]{1,4})[\sxX×,*]+([0-9]{1,4})\s*", text)):
        raise Refusal("bad-value", f"Expected columns and rows, such as 16x10, not {quoted(text)}.")
    return int(found[1]), int(found[2])


def _name(text: str) -> None:
    if not slug(text):
        raise Refusal("bad-value", "Expected a name, such as pit.")


def hazard(
    system: AnySystem, known: Sequence[str], check: Callable[[str, dict[str, Any]], object]
) -> Generator[Question, str, tuple[str, dict[str, Any] | None]]:
    """Its id, and its table if the files don't have it yet."""
    schema = system.schemas().encounter
    has = f" It has: {', '.join(known)}." if known else ""
    name = slug((yield Question("Hazard", _name, advice=f"Name it, such as pit.{has}")))
    if name in known:
        return name, None
    table: dict[str, Any] = {}

    def with_answer(key: str, text: str) -> dict[str, Any]:
        path = "hazards", name, key
        value = values.read(schema, path, text, values.choices(schema, path))
        return table if value is None else table | {key: value}

    for asked in built_in(system.name, "form")["hazard"]:
        if "after" in asked and asked["after"] not in table:
            continue
        key: str = asked["key"]

        def try_it(text: str, key: str = key) -> object:
            return check(name, with_answer(key, text))

        words = values.choices(schema, ("hazards", name, key))
        advice = "" if "usual" in asked else "It may be left blank."
        table = with_answer(
            key, (yield Question(f"Its {key}", try_it, asked.get("usual", ""), words, advice))
        )
    return name, table
