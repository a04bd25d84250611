"""What holds for a typed command holds for an effect, an edited file and the other keys too."""

import pytest

from tests.adventures import adventure, party
from tests.games import every_game, fight, harm, health_games, text
from tests.ui.driver import gm

MEND = (
    'specials = [{ name = "Mend", effects = [{ heal = 3 }] }, { name = "Jab", effects = [{ damage = 1 }] }]'
)


@every_game
def test_an_effect_heals_nothing_on_the_dead_and_says_so(system):
    game = fight(system, ann=MEND)
    game.run("damage bo 5", "set bo status dead", "use ann mend bo")
    assert (harm(game, "bo"), game["bo"]["status"]) == (5, "dead")
    assert "Bo is dead, and healing does nothing." in game.log


@health_games
@pytest.mark.parametrize("command", ["reload", "scene next"])
@pytest.mark.parametrize(("maximum", "left"), [(8, 6), (4, 4)])
def test_a_maximum_lowered_in_the_file_only_caps_health(tmp_path, system, command, maximum, left):
    game = adventure(tmp_path, system)
    game.run("damage ann 10")
    (tmp_path / "party.toml").write_text(party(system).replace("health = 16", f"health = {maximum}"))
    game.run(command)
    assert (game["ann"]["health"], game["ann"]["status"]) == (left, "up")


@every_game
@pytest.mark.parametrize(("key", "does"), [("j", "uses"), ("G", "grapples")])
def test_using_and_grappling_warn_of_a_lost_turn(system, key, does):
    scene = text(system, "[conditions.frozen]\nloses_turns = true", ann=MEND + '\nconditions = ["frozen"]')
    assert f"Ann {does} · has lost the turn: frozen" in gm(scene).press(key).text


@pytest.mark.parametrize("condition", ["grappled", "immobile"])
def test_a_realms_stat_block_shows_no_speed_as_0(condition):
    screen = gm(text("realms", ann=f'conditions = ["{condition}"]')).press("i")
    assert "Speed 0" in screen.text
    assert "99" not in screen.text
