"""The files that start an adventure. What is a game's own is cut from its `starter.toml`."""

import json
import re

import tomli

_ADVENTURE = """\
# An adventure. `srtui check` finds mistakes in it and its scenes, and `srtui play` runs or resumes it.
title = "A new adventure"
public_title = "A new adventure"   # heads the players' recap, and any scene with none of its own
system = "{system}"
notes = "For your eyes only."
include = ["party.toml"]
# Encounter files, in their likely order. Each is read as play reaches it, so write them as you go.
scenes = ["gate.toml", "vault.toml"]

# Rules, conditions and creatures that are written here hold in every scene.

{shared}"""

_PARTY = """\
# One [[party]] for each player. `srtui carry` writes their wounds, items and experience here.
system = "{system}"

{party}"""

_GATE = """\
# A scene is an ordinary encounter, and plays alone too.
title = "Trouble at the gate"
public_title = "The gate"    # what the players see
system = "{system}"
include = {include}
read_aloud = "The gate stands open, and something moves in its shadow."
notes = "After the fight, E leads to the aftermath and > to the next scene."
loot = ["iron key"]          # $ hands it out, with the experience
xp = 1
{own}
{fight}"""

_VAULT = """\
# A scene needs no enemies.
title = "The vault"
public_title = "Below the gatehouse"
system = "{system}"
include = ["party.toml"]
start = {{ mode = "narrative" }}   # no turns, until P starts them
read_aloud = "The key turns. Inside it is dry and quiet, and a chest stands against the wall."
notes = "A safe place to rest: Z camps."
loot = [{{ name = "Gold", count = 20 }}, {{ name = "Potion", effects = [{{ heal = "1d4+2" }}] }}]
xp = 2
"""

_HEADING = re.compile(r"^(?:# )?\[+(\w+)", re.MULTILINE)
_OF_THE_FIGHT = ("creatures", "enemies", "cues", "wandering")
_OF_THE_SCENE = re.compile(r"^danger = .*\n", re.MULTILINE)


def texts(system: str, starter: str) -> tuple[str, dict[str, str]]:
    """The adventure's own file, and the others by name. A starter has a blank line before each table."""
    settings, *tables = starter.strip().split("\n\n")
    party, fight, shared = list[str](), list[str](), list[str]()
    for table in tables:
        kind = _HEADING.findall(table)[0]
        if kind == "party":
            # The comment above it is about a lone encounter.
            party.append(table[table.index("[[party]]\n") :])
        else:
            (fight if kind in _OF_THE_FIGHT else shared).append(table)
    include = json.dumps(["party.toml", *tomli.loads(settings).get("include", [])])
    own = "".join(_OF_THE_SCENE.findall(f"{settings}\n"))
    return _ADVENTURE.format(system=system, shared=_joined(shared)), {
        "party.toml": _PARTY.format(system=system, party=_joined(party)),
        "gate.toml": _GATE.format(system=system, include=include, own=own, fight=_joined(fight)),
        "vault.toml": _VAULT.format(system=system),
    }


def _joined(tables: list[str]) -> str:
    return "\n\n".join(tables) + "\n"
