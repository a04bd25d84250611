"""What a seat may do at once, may ask for, and may not do."""

import pytest

from tests.games import every_game, fight, harm

TESTS = {
    "shadowrealms": "might",
    "realms": "strength ds=10",
    "paths-to-eternity": "10",
    "shadowdark": "str",
}
MODIFIERS = dict(zip(TESTS, ("TN", "modifier", "rating", "modifier"), strict=True))


@every_game
def test_on_its_own_turn_it_applies_at_once_as_if_the_gm_had_given_it(host, system):
    table, alone = host(system), fight(system)
    ann = table.seat("ann")
    assert (ann.you["turn"], table.seat("bo").you["turn"]) == ("now", "")
    for command in ("attack ann orc", f"test ann {TESTS[system]}", "next"):
        reply = ann.run(command)
        assert reply["ok"]
        assert "waiting" not in reply
        alone.run(command)
        assert table.game.state == alone.state
    assert table.game.log.count("[Ann's seat]") == 3
    assert "seat" not in str(ann.view["log"])
    assert (ann.you["turn"], table.lines[1].you["turn"]) == ("", "next")
    table.game.run("undo")
    assert ann.you["turn"] == "now"


@every_game
def test_out_of_turn_or_with_a_modifier_it_waits_for_a_yes_or_a_no(host, system):
    table = host(system)
    ann, bo, before = table.seat("ann"), table.seat("bo"), table.game.state
    for _ in range(2):
        assert bo.run("attack bo orc") == {"ok": True, "log": [], "waiting": True}
    assert ann.run("attack ann orc mod=2")["waiting"]
    assert (table.game.state, table.table.journal.draws) == (before, 0)
    assert [each["line"] for each in table.game.run("seats")["waiting"]] == [
        "attack bo orc",
        "attack ann orc mod=2",
    ]
    table.game.run("refuse ann", "grant")
    assert (ann.you["waiting"], ann.you["answer"]) == (
        [],
        f"The GM says no: attack Orc, {MODIFIERS[system]} +2",
    )
    assert (table.game.log.count("'s seat]"), "[Bo's seat]" in table.game.log) == (1, True)
    assert table.game.refuse("grant")["code"] == "nothing-to-do"


@every_game
@pytest.mark.parametrize(
    "command",
    [
        *("damage orc 3", "undo", "amend mod=5", "set ann health 99", "state", "odds attack ann orc", "end"),
        *("invite bo", "grant", "scene next", "say hello", "reveal zzz"),
        *("attack bo orc", "attack ann,bo orc", "attack party orc", "attack orc bo", "give ann sword"),
        *("attack ann orc dice=20", "attack ann orc secret=yes", "attack ann orc react=none"),
    ],
)
def test_what_is_the_gms_or_anothers_is_refused(host, system, command):
    table = host(system)
    before = table.game.state
    assert table.seat("ann").run(command)["code"] == "not-yours"
    assert (table.game.state, table.game.run("seats")["waiting"]) == (before, [])


def test_nobody_passes_anothers_turn_and_a_watcher_does_nothing(host):
    table = host()
    assert table.seat("bo").run("next")["code"] == "not-yours"
    watcher = table.seat("table")
    assert (watcher.run("attack ann orc")["code"], watcher.you) == ("not-yours", None)


@pytest.mark.parametrize(
    "command",
    ["attack ann orc,bo", "attack ann orc with=club,club", "test ann str dc=2", "use ann riposte orc"],
)
def test_more_than_its_stat_block_allows_waits_for_a_yes(host, command):
    riposte = 'specials = [{ name = "Riposte", on = "hit", effects = [{ damage = "9" }] }]'
    assert host(ann=riposte).seat("ann").run(command)["waiting"]


def test_a_lost_turn_or_a_vetting_gm_makes_it_wait(host):
    table = host()
    ann = table.seat("ann")
    table.game.run("condition ann paralyzed")
    assert ann.run("attack ann orc")["waiting"]
    table.game.run("clear ann paralyzed", "refuse", "vet yes")
    assert ann.run("next")["waiting"]
    table.game.run("grant")
    assert table.game.state["active"] == "orc"


