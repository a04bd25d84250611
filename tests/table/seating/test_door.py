"""Strangers, limits, and clients that misbehave."""

import json
import threading

import pytest

from srtui.seats import protocol
from srtui.table.seating import codes, door
from tests.games import text
from tests.support import Game, srtui

GUESS = {"code": "0000-0000-0000"}


def test_a_code_is_sixty_bits_from_secrets(monkeypatch):
    drawn_from = []
    monkeypatch.setattr("secrets.choice", lambda letters: drawn_from.append(len(set(letters))) or "7")
    assert (codes.fresh(), drawn_from) == ("7777-7777-7777", [32] * 12)


@pytest.mark.parametrize("typed", ["AB01-CD23-EF45", "ab01cd23ef45", "ABOL-CD23-EF45"])
def test_every_code_is_compared_whole_in_constant_time(monkeypatch, typed):
    compared = []
    monkeypatch.setattr("secrets.compare_digest", lambda a, b: compared.append(a) or a == b)
    assert codes.seat_of(typed, {"ann": "AB01-CD23-EF45", "bo": "ZZZZ-ZZZZ-ZZZZ"}) == "ann"
    assert compared == [b"AB01CD23EF45", b"ZZZZZZZZZZZZ"]


@pytest.mark.parametrize(
    ("typed", "seat"),
    [
        *((" ab01 cd23\tef45\n", "ann"), ("abOI–cd23–ef45", "ann"), ("ＡＢ０１CD23EF45", "ann")),
        *(("", None), ("AB01", None), ("AB01-CD23-EF45-0", None), ("ÄB01-CD23-EF45", None)),
    ],
)
def test_a_code_is_read_in_any_case_or_spacing(typed, seat):
    assert codes.seat_of(typed, {"ann": "AB01-CD23-EF45"}) == seat


def test_a_code_is_in_no_view_log_reply_or_error(host, tmp_path):
    table = host(Game(text("shadowdark"), save=tmp_path / "a.fight"))
    given = [each["code"] for each in table.game.run("invite party")["each"]]
    ann, stranger = table.seat("ann"), table.knock()
    stranger.write({"code": given[0] + "0"})
    told = [ann.run("attack ann orc"), ann.view, stranger.read(), table.game.run("seats"), table.game.reply]
    told += [table.path.read_text(), srtui("log", tmp_path / "a.fight").stdout, table.game.refuse("invite x")]
    assert "Ann" in told[-2]
    assert not [code for code in given if code in str(told)]
    assert (tmp_path / "a.fight").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    "line",
    [GUESS, {"code": ""}, {"code": None}, {"id": "1", "command": "state"}, b"GET / HTTP/1.1\r\n", b"\xff\n"],
)
def test_a_stranger_gets_one_refusal_and_learns_nothing(host, line):
    table = host()
    table.seat("ann")
    stranger = table.knock()
    stranger.write(line)
    table.game.run("attack ann orc")
    assert (stranger.read()["code"], stranger.read()) == ("wrong-code", None)
    assert json.loads(stranger.received)["error"] == "That code isn't one of this table's."


def test_a_connection_has_one_guess(host):
    table = host()
    code = table.game.run("invite ann")["code"]
    stranger = table.knock()
    stranger.write(protocol.line_of(GUESS) + protocol.line_of({"code": code}))
    assert (stranger.read()["code"], stranger.read()) == ("wrong-code", None)


@pytest.mark.parametrize("said", [b"", b'{"code": "half a li', protocol.line_of(GUESS)])
def test_hundreds_of_strangers_keep_out_neither_a_seated_player_nor_one_who_returns(host, monkeypatch, said):
    monkeypatch.setattr(door, "_WRONG_SECONDS", 3600)
    table = host()
    ann = table.seat("ann")
    for _ in range(200):
        table.knock().write(said)
    assert table.seat("bo").run("tell I am back.")["ok"]
    assert ann.run("attack ann orc")["ok"]
    # Ann's is the first line, and Bo's takes one more stranger's place.
    turned_away = table.lines[1 : 202 - protocol.MOST_STRANGERS]
    assert {line.read()["code"] for line in turned_away} == {"busy"}


def test_one_that_gives_no_code_is_hung_up_on(host, monkeypatch):
    monkeypatch.setattr(door, "_HELLO_SECONDS", 0.01)
    table = host()
    table.game.run("invite ann")
    assert table.knock().read() is None


@pytest.mark.parametrize(
    ("line", "code"),
    [
        (b'{"id":"1","command":"tell \xff\xfe"}\n', "bad-message"),
        (b'{"id":"1","command":"tell \\ud800"}\n', "bad-message"),
        (b'{"id":"1","steps":' + b"[" * 2000 + b"]" * 2000 + b"}\n", "bad-message"),
        (b'{"id":"1","steps":[{"dials":[1e999]}]}\n', "bad-message"),
        (b'{"id":"1","command":"next","seat":"bo"}\n', "bad-message"),
        (b'{"id":1}\n', "bad-message"),
        (b"[]\n", "bad-message"),
        (b"\n", "bad-message"),
        (b"\0" * (protocol.MOST_BYTES + 1), "limit"),
    ],
    ids=lambda each: repr(each[:30]),
)
def test_a_malformed_message_ends_only_its_own_connection(host, line, code):
    table = host()
    ann, other, before = table.seat("ann"), table.seat("ann"), table.game.state
    other.write(line)
    assert (other.read()["code"], other.read(), table.game.state) == (code, None, before)
    assert ann.run("attack ann orc")["ok"]


