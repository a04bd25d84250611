"""Starting the app, and what it says as it leaves."""

import gc
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from srtui.errors import SrtuiError
from srtui.records import frozen
from srtui.ui import config, terminal

if TYPE_CHECKING:
    from srtui.table.table import Table
    from srtui.ui.gm.gateway import Gateway
    from srtui.ui.page import Page


@frozen
class Web:
    """Where `--web` has the gateway listen."""

    host: str
    port: int
    exactly: bool
    """If not, the port that the fight had before comes first, so that phones find it again."""


@frozen
class Wishes:
    """The arguments of `srtui play`."""

    target: str | None = None
    new: bool = False
    seed: int | None = None
    save: Path | None = None
    share: Path | None = None
    without: Sequence[str] = ()
    web: Web | None = None


def play(wishes: Wishes, ascii_only: bool) -> int:
    # Starting up makes many objects and no garbage, so looking for any would only slow it.
    gc.disable()
    terminal.prepare()
    settings = config.load()
    try:
        terminal.require('"srtui run"')
    except SrtuiError:
        if wishes.target:
            _report_bad_file(wishes.target)
        raise
    return _run(
        open_fight(wishes, settings) if wishes.target else picker(wishes, settings), settings, ascii_only
    )


def prep(path: Path | None, system: str | None, ascii_only: bool) -> int:
    gc.disable()
    terminal.prepare()
    settings = config.load()
    # What is wrong with a file matters more than that there is no terminal.
    page = builder(path, system, Wishes(), settings)
    terminal.require('"srtui new" and an editor')
    return _run(page, settings, ascii_only)


def builder(path: Path | None, system: str | None, wishes: Wishes, settings: config.Config) -> "Page":
    from srtui.ui.prep.opening import Opening

    def play(file: Path, new: bool) -> "Page":
        return open_fight(replace(wishes, target=str(file), new=new), settings)

    return Opening(play).first(path, system)


def watch(path: Path, ascii_only: bool) -> int:
    terminal.prepare()
    from srtui.ui.watch import WatchScreen

    terminal.require('"srtui watch --once"')
    return _run(WatchScreen(path), config.load(), ascii_only)


def join(path: Path, ask_code: Callable[[], str], ascii_only: bool) -> int:
    terminal.prepare()
    terminal.require('"srtui join --json"')
    from srtui.ui.seat.link import Link
    from srtui.ui.seat.screen import SeatScreen

    settings = config.load()
    link = Link(path, ask_code()).open()
    status = _run(SeatScreen(link), settings, ascii_only)
    return status or (1 if link.news.ended else 0)


def picker(wishes: Wishes, settings: config.Config) -> "Page":
    from srtui.table import catalog
    from srtui.ui.picker import PickerScreen

    def open_(offer: catalog.Offer) -> "Page":
        new = wishes.new and offer.path.suffix != ".fight"
        return open_fight(replace(wishes, target=str(offer.path), new=new), settings)

    return PickerScreen(catalog.offers(Path.cwd()), open_, lambda path: builder(path, None, wishes, settings))


def open_fight(wishes: Wishes, settings: config.Config) -> "Page":
    from srtui.table import opening, sittings
    from srtui.table.publish import NotShared
    from srtui.ui.gm.screen import GmScreen
    from srtui.ui.gm.sharing import WEB_KEY, private_view

    table = opening.for_playing(wishes.target or "", wishes.new, wishes.seed, wishes.save, wishes.without)
    greeting = []
    if table.resumed:
        over, what = table.state.ended, "adventure" if table.state.has_scenes else "fight"
        greeting.append(
            f"This {what} has ended; u opens it again." if over else f"Resumed the unfinished {what}."
        )
        unused = wishes.without or wishes.seed not in (None, table.journal.seed)
        greeting.append("--seed and --without need --new." if unused else "--new starts another.")
    if taken_up := opening.take_up_party(table):
        greeting.append(taken_up)
    try:
        if share := wishes.share or table.journal.share:
            table.share(share)
        elif wishes.web:
            table.share(private_view())
    except NotShared as problem:
        # The fight matters more than its audience, and S can try another file.
        greeting.append(str(problem))
    gateway = _gateway(table, wishes.web) if wishes.web or table.journal.kept(WEB_KEY) else None
    screen = GmScreen(table, settings, gateway)
    if gateway and not gateway.asked_for:
        greeting.append(f"Phones are off: {screen.key_of['table']} then w lets them in again.")
    elif gateway and not greeting:
        greeting.append(f"{screen.key_of['table']} has the players' links.")
    screen.say(" ".join(greeting))
    if sittings.sit_down(table):
        screen.attempt(screen.keys.recap)
    return screen


def _gateway(table: "Table", web: Web | None) -> "Gateway | None":
    from srtui.ui.gm.gateway import Gateway, port_before

    if not web:
        return Gateway.as_before(table.journal)
    port = web.port if web.exactly else port_before(table.journal) or web.port
    return Gateway(table.journal, web.host, port, table.resumed)


def _report_bad_file(target: str) -> None:
    """What is wrong with a file matters more than that there is no terminal to play it on."""
    from srtui.table import opening

    if not opening.is_fight(path := opening.locate(target)):
        opening.load(path)


def _run(page: "Page", settings: config.Config, ascii_only: bool) -> int:
    from srtui.ui.app import Srtui

    plain = ascii_only or (not terminal.locale_is_utf8() if settings.ascii is None else settings.ascii)
    app = Srtui(page, settings.theme, plain)
    gc.freeze()
    # A key makes thousands of short-lived objects, and few cycles.
    gc.set_threshold(10_000)
    gc.enable()
    try:
        app.run()
    finally:
        for each in app.pages:
            each.close()
    farewell = next(filter(None, (each.farewell for each in app.pages)), "")
    with suppress(OSError):  # The terminal may have gone.
        if app.crash:
            saved = "".join(each.after_crash() for each in app.pages)
            print(f"{app.crash}\n\nsrtui has crashed. {saved}", file=sys.stderr, flush=True)
        elif farewell:
            print(farewell, flush=True)
    return app.return_code or 0
