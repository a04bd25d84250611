"""All that a seat receives is the same with and without what it mustn't know."""

import random

import pytest

from tests.adventures import entry
from tests.games import every_game, fight
from tests.table.seating.test_acting import TESTS

pytestmark = pytest.mark.usefixtures("unhurried")

TYPED = [
    *("attack {me} orc", "attack {me} zzz", "attack {me} lurker", "attack {me} l", "attack {me} @4"),
    *("attack {me} enemies", "attack {me} orc*", "attack {me} orc mod=1", "grapple {me} lurker", "hold"),
    *(
        "test {me} {test}",
        "use {me} zzz",
        "give {me} x from=lurker",
        "next",
        "next",
        "next",
        "roll",
        "act {me}",
    ),
]
TO_COMPLETE = ["attack {me} ", "attack {me} l", "give bo ", "use {me} ", "", "act "]


def received(table, system, seed):
    """Everything that two seats get in the course of some random play."""
    chance, seats = random.Random(seed), {name: table.seat(name) for name in ("ann", "bo")}
    heard = []
    for number in range(14):
        name = chance.choice(list(seats))
        seat, active = seats[name], seats["ann"].view["timeline"]["slots"]
        words = {"me": name, "test": TESTS[system]}
        heard.append(seat.send(id=f"c{number}", complete=chance.choice(TO_COMPLETE).format(**words)))
        action = chance.choice(["attack", "test", "use"])
        heard.append(seat.send(id=f"a{number}", action=action))
        heard.append(seat.run(chance.choice(TYPED).format(**words), id=f"r{number}"))
        if any(slot["name"] == "Orc" and slot["when"] == 0 for slot in active):
            table.game.run("turn bo")
        heard += [each.view for each in seats.values()]
    return heard


@every_game
@pytest.mark.parametrize(
    ("speed", "own"), [(9, "hidden = true"), (5, "hidden = true"), (1, "hidden = true"), (5, "arrives = 99")]
)
def test_a_hidden_or_waiting_enemy_changes_nothing(host, system, speed, own):
    lurker = entry(
        system, "enemies", "Lurker", speed, own + "\nskills = { skulking = 9 }" * (system == "shadowrealms")
    )
    assert received(host(fight(system, lurker)), system, speed) == received(host(system), system, speed)


@every_game
def test_no_question_or_refusal_rests_on_an_enemys_figures_or_true_name(host, system):
    def asked(orc):
        ann = host(system, orc=f'alias = "Shape"\n{orc}').seat("ann")
        replies = [ann.send(action=name) for name in ("attack", "test")]
        return [*replies, ann.run("attack ann orc"), ann.send(complete="attack ann "), ann.view]

    tougher = {"shadowdark": "ac = 19", "paths-to-eternity": "ratings = { wits = 3 }"}.get(
        system, "armor = 5"
    )
    assert asked(tougher) == asked("")
    assert "Orc" not in str(asked(""))


def test_a_hidden_enemy_whose_turn_a_player_passes_to_holds_it_for_the_gm(host):
    table = host(fight("shadowdark", entry("shadowdark", "enemies", "Lurker", 3, "hidden = true")))
    told = []
    table.table.seat_acted = told.append
    bo = table.seat("bo")
    table.game.run("turn bo")
    bo.run("next")
    assert "Lurker had the turn" in told[-1].lines[0][0].text
    assert table.game.state["active"] == "ann"
    table.game.run("act lurker")
    assert table.game.state["active"] == "lurker"


def test_a_secret_square_a_lair_and_a_curse_are_not_offered(host):
    scene = """
[[specials]]
name = "Cave-in"
effects = [{ to = "party", damage = "1" }]
[hazards.pit]
damage = "2/10/Blg"
[map]
rows = ["..^.", "...."]
party = ["A1", "A2"]
enemies = ["D2"]
legend = [{ symbol = "^", hazard = "pit", secret = true }]
"""
    ring = 'items = [{ name = "Ring", text = "It is cursed.", effects = [{ heal = "1" }] }]'
    ann = host("shadowrealms", extra=scene, ann=ring).seat("ann")
    assert "C1" in ann.send(action="move")["ask"]["squares"]
    assert [each["label"] for each in ann.send(action="use")["ask"]["choices"]] == ["Ring"]
    assert ann.run("attack ann orc")["error"] == "Orc is 3 squares away; Club has reach 1."
    assert not [word for word in (b"pit", b"Cave", b"cursed", b"force") if word in ann.received]
