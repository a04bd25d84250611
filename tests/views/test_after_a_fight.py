"""What the fallen of one fight must not do to the next, and what is said in between."""

import pytest

from srtui.text.phrases import plain
from srtui.views import log
from tests.adventures import entry
from tests.games import every_game, fight, text
from tests.mechanics.effects.scenes import SAVES
from tests.onlookers import players, view
from tests.support import Game

WALLED = '[map]\nfog = true\nrows = ["...#.", "...#.", "...#."]\nparty = "A1 B1"\n'
UNSEEN = {"hidden": 'square = "C3"\nhidden = true', "fogged": 'square = "E1"'}


def after_the_first_fight(system, fate, lurker="", seed=1):
    """The Orc is out of it. Every roll for initiative is left to the dice."""
    scene = text(system, WALLED + lurker, orc='square = "C1"')
    scene = "\n".join(line for line in scene.splitlines() if not line.startswith("initiative"))
    game = Game(scene, seed)
    game.run(f"set orc status {fate}", "aftermath")
    return game


@every_game
@pytest.mark.parametrize("fate", ["dead", "fled", "surrendered"])
@pytest.mark.parametrize("unseen", UNSEEN)
def test_foes_that_come_unseen_after_others_are_out_change_nothing_that_players_see(system, fate, unseen):
    def views(seed, lurker):
        game = after_the_first_fight(system, fate, lurker, seed)
        seen = len(view(game).log)
        game.run(*["set bat status up"] * bool(lurker))
        for command in ("mode tactical", "next", "next", "surprise enemies", "next"):
            game.run(command)
            while game.state["active"] == "bat":
                game.run("next")
            yield view(game)
        heard = " ".join(plain(line) for _, line in view(game).log[seen:])
        assert [word for word in ("Enemies", "enemies", "Orc", "Bat") if word in heard] == []

    bat = entry(system, "enemies", "Bat", own=f"arrives = 99\n{UNSEEN[unseen]}")
    bat = "\n".join(line for line in bat.splitlines() if not line.startswith("initiative"))
    for seed in range(2):
        assert list(views(seed, bat)) == list(views(seed, ""))


def test_the_dead_lend_the_enemies_no_bonus():
    game = Game(text("shadowdark", orc="mods = { dex = 9 }").replace("initiative = ", "level = "))
    game.run("set orc status dead", "aftermath", "add guard", "mode tactical", "initiative guard dice=10")
    assert game["guard"]["initiative"] == 10


def test_one_that_joins_a_fight_after_its_side_has_fallen_takes_the_side_s_roll():
    game = Game(text("shadowdark").replace("initiative = ", "level = "))
    game.run("initiative orc dice=13", "set orc status dead", "add guard")
    assert game["guard"]["initiative"] == 13


@every_game
def test_a_seat_ends_its_turn_in_the_round_of_that_turn(system):
    game = fight(system)
    stamps = []
    while game.state["round"] < 3:
        began = game.state["round"]
        [move] = game.table.play("next", game.table.rolling, "Ann").moves
        lines = log.paragraphs(move.events)
        assert (lines[0].round, plain(lines[0].line)[:17]) == (began, "Ann ends the turn")
        stamps += [line.round for line in lines]
    assert stamps == sorted(stamps)


@every_game
@pytest.mark.parametrize(
    ("half", "saves", "shown"), [("false", True, False), ("true", True, True), ("false", False, True)]
)
def test_damage_that_is_saved_against_is_left_out_of_the_tray(system, half, saves, shown, monkeypatch):
    sting = f'{{ to = "target", {SAVES[system]}, damage = "1d4", half = {half} }}'
    game = fight(system, orc=f'specials = [{{ name = "Fever", effects = [{sting}] }}]')
    state = game.table.state
    interpreter = type(state.system.interpreter(None, None, []))
    monkeypatch.setattr(interpreter, "saves", lambda self, effect, who: saves)
    moves = game.table.run("use orc fever ann").moves
    assert any(plain(row.asked) == "1d4" for row in log.tray(log.facts_in(moves))) == shown
    assert ("but none lands" in game.log) != shown


def test_only_the_gm_is_reminded_of_the_dark():
    game = fight("shadowdark")
    game.run("aftermath", "torch light", "time 2h")
    assert "The torch has gone out. Give in-the-dark to those who need light." in game.log
    assert "in-the-dark" not in players(game)
