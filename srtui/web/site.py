"""Where the gateway is: the address that it gives out, and the hosts and origins that it answers to."""

import fcntl
import os
import socket
import struct
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

from srtui.disk import draft_beside
from srtui.errors import SrtuiError
from srtui.records import frozen
from srtui.text.words import quoted

_USUAL_PORTS = {"http": 80, "https": 443}
_SIOCGIFADDR = 0x8915 if sys.platform == "linux" else 0xC0206921

Origin = tuple[str, str, int]


@frozen
class Site:
    host: str
    """As it was given."""
    address: str
    """What a seat's link begins with. It has no slash at its end."""

    @property
    def prefix(self) -> str:
        return urlsplit(self.address).path

    def answers_to(self, host_header: str, reached_at: str) -> bool:
        """Any other name could be a stranger's, pointed here so that their page counts as this one.

        The port isn't compared, since a tunnel changes it.
        """
        own = {reached_at, self.host.lower(), urlsplit(self.address).hostname}
        if ip_address(reached_at).is_loopback:
            own.add("localhost")
        asked = _origin(f"http://{host_header}")
        return asked is not None and asked[1] in own

    def is_own_page(self, origin_header: str, host_header: str) -> bool:
        own = (_origin(self.address), _origin(f"http://{host_header}"))
        return (origin := _origin(origin_header)) is not None and origin in own


def _origin(url: str) -> Origin | None:
    try:
        parts = urlsplit(url)
        if parts.scheme in _USUAL_PORTS and parts.hostname and "@" not in parts.netloc:
            return parts.scheme, parts.hostname, parts.port or _USUAL_PORTS[parts.scheme]
    except ValueError:
        pass
    return None


def checked_url(url: str) -> str:
    if not _origin(url) or not url.isascii() or not url.isprintable() or set(url) & set(" ?#"):
        raise SrtuiError(f"Expected --url such as https://example.org/table, not {quoted(url)}.")
    return url.rstrip("/")


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except OSError as error:
        why = os.strerror(error.errno) if error.errno and error.errno > 0 else "No such host"
    except (TypeError, ValueError):
        why = "No such host"
    raise SrtuiError(f"Phones can't be served at {quoted(host)}, port {port}: {why}.")


def address_of(host: str, bound: str, port: int) -> str:
    if ip_address(bound).is_unspecified:
        # A home's Wi-Fi is likelier to be meant than a container's network or a VPN.
        host = min(_own_addresses(), key=lambda own: not own.startswith("192.168."), default="127.0.0.1")
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _own_addresses() -> Iterator[str]:
    """Asked of each interface, since a table's own Wi-Fi may have no route to anywhere."""
    with socket.socket(type=socket.SOCK_DGRAM) as any_socket:
        for _, name in socket.if_nameindex():
            with suppress(OSError):
                found = ip_address(
                    fcntl.ioctl(any_socket, _SIOCGIFADDR, struct.pack("256s", name.encode()))[20:24]
                )
                if not found.is_loopback and not found.is_link_local:
                    yield str(found)


@contextmanager
def posted(view: Path, address: str) -> Iterator[None]:
    """The address is in a file beside the view meanwhile, for the GM's screen, if it can be written."""
    path, draft = view.with_name(f"{view.name}.url"), draft_beside(view)
    made = None
    with suppress(OSError):
        try:
            with draft.open("x") as file:
                os.fchmod(file.fileno(), 0o644)
                file.write(f"{address}\n")
                made = os.fstat(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    try:
        yield
    finally:
        with suppress(OSError):
            if made and os.path.samestat(path.lstat(), made):
                path.unlink()
