"""The view, and all that a seat receives, are the same whatever lies in the unseen part of the map."""

import random

import pytest

from srtui.mechanics.map import sight
from srtui.text.display import square_name
from srtui.views import recap
from tests.adventures import entry
from tests.games import every_game, fight

WIDE, HIGH = 30, 14
START = {(0, 0), (1, 0), (0, 1), (1, 1)}
TYPED = [
    *["move {me} {square}"] * 2,
    *("attack {me} orc", "attack {me} orc approach=yes", "attack {me} rat", "attack {me} lurker"),
    *("attack {me} enemies", "next", "next"),
]


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    monkeypatch.setattr("srtui.seats.protocol.A_SECOND", 10_000)


def world(system, ground, foes):
    """`foes` has a name for each of some squares. Ann and Bo start beside the Orc."""
    wide, high = (max(square[axis] for square in ground) + 1 for axis in (0, 1))
    rows = ["".join(ground[x, y] for x in range(wide)) for y in range(high)]
    harm = '"1/10/Fir"' if system == "shadowrealms" else "{ damage = 1 }"
    drawn = f"""
[hazards]
coals = {harm}
pit = {harm}
acid = {harm}
[map]
fog = true
rows = {rows}
party = "A1 B1"
legend = [
  {{ symbol = "^", hazard = "coals" }},
  {{ symbol = "o", hazard = "pit", secret = true }},
  {{ symbol = "%", hazard = "acid" }},
]
"""
    others = (
        entry(system, "enemies", name, 1 + sum(square) % 9, f'square = "{square_name(square)}"')
        for square, name in foes.items()
    )
    return fight(system, drawn + "".join(others), orc='square = "B2"')


def received(table, seed):
    chance, seats = random.Random(seed), {name: table.seat(name) for name in ("ann", "bo")}
    heard = []
    for number in range(10):
        now = next(slot["name"] for slot in seats["ann"].view["timeline"]["slots"] if slot["when"] == 0)
        if (name := now.lower()) not in seats:
            table.game.run(f"turn {(name := 'bo')}")
        seat = seats[name]
        heard.append(asked := seat.send(id=f"m{number}", action="move"))
        if squares := asked["ask"]["squares"]:
            heard.append(seat.run(f"move {name} {chance.choice(squares)}", id=f"w{number}"))
        heard.append(seat.send(id=f"a{number}", action="attack"))
        heard.append(seat.send(id=f"c{number}", complete=f"attack {name} "))
        for again in range(2):
            square = square_name((chance.randrange(WIDE + 2), chance.randrange(HIGH + 2)))
            heard.append(
                seat.run(chance.choice(TYPED).format(me=name, square=square), id=f"r{number}{again}")
            )
        heard += [each.view for each in seats.values()]
    return [*heard, recap.whole(table.table.state, table.table.journal, players=True)]


@every_game
@pytest.mark.parametrize("seed", range(3))
def test_what_lies_in_the_unseen_changes_nothing(host, system, seed):
    chance = random.Random(seed)
    squares = [(x, y) for y in range(HIGH) for x in range(WIDE)]
    ground = {
        each: "." if each in START else chance.choices(".#~^o", (12, 6, 1, 1, 1))[0] for each in squares
    }
    floor = [square for square in squares if ground[square] == "." and square not in START]
    foes = dict(zip(chance.sample(floor, 4), ("Rat", "Bat", "Newt", "Toad"), strict=True))
    first = host(world(system, ground, foes))
    heard = received(first, seed)

    unseen = [square for square in squares if not sight.covers(first.table.state.explored, square)]
    # It can be larger too, on a side whose edge nobody has seen.
    if all((WIDE - 1, y) in unseen for y in range(HIGH)):
        unseen += [(WIDE, y) for y in range(HIGH)]
    ground |= {square: chance.choice("..#~^o%") for square in unseen}
    lairs = chance.sample([square for square in unseen if ground[square] == "."], 3)
    others = {square: name for square, name in foes.items() if square not in unseen}
    second = host(world(system, ground, others | dict(zip(lairs, ("Lurker", "Imp", "Wight"), strict=True))))
    assert received(second, seed) == heard


def test_a_seat_moves_only_within_what_has_been_seen(host):
    ground = {(x, y): "#" if x == 2 else "." for x in range(5) for y in range(2)}
    ann = host(world("shadowdark", ground, {})).seat("ann")
    assert ann.send(action="move")["ask"]["squares"] == ["A1", "A2"]
    assert ann.run("move ann C1")["error"] == "C1 is a wall."
    assert ann.run("move ann D1")["error"] == "Nobody has seen D1."
    assert ann.run("move ann Z9")["error"] == "Nobody has seen Z9."
