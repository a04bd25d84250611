"""The client, against hosts of the tests' own making."""

import asyncio
import json
import os
from contextlib import asynccontextmanager

import pytest

from srtui.errors import Refusal
from srtui.seats import client as client_module
from srtui.seats import protocol
from srtui.seats.client import Client

VIEW = b'{"view":{"title":"A"}}\n'


@asynccontextmanager
async def listening(view, answer=lambda message: {"ok": True}):
    """Yields every line that it is sent."""
    heard, writers = [], []

    async def attend(reader, writer):
        writers.append(writer)
        async for line in reader:
            heard.append(message := json.loads(line))
            writer.write(
                VIEW if "code" in message else protocol.line_of(answer(message) | {"id": message["id"]})
            )

    if not view.exists():
        view.touch()
    with protocol.address(protocol.socket_of(view)) as address:
        server = await asyncio.start_unix_server(attend, address)
    try:
        yield heard
    finally:
        server.close()
        for writer in writers:
            writer.close()


def test_the_code_is_not_sent_to_a_socket_of_anyone_but_the_views_owner(tmp_path, monkeypatch):
    async def knock():
        async with listening(tmp_path / "view") as heard:
            if os.getuid():
                monkeypatch.setattr(client_module, "_listener", lambda *args: os.getuid() + 1)
            else:
                os.chown(tmp_path / "view", 1, 1)
            with pytest.raises(Refusal) as refused:
                await Client(tmp_path / "view", "CODE").open()
            await asyncio.sleep(0.05)
        assert (refused.value.code, heard) == ("impostor", [])

    asyncio.run(knock())


def test_nor_to_one_who_takes_both_the_view_and_the_socket_while_the_gm_is_away(tmp_path, monkeypatch):
    view, knocks = tmp_path / "view", asyncio.Queue()
    # A file of any other user's.
    theirs = tmp_path / "theirs" if os.getuid() == 0 else tmp_path.parents[-1]

    def other_user(*args):
        knocks.put_nowait(None)
        return theirs.stat().st_uid

    async def come_back():
        client = Client(view, "CODE")
        async with listening(view):
            await client.open()
        view.unlink()
        view.symlink_to(theirs)
        monkeypatch.setattr(client_module, "_listener", other_user)
        async with listening(view) as heard:
            await knocks.get()
            await knocks.get()
            assert (heard, client.connected, client.ended) == ([], False, None)
        await client.close()

    if os.getuid() == 0:
        theirs.touch()
        os.chown(theirs, 1, 1)
    asyncio.run(asyncio.wait_for(come_back(), 60))


def test_a_message_that_came_too_fast_is_sent_again_under_the_same_id(tmp_path):
    replies = iter([protocol.refusal("too-fast", ""), {"ok": True}])

    async def send():
        async with listening(tmp_path / "view", lambda message: next(replies)) as heard:
            client = Client(tmp_path / "view", "CODE")
            await client.open()
            assert await client.send_patiently(command="next") == {"ok": True}
            assert (await client.send(command="a" * protocol.MOST_BYTES))["code"] == "limit"
            await client.close()
        _, first, second = heard
        assert first == second

    asyncio.run(send())
