"""What the gateway lets through, and what it refuses."""

import asyncio
import json
import logging
import re
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from pathlib import Path
from threading import Thread

import pytest

from srtui.errors import Refusal
from srtui.seats import protocol
from srtui.web import admission, gateway, screen, site
from tests import games
from tests.web.hosting import Gm, until

PAGE = Path(gateway.__file__).with_name("page")
PUBLIC = "https://example.org/table"
WRONG = "0000-0000-0000"


class Web:
    """The gateway on a thread, behind a proxy that offers it at `PUBLIC`."""

    def __init__(self, path, stack):
        self._stack, loop = stack, asyncio.new_event_loop()
        listener = site.listen("127.0.0.1", 0)
        self.port, stop = listener.getsockname()[1], asyncio.Event()

        async def serve():
            async with gateway.serving(path, listener, site.Site("127.0.0.1", PUBLIC)):
                await stop.wait()

        def run():
            with asyncio.Runner(loop_factory=lambda: loop) as runner:
                runner.run(serve())

        thread = Thread(target=run)
        thread.start()
        stack.callback(thread.join)
        stack.callback(loop.call_soon_threadsafe, stop.set)

    def ask(self, path, body=None, **headers):
        connection = self._stack.enter_context(closing(HTTPConnection("127.0.0.1", self.port, timeout=60)))
        data = body if body is None or isinstance(body, bytes) else json.dumps(body)
        headers = {"Content-Type": "application/json"} | headers
        connection.request("GET" if body is None else "POST", path, data, headers)
        return self._stack.enter_context(connection.getresponse())

    def sit(self, code):
        return Phone(self, self.ask("/seat", {"code": code}))

    def connect(self):
        return self._stack.enter_context(socket.create_connection(("127.0.0.1", self.port), timeout=60))


class Phone:
    def __init__(self, web, stream):
        self._web, self.stream = web, stream
        self.token, self.view = self.event()["screen"], self.event()["view"]

    def block(self):
        return self.stream.readline() + self.stream.readline()

    def event(self):
        return json.loads(self.block().removeprefix(b"data: "))

    def say(self, **message):
        return json.load(self._web.ask("/say", {"screen": self.token, "message": {"id": "1"} | message}))


@pytest.fixture
def gm(tmp_path):
    fight = games.text("shadowdark", extra='[[enemies]]\nfrom = "guard"\nname = "Lurker"\nhidden = true')
    with closing(Gm(fight, tmp_path / "view", tmp_path)) as gm:
        gm.code = gm.invite("ann")
        yield gm


@pytest.fixture
def web(gm, caplog):
    caplog.set_level(logging.INFO)
    with ExitStack() as stack:
        yield Web(gm.path, stack)
    assert not caplog.get_records("call")


def test_a_stranger_gets_the_page_and_nothing_of_the_fight(web, gm):
    assert web.ask("/").read() == (PAGE / "index.html").read_bytes()
    for path in ("/view", "/seat", f"/seat?code={gm.code}", "/../gateway.py", "/%2e%2e/gateway.py", "//view"):
        assert web.ask(path).status == 404
    assert json.load(web.ask("/seat", {"code": WRONG})) == protocol.refusal(
        "wrong-code", "That code isn't one of this table's."
    )
    for token in ("", gm.code):
        message = {"id": "1", "command": "next"}
        assert json.load(web.ask("/say", {"screen": token, "message": message}))["code"] == "unseated"


def test_a_seat_gets_no_code_and_no_hint_of_the_hidden(web, gm):
    ann = web.sit(gm.code)
    received = json.dumps([ann.view, ann.say(action="attack"), ann.say(command="attack ann zzz")]).lower()
    assert "orc" in received
    assert "lurker" not in received
    assert gm.code.lower() not in received


