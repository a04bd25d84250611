"""A seated player throws their own dice, whatever calls for them, and is told what they are for."""

from itertools import count

import pytest

from srtui.dice.source import Dice, NeedFaces
from tests.adventures import entry
from tests.games import every_game, fight, harm
from tests.mechanics.effects.scenes import SAVES
from tests.table.seating.choosing import asked, text

pytestmark = pytest.mark.usefixtures("unhurried")

TITLES = {
    "shadowrealms": "Toughness save",
    "realms": "Fortitude save",
    "paths-to-eternity": "Grit save",
    "shadowdark": "CON check",
}
HOLD = 'spells = [{ name = "Hold", tier = 1, focus = true, effects = [{ condition = "paralyzed" }] }]'


def special(system, name, on, to="foes"):
    effect = f'{{ to = "{to}", {SAVES[system]}, condition = "shaken" }}'
    return f'specials = [{{ name = "{name}", on = "{on}", effects = [{effect}] }}]'


def gm(table, command):
    """srtui rolls for Ann, who has no seat."""
    return table.gm(command, tapped={"ann"})


def throw(seat, face=10):
    return seat.run("faces" + f" {face}" * seat.you["owed"]["count"])


@every_game
@pytest.mark.parametrize("command", ["next", "turn orc", "hold"])
def test_passing_the_turn_asks_the_seat_and_says_why(host, system, command):
    table = host(system, real_dice=True, orc=special(system, "Stench", "turn"))
    bo = table.seat("bo")
    assert gm(table, command).waiting
    owed = bo.you["owed"]
    assert (owed["title"], "Stench" in owed["lead_up"][-1]) == (TITLES[system], True)
    assert (table.game.state["active"], asked(table)[0].endswith(", before the turn passes")) == ("ann", True)
    throw(bo)
    assert (table.game.state["active"], bo.you["owed"], asked(table)) == ("orc", None, [])
    assert all(line in " ".join(text(each) for _, each in bo.view["log"]) for line in owed["lead_up"])


@every_game
def test_a_command_that_is_no_roll_asks_too(host, system):
    table = host(system, real_dice=True, orc=special(system, "Spores", "hurt"))
    bo = table.seat("bo")
    gm(table, "damage orc 3")
    assert (bo.you["owed"]["title"], "3" in str(bo.you["owed"]["lead_up"])) == (TITLES[system], False)
    throw(bo)
    assert harm(table.game, "orc") == 3


@every_game
def test_a_seat_that_waits_for_another_is_told_so(host, system):
    table = host(system, real_dice=True, orc=special(system, "Stench", "turn"))
    ann, bo = table.seat("ann"), table.seat("bo")
    ann.run("next")
    ann.run("roll")
    assert (ann.you["held_up_by"], ann.you["waiting"]) == ("Bo", [])
    gm(table, "next")
    assert len(asked(table)) == 1
    throw(bo)
    assert (ann.you["held_up_by"], table.game.state["active"]) == ("", "orc")
    assert "Ann ends the turn. [Ann's seat]" in table.game.log


@every_game
def test_playing_on_asks_as_soon_as_it_comes_to_the_roll(host, system):
    wolf = entry(system, "enemies", "Wolf", 2) + entry(
        system, "enemies", "Hound", 1, special(system, "Bay", "turn-end")
    )
    table = host(fight(system, wolf), real_dice=True)
    table.game.run("turn wolf")
    bo = table.seat("bo")
    outcome = gm(table, "play-on")
    assert (outcome.result["turns"], outcome.waiting) == (["wolf"], True)
    assert [line.lower() for line in asked(table)] == [
        f"bo owes a roll: {TITLES[system].lower()}, in hound's turn"
    ]
    done = table.table.journal.done
    bo.run("roll")
    assert table.table.journal.done == done + 1


