"""Trying codes at the table's socket, so that guessing is slow and keeps no seated player out."""

import asyncio
import hashlib
from dataclasses import field

from srtui.errors import Refusal
from srtui.records import mutable
from srtui.seats.client import Client

GUESS_SECONDS = 0.25
"""How long a wrong code holds up the next unknown one from its address."""
LONGEST_LINE = 16
"""How many may wait: unknown codes from one address, or screens with one known code."""
UNKNOWN_AT_ONCE, KNOWN_AT_ONCE = 4, 8
"""Together they leave most of the socket's room for strangers to players' terminals."""
_MOST_KNOWN = 1_024


@mutable
class _Line:
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    length: int = 0


class Admission:
    """A code that has worked here has a line of its own, since a guesser may share its player's address."""

    def __init__(self) -> None:
        self._known: dict[bytes, int | None] = {}
        """The user whose table took each. By digest, so that the time taken says nothing of a code."""
        self._lines: dict[bytes | str, _Line] = {}
        self._room = {False: asyncio.Semaphore(UNKNOWN_AT_ONCE), True: asyncio.Semaphore(KNOWN_AT_ONCE)}

    async def admit(self, client: Client, code: str, address: str) -> None:
        """Opens `client`, or raises its `Refusal`."""
        digest = hashlib.sha256(code.encode()).digest()
        known = digest in self._known
        key = digest if known else address
        line = self._lines.setdefault(key, _Line())
        if line.length >= LONGEST_LINE:
            raise Refusal("busy", "Too many codes are being tried just now.")
        line.length += 1
        try:
            async with line.turn, self._room[known]:
                await self._try(client, digest)
        finally:
            line.length -= 1
            if not line.length:
                del self._lines[key]

    async def _try(self, client: Client, digest: bytes) -> None:
        # A phone comes back as a new client, and its code mustn't go to whoever has taken the path since.
        client.owner = self._known.get(digest)
        try:
            await client.open()
        except Refusal as refusal:
            if refusal.code == "wrong-code":
                self._known.pop(digest, None)
                await asyncio.sleep(GUESS_SECONDS)
            raise
        self._known[digest] = client.owner
        if len(self._known) > _MOST_KNOWN:
            del self._known[next(iter(self._known))]
