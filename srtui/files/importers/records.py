"""Stat blocks as data: JSON, and the YAML of an Obsidian note."""

import json
import re
from collections.abc import Iterator
from itertools import chain, pairwise
from typing import Any

from srtui.files.importers.printed import (
    LONGEST_BLOCK,
    MODIFIERS,
    TOO_LONG,
    Paragraph,
    Printed,
    Unclear,
    plain,
)
from srtui.systems.shadowdark.terms import ABILITY_NAMES
from srtui.text.words import slug

_KEYS = {
    "AC": ("ac", "armor-class"),
    "HP": ("hp", "hit-points"),
    "ATK": ("atk", "attack", "attacks"),
    "MV": ("mv", "movement", "move"),
    "AL": ("al", "alignment"),
    "LV": ("lv", "level"),
}
_SPECIALS = ("actions", "abilities", "traits", "specials")
_WORDS = ("description", "desc", "text")
_READ = {"name", "description", "desc", "armor-type", "stats", *chain(*_KEYS.values())}
_LOOKS = {"layout", "statblock"}
_JSON = re.compile(r'\s*+(?:```(?:json)?\s*+)?(?://[^\n{]*+\s*+)*+(?:\[\s*+[{\]]|\{\s*+["}])')
_WRAPPER = re.compile(r'[^[{]*+\{\s*+"(?:monsters|creatures|bestiary)"\s*+:\s*+\[', re.I)
_FENCE = re.compile(r"^(?:---|```(?:statblock)?)[^\S\n]*+$", re.M)
_YAML_KEY = re.compile(r"^[^\S\n]*+(?:ac|hp|atk)[^\S\n]*+:", re.M | re.I)
_YAML_NAME = re.compile(r"^[^\S\n]*+name[^\S\n]*+:[^\S\n]*+(.*)", re.M | re.I)
_JSON_NAME = re.compile(r'"name"\s*+:\s*+"([^"\n]*+)"', re.I)
_SHADOWDARKLINGS = (
    "this is a Shadowdarklings character, which srtui doesn't read: "
    "its makers ask for permission first. Write the character as a [[party]] entry"
)


def is_json(text: str) -> bool:
    return bool(_JSON.match(text))


def json_blocks(text: str) -> Iterator[Printed]:
    """Object by object, so that each has a line, and a mistake costs only its own."""
    decoder = json.JSONDecoder(
        parse_int=str, parse_float=lambda number: number.removesuffix(".0"), strict=False
    )
    start = text.find("{", wrapper.end() if (wrapper := _WRAPPER.match(text)) else 0)
    line, counted = 1, 0
    while start >= 0:
        line, counted = line + text.count("\n", counted, start), start
        # Twice the limit leaves room for the indenting.
        window = text[start : start + 2 * LONGEST_BLOCK]
        try:
            record, length = decoder.raw_decode(window)
        except (json.JSONDecodeError, RecursionError) as error:
            name = _JSON_NAME.search(window, 0, 200)
            yield Printed(line, plain(name[1]) if name else "", fault=_json_fault(error, window, line))
            margin = text[text.rfind("\n", 0, start) + 1 : start]
            start = -1 if margin.strip() else text.find(f"\n{margin}{{", start)
            start += len(margin) + 1 if start >= 0 else 0
            if margin.strip():
                yield Printed(line, fault="nothing after that mistake was read")
        else:
            yield _printed(record, line)
            start = text.find("{", start + length)


def _json_fault(error: Exception, window: str, line: int) -> str:
    if re.search(r'"(?:maxHitPoints|rolledStats)"', window):
        return _SHADOWDARKLINGS
    if not isinstance(error, json.JSONDecodeError):
        return "it is nested too deeply"
    cut_short = error.pos > LONGEST_BLOCK or error.msg.startswith("Unterminated")
    if cut_short and len(window) == 2 * LONGEST_BLOCK:
        return TOO_LONG
    return f"line {line + error.lineno - 1} isn't JSON: {error.msg.removesuffix(' at').lower()}"


def yaml_blocks(text: str) -> Iterator[Printed]:
    """Front matter, or a `statblock` fence. The rest of a note only shows the same figures again."""
    line, counted = 1, 0
    for opening, closing in pairwise(_FENCE.finditer(text)):
        part = text[opening.end() : closing.start()]
        if not _YAML_KEY.search(part) or not (name := _YAML_NAME.search(part)):
            continue
        line, counted = line + text.count("\n", counted, opening.start()), opening.start()
        try:
            yield _printed(_yaml(part, line), line)
        except Unclear as unclear:
            yield Printed(line, plain(name[1]).strip("\"'"), fault=str(unclear))


