"""A small Shadowdark fight with its initiative fixed: Hask, Odile, the Ogre, then anyone added."""

from srtui.dice.source import Dice
from srtui.engine.history import standing_moves
from srtui.engine.step import RecordedStep
from srtui.text.phrases import plain
from srtui.views import log
from srtui.views.players.filter import public_view
from tests.support import Game

PARTY = """
system = "shadowdark"
[[party]]
name = "Hask"
health = 30
ac = 13
luck = 2
initiative = 12
abilities = { default = 10, str = 15, con = 14 }
attacks = [
  { name = "Axe", bonus = 3, damage = "1d8+2", type = "slashing" },
  { name = "Bow", bonus = 1, damage = "1d6", type = "piercing", range = "far", hand = "both" },
  { name = "Maul", bonus = 3, damage = "2d4+1", type = "bludgeoning" },
  { name = "Torch", damage = "1d4", type = "fire" },
]

[[party]]
name = "Odile"
health = 8
ac = 11
initiative = 10
abilities = { default = 10, con = 4, int = 14 }
attacks = [{ name = "Knife", bonus = 0, damage = "1d4-2", type = "piercing" }]
"""

OGRE = """
[[enemies]]
name = "Ogre"
health = 500
ac = 12
initiative = 4
attacks = [
  { name = "Cleaver", bonus = 4, damage = "2d6+1", type = "slashing" },
  { name = "Rock", bonus = 4, damage = "1d6", range = "near", hand = "left" },
]
"""

GOBLINS = """
[[enemies]]
name = "Goblin"
count = 4
health = 5
initiative = 2
abilities = { default = 10, wis = 8 }
"""


def fight(extra="", enemies=OGRE, **options):
    """Bare keys at the start of `extra` go to the last enemy."""
    return Game(PARTY + enemies + extra, **options)


def alerts(game):
    move = next(standing_moves(game.table.journal))
    return [plain(log.for_gm(event.fact.sentence())) for event in move.events if event.fact.alert]


def tray(game):
    rows = log.latest_tray(standing_moves(game.table.journal))
    return [" ".join(filter(None, map(plain, row.cells))) for row in rows if row.part == "dice"]


def d20s(game, command):
    """How many d20s the command's first roll throws. It is undone again."""
    game.run(f"{command} mod=-99")
    faces = next(iter(next(standing_moves(game.table.journal)).faces.values()))
    game.run("undo")
    return len(faces)


def players(game):
    """All the words of their log and their tray."""
    view = public_view(game.table.state, game.table.journal)
    lines = [*(line for _, line in view.log), *(part for row in view.tray for part in row.cells)]
    return "\n".join(map(plain, lines))


def simulated_turn(game, who):
    """What the simulator does with a turn, as the log would tell it."""
    state = game.table.state
    step, foes = RecordedStep(state, Dice("1")), state.side("party")
    state.system.play_turn(step, state.combatants[who], foes)
    return " ".join(plain(paragraph.line) for paragraph in log.paragraphs(step.events))


class Watch:
    """A table's real time, which passes only when a test says so."""

    def __init__(self, table, now=0):
        self.table, self.now = table, now
        table.stopwatch.clock = lambda: self.now

    def passes(self, seconds):
        self.now += seconds
        self.table.tick()
