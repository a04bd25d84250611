"""`srtui join --json`: a seat for a program."""

import asyncio
import json
import sys
from collections.abc import Iterator
from pathlib import Path

from srtui.errors import Refusal
from srtui.seats import protocol
from srtui.seats.client import RETRY_SECONDS, Client

_FIRST_TRIES, _AWAY_SECONDS = 8, 60


async def as_json(path: Path, code: str, lines: Iterator[str]) -> int:
    """One line for each command. Returns the exit status."""
    client, status = Client(path, code), 0
    await _open(client)
    try:
        while (line := await asyncio.to_thread(next, lines, None)) is not None:
            if line.lstrip()[:1] in ("", "#"):
                continue
            try:
                reply = await asyncio.wait_for(client.send_patiently(command=line.strip()), _AWAY_SECONDS)
            except TimeoutError:
                reply = protocol.refusal("away", "The GM is away. This may or may not have been played.")
            print(json.dumps(reply | {"view": client.view}), file=sys.stdout, flush=True)
            status = status if reply["ok"] else 1
            if client.ended:
                break
    finally:
        await client.close(leaving=True)
    return status


async def _open(client: Client) -> None:
    """The GM's srtui may be starting just now."""
    for left in reversed(range(_FIRST_TRIES)):
        try:
            await client.open()
            return
        except Refusal as refusal:
            if not left or refusal.code not in ("away", "busy"):
                raise
        await asyncio.sleep(RETRY_SECONDS)