def _yaml(text: str, line: int) -> Any:
    """Every value stays text, or a creature called No would be false."""
    import yaml

    seen: set[int] = set()

    def value(node: yaml.Node | None) -> Any:
        if isinstance(node, yaml.ScalarNode):
            return None if node.tag.endswith(":null") else node.value
        # A few lines of aliases can stand for millions of values.
        if id(node) in seen:
            raise Unclear("it repeats a part with a YAML alias. Write that part out")
        seen.add(id(node))
        if isinstance(node, yaml.MappingNode):
            return {str(value(key)): value(part) for key, part in node.value}
        return [value(part) for part in node.value] if node else None

    if len(text) > LONGEST_BLOCK:
        raise Unclear(TOO_LONG)
    # The scanner's time grows with the square of the depth.
    if text.count("[") + text.count("{") > 100:
        raise Unclear("it has more than 100 brackets")
    try:
        return value(yaml.compose(text.replace("\xa0", " "), yaml.SafeLoader))
    except yaml.MarkedYAMLError as error:
        where = line + (error.problem_mark.line if error.problem_mark else 0)
        raise Unclear(f"line {where} isn't YAML: {error.problem}") from None
    except (yaml.YAMLError, ValueError, OverflowError):
        raise Unclear("it has a character that YAML doesn't allow") from None
    except RecursionError:
        raise Unclear("it is nested too deeply") from None


def _printed(record: Any, line: int) -> Printed:
    block = Printed(line)
    try:
        fields = _fields(record, "a stat block")
        block.name = _text(fields, "name")
        if {"maxhitpoints", "rolledstats"} & fields.keys():
            raise Unclear(_SHADOWDARKLINGS)
        block.description = _text(fields, "description", "desc")
        block.figures = {label: text for label, keys in _KEYS.items() if (text := _text(fields, *keys))}
        if (armor := _text(fields, "armor-type")) and "AC" in block.figures:
            block.figures["AC"] += f" ({armor})"
        block.figures |= _modifiers(fields.get("stats") or {})
        for key, value in fields.items():
            if not value or key in _READ | _LOOKS:
                continue
            if key in _SPECIALS or _holds_specials(value):
                block.paragraphs += _paragraphs(value, key)
            else:
                words = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
                block.remarks.append(f"{key.capitalize()}: {plain(words)}")
    except Unclear as unclear:
        block.fault = str(unclear)
    except RecursionError:
        block.fault = "it is nested too deeply"
    return block


def _holds_specials(value: Any) -> bool:
    """Under any other key, such as `spells`."""
    return isinstance(value, list) and all(
        isinstance(each, dict) and {*map(slug, each)} in ({"name", key} for key in _WORDS) for each in value
    )


def _fields(record: Any, what: str) -> dict[str, Any]:
    if not isinstance(record, dict):
        raise Unclear(f"expected keys and values for {what}")
    return {slug(key): value for key, value in record.items()}


def _text(fields: dict[str, Any], *keys: str) -> str:
    key = next((key for key in keys if fields.get(key) is not None), None)
    if key and not isinstance(fields[key], str):
        raise Unclear(f"expected text or a number for {key}")
    return plain(fields[key]) if key else ""


def _modifiers(stats: Any) -> dict[str, str]:
    if isinstance(stats, list):
        if len(stats) != len(MODIFIERS):
            raise Unclear(f"expected six modifiers in stats, not {len(stats)}")
        stats = dict(zip(MODIFIERS.values(), stats, strict=True))
    fields = {ABILITY_NAMES.get(key, key): value for key, value in _fields(stats, "stats").items()}
    return {label: text for label, key in MODIFIERS.items() if (text := _text(fields, key, label.lower()))}


def _paragraphs(specials: Any, key: str) -> Iterator[Paragraph]:
    if not isinstance(specials, list):
        raise Unclear(f"expected a list for {key}")
    for special in specials:
        fields = _fields(special, f"each of the {key}")
        name, words = _text(fields, "name").rstrip(".:"), _text(fields, *_WORDS)
        if fields.keys() - {"name"} and not fields.keys() & {*_WORDS}:
            raise Unclear(f"expected a name and a description for each of the {key}")
        if name or words:
            yield Paragraph(name, words)
