"""What the GM sees of the seats, and the keys that answer them."""

import re
import subprocess
import sys

import pytest

from srtui.ui.gm.screen import GmScreen
from tests.adventures import entry
from tests.games import text
from tests.ui.driver import gm
from tests.ui.seated import TWO, Seated

SLOW_RAIDERS = TWO.replace("attributes = { default = 3 }", "attributes = { default = 2 }")
"""With one turn each, they leave Kara's second as the last of the round."""


@pytest.fixture
def seated(tmp_path):
    made = []

    def make(*args, **options):
        made.append(Seated(tmp_path, *args, **options))
        return made[-1]

    yield make
    for each in made:
        each.close()


@pytest.fixture
def table(seated):
    return seated()


def row(table, name):
    return next(
        line[:40] for line in table.text.split("\n") if f" {name} " in line[:14] and "··" in line[:40]
    )


def test_with_no_seats_nothing_of_theirs_is_imported():
    program = (
        "import sys; from tests.ui.driver import *; gm().press('a', 'enter', 'n=X%').poll().text; "
        "Driver.close_all(); print(*sys.modules)"
    )
    modules = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    theirs = ("segno", "aiohttp", "srtui.seats", "srtui.table.seating", "srtui.ui.gm.gateway", "srtui.web")
    assert "srtui.ui.gm.screen" in modules.stdout
    assert [name for name in modules.stdout.split() if name.startswith(theirs)] == []


@pytest.mark.parametrize(
    ("key", "said"), [("=", "Nothing waits"), ("X", "Nothing waits"), ("%", "Nobody owes")]
)
def test_with_nothing_to_answer_a_key_says_so(key, said):
    screen = gm().press(key)
    assert said in screen.text
    assert screen.page.table.seats is None


def test_rows_show_who_is_seated_and_who_owes_a_roll(table):
    kara = table.seat("kara")
    assert ("@" in row(table, "Kara"), "@" in row(table, "Wren")) == (True, False)
    assert "1 seated" in table.text
    table.press(":test kara might tn=10", "enter")
    assert table.page.modal is None
    assert "Waiting for Kara to roll." in table.text
    assert "@ to roll" in row(table, "Kara")
    assert "% roll for them" in table.text
    assert kara.run("roll")["ok"]
    assert "to roll" not in row(table, "Kara")
    assert "% roll" not in table.text


def test_a_request_leaves_the_prompt_its_text_the_marks_and_the_selection(table):
    wren = table.seat("wren")
    table.press("3 4 :note half a")
    assert wren.run("attack wren raider-1")["waiting"]
    assert "Wren asks" in table.text
    assert "= grant" not in table.text
    assert (table.page.selection.marked, table.page.selection.selected) == (["3", "4"], "4")
    table.press(" line=X", "enter")
    assert "half a line=X" in table.screen.last_command
    assert "= grant  X refuse" in table.text


def test_a_seats_attack_shows_at_once_and_leaves_the_gm_where_they_were(table):
    kara = table.seat("kara")
    table.press("4 d1")
    assert kara.run("attack kara raider-1")["ok"]
    assert kara.run("next")["ok"]
    assert "Raider 1's turn" in table.text
    assert any("Kara" in line and "Raider 1" in line for line in table.text.split("─ Log")[1].split("\n"))
    assert (table.page.selection.marked, table.page.selection.selected) == (["4"], "4")
    assert table.press("2", "enter").last_command == "damage raider-2 12"


def test_one_key_grants_the_oldest_and_one_refuses(table):
    wren = table.seat("wren")
    wren.run("attack wren raider-1")
    wren.run("attack wren raider-2")
    assert "1 more" in table.text
    table.press("X")
    assert table.page.modal is None
    assert "says no" in wren.you["answer"]
    assert table.text.count("Wren asks") == 1
    table.wait()
    assert table.press("=").last_command.startswith("attack wren raider-2")
    assert "Wren asks" not in table.text


def test_a_key_never_falls_on_a_request_that_the_gm_has_not_seen(table):
    wren = table.seat("wren")
    wren.run("attack wren raider-1")
    wren.run("attack wren raider-2")
    assert "1 more" in table.text
    assert "only just come up" in table.press("==").text
    assert ["raider-2" in item.line for item in table.ledger.items] == [True]
    assert "only just come up" in table.press("X").text
    assert len(table.ledger.items) == 1


