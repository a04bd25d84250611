"""Words that must read rightly with no key to them."""

from srtui.engine.history import standing_moves
from srtui.table.fight import odds
from srtui.text.phrases import plain
from srtui.views import log, report
from tests.games import every_game, fight, health_games
from tests.onlookers import view


def told(game):
    rows = log.latest_tray(standing_moves(game.table.journal))
    return [" ".join(filter(None, map(plain, row.cells))) for row in rows if row.part in ("verdict", "fall")]


def tags(game):
    state = game.table.state
    return plain(report.tags(state, state.combatants["ann"])), plain(view(game).party[0].row.tags)


def test_a_foe_that_flees_loses_morale():
    game = fight("shadowdark")
    game.run("set orc immune none", "morale orc dice=2")
    assert told(game) == ["Orc FLED loses morale"]


def test_a_total_is_not_read_as_one_more_wound():
    game = fight(
        "shadowdark", orc='specials = [{ name = "Rend", effects = [{ damage = "10" }, { damage = "7" }] }]'
    )
    game.run("use orc rend ann")
    assert told(game)[0].startswith("Ann DOWN 17 damage in all: 10 damage")


@health_games
def test_a_plain_heal_has_no_chance_to_hold(system):
    game = fight(system, ann='items = [{ name = "Potion", effects = [{ heal = "1d4" }] }]')
    game.run("damage ann 8")
    assert plain(odds(game.table.state, "use ann potion").brief).strip() == "2.5 healed"


@every_game
def test_a_duration_names_a_round_only_while_rounds_are_counted(system):
    game = fight(system)
    game.run("condition ann dazed rounds=3")
    for_gm, for_players = tags(game)
    assert "dazed →r4" in for_gm
    assert "dazed (until round 4)" in for_players
    game.run("aftermath")
    assert all("3 rounds left" in each for each in tags(game))


def test_the_rounds_left_outside_a_fight_are_the_crawls_that_it_lasts():
    game = fight("shadowdark")
    game.run("aftermath", "condition ann dazed rounds=2")
    assert "2 rounds left" in tags(game)[0]
    game.run("crawl")
    assert "1 round left" in tags(game)[0]
    game.run("crawl")
    assert game["ann"]["conditions"] == []


@health_games
def test_a_sheet_has_no_initiative_until_that_is_rolled(system):
    game = fight(system)
    assert "Initiative" in "".join(map(plain, view(game).party[0].stat_block))
    game.run("aftermath")
    game.table.state.combatants["ann"].initiative = None
    assert "Initiative" not in "".join(map(plain, view(game).party[0].stat_block))
