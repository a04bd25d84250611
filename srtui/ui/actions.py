"""The app's own keys, and the key map that joins them with a game's and the user's."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from srtui.commands.actions import Action
from srtui.text.phrases import Line
from srtui.ui import cells
from srtui.ui.cells import key_hints


def _own(name: str, key: str, label: str, help: str, footer: int = 0) -> Action:
    """`gm/keys.py` carries it out."""
    return Action(name, key, label, help, "", footer)


APP_ACTIONS = (
    _own("auto", ".", "auto", "Propose the active combatant's whole turn; Enter plays it", 9),
    Action(
        "play-on",
        ",",
        "play on",
        "Play the enemies' turns, until a player's turn or roll, a cue or a fall",
        "play-on",
        9,
    ),
    _own(
        "end", "E", "aftermath", "Go to the aftermath; again, end the fight and carry the party's wounds on"
    ),
    _own("scene", ">", "scene", "Go on to the next scene, or to any other"),
    _own("mark", " ", "mark", "Mark the selected row, to act on several at once"),
    _own("mark-group", "v", "mark copies", "Mark its copies; again, its side; again, nobody"),
    _own("stat-block", "i", "stats", "Open the stat block at full width, or close it", 5),
    _own("map", "m", "map", "Show or hide the map", 8),
    _own("notes", "o", "notes", "Read the encounter's notes, waves and cues"),
    _own("whole-roll", "g", "whole roll", "Read all of a roll that the tray hasn't room for"),
    _own("log", "l", "log", "Go through the log, and see each line's roll", 1),
    _own("search", "/", "search", "Search the log"),
    _own(
        "rollers",
        "p",
        "who rolls",
        "Who rolls: srtui, the party, the whole table, or each player its first roll",
        1,
    ),
    _own("share", "S", "share", "Share the players' view, or stop"),
    _own("table", "@", "table", "Open the table: players' seats, codes and links", 3),
    _own("grant", "=", "grant", "Grant what a seat asks, or put its line away"),
    _own("refuse", "X", "refuse", "Refuse what a seat asks, or drop a roll that it owes"),
    _own("roll-for", "%", "roll for", "Roll for the players who owe a roll"),
    _own("forecast", "F", "forecast", "Forecast the rest of the fight"),
    _own("command", ":", "command", "Type any command", 9),
    _own("palette", "ctrl+p", "find", "Find any action, command or theme by a few letters", 5),
    _own("help", "?", "help", "Keys, the GM's screen, and commands", 10),
    _own("quit", "Q", "quit", "Quit. The fight is already saved", 4),
)
FOR_SEATS = ("grant", "refuse", "roll-for")
"""The strip offers each when it has a use, and the help lists them once there are seats."""
MOVING = (
    ("↑↓", "Select a row; a digit selects by handle"),
    ("←→ Tab", "Select on the other side"),
    ("PgUp PgDn", "Scroll the log"),
    ("Esc", "Cancel a prompt, or clear the marks and the cue"),
)


def key_name(key: str) -> str:
    return {" ": "Space", "ctrl+p": "^p", "": "none"}.get(key, key)


def key_map(game: Sequence[Action], chosen: Mapping[str, str]) -> list[Action]:
    """With the user's keys. An action whose key has gone to another is left with none."""
    actions = [*game, *APP_ACTIONS]
    taken = {chosen[action.id] for action in actions if action.id in chosen}
    return [replace(one, key=chosen.get(one.id, "" if one.key in taken else one.key)) for one in actions]


@lru_cache(maxsize=8)
def footer(actions: tuple[Action, ...], room: int) -> Line:
    """As many keys as fit, the most needed first, in their usual order."""
    shown: list[Action] = []
    for action in sorted((a for a in actions if a.footer and a.key), key=lambda action: -action.footer):
        if cells.width(key_hints((key_name(a.key), a.label) for a in (*shown, action))) <= room + 1:
            shown.append(action)
    line = key_hints((key_name(action.key), action.label) for action in actions if action in shown)
    return [line[0]._replace(text=line[0].text[1:]), *line[1:]] if line else []