def test_a_request_to_pass_lapses_with_its_turn(host):
    table = host()
    table.game.run("vet yes")
    table.seat("ann").run("next")
    table.game.run("next")
    assert table.game.refuse("grant")["code"] == "nothing-to-do"


def test_one_sent_twice_counts_once_even_after_an_undo(host):
    table = host()
    ann = table.seat("ann")
    ann.run("attack ann orc", id="a")
    table.game.run("undo", "note Something else.")
    assert ann.run("attack ann orc", id="a")["ok"]
    assert "attack" not in table.game.log
    assert table.table.journal.draws == 1


def test_a_stale_one_is_refused_but_anothers_roll_makes_nothing_stale(host):
    table = host()
    ann = table.seat("ann")
    seen = ann.view["revision"]
    table.game.run("roll d6", "damage orc 1")
    assert ann.run("attack ann orc", revision=seen)["ok"]
    assert ann.run("attack ann orc", revision=seen)["code"] == "stale"
    seen = ann.view["revision"]
    table.game.run("next")
    assert ann.run("attack ann orc", revision=seen)["code"] == "stale"


@every_game
def test_an_attack_is_made_by_choosing(host, system):
    table = host(system)
    ann = table.seat("ann")
    assert {"attack", "test", "next"} <= {action["id"] for action in ann.you["actions"]}
    ask = ann.send(action="attack")["ask"]
    assert (ask["default"], ask["choices"][0]["detail"]) == ("orc", [["unhurt", "dim"]])
    assert "secret" not in str(ask)
    assert ann.send(action="attack", steps=[{"answer": "zzz"}])["code"] == "stale"
    assert ann.send(action="attack", steps=[{"answer": "orc"}])["log"]
    assert table.table.journal.entry(1).line == "attack ann orc with=club"


def test_a_private_line_reaches_the_gm_and_no_log(host):
    table = host()
    ann, bo = table.seat("ann"), table.seat("bo")
    assert ann.run("tell I \x1b[31mpocket the gem")["ok"]
    table.game.run("seats")
    assert "#1 Ann tells you: I [31mpocket the gem" in table.game.reply["log"]
    assert "gem" not in str(bo.view) + table.game.log
    assert ann.run("tell " + "a" * 301)["code"] == "limit"


def test_luck_is_spent_only_on_its_own_roll(host):
    table = host(ann="luck = 2")
    ann = table.seat("ann")
    table.game.run("attack orc ann dice=19,3")
    assert ann.run("luck ann")["code"] == "nothing-to-amend"
    table.game.run("attack ann orc dice=2", "next")
    assert "waiting" not in ann.run("luck ann")
    assert (table.game["ann"]["luck"], harm(table.game, "ann")) == (1, 3)


def test_a_code_lasts_with_the_save_and_is_in_no_log_or_view(host):
    table = host()
    code = table.game.run("invite ann")["code"]
    assert code not in str(table.game.reply["log"]) + table.game.log + table.path.read_text()
    assert table.game.run("invite ann")["code"] == code
    assert [each["seat"] for each in table.game.run("invite party")["each"]] == ["ann", "bo"]
    ann = table.seat("ann")
    table.game.run("uninvite ann")
    assert (ann.read()["code"], ann.read()) == ("wrong-code", None)
    assert table.game.run("invite ann")["code"] != code
    assert table.game.refuse("invite orc")["code"] == "unknown-combatant"
    assert fight("shadowdark").refuse("invite ann")["code"] == "not-shared"


@pytest.mark.parametrize("space", ["\t", "\xa0"])
def test_any_space_may_follow_a_command_for_the_seats(host, space):
    table = host()
    table.game.run(f"vet{space}yes")
    assert table.game.run("seats")["vetting"]
