"""`srtui serve`: the gateway for phones."""

import os
from contextlib import suppress
from pathlib import Path

import click

from srtui.cli.options import PATH, example

PORT = 8420


@click.command(
    epilog=example(
        "srtui serve /srv/table/view --host 0.0.0.0",
        "srtui serve /srv/table/view --url https://example.org/table",
    )
)
@click.argument("path", type=PATH)
@click.option("--host", default="127.0.0.1", metavar="H", help="Listen here, not on 127.0.0.1.")
@click.option(
    "--port",
    type=click.IntRange(0, 65_535),
    default=PORT,
    metavar="N",
    help=f"Listen on this port, not {PORT}. 0 picks a free one.",
)
@click.option("--url", metavar="U", help="The address at which a proxy offers it.")
# For `play --web`, whose end closes the pipe however it comes.
@click.option("--until-eof", is_flag=True, hidden=True)
def serve(path: Path, host: str, port: int, url: str | None, until_eof: bool) -> None:
    """Serve the seats of a shared fight to phones.

    It prints its address. A seat's link is that address with /#CODE.
    """
    import asyncio

    if not path.name:
        raise click.BadParameter("Expected the file that the GM shares to.", param_hint="PATH")
    asyncio.run(_serve(path.expanduser().absolute(), host, port, url, until_eof))


async def _serve(path: Path, host: str, port: int, url: str | None, until_eof: bool) -> None:
    import asyncio
    import signal
    from threading import Thread

    from srtui.web import gateway, site

    loop, stop = asyncio.get_running_loop(), asyncio.Event()

    def stop_at_eof() -> None:
        with suppress(OSError):
            while os.read(0, 4096):
                pass
        with suppress(RuntimeError):  # It has stopped already.
            loop.call_soon_threadsafe(stop.set)

    for each in (signal.SIGINT, signal.SIGTERM):
        loop.add_signal_handler(each, stop.set)
    if until_eof:
        Thread(target=stop_at_eof, daemon=True).start()
    public = site.checked_url(url) if url else None
    with site.listen(host, port) as listener:
        direct = site.address_of(host, *listener.getsockname()[:2])
        async with gateway.serving(path, listener, site.Site(host, public or direct)):
            with site.posted(path, public or direct):
                click.echo(public or direct)
                if public:
                    click.echo(f"The proxy should pass it on to {direct}")
                await stop.wait()
