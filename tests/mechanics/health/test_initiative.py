from collections import Counter
from itertools import zip_longest

import pytest

from srtui import systems
from srtui.dice.source import Answers, NeedFaces
from srtui.text.phrases import plain
from tests.mechanics.health.cast import entry, fight, players_see, trio

SYSTEM = systems.get("paths-to-eternity")


def alternate(state, ranked):
    first = [who for who in ranked if who.side == ranked[0].side]
    second = [who for who in ranked if who.side != ranked[0].side]
    return [who for pair in zip_longest(first, second) for who in pair if who]


@pytest.fixture
def alternating(monkeypatch):
    monkeypatch.setattr(SYSTEM, "line_up", alternate)


@pytest.fixture
def one_roll_for_enemies(monkeypatch):
    """Each adds its Luck, for want of another bonus."""
    monkeypatch.setattr(SYSTEM, "initiative_group", lambda state, who: "Enemies" * (who.side == "enemies"))
    monkeypatch.setattr(SYSTEM, "initiative_bonus", lambda state, who: [("Luck", who.luck)])


def test_the_highest_goes_first_and_ties_go_to_the_party_and_then_the_first_listed():
    game = fight(
        entry("enemies", "Orc", 9),
        entry("enemies", "Imp", 12),
        entry("party", "Zed", 9),
        entry("party", "Ann", 9),
    )
    assert game.state["order"] == ["imp", "zed", "ann", "orc"]


def test_initiative_is_a_fair_d20_rolled_once():
    game = fight(entry("enemies", "Rat", more="count = 600"))
    rolled = {name: who["initiative"] for name, who in game.state["combatants"].items()}
    counts = Counter(rolled.values())
    assert set(counts) == set(range(1, 21))
    assert sum((count - 30) ** 2 / 30 for count in counts.values()) < 44  # Chi-squared at 0.1%.
    assert [rolled[name] for name in game.state["order"]] == sorted(rolled.values(), reverse=True)


def test_the_order_holds_from_round_to_round():
    game = fight(entry("party", "Ann", more="count = 3"), entry("enemies", "Orc", more="count = 3"))
    first = game.state["order"]
    game.run(*["next"] * 6)
    assert (game.state["round"], game.state["order"]) == (2, first)


def test_a_latecomer_acts_this_round_only_if_its_place_is_still_to_come():
    game = trio('[creatures.fast]\nname = "Fast"\nhealth = 1\ninitiative = 20\n')
    game.run("next", "add fast", "improvise Slow", "undo")
    assert game.state["order"] == ["orc", "bo"]
    game.run("next", "next")
    assert game.state["order"] == ["fast", "ann", "orc", "bo"]
    game.run("add fast")
    assert game.state["order"] == ["fast", "fast-2", "ann", "orc", "bo"]


def test_a_wave_rolls_when_it_arrives():
    game = trio(entry("enemies", "Imp", more="arrives = 2"))
    assert game["imp"]["initiative"] is None
    game.run("next", "next", "next")
    assert 1 <= game["imp"]["initiative"] <= 20
    assert "imp" in game.state["order"]


def test_the_table_s_own_rolls_reorder_the_first_round():
    game = trio()
    assert game.run("initiative bo dice=12") == {"total": 12, "dice": [12]}
    assert game.state["order"] == ["ann", "bo", "orc"]
    assert game.run("initiative party dice=2,18 mod=1")["each"] == [{"total": 3}, {"total": 19}]
    assert (game.state["round"], game.state["order"]) == (1, ["bo", "orc", "ann"])
    game.run("amend mod=9")
    assert game.state["order"] == ["bo", "ann", "orc"]
    game.run("undo", "undo", "undo")
    assert game.state["order"] == ["ann", "orc", "bo"]


@pytest.mark.parametrize("happened", ["attack ann orc dice=15", "next", "hold"])
def test_once_play_has_begun_a_new_roll_counts_from_the_next_round(happened):
    game = trio()
    game.run(happened)
    left = game.state["order"]
    game.run("initiative bo dice=20")
    assert game.state["order"] == left
    assert "Initiative, from the next round: Bo 20." in game.log
    game.run(*["next"] * len(left))
    assert game.state["order"] == ["bo", "ann", "orc"]


def test_a_new_roll_never_brings_round_the_turn_of_the_dying_twice():
    game = trio(entry("party", "Cy", 18, "wounds = 10"))
    game.run("initiative bo dice=17")
    assert game.state["order"] == ["ann", "orc", "bo"]