def test_every_answer_has_the_strict_policy(web, gm):
    for answer in (web.ask("/"), web.ask("/main.js"), web.ask("/none"), web.sit(gm.code).stream):
        policy = dict(rule.split(" ", 1) for rule in answer.headers["Content-Security-Policy"].split("; "))
        assert policy["default-src"] == policy["frame-ancestors"] == policy["base-uri"] == "'none'"
        assert policy["script-src"] == policy["style-src"] == policy["connect-src"] == "'self'"
        assert answer.headers["X-Content-Type-Options"] == "nosniff"
        assert answer.headers["Referrer-Policy"] == "no-referrer"
        assert "Access-Control-Allow-Origin" not in answer.headers


def test_other_hosts_are_refused(web):
    for host in (f"127.0.0.1:{web.port}", "localhost:9000", "EXAMPLE.org"):
        assert web.ask("/", Host=host).status == 200
    for host in (f"other.test:{web.port}", "example.org.other.test", "a@example.org", "192.0.2.7", "[", ""):
        assert web.ask("/", Host=host).status == 421


def test_other_origins_are_refused(web, gm):
    for origin in (f"http://127.0.0.1:{web.port}", "https://example.org"):
        assert web.ask("/seat", {"code": gm.code}, Origin=origin).status == 200
    for origin in ("null", "https://other.test", "http://example.org", "http://127.0.0.1:1", ""):
        assert web.ask("/seat", {"code": gm.code}, Origin=origin).status == 403
    assert web.ask("/seat", {"code": gm.code}, **{"Content-Type": "text/plain"}).status == 400


def test_a_proxy_may_pass_its_prefix_on_or_not(web):
    assert web.ask("/table/main.js").read() == web.ask("/main.js").read() == (PAGE / "main.js").read_bytes()
    assert web.ask("/table").headers["Location"] == "/table/"


def test_what_is_malformed_or_too_long_is_refused_and_logged_nowhere(web, gm):
    ann = web.sit(gm.code)
    for body in (b"", b"\xff", b"[]", b"[" * 3000, {"code": 1}, {"code": "x" * 65}, {"code": "", "more": 1}):
        assert web.ask("/seat", body).status == 400
    assert web.ask("/seat", b"{}", **{"Content-Length": "4097"}).status == 413
    assert ann.say(command="next", author="bo")["code"] == "bad-message"
    garbled = web.connect()
    garbled.sendall(f"GET /{gm.code} HTTP/9\r\n\r\n".encode())
    assert b" 400 " in garbled.recv(100)
    assert ann.say(command="next")["ok"]


def test_a_message_counts_once_even_from_a_new_stream(web, gm):
    first = web.sit(gm.code)
    attack = {"command": "attack ann orc", "revision": first.view["revision"]}
    assert first.say(**attack)["log"]
    first.stream.close()
    second = web.sit(gm.code)
    assert second.say(**attack)["repeated"]
    assert second.say(**attack, id="2")["code"] == "stale"


def test_the_tables_limit_on_messages_holds(web, gm, monkeypatch):
    monkeypatch.setattr(protocol, "A_SECOND", 0)
    ann = web.sit(gm.code)
    replies = [ann.say(id=str(number), complete="") for number in range(protocol.AT_ONCE + 1)]
    assert replies[0]["ok"]
    assert replies[-1]["code"] == "too-fast"


def test_a_locked_phone_stays_seated(web, gm):
    web.sit(gm.code).stream.close()
    until(lambda: gm.table.seats.screens.get("ann") == 0)
    gm.run("test ann dex dc=12")
    assert web.sit(gm.code).view["you"]["owed"]["sides"] == 20


def test_an_idle_phone_gets_only_a_heartbeat(web, gm, monkeypatch):
    monkeypatch.setattr(screen, "HEARTBEAT_SECONDS", 0.02)
    ann = web.sit(gm.code)
    gm.run("damage lurker 1")
    assert {ann.block() for _ in range(5)} == {b":\n\n"}


def test_a_phone_outlasts_the_gms_absence_but_not_its_code(web, gm):
    ann = web.sit(gm.code)
    gm.go_away()
    assert ann.event() == {"away": True}
    assert ann.say(command="next")["code"] == "away"
    gm.come_back()
    assert ann.event()["view"]["you"]["turn"] == "now"
    gm.run("uninvite ann")
    assert ann.event()["code"] == "wrong-code"
    assert not ann.stream.read()


