"""The tray gives what the GM says aloud first, and cuts it last."""

import json
import re

import pytest

from srtui.engine.history import standing_moves
from srtui.text.phrases import plain
from srtui.ui import cells
from srtui.ui.panes import tray
from srtui.views import log
from srtui.views.players import reading, text
from srtui.views.players.filter import public_view
from tests import games
from tests.games import bundled
from tests.scenes import duel, play
from tests.support import Game

FIRE = """
[[party]]
name = "Maelis"
attributes = { default = 3 }
skills = { channeling = 9 }
realm = { name = "arcane", rating = 5 }

[[party.powers]]
name = "Fireball"
level = 2
skill = "channeling"
save = "reflexes"
damage = "2R2/2R3/Fir"
radius = 1

[[enemies]]
name = "Drowned sailor"
count = 3
attributes = { default = 3 }
"""
CLAWS = """
system = "shadowdark"

[[party]]
name = "Ann"
health = 20
ac = 10

[[enemies]]
name = "Bear"
health = 20
ac = 10
attacks = [{ name = "Claw", bonus = 0, damage = "1d6" }]
"""


def rows(game):
    return log.latest_tray(standing_moves(game.table.journal))


def told(rows):
    return [tuple(map(plain, (row.name, row.outcome, row.why))) for row in rows if row.part != "dice"]


def for_players(game):
    return told(public_view(game.table.state, game.table.journal).tray)


def fireball():
    """The first and the last have one box left. The second has armor enough to stand."""
    game = Game(FIRE, seed=3)
    game.run("damage drowned-sailor-1 15", "damage drowned-sailor-3 15", "set drowned-sailor-2 armor 30")
    game.run("cast maelis fireball drowned* pool=5 successes=5 failed=0")
    assert [who.status for who in game.table.state.side("enemies")] == ["dying", "up", "dying"]
    return game


@pytest.mark.parametrize("room", [35, 50, 76])
def test_a_fireball_on_three_shows_each_and_both_falls_in_six_rows(room):
    lines = list(map(plain, tray.layout(rows(fireball()), room, 6).lines[:3]))
    found = [re.match(r"Dr.*? (\d)  +(DOWN)?", line) for line in lines]
    assert [each.groups() for each in found] == [("1", "DOWN"), ("2", None), ("3", "DOWN")]
    assert lines[0].index("DOWN") == lines[2].index("DOWN")


def abridged(room, height):
    game = fireball()
    sentence = log.paragraphs(next(standing_moves(game.table.journal)).events)[0].line
    lines = tray.in_brief(sentence, rows(game), room, height)
    assert len(lines) <= height
    return " ".join(map(plain, lines))


@pytest.mark.parametrize(("room", "height"), [(32, 2), (72, 1), (72, 3)])
def test_a_short_log_keeps_its_verb_and_both_falls(room, height):
    shown = abridged(room, height)
    assert shown.startswith("Maelis casts")
    assert re.findall(r"(\d) DOWN", shown) == ["1", "3"]


def test_one_narrow_line_of_log_counts_the_falls():
    assert re.fullmatch("Maelis casts .*… DOWN ×2", abridged(32, 1))


def test_typed_damage_and_healing_show_and_outlast_a_note_and_the_turn():
    game = duel()
    game.run("damage kara 3")
    assert told(rows(game)) == [("Kara", "3 boxes", "3/16")]
    game.run("heal kara 2", "note x", "next")
    assert told(rows(game)) == for_players(game) == [("Kara", "heals 2 boxes", "1/16")]
    game.run("damage raider 16")
    assert told(rows(game)) == [("Raider", "DOWN", "16 boxes · 16/16")]
    assert for_players(game) == [("Raider", "DOWN", "hurt")]


def test_several_blows_on_one_target_are_added_up():
    game = Game(CLAWS)
    game.run("attack bear ann with=claw,claw,claw dice=15,4,3,12,2")
    assert told(rows(game)) == [("Ann", "6 damage", "in all: 4 damage · miss · 2 damage · 14/20")]


def test_a_view_without_parts_is_read_and_outcomes_are_printed(tmp_path):
    game, path = duel(), tmp_path / "view"
    game.table.share(path)
    game.run("attack kara raider dice=2,3,4,5")
    assert "Raider  miss" in text.as_text(reading.read(path))
    data = json.loads(path.read_text("utf-8"))
    data["tray"] = [row for row in data["tray"] if row.pop("part", "dice") == "dice"]
    (tmp_path / "released").write_text(json.dumps(data), "utf-8")
    assert [plain(row.name) for row in reading.read(tmp_path / "released").tray][1:] == ["Attack"]


def test_no_line_outruns_the_tray_in_any_game():
    for scene in bundled():
        game = Game(scene)
        for _ in play(game.table, 1, 30):
            for room, height in ((35, 6), (76, 10)):
                lines = tray.layout(rows(game), room, height).lines
                assert all(cells.trimmed_width(line) <= room for line in lines)


def test_a_failed_save_in_camp_does_not_run_into_what_came_back():
    game = games.fight("shadowrealms")
    game.run("set orc status dead", "damage ann 3", "camp")
    tray = log.latest_tray(standing_moves(game.table.journal))
    assert next(plain(row.why) for row in tray if row.part == "verdict").startswith("· gets back ")