def test_a_table_that_rolls_its_own_dice_is_asked_for_them():
    with pytest.raises(NeedFaces, match="Bo: initiative"):
        trio().table.run("initiative bo", Answers(frozenset({"party"})))


def turns_until_it_ends(game, who):
    passed = []
    while game[who]["conditions"]:
        game.run("next")
        passed.append(game.state["active"])
    return passed


def test_rounds_run_from_the_turn_on_which_they_were_applied():
    game = trio()
    game.run("next", "condition ann prone rounds=2")
    assert turns_until_it_ends(game, "ann") == ["bo", "ann", "orc", "bo", "ann", "orc"]


@pytest.mark.parametrize(
    ("change", "turns"),
    [
        ("add fast", ["bo", "fast", "ann", "orc"]),
        ("damage orc 10", ["bo", "ann", "bo"]),
        ("remove orc", ["ann", "bo"]),
        ("set orc initiative 1", ["bo", "ann", "bo", "orc"]),
    ],
)
def test_rounds_follow_their_turn_when_the_order_changes(change, turns):
    game = trio('[creatures.fast]\nname = "Fast"\nhealth = 1\ninitiative = 20\n')
    game.run("next", "condition ann prone rounds=1", change)
    assert turns_until_it_ends(game, "ann") == turns


def test_a_game_may_alternate_the_sides_and_the_hidden_take_no_place_in_that(alternating):
    seen = [entry("party", "Cy", 14), entry("enemies", "Imp", 2)]
    assert trio(*seen).state["order"] == ["ann", "orc", "cy", "imp", "bo"]
    lurker = entry("enemies", "Lurker", 20, "hidden = true")
    assert trio(*seen, lurker).state["order"] == ["lurker", "ann", "orc", "cy", "imp", "bo"]


def test_a_group_rolls_once_with_the_best_bonus_in_sight(one_roll_for_enemies):
    game = fight(
        entry("party", "Ann", 15),
        entry("enemies", "Orc"),
        entry("enemies", "Imp", more="luck = 2"),
        entry("enemies", "Lurker", more="luck = 9\nhidden = true"),
        entry("enemies", "Statue", 1),
    )
    assert game["orc"]["initiative"] == game["imp"]["initiative"] == game["lurker"]["initiative"]
    assert game.run("initiative orc,imp dice=14")["dice"] == [14]
    game.run("improvise Thug")
    rolled = {name: who["initiative"] for name, who in game.state["combatants"].items()}
    assert rolled == {"ann": 15, "orc": 16, "imp": 16, "lurker": 16, "statue": 1, "thug": 16}


def test_players_hear_the_order_but_only_the_party_s_rolls():
    game = trio(entry("enemies", "Lurker", 1, "hidden = true"))
    game.run("initiative lurker,orc,ann dice=3,17,12")
    assert "Initiative: Orc 17, Ann 12, Lurker 3." in game.log
    view = players_see(game)
    assert plain(view.log[-1][1]) == "Initiative order: Orc, Ann (12)."
    assert [plain(row.name) for row in view.tray] == ["Initiative", "Ann"]


@pytest.mark.parametrize("hooks", [None, "alternating", "one_roll_for_enemies"])
@pytest.mark.parametrize("unseen", ["hidden = true", "arrives = 99", "hidden = true\narrives = 2"])
def test_an_idle_combatant_out_of_sight_changes_nothing_that_players_see(request, hooks, unseen):
    if hooks:
        request.getfixturevalue(hooks)
    cast = entry("party", "Ann", more="count = 3"), entry("enemies", "Orc", more="count = 2")
    wave = entry("enemies", "Imp", more="arrives = 2")
    script = ["initiative ann-1", "condition ann-2 prone rounds=1", *["next"] * 6, "improvise Orc"]
    script += ["test ann-3 10", "next", "condition ann-1 cover rounds=1", "remove orc-1", *["next"] * 8]

    def views(seed, *first):
        game = fight(*first, *cast, wave, seed=seed)
        for command in ["state", *script]:
            game.run(command)
            while game[game.state["active"]]["hidden"]:
                game.run("next")
            yield players_see(game)

    for seed in range(3):
        assert list(views(seed, entry("enemies", "Orc", more=f"luck = 5\n{unseen}"))) == list(views(seed))
