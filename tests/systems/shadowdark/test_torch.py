"""A torch burns for an hour of real time, or for ten rounds."""

import pytest

from srtui.table.table import Table
from srtui.text.phrases import plain
from srtui.views.players.filter import public_view
from tests.support import Game
from tests.systems.shadowdark.scene import OGRE, PARTY, Watch, alerts, fight, players

OUT = "The torch has gone out."
ALERT = f"{OUT} Give in-the-dark to those who need light."
BY_ROUNDS = '[rules]\ntorch = "rounds"\n'


def lit(**options):
    game = fight(**options)
    watch = Watch(game.table)
    game.run("torch")
    return game, watch


def left(game):
    return game.state["torch"]["minutes"]


def their_agenda(game):
    view = public_view(game.table.state, game.table.journal)
    return "\n".join(map(plain, view.timeline.agenda))


def test_nothing_shows_until_one_is_lit():
    game = fight()
    assert (game.state["torch"], their_agenda(game)) == (None, "")


def test_it_burns_an_hour_of_real_time_however_many_rounds_pass():
    game, watch = lit()
    game.run(*["next"] * 6)
    watch.passes(59)
    assert left(game) == 60
    watch.passes(1)
    assert "59 minutes" in their_agenda(game)
    watch.passes(59 * 60 - 1)
    assert left(game) == 1
    watch.passes(1)
    assert left(game) == 0 and OUT in their_agenda(game)
    game.run("next")
    assert alerts(game) == [ALERT] and OUT in players(game)
    game.run("next")
    assert game.log.count(OUT) == 1


def test_by_rounds_it_burns_ten_of_any_kind_and_no_real_time():
    game, watch = lit(extra=BY_ROUNDS)
    watch.passes(7200)
    game.run(*["next"] * 9)
    assert "7 rounds" in their_agenda(game)
    game.run("aftermath", *["crawl"] * 5)
    assert "1 round" in their_agenda(game)
    game.run("crawl")
    assert alerts(game) == [ALERT]


def test_pausing_setting_and_putting_away():
    game, watch = lit()
    watch.passes(600)
    game.run("torch pause")
    watch.passes(9000)
    assert game.state["torch"] == {"minutes": 50, "paused": True}
    game.run("torch set 20")
    assert game.state["torch"] == {"minutes": 20, "paused": True}
    game.run("torch resume")
    watch.passes(300)
    assert game.state["torch"] == {"minutes": 15, "paused": False}
    game.run("torch out")
    assert game.state["torch"] is None


@pytest.mark.parametrize(
    "line",
    [
        "torch pause",
        "torch resume",
        "torch out",
        "torch set",
        "torch set 0",
        "torch set soon",
        "torch light 5m",
    ],
)
def test_refusals_with_none_lit(line):
    assert fight().refuse(line)["code"] in ("usage", "nothing-to-do")


def test_a_second_rides_along_unless_little_is_left():
    game = Game(PARTY + 'items = [{ name = "Torches", count = 3 }]\n' + OGRE)
    watch = Watch(game.table)
    game.run("torch")
    watch.passes(49 * 60)
    game.run("torch light")
    assert (left(game), game["odile"]["items"]) == (11, {"torches": 1})
    watch.passes(60)
    game.run("torch light by=odile")
    assert (left(game), game["odile"]["items"]) == (60, {"torches": 0})
    watch.passes(60)
    game.run("torch light fresh=yes")
    assert left(game) == 60 and "none to mark off" in game.log


def test_game_time_burns_it_but_a_crawling_round_is_real_time_already():
    game, _ = lit(enemies="")
    game.run("aftermath", "crawl", "time 25m")
    assert left(game) == 35
    game.run("camp")
    assert ALERT in alerts(game)


def test_undo_neither_rewinds_it_nor_is_trapped_by_its_going_out():
    game, watch = lit()
    game.run("damage hask 1", "damage hask 2")
    watch.passes(3600)
    game.run("damage hask 4", "undo", "undo")
    watch.passes(1)
    game.run("undo")
    assert (game["hask"]["health"], left(game)) == (30, 0)


def test_amending_a_roll_from_before_the_lighting_doesnt_relight_it():
    game = fight()
    watch = Watch(game.table)
    game.run("test hask str dice=10", "torch")
    watch.passes(20 * 60)
    game.run("torch pause", "torch resume", "amend mod=1")
    assert left(game) == 40
    watch.passes(40 * 60)
    game.run("next", "amend mod=2")
    assert left(game) == 0 and game.log.count(OUT) == 1


@pytest.mark.parametrize(("closed", "seconds"), [(True, 3600 - 630), (False, 3600 - 600)])
def test_it_waits_between_evenings_and_a_kill_loses_under_a_minute(tmp_path, closed, seconds):
    game, watch = lit(save=tmp_path / "a.fight")
    for _ in range(21):
        watch.passes(30)
    (game.table if closed else game.table.journal).close()
    table = Table.resume(tmp_path / "a.fight")
    Watch(table, now=7 * 86_400).passes(0)
    assert table.state.light_left == seconds
    table.close()


def test_reading_a_fight_leaves_it_with_its_owner(tmp_path):
    game, watch = lit(save=tmp_path / "a.fight")
    watch.passes(120)
    Table.read(tmp_path / "a.fight").close()
    game.run("next")
    assert left(game) == 58
    game.table.close()


def test_the_players_view_is_written_once_a_minute(tmp_path):
    game, watch = lit()
    game.table.share(path := tmp_path / "view")
    before = path.stat().st_ino, path.read_text()
    watch.passes(59)
    assert (path.stat().st_ino, path.read_text()) == before
    watch.passes(1)
    assert path.read_text() == before[1].replace('" 60 minutes"', '" 59 minutes"') != before[1]
    game.table.close()