def test_a_focus_check_and_a_death_roll(host):
    table = host(real_dice=True, ann=HOLD)
    table.game.run("cast ann hold orc dice=15", "turn bo")
    ann = table.seat("ann")
    table.gm("next")
    assert (ann.you["owed"]["title"], asked(table)) == (
        "Focus check",
        ["Ann owes a roll: focus check, before the turn passes"],
    )
    throw(ann, 2)
    table.gm("damage ann 16")
    assert ann.you["owed"]["title"] == "Death timer"
    throw(ann, 4)
    table.game.run("turn bo", "next", "turn bo")
    table.gm("next")
    assert ann.you["owed"]["title"] == "Death roll"
    throw(ann, 20)
    assert table.game["ann"]["status"] == "up"


def test_a_correction_asks_and_lapses_with_any_other_command(host):
    table = host(real_dice=True)
    table.game.run("attack ann orc dice=5")
    ann = table.seat("ann")
    table.gm("amend mod=10")
    table.game.run("roll d6")
    assert ann.you["owed"] is None
    table.game.run("undo")
    table.gm("amend mod=10")
    throw(ann, 4)
    assert harm(table.game, "orc") == 4


def test_what_a_reroll_came_to_is_told_before_its_further_dice(host):
    ann = host(real_dice=True, ann=f"{HOLD}\nluck = 1").seat("ann")
    ann.run("cast ann hold orc")
    throw(ann, 3)
    ann.run("luck ann")
    assert ann.you["owed"]["title"].startswith("Spend a luck token")
    throw(ann, 1)
    assert (ann.you["owed"]["title"], "natural 1" in str(ann.you["owed"]["lead_up"])) == ("Mishap", True)


@every_game
@pytest.mark.parametrize("command", ["use lurker hiss", "turn lurker"])
def test_what_a_hidden_enemy_calls_for_is_the_gms_to_roll(host, system, command):
    hiss = special(system, "Hiss", "use" if "use" in command else "turn")
    table = host(fight(system, entry(system, "enemies", "Lurker", 1, f"hidden = true\n{hiss}")), True)
    bo = table.seat("bo")
    before = bo.view
    with pytest.raises(NeedFaces):
        gm(table, command)
    assert bo.view == before


@every_game
@pytest.mark.parametrize("on", ["turn", "turn-end"])
def test_a_hidden_turn_before_or_after_the_roll_changes_no_byte(host, monkeypatch, system, on):
    monkeypatch.setattr(Dice, "roll", lambda dice, stage, many, sides, *_: [min(sides, 9)] * many)

    def received(lurker):
        """Bo's turn ends the round, but for the Lurker's."""
        owner, to = ("ann", "allies") if on == "turn" else ("bo", "self")
        own = {owner: special(system, "Curse", on, to)}
        table = host(fight(system, lurker, **own), real_dice=True)
        table.game.run("turn bo")
        bo = table.seat("bo")
        while not gm(table, "next").waiting:
            assert table.game.state["active"] == "lurker"
        for number in count():
            bo.send(id=f"look {number}", complete="")
            if not (owed := bo.shown["you"]["owed"]):
                break
            bo.run("faces" + " 10" * owed["count"], id=str(number))
        assert table.game.state["active"] == "ann"
        return bo.received

    assert received(entry(system, "enemies", "Lurker", 1, "hidden = true")) == received("")


@every_game
def test_a_held_turn_that_a_hidden_enemy_takes_meanwhile_is_not_the_one_passed(host, system):
    lurker = entry(system, "enemies", "Lurker", 9, "hidden = true")
    table = host(fight(system, lurker, orc=special(system, "Stench", "turn")), real_dice=True)
    table.game.run("hold")
    bo = table.seat("bo")
    gm(table, "next")
    gm(table, "act lurker")
    throw(bo)
    assert table.game.state["active"] == "orc"


@every_game
def test_rounds_are_seen_to_begin_though_a_hidden_enemy_is_first(host, system):
    def shown(lurker):
        table = host(fight(system, lurker))
        table.game.run("mode narrative", "mode tactical")
        assert table.game.state["active"] == ("lurker" if lurker else "ann")
        view = table.seat("ann").view
        return view["clock"], view["timeline"], view["you"], [text(line) for _, line in view["log"]]

    assert shown(entry(system, "enemies", "Lurker", 9, "hidden = true")) == shown("")
