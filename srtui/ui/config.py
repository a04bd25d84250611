"""The user's preferences, from one small TOML file."""

import re
from dataclasses import field
from pathlib import Path
from typing import Any

import tomli
from platformdirs import user_config_path

from srtui.errors import BadFile, Problem
from srtui.records import frozen
from srtui.text.words import listed, nearest, quoted, slug

ROLLERS = ("srtui", "party", "table", "first")


@frozen
class Config:
    theme: str = "auto"
    ascii: bool | None = None
    """None leaves it to the locale."""
    rolls: str = "srtui"
    keys: dict[str, str] = field(default_factory=dict)
    """By action id."""


def path() -> Path:
    return user_config_path("srtui", appauthor=False) / "config.toml"


def load() -> Config:
    file = path()
    try:
        text = file.read_text("utf-8-sig")
        data = tomli.loads(text)
    except FileNotFoundError:
        return Config()
    except OSError as error:
        raise BadFile([Problem(str(file), 1, f"It can't be read: {error.strerror}.")]) from None
    except UnicodeDecodeError:
        raise BadFile([Problem(str(file), 1, "It isn't UTF-8. Save it as UTF-8.")]) from None
    except (ValueError, RecursionError) as error:
        place = re.search(r"at line (\d+)", str(error))
        line = int(place[1]) if place else text.rstrip().count("\n") + 1
        raise BadFile([Problem(str(file), line, f"This isn't TOML: {error}.")]) from None
    values: dict[str, Any] = {}
    faults = [fault for key, value in data.items() for fault in _read(key, value, values)]
    if faults:
        raise BadFile(Problem(str(file), _line_of(key, text), message) for key, message in faults)
    return Config(**values)


def _read(key: str, value: Any, values: dict[str, Any]) -> list[tuple[str, str]]:
    """Put a setting in `values`, and return what is wrong with it, by key."""
    from srtui.ui import theme

    name, choices = slug(key), {"theme": theme.NAMES, "rolls": list(ROLLERS)}
    if name in choices:
        values[name] = slug(str(value))
        return (
            []
            if values[name] in choices[name]
            else [(key, f"{name} must be {listed(choices[name], most=40)}.")]
        )
    if name == "ascii":
        values[name] = value
        return [] if isinstance(value, bool) else [(key, "ascii must be true or false.")]
    if name == "keys" and isinstance(value, dict):
        values[name] = {slug(action): typed for action, typed in value.items()}
        return [
            (action, fault) for action, typed in value.items() if (fault := _key_fault(action, typed, value))
        ]
    hint = nearest(name, [*choices, "ascii"]) or " Expected theme, ascii, rolls or a [keys] table."
    return [(key, f"There is no setting {quoted(key)}.{hint}")]


def _key_fault(action: str, key: Any, keys: dict[str, Any]) -> str:
    from srtui import systems
    from srtui.ui.actions import APP_ACTIONS

    known = {one.id for one in APP_ACTIONS}
    for name in systems.names():
        # Each game takes time to import, so stop at the first that has it.
        if slug(action) not in known:
            known |= {one.id for one in systems.get(name).actions}
    if slug(action) not in known:
        return f"There is no action {quoted(action)}.{nearest(slug(action), known)}"
    if not isinstance(key, str) or len(key) != 1 or not key.isprintable() or key.isdigit():
        return f'The key for {action} must be one letter or sign in quotes, such as "j".'
    return f"Two actions have the key {quoted(key)}." if list(keys.values()).count(key) > 1 else ""


def _line_of(key: str, text: str) -> int:
    found = re.search(rf"^[ \t\[\"']*{re.escape(key)}\b", text, re.MULTILINE)
    return text.count("\n", 0, found.start()) + 1 if found else 1
