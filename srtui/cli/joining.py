"""`srtui join`: getting the code, and a seat for a program."""

import asyncio
import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path

import click

from srtui.errors import Refusal, SrtuiError
from srtui.seats import protocol
from srtui.seats.client import RETRY_SECONDS, Client
from srtui.text.words import is_skipped

_FIRST_TRIES, _AWAY_SECONDS = 8, 60


def code() -> str:
    if given := os.environ.get("SRTUI_SEAT", "").strip():
        return given
    try:
        os.close(os.open("/dev/tty", os.O_RDWR | os.O_NOCTTY))
    except OSError:
        # The prompt would take the first command on standard input for the code.
        raise SrtuiError("There is no terminal to ask for your code on. Put it in SRTUI_SEAT.") from None
    return str(click.prompt("Your code (it isn't shown)", hide_input=True, err=True)).strip()


async def as_json(path: Path, code: str, lines: Iterator[str]) -> int:
    """One line for each command. Returns the exit status."""
    client, status = Client(path, code), 0
    await _open(client)
    try:
        while (line := await asyncio.to_thread(next, lines, None)) is not None:
            if is_skipped(line):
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
