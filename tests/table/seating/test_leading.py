"""What a seat's screen puts first, and what it says beforehand."""

import pytest

from tests.adventures import entry
from tests.games import every_game
from tests.table.seating.choosing import buttons, choose, text

pytestmark = pytest.mark.usefixtures("unhurried")
FROZEN = "[conditions.frozen]\nloses_turns = true\n"


def finish_acting(table, ann, system):
    choose(ann, "attack", "Orc")
    if system == "realms":
        # An attack is 2 of its 4 Action Points.
        assert ann.you["leading"] == "attack"
        table.game.run("ap ann 2")


@every_game
def test_the_end_of_the_turn_is_lit_after_an_action(host, system):
    table = host(system)
    ann, bo = table.seat("ann"), table.seat("bo")
    assert (ann.you["leading"], bo.you["leading"]) == ("attack", "")
    finish_acting(table, ann, system)
    assert ann.you["leading"] == "next"
    table.game.run("undo")
    assert ann.you["leading"] == "attack"
    table.game.run("redo", "next")
    while ann.you["turn"] != "now":
        table.game.run("next")
    assert ann.you["leading"] == "attack"


@every_game
def test_a_hidden_enemy_and_a_secret_roll_leave_the_light_as_it_was(host, system):
    table = host(system, extra=entry(system, "enemies", "Lurker", 5, "hidden = true"))
    ann = table.seat("ann")
    table.game.run("attack ann orc secret=yes")
    assert ann.you["leading"] == "attack"
    table.game.run("undo")
    finish_acting(table, ann, system)
    table.game.run("turn lurker")
    assert (ann.you["turn"], ann.you["leading"]) == ("now", "next")


@every_game
def test_a_lost_turn_says_so_and_has_one_button(host, system):
    table = host(system, extra=FROZEN)
    ann, bo = table.seat("ann"), table.seat("bo")
    table.game.run("condition party frozen turns=2")
    assert (ann.you["lost"], bo.you["lost"]) == ("You lose this turn: frozen", "")
    # A Determination Die may be spent at any time.
    assert (buttons(ann), ann.you["leading"]) == (
        ["reroll", "next"] if system == "realms" else ["next"],
        "next",
    )


@every_game
def test_first_aid_comes_forward_for_a_dying_friend_and_says_that_it_asks(host, system):
    table = host(system)
    ann = table.seat("ann")
    table.game.run("damage bo 16")
    assert buttons(ann)[:2] == ["attack", "aid"]
    assert [action["asks"] for action in ann.you["actions"][:2]] == [False, True]
    assert text(ann.send(action="aid")["ask"]["choices"][0]["detail"]).endswith("dying")
    table.game.run("damage orc 16", "mode narrative")
    assert (buttons(ann)[0], ann.you["leading"]) == ("aid", "aid")


def test_ones_own_ac_stays_beside_a_condition(host):
    table = host()
    ann = table.seat("ann")
    assert text(ann.you["member"]["row"]["tags"]) == "AC 10"
    table.game.run("condition ann blinded")
    assert [tag[0] for tag in ann.you["member"]["row"]["tags"]] == ["AC 10", "blinded"]
