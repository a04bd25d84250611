"""HTTP for phones. It is one more client of the table's socket, and knows only what seats are sent.

    GET  /, /FILE   the page, which is the same for every table
    POST /seat      {"code"}: events, first {"screen": TOKEN}, then {"view"}, {"away"} or a last refusal
    POST /say       {"screen", "message"}: the table's answer

Secrets travel in bodies, because proxies log addresses, and some log headers.
"""

import asyncio
import logging
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import resources
from pathlib import Path
from typing import Annotated, TypeVar

from aiohttp import web
from aiohttp.http import HttpProcessingError
from pydantic import BaseModel, Field, ValidationError

from srtui.errors import Refusal
from srtui.seats import protocol
from srtui.web.admission import Admission
from srtui.web.screen import Screen
from srtui.web.site import Site

MOST_CONNECTIONS = 128
"""Besides those of seated screens, which the table limits."""
BODY_SECONDS = 5
_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
    "Server": "srtui",
}
_STATUS = {
    "bad-message": 400,
    "wrong-origin": 403,
    "not-found": 404,
    "limit": 413,
    "wrong-host": 421,
    "busy": 429,
}
"""Any other refusal, such as that the GM is away, is an ordinary answer."""

_Body = TypeVar("_Body", bound=BaseModel)


class _Sitting(BaseModel, extra="forbid", strict=True):
    code: Annotated[str, Field(max_length=64)]


class _Saying(BaseModel, extra="forbid", strict=True):
    screen: str
    message: protocol.Message


def _is_our_fault(record: logging.LogRecord) -> bool:
    """aiohttp quotes a malformed request, which could hold a code, and would let a stranger fill the log."""
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError))


_LOG = logging.getLogger(__name__)
_LOG.addFilter(_is_our_fault)


class Gateway(web.Server):
    def __init__(self, view_path: Path, site: Site) -> None:
        super().__init__(self._answer, access_log=None, logger=_LOG, auto_decompress=False)
        self._view_path, self._site, self._admission = view_path, site, Admission()
        self._files = {
            f"/{file.name}": (file.read_bytes(), _TYPES[kind])
            for file in resources.files("srtui.web").joinpath("page").iterdir()
            if (kind := file.name.rpartition(".")[2]) in _TYPES
        }
        self._files["/"] = self._files.pop("/index.html")
        self._unseated: dict[object, asyncio.Transport] = {}
        """By their handlers, the longest idle first."""
        self._seated: dict[object, Screen] = {}

    def connection_made(self, handler: web.RequestHandler, transport: asyncio.Transport) -> None:
        super().connection_made(handler, transport)
        self._unseated[handler] = transport
        # Refusing the newest would let idle connections keep a player out.
        if len(self._unseated) > MOST_CONNECTIONS:
            self._unseated.pop(next(iter(self._unseated))).abort()

    def connection_lost(self, handler: web.RequestHandler, exc: BaseException | None = None) -> None:
        super().connection_lost(handler, exc)
        self._unseated.pop(handler, None)
        if screen := self._seated.get(handler):
            screen.close()

    def hang_up(self) -> None:
        for handler in self.connections:
            handler.force_close()
        for screen in self._seated.values():
            screen.close()

    async def _answer(self, request: web.BaseRequest) -> web.StreamResponse:
        if transport := self._unseated.pop(request.protocol, None):
            self._unseated[request.protocol] = transport
        try:
            return await self._route(request)
        except Refusal as refusal:
            reply = protocol.refusal(refusal.code, str(refusal))
            return web.json_response(reply, status=_STATUS.get(refusal.code, 200), headers=_HEADERS)

    async def _route(self, request: web.BaseRequest) -> web.StreamResponse:
        self._check_sender(request)
        path, prefix = request.rel_url.raw_path, self._site.prefix
        # A proxy may pass the prefix on, or not.
        if path.startswith(f"{prefix}/"):
            path = path.removeprefix(prefix)
        if request.method == "POST" and path == "/seat":
            return await self._seat(request, (await _body(request, _Sitting)).code)
        if request.method == "POST" and path == "/say":
            return await self._say(await _body(request, _Saying))
        if request.method in ("GET", "HEAD") and path in self._files:
            body, kind = self._files[path]
            return web.Response(body=body, content_type=kind, charset="utf-8", headers=_HEADERS)
        if path == prefix:
            return web.Response(status=308, headers=_HEADERS | {"Location": f"{prefix}/"})
        raise Refusal("not-found", "There is no such page.")

    def _check_sender(self, request: web.BaseRequest) -> None:
        host, own_end = request.headers.get("Host", ""), request.get_extra_info("sockname")
        if not own_end or not self._site.answers_to(host, own_end[0].removeprefix("::ffff:")):
            raise Refusal("wrong-host", "This isn't the gateway's address. Its --url gives it another.")
        if "Origin" in request.headers and not self._site.is_own_page(request.headers["Origin"], host):
            raise Refusal(
                "wrong-origin", "Only the gateway's own page may ask. Its --url says where that is."
            )

    async def _seat(self, request: web.BaseRequest, code: str) -> web.StreamResponse:
        screen = Screen(self._view_path, code)
        # A guesser who hangs up early is waited for all the same: aiohttp cancels no handler unless told to.
        await self._admission.admit(screen.client, code, request.remote or "")
        # The second header has nginx pass each event on at once.
        own = {"Content-Type": "text/event-stream", "X-Accel-Buffering": "no"}
        response = web.StreamResponse(headers=_HEADERS | own)
        response.force_close()
        transport = self._unseated.pop(request.protocol, None)
        self._seated[request.protocol] = screen
        try:
            await response.prepare(request)
            await screen.stream(response.write)
        except (OSError, TimeoutError):
            if transport:
                transport.abort()
        finally:
            del self._seated[request.protocol]
            # Not `leaving`: a phone whose screen has locked is still asked for its rolls.
            await screen.client.close()
        return response

    async def _say(self, saying: _Saying) -> web.Response:
        screen = {each.token: each for each in self._seated.values()}.get(saying.screen)
        if not screen:
            raise Refusal("unseated", "This screen has no seat.")
        return web.json_response(await screen.say(saying.message), headers=_HEADERS)


async def _body(request: web.BaseRequest, shape: type[_Body]) -> _Body:
    malformed = Refusal("bad-message", "That isn't a message of this srtui's.")
    # Another site's page can't send this type without asking first.
    if request.content_type != "application/json" or request.content_length is None:
        raise malformed
    if request.content_length > protocol.MOST_BYTES:
        raise Refusal("limit", protocol.TOO_LONG["error"])
    try:
        return shape.model_validate_json(await asyncio.wait_for(request.read(), BODY_SECONDS))
    except (ValidationError, OSError, TimeoutError, HttpProcessingError, web.RequestPayloadError):
        raise malformed from None


@asynccontextmanager
async def serving(view_path: Path, listener: socket.socket, site: Site) -> AsyncIterator[None]:
    gateway = Gateway(view_path, site)
    server = await asyncio.get_running_loop().create_server(gateway, sock=listener)
    try:
        yield
    finally:
        server.close()
        gateway.hang_up()
        await gateway.shutdown(0.2)
