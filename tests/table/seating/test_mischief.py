"""A seated player who types anything at all."""

from random import Random

import pytest

from srtui.commands import grammar
from srtui.dice.source import Answers
from srtui.table.seating import manners
from srtui.text.phrases import plain
from tests.adventures import adventure, entry, scene
from tests.games import every_game, fight, harm, text
from tests.support import Game, srtui

pytestmark = pytest.mark.usefixtures("unhurried")

WORDS = [
    *("ann", "ann", "ann", "orc", "orc", "bo", "party", "enemies", ".", "@1", "@9", "orc*", "*", ",", "ann,"),
    *("club", "might", "str", "strength", "10", "0", "-1", "999", "1000000", "d6", "999d999!", "1d1!", "A1"),
    *("Z99", "vs", '""', '"', "=", "yes", "no", "orc.reflexes", "é", "٣", "²", "\x1b[2J", "[b]", "\n", "#"),
    *('"x dice=20"', '"club secret=yes"', "potion", "{0}", "%s", "\u2028"),
]


def any_line(chance, system):
    verb = chance.choice([*manners.commands_of(system), "faces", "roll", "tell", "pass"])
    options = [*(system.commands[verb].options if verb in system.commands else ()), "dice"]
    words = chance.choice([[], ["ann"], ["ann", "orc"], ["ann", chance.choice(WORDS)]])
    words += chance.choices(WORDS, k=chance.choice([0, 0, 0, 1, 2]))
    given = (f"{chance.choice(options)}={chance.choice(WORDS)}" for _ in range(chance.choice([0, 1, 1, 2])))
    return " ".join([verb, *words, *given])


def any_message(chance, system):
    line, kind = any_line(chance, system), chance.random()
    if kind < 0.6:
        return {"command": line}
    if kind < 0.75:
        return {"complete": line[: chance.randrange(len(line) + 1)]}
    steps = [
        {
            "answer": chance.choice([None, "orc", "club", " ".join(chance.choices(WORDS, k=2)), *WORDS[:16]]),
            "dials": chance.choice([[], [], [chance.randint(-1, 3) for _ in range(chance.randrange(6))]]),
        }
        for _ in range(chance.randrange(4))
    ]
    return {"action": chance.choice(system.seat_actions).id, "steps": steps}


@every_game
def test_no_message_meets_a_fault_acts_as_another_or_slips_in_an_option(host, system, seed=1, count=250):
    table = host(system, ann='items = [{ name = "Potion", count = 99, effects = [{ heal = "1" }] }]')
    chance, ann, state, told = Random(seed), table.seat("ann"), table.table.state, []
    table.table.seat_acted = told.append
    for _ in range(count):
        message = any_message(chance, state.system)
        reply = ann.send(**message)
        assert reply.get("code") != "fault", (message, told[-1].lines)
        waiting = [each["line"] for each in table.game.run("seats")["waiting"] if each["kind"] != "line"]
        played = [table.table.journal.entry(1).line] if table.table.journal.done > 1 else []
        for line in (*waiting, *played):
            call = grammar.parse(line, state)
            assert line.isprintable(), message
            assert not set(call.options) & set(state.system.gm_options), message
            assert call.options.get("from", call.words.get("who", "ann")).rstrip(",") == "ann", message
        while table.table.seats.pending.ledger.items:
            table.game.run("refuse")
        while table.table.journal.done > 1:
            table.game.run("undo")


@pytest.mark.parametrize(
    ("where", "code", "entries"),
    [
        ("srtui.table.seating.seat.known_to", "fault", 1),
        ("srtui.engine.turns.settle", "fault", 1),
        ("srtui.table.table.Table._publish", None, 2),
    ],
)
def test_a_fault_of_srtuis_own_is_told_to_the_gm_and_play_goes_on(host, monkeypatch, where, code, entries):
    table, told = host(), []
    ann, before = table.seat("ann"), table.game.state
    table.table.seat_acted = told.append
    with monkeypatch.context() as broken:
        broken.setattr(where, lambda *args: {}["lurker"])
        reply = ann.run("next", id="1")
    assert (reply.get("code"), table.table.journal.done) == (code, entries)
    assert (table.game.state == before) == (code == "fault")
    assert b"lurker" not in ann.received
    assert plain(told[-1].lines[0]) == """A fault in srtui, at "next" from Ann's seat: KeyError('lurker')"""
    assert ann.run("next", id="1")["ok"]
    assert table.table.journal.done == 2


def test_a_players_words_stay_text(host, tmp_path):
    table = host(Game(text("shadowdark"), save=tmp_path / "a.fight"))
    ann, words = table.seat("ann"), "<b>[red]x\x1b[2J\u202e\x07\nend"
    assert ann.run(f"tell {words}")["ok"]
    assert ann.run(f"hold {words}")["ok"]
    table.game.run("seats")
    assert "#1 Ann tells you: <b>[red]x[2J end" in table.game.reply["log"]
    assert "<b>[red]x[2J end" in table.game.log
    assert not table.game.state["ended"]
    assert "<b>[red]" not in srtui("log", tmp_path / "a.fight").stdout