def test_a_private_line_stays_text_and_is_read_whole(table):
    words = "[b]I pocket[/] the \x1b[31mkey " + "and then " * 25 + "run"
    assert table.seat("wren").run(f"tell {words}")["ok"]
    assert "[b]I pocket[/]" in table.text
    assert "\x1b" not in table.text
    assert " run" in table.text
    table.press("=", "escape")
    assert "pocket" not in table.text


@pytest.mark.parametrize("key", ["?", "@"])
def test_seats_are_served_and_shown_under_another_page(table, key):
    kara, wren = table.seat("kara"), table.seat("wren")
    above = table.press(key).app.page
    assert kara.run("next")["ok"]
    assert wren.run("attack wren raider-1")["waiting"]
    assert table.screen.app.page is above
    assert "Wren asks" in table.text
    table.press("escape")
    assert isinstance(table.screen.app.page, GmScreen)
    assert "Raider 1's turn" in table.text


def test_the_gm_rolls_for_all_the_slow_at_once(table):
    table.seat("kara"), table.seat("wren")
    table.press(":test party might tn=10", "enter")
    assert "Rolls are owed by Kara and Wren." in table.text
    done = table.table.journal.done
    table.press("%")
    assert (table.ledger.items, table.table.journal.done) == ((), done + 2)


def test_with_real_dice_the_gm_may_type_one_players_faces(table):
    table.seat("kara"), table.seat("wren")
    table.press("p", ":test party might tn=10", "enter", "%")
    assert "type the faces for Wren" in table.text
    table.press("2", "17 3", "enter")
    journal = table.table.journal
    assert list(journal.entry(journal.done - 1).moves[0].faces.values()) == [[17, 3]]
    assert [item.owed_by for item in table.ledger.items] == ["kara"]
    table.press("%", "enter")
    assert table.ledger.items == ()


def test_changing_who_rolls_reaches_the_seats_at_once(table):
    kara = table.seat("kara")
    table.press(":test kara might tn=10", "enter")
    assert not kara.you["owed"]["takes_faces"]
    table.press("p")
    assert kara.read()["view"]["you"]["owed"]["takes_faces"]


def test_a_key_meant_for_a_turn_that_a_seat_has_just_passed_passes_no_second(table):
    table.seat("kara").run("next")
    table.wait(0.4)
    assert "A player has just passed the turn" in table.press("n").text
    assert table.screen.state["active"] == "raider-1"
    table.wait(0.2)
    assert table.press("n").state["active"] == "raider-2"


def test_a_prompt_to_hold_a_turn_does_not_fall_on_the_next(table):
    kara = table.seat("kara")
    table.press("w")
    kara.run("next")
    table.wait()
    assert table.press("enter").state["active"] == "raider-1"
    assert "A player has just passed the turn" in table.text


def test_undo_does_not_fall_on_what_a_seat_has_only_just_done(table):
    table.seat("kara").run("attack kara raider-1")
    done = table.table.journal.done
    assert "A player has just acted" in table.press("u").text
    table.wait()
    table.press("u")
    assert table.table.journal.done == done - 1


def test_what_a_seat_sets_off_outlasts_the_keys_that_the_gm_was_typing(seated):
    table = seated(SLOW_RAIDERS + '\n[[cues]]\nround = 2\ntext = "The wheel groans."\n')
    kara = table.seat("kara")
    table.press("nnnn", "3d")
    assert kara.run("next")["ok"]
    table.press("1", "enter")
    assert "The wheel groans." in table.text.split("─ Log")[0].split("─ Cue")[1]
    table.wait()
    assert "─ Cue" not in table.press("d1", "enter").text


def test_the_gm_is_told_that_a_hidden_enemy_holds_its_turn(table):
    kara = table.seat("kara")
    table.press(":hide raider*", "enter", "n")
    assert table.screen.state["active"] == "raider-1"
    assert kara.you["turn"] == "now"
    assert kara.run("next")["ok"]
    table.press("3d1", "enter")
    assert "Unseen, Raider 1 and Raider 2 had the turn" in table.text
    table.press("escape")
    assert "Unseen" not in table.text


