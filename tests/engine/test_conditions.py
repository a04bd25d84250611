"""Durations. Boss acts on 13, 7 and 1; Kara on 10 and 4; Bram and two Goblins on 6."""

import pytest

from tests.scenes import melee


def ends_at(game, who):
    """Pass turns until its conditions are over, and say whose turn that is."""
    for _ in range(40):
        if not game[who]["conditions"]:
            return game.state["round"], game.state["phase"], game.state["active"]
        game.run("next")
    return "never"


@pytest.mark.parametrize(
    ("commands", "end"),
    [
        pytest.param(["condition kara marked turns=1"], (1, 7, "boss"), id="after its next turn"),
        pytest.param(["condition kara marked turns=3"], (2, 7, "boss"), id="after three turns"),
        pytest.param(["next", "condition kara marked turns=1"], (1, 1, "boss"), id="not the turn under way"),
        pytest.param(["turn bram", "condition kara marked rounds=2"], (3, 6, "bram"), id="on the same phase"),
        pytest.param(
            ["next", "next", "condition kara marked rounds=1", "remove boss"],
            (2, 6, "bram"),
            id="when play passes the phase",
        ),
        pytest.param(
            ["turn bram", "turn boss", "condition kara marked rounds=1", "remove boss"],
            (3, 10, "kara"),
            id="when the round ends without reaching it",
        ),
        pytest.param(["condition kara marked until=bram"], (1, 6, "bram"), id="as another's turn begins"),
        pytest.param(["condition kara marked until=boss"], (1, 7, "boss"), id="the active one's next turn"),
        pytest.param(
            ["condition kara marked until=bram", "remove bram"], (1, 13, "boss"), id="it is removed"
        ),
        pytest.param(
            ["condition kara marked until=bram", "set bram status fled"], (1, 13, "boss"), id="it flees"
        ),
        pytest.param(
            ["condition kara marked until=bram", "damage bram 16"],
            (1, 6, "goblin-1"),
            id="a Dying one's turn would have come",
        ),
        pytest.param(
            ["condition kara marked rounds=1", "condition kara marked turns=1"],
            (2, 13, "boss"),
            id="when both durations have run out",
        ),
        pytest.param(
            ["condition kara marked until=bram", "clear kara marked", "undo"],
            (1, 6, "bram"),
            id="after it was cleared by mistake",
        ),
        pytest.param(
            ["condition kara marked until=bram", "condition boss dazed rounds=1", "clear boss dazed"],
            (1, 6, "bram"),
            id="though another's has been cleared",
        ),
        pytest.param(["condition kara marked", "condition kara marked turns=1"], "never", id="until cleared"),
    ],
)
def test_a_condition_ends(commands, end):
    game = melee()
    game.run(*commands)
    assert ends_at(game, "kara") == end


def test_the_same_condition_twice_counts_once_and_one_clear_ends_it():
    game = melee()
    game.run("condition kara dazed", "condition kara DAZED turns=2")
    assert (game["kara"]["conditions"], game["kara"]["penalty"]) == (["dazed"], 2)
    game.run("clear kara daz")
    assert (game["kara"]["conditions"], game["kara"]["penalty"]) == ([], 0)


def test_an_encounter_can_replace_a_built_in_condition():
    game = melee("[conditions.dazed]\ntn = 5\nmodifiers = { reflexes = -1 }")
    game.run("condition bram dazed")
    assert (game["bram"]["penalty"], game["bram"]["ratings"]["reflexes"]) == (5, 17)


def test_bleeding_marks_its_boxes_once_a_round_on_those_who_are_there():
    game = melee()
    game.run("condition boss,bram bleeding", "condition boss ruptured", "set bram status away")
    game.run("turn boss", "turn boss")
    assert game["boss"]["damage"] == 0
    game.run("next")
    assert (game["boss"]["damage"], game["bram"]["damage"]) == (3, 0)


def test_a_lost_turn_comes_up_with_its_reason_and_cannot_be_kept():
    game = melee()
    game.run("condition kara stunned turns=1", "next")
    assert game.state["active"] == "kara"
    assert "Kara loses the turn: stunned." in game.reply["log"]
    assert game.refuse("hold")["code"] == game.refuse("delay 2")["code"] == "no-turn"


def test_a_held_turn_is_lost_too_if_its_holder_has_been_stunned():
    game = melee()
    game.run("hold", "condition boss stunned", "act boss")
    assert "Boss loses the turn: stunned." in game.reply["log"]