@every_game
def test_refusals_questions_and_repeats_bring_no_fresh_roll(host, system):
    table, plainly = host(system), fight(system)
    ann = table.seat("ann")
    for line in ("attack ann zzz", "attack ann orc with=zzz", "attack ann orc mod=1", "roll d20", "faces 20"):
        ann.run(line)
    ann.send(action="attack")
    ann.run("attack ann orc", revision="old")
    table.game.run("refuse", "refuse")
    for _ in range(3):
        assert ann.run("attack ann orc", id="once")["ok"]
    plainly.run("attack ann orc")
    assert (table.game.state, table.table.journal.done) == (plainly.state, 2)
    assert table.table.journal.entry(1).moves[0].faces == plainly.table.journal.entry(1).moves[0].faces


def test_faces_count_only_from_the_seat_that_is_asked_and_only_once(host):
    table = host(real_dice=True)
    ann, bo = table.seat("ann"), table.seat("bo")
    ann.run("attack ann orc")
    assert [bo.run(line)["code"] for line in ("faces 20", "roll")] == ["not-asked"] * 2
    assert [ann.run(line)["code"] for line in ("faces 15 6", "faces", "faces 0")] == ["bad-dice"] * 3
    assert ann.run("faces 15", id="1")["waiting"]
    assert ann.run("faces 15", id="1") == {"ok": True, "log": [], "repeated": True, "waiting": True}
    ann.socket.close()
    ann = table.seat("ann")
    assert ann.run("attack ann orc")["code"] == "owed"
    table.table.rolling = Answers()
    assert ann.run("faces 6")["code"] == "not-yours"
    assert ann.run("roll")["log"]
    assert next(iter(table.table.journal.entry(1).moves[0].faces.values())) == [15]
    assert harm(table.game, "orc")


def test_a_seat_gets_nothing_of_an_enemy_that_has_its_characters_id(host, tmp_path):
    guide = entry("shadowdark", "party", "Cy")
    gate = scene("shadowdark", "Gate", "Orc", rest=guide)
    hall = scene("shadowdark", "Hall", "Cy", own="hidden = true\nac = 777")
    table = host(adventure(tmp_path, "shadowdark", gate=gate, hall=hall))
    cy = table.seat("cy")
    table.game.run("remove cy")
    assert (cy.you, cy.run("attack cy orc")["code"]) == (None, "not-yours")
    table.game.run("scene next")
    assert table.game["cy"]["side"] == "enemies"
    assert "total" in table.game.run("test cy str")
    replies = [cy.run("attack cy ann"), cy.send(action="attack"), cy.send(complete="attack "), cy.run("roll")]
    assert ({reply["code"] for reply in replies}, cy.you) == ({"not-yours"}, None)
    assert b"777" not in cy.received


def test_a_request_lapses_with_its_character_even_if_an_enemy_takes_the_id(host):
    table = host()
    assert table.seat("bo").run("attack bo orc")["waiting"]
    table.game.run("set bo side enemies")
    assert table.game.refuse("grant")["code"] == "nothing-to-do"


def test_after_the_end_nothing_is_owed_or_played_but_the_gm_can_still_be_told(host):
    table = host()
    ann = table.seat("ann")
    table.game.run("test ann str", "end")
    assert (ann.you["owed"], ann.you["actions"], ann.you["turn"]) == (None, [], "")
    assert [ann.run(line)["code"] for line in ("roll", "attack ann orc")] == ["not-asked", "ended"]
    table.game.run("undo")
    assert ann.run("roll")["log"]
    table.game.run("end")
    assert ann.run("tell Good game.")["ok"]


def test_nobody_is_waited_for_whose_code_has_been_changed(host):
    table = host()
    table.seat("ann")
    table.game.run("uninvite ann", "invite ann")
    table.until(lambda: not table.table.seats.screens["ann"])
    assert "total" in table.game.run("test ann str")


def test_luck_that_has_waited_is_still_spent_only_on_its_own_roll(host):
    table = host(ann="luck = 2")
    ann = table.seat("ann")
    table.game.run("attack ann orc dice=2", "vet yes")
    assert ann.run("luck ann")["waiting"]
    table.game.run(*["next"] * 6, "attack orc ann dice=19,3")
    assert table.game.refuse("grant")["code"] == "nothing-to-amend"


@pytest.mark.parametrize("secret", ["roll d6 secret=yes", "test ann strength ds=10 secret=yes"])
def test_a_secret_roll_does_not_come_between_a_player_and_her_own(host, secret):
    table = host("realms")
    ann = table.seat("ann")
    table.game.run("attack ann orc", secret)
    assert "Determination" in " ".join(ann.run("reroll ann")["log"])
