"""One small fight in each game, for what must hold in all four."""

from dataclasses import replace

import pytest

from srtui.engine.encounter import SIDES
from srtui.errors import SrtuiError
from srtui.files import examples
from srtui.table import opening
from tests.support import Game

_HEALTH = "health = 16\ninitiative = {speed}\n"
ONE_OF_EACH_GAME = ["ritual", "tar-kilns", "drakes-stair", "drowned-belfry"]
"""Bundled encounters."""
BLOCKS = {
    "shadowrealms": "attributes = {{ default = 3, quickness = {speed} }}\n"
    'attacks = [{{ name = "Club", attribute = "might", damage = "2/10/Blg" }}]',
    "realms": _HEALTH + 'attacks = [{{ name = "Club", ability = "strength", damage = "1d6" }}]',
    "paths-to-eternity": _HEALTH + 'attacks = [{{ name = "Club", rating = 10, damage = "1d6" }}]',
    "shadowdark": _HEALTH + 'immune = ["morale"]\nattacks = [{{ name = "Club", damage = "1d6" }}]',
}
every_game = pytest.mark.parametrize("system", BLOCKS)
health_games = pytest.mark.parametrize("system", list(BLOCKS)[1:])


def text(system, extra="", ann="", bo="", orc=""):
    """Ann and Bo against an Orc, each of whom goes down at 16. Ann acts first, and then the Orc."""
    cast = (("party", "Ann", 6, ann), ("party", "Bo", 4, bo), ("enemies", "Orc", 5, orc))
    entries = (
        f'[[{side}]]\nname = "{name}"\n{BLOCKS[system].format(speed=n)}\n{own}\n'
        for side, name, n, own in cast
    )
    rules = '[rules]\ncrit_effects = "describe"\n' if system == "shadowrealms" else ""
    guard = f"[creatures.guard]\n{BLOCKS[system].format(speed=1)}\n"
    return f'system = "{system}"\n{rules}{guard}{"".join(entries)}{extra}'


def fight(system, extra="", seed=1, **own):
    return Game(text(system, extra, **own), seed)


def bundled():
    """The bundled encounters that have two sides."""
    for path in examples.files().values():
        try:
            scene = opening.load(path)
        except SrtuiError:
            continue
        if {entrant.side for entrant in scene.entrants} == set(SIDES):
            yield replace(scene, adventure=None)


def harm(game, who):
    state = game.table.state
    return state.system.wounds(state.combatants[who])[0]


def to_round(game, number):
    while game.state["round"] < number:
        game.run("next")