def test_the_log_stays_on_the_line_that_the_gm_has_chosen(table):
    kara, log = table.seat("kara"), table.page.log_pane
    table.press(":note first", "enter", ":note second", "enter", "l", "up")
    chosen = log.item(log.chosen).line
    kara.run("attack kara raider-1")
    assert log.item(log.chosen).line == chosen


def test_a_seats_roll_does_not_change_what_srtui_has_rolled_for_the_gms_open_command(tmp_path):
    def faces(folder, interrupted):
        folder.mkdir()
        table = Seated(folder, seed=3)
        kara = table.seat("kara")
        table.press("p", ":test kara might tn=10", "enter", ":attack wren raider-1", "enter")
        if interrupted:
            assert kara.run("roll")["ok"]
            assert kara.run("attack kara raider-2")["ok"]
        while table.page.modal:
            table.press("enter")
        journal = table.table.journal
        thrown = journal.entry(journal.done - 1).moves[0].faces
        table.close()
        return thrown

    assert faces(tmp_path / "a", True) == faces(tmp_path / "b", False) != {}


def test_what_says_how_play_stands_goes_once_a_seat_has_moved_it_on(table):
    kara = table.seat("kara")
    table.press(":test kara might tn=10", "enter")
    kara.run("roll")
    assert "Waiting for" not in table.text
    table.press(":turn raider-2", "enter", ",")
    assert "Stopped:" in table.text
    table.table.run("turn kara")
    assert kara.run("next")["ok"]
    assert "Stopped:" not in table.text


def test_a_row_has_its_number_on_the_players_map_where_that_differs(seated):
    cast = entry("shadowdark", "enemies", "Imp", own='square = "C1"')
    board = '[map]\nrows = ["...."]\nparty = "A1 B1"\nenemies = "D1"\n'
    scene = text("shadowdark", cast + board, orc="hidden = true")
    assert "their" not in gm(scene).text
    table = seated(scene)
    assert re.findall(r"(\d) (\w+) [^│]* their (\d)", table.text) == [("4", "Imp", "3")]
    table.press(":reveal orc", "enter")
    theirs = {row["name"]: row["handle"] for row in table.seat("ann").view["enemies"]}
    assert dict(re.findall(r"\d (\w+) [^│\n]* their (\d)", table.text)) == theirs == {"Imp": "3", "Orc": "4"}


def test_word_of_a_lost_turn_goes_with_that_turn(table):
    kara = table.seat("kara")
    table.press(":condition raider* stunned turns=9", "enter", ":condition kara stunned turns=9", "enter")
    assert kara.run("next")["ok"]
    first = table.table.state.active.name
    assert f"◆ {first} loses the turn" in table.text
    table.wait(1.5)
    table.press("n")
    assert f"◆ {first} loses the turn" not in table.text
    while table.table.state.active.id != "kara":
        table.press("n")
    assert table.page.notice
    assert kara.run("next")["ok"]
    table.serve()
    assert table.page.notice == []


def test_the_refusing_key_drops_an_owed_roll_once_that_is_confirmed(table):
    table.seat("kara")
    table.press(":test kara might tn=10", "enter", "=")
    assert "% rolls it, and X drops it" in table.text
    table.press("X")
    assert "Drop the roll" in table.text
    table.press("escape")
    assert len(table.ledger.items) == 1
    table.press("X", "enter")
    assert table.ledger.items == ()
    assert "Waiting for Kara" not in table.text and "owes a roll" not in table.text


def test_that_nothing_waits_is_not_said_under_a_request(table):
    wren = table.seat("wren")
    table.press("=")
    assert "Nothing waits" in table.text
    wren.run("attack wren raider-1")
    assert "Wren asks" in table.text and "Nothing waits" not in table.text


def test_a_remark_goes_when_a_seat_plays_on_once_it_could_be_read(table):
    kara = table.seat("kara")
    table.screen.do(lambda: table.page.say("Resumed the unfinished fight."))
    kara.run("test kara might")
    assert "Resumed" in table.text
    table.wait()
    kara.run("next")
    assert "Resumed" not in table.text