def test_half_a_line_is_never_played(host):
    table = host()
    ann = table.seat("ann")
    ann.write(b'{"id":"1","command":"next"}')
    ann.socket.close()
    table.until(lambda: not table.table.seats.screens["ann"])
    assert table.game.state["active"] == "ann"


def test_a_flood_is_refused_at_the_door_and_costs_other_seats_nothing(host, monkeypatch):
    monkeypatch.setattr(protocol, "A_SECOND", 1e-9)
    monkeypatch.setattr(door, "_WORK_A_MESSAGE", 3600)
    table = host()
    ann, bo = table.seat("ann"), table.seat("bo")
    ann.write(b'{"id":"1","complete":""}\n' * 100)
    # Connecting was the first of its burst.
    expected = [None] * (protocol.AT_ONCE - 1) + ["too-fast"] * 3
    assert [ann.read().get("code") for _ in expected] == expected
    assert table.queue.empty()
    assert bo.run("tell Still here.")["ok"]
    again = table.knock()
    again.write({"code": table.game.run("invite ann")["code"]})
    assert again.read()["code"] == "busy"


def test_a_flood_gets_nothing_more_until_it_pauses(host, monkeypatch):
    monkeypatch.setattr(protocol, "AT_ONCE", 1)
    monkeypatch.setattr(protocol, "A_SECOND", 1e-9)
    monkeypatch.setattr(door, "_PAUSE_SECONDS", 3600)
    ann = host().seat("ann")
    ann.write(b'{"id":"1","complete":""}\n' * 2)
    assert ann.read()["code"] == "too-fast"
    monkeypatch.setattr(protocol, "A_SECOND", 1e9)
    ann.write(b'{"id":"1","complete":""}\n')
    assert [ann.read()["code"] for _ in range(2)] == ["too-fast"] * 2
    monkeypatch.setattr(door, "_PAUSE_SECONDS", 0)
    assert ann.run("next")["ok"]


def test_a_costly_message_counts_as_several(host, monkeypatch):
    monkeypatch.setattr(door, "_WORK_A_MESSAGE", 1e-9)
    ann = host().seat("ann")
    ann.write(b'{"id":"1","action":"attack"}\n' * 2)
    assert [ann.read().get("code") for _ in range(2)] == [None, "too-fast"]


def test_a_seats_oldest_screen_gives_way_and_the_table_has_a_limit(host, monkeypatch):
    monkeypatch.setattr(protocol, "MOST_SCREENS", protocol.SCREENS_A_SEAT + 1)
    table = host()
    oldest, *rest = [table.seat("ann") for _ in range(protocol.SCREENS_A_SEAT + 1)]
    assert (oldest.read()["code"], oldest.read()) == ("replaced", None)
    assert all(each.you for each in (*rest, table.seat("bo")))
    late = table.knock()
    late.write({"code": table.game.run("invite table")["code"]})
    assert late.read()["code"] == "busy"


def test_what_a_seat_leaves_for_the_gm_has_a_limit(host, unhurried):
    ann = host().seat("ann")
    assert [ann.run(f"tell {n}").get("code") for n in range(21)] == [None] * 20 + ["limit"]


def test_one_that_never_reads_is_dropped_and_the_gm_never_waits_for_it(host, monkeypatch):
    monkeypatch.setattr(protocol, "MOST_VIEW_BYTES", 80_000)
    table = host()
    table.seat("ann")
    for number in range(300):
        table.game.run(f"say {number} {'word ' * 300}")
        table.serve()
        if not table.table.seats.screens["ann"]:
            break
    assert not table.table.seats.screens["ann"]
    assert table.seat("ann").you["turn"] == "now"


def test_an_idle_seat_is_sent_nothing_whoever_comes_or_asks(host):
    table = host()
    ann = table.seat("ann")
    first = ann.received
    table.seat("bo").run("attack bo orc")
    table.game.run("state", "note Hm.", "seats", "refuse", "roll d6 secret=yes")
    table.table.tick()
    ann.send(id="1", complete="zzz")
    assert ann.received == first + b'{"id":"1","ok":true,"completions":[]}\n'


def test_a_deleted_socket_comes_back(host, monkeypatch):
    monkeypatch.setattr(door, "_LOOK_SECONDS", 0.01)
    table = host()
    table.game.run("invite ann")
    protocol.socket_of(table.path).unlink()
    table.until(protocol.socket_of(table.path).exists)
    assert table.seat("ann").you


def test_a_file_in_the_sockets_place_is_left_alone(host):
    table = host()
    protocol.socket_of(table.path).write_text("notes")
    assert table.game.refuse("invite ann")["code"] == "not-shared"
    assert protocol.socket_of(table.path).read_text() == "notes"


def test_the_seats_follow_the_share_and_nobody_is_waited_for_once_it_stops(host):
    table, threads = host(), threading.active_count()
    ann, old = table.seat("ann"), table.path
    table.path = old.with_name("other")
    table.table.share(table.path)
    assert (ann.read(), sorted(file.name for file in old.parent.iterdir())) == (None, ["other", "other.sock"])
    ann = table.seat("ann")
    assert ann.run("attack ann orc")["ok"]
    table.table.share(None)
    table.serve()
    assert (ann.read(), list(old.parent.iterdir()), threading.active_count()) == (None, [], threads)
    assert "total" in table.game.run("test ann str")
