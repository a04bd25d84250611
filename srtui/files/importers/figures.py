"""A stat block's line of figures, but for ATK, as a creature's keys."""

import re

from srtui.files.importers import attacks
from srtui.files.importers.printed import MODIFIERS, Printed, Unclear
from srtui.files.importers.wording import Table
from srtui.text.words import listed, quoted, slug, whole

_ALIGNMENTS = {"l": "lawful", "n": "neutral", "c": "chaotic"}


def _number(label: str, text: str) -> int:
    if (number := whole(text.replace(" ", "") if text[:1] in "+-" else text)) is None:
        raise Unclear(f"expected a number after {label}, not {quoted(text)}")
    return number


def of(block: Printed) -> Table:
    given = block.figures
    if missing := [label for label in ("AC", "HP", "ATK", "MV", *MODIFIERS) if not given.get(label)]:
        raise Unclear(f"it has no {listed(missing)}")
    ac, _, armor = (part.strip(" )") for part in given["AC"].partition("("))
    notes = " ".join(filter(None, [block.description, f"Armor: {armor.lower()}." if armor else ""]))
    speed, health = attacks.tidy(given["MV"]), given["HP"].lower().replace(" ", "")
    table: Table = {"notes": notes} if notes else {}
    if "LV" in given:
        table["level"] = _number("LV", given["LV"])
    if "AL" in given:
        table["alignment"] = _ALIGNMENTS.get(slug(given["AL"]), slug(given["AL"]))
    return table | {
        "health": health if re.match(r"[0-9]+d[0-9]", health) else _number("HP", given["HP"]),
        "ac": _number("AC", ac),
        "speed": speed + (")" if speed.count("(") > speed.count(")") else ""),
        "mods": {ability: _number(label, given[label]) for label, ability in MODIFIERS.items()},
    }