def test_guessers_at_a_players_own_address_wait_and_the_player_does_not(web, gm, monkeypatch):
    monkeypatch.setattr(admission, "GUESS_SECONDS", 3600)
    web.sit(gm.code).stream.close()
    guessers = [web.connect() for _ in range(admission.LONGEST_LINE)]
    body = json.dumps({"code": WRONG})
    head = "POST /seat HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json"
    for guesser in guessers:
        guesser.sendall(f"{head}\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode())
    assert web.ask("/").status == 200
    # Hanging up gives no place back.
    for guesser in guessers:
        guesser.close()
    assert web.ask("/seat", {"code": WRONG}).status == 429
    assert web.sit(gm.code).say(command="next")["ok"]


def test_idle_connections_give_way_and_a_seated_one_does_not(web, gm, monkeypatch):
    monkeypatch.setattr(gateway, "MOST_CONNECTIONS", 4)
    ann = web.sit(gm.code)
    oldest, *_ = [web.connect() for _ in range(5)]
    assert not oldest.recv(1)
    assert ann.say(command="next")["ok"]
    assert ann.event()["view"]["you"]["turn"] != "now"


def test_screens_that_come_at_once_are_all_seated(web, gm):
    codes = [gm.code, gm.invite("bo"), gm.invite("table")] * 4
    with ThreadPoolExecutor(len(codes)) as phones:
        assert len({phone.token for phone in phones.map(web.sit, codes)}) == len(codes)


def test_a_slow_reader_skips_to_the_latest_view_and_a_stalled_one_is_dropped(gm, monkeypatch):
    async def read_slowly():
        phone, written, taken = screen.Screen(gm.path, gm.code), asyncio.Queue(), asyncio.Semaphore(1)

        async def write(data):
            written.put_nowait(data)
            await taken.acquire()

        await phone.client.open()
        streaming = asyncio.create_task(phone.stream(write))
        assert b'"screen"' in await written.get()
        assert b'"16/16"' in await written.get()
        gm.run("damage ann 1", "damage ann 1", "damage ann 1")
        await phone.client.send(complete="")
        monkeypatch.setattr(screen, "STALL_SECONDS", 0.01)
        taken.release()
        assert b'"13/16"' in await written.get()
        with pytest.raises(TimeoutError):
            await streaming
        await phone.client.close()

    asyncio.run(read_slowly())


class Knock:
    """In place of a client. It notes how many are at the table's socket at once."""

    def __init__(self, crowd, table_owner=1000):
        self._crowd, self._table_owner, self.owner = crowd, table_owner, None

    async def open(self):
        if self.owner not in (None, self._table_owner):
            raise Refusal("impostor", "")
        self.owner = self._table_owner
        self._crowd.append(self._crowd[-1] + 1)
        await asyncio.sleep(0)
        self._crowd.append(self._crowd[-1] - 1)


def test_the_gateway_leaves_the_socket_room_for_terminals():
    async def rush():
        door, crowd = admission.Admission(), [0]
        for number in range(40):
            await door.admit(Knock(crowd), str(number), "192.0.2.1")
        await asyncio.gather(*(door.admit(Knock(crowd), str(n), f"192.0.2.{n}") for n in range(80)))
        return max(crowd)

    assert asyncio.run(rush()) < protocol.MOST_STRANGERS / 2


def test_a_code_never_goes_to_another_user_who_has_taken_the_path():
    async def come_back():
        door = admission.Admission()
        await door.admit(Knock([0]), "code", "192.0.2.1")
        with pytest.raises(Refusal):
            await door.admit(Knock([0], table_owner=1001), "code", "192.0.2.1")

    asyncio.run(come_back())


def test_the_page_is_small_and_names_nothing_elsewhere():
    assert sum(file.stat().st_size for file in PAGE.iterdir()) < 100_000
    text = "".join(file.read_text() for file in PAGE.iterdir())
    assert set(re.findall(r"https?://[^\s\"']+", text)) == {"http://www.w3.org/2000/svg"}
