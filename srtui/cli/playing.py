"""The subcommands for playing and watching a fight, and for what it leaves behind."""

import io
import os
import re
import sys
from contextlib import closing
from pathlib import Path

import click

from srtui.cli import options
from srtui.cli.options import PATH, example
from srtui.cli.serving import PORT
from srtui.text.words import printable

_save = click.option("--save", type=PATH, help="Save the fight in this new file.")
_share = click.option("--share", type=PATH, help="Publish the players' view to this file.")
_without = click.option("--without", multiple=True, metavar="WHO", help="Start with this player away.")


def _names(without: tuple[str, ...]) -> list[str]:
    return [name for names in without for name in names.split(",") if name.strip()]


_WEB_ADDRESS = re.compile(r"(?:\[(?P<v6>[0-9a-fA-F:.]+)\]|(?P<host>[\w.-]*))(?::(?P<port>[0-9]{1,5}))?")
_NO_TARGET = re.compile(r"[0-9.]+|localhost|\[.*|.*:.*")


class _Play(click.Command):
    def parse_args(self, context: click.Context, args: list[str]) -> list[str]:
        """Click would take any word after `--web` for its address, even the TARGET."""
        args = list(args)
        for at, word in enumerate(args[: args.index("--") if "--" in args else None]):
            following = "".join(args[at + 1 : at + 2])
            if word == "--web" and (not _NO_TARGET.fullmatch(following) or os.path.isfile(following)):
                args[at] = "--web="
        return super().parse_args(context, args)


def _web(context: click.Context, param: click.Parameter, text: str | None) -> tuple[str, int | None] | None:
    if text is None:
        return None
    found = _WEB_ADDRESS.fullmatch(f":{text}" if text.isdigit() else text)
    if not found or int(found["port"] or 0) > 65_535:
        raise click.BadParameter("Expected HOST:PORT, such as 0.0.0.0:8420, with a port up to 65535.")
    return found["v6"] or found["host"] or "127.0.0.1", int(found["port"]) if found["port"] else None


@click.command(
    cls=_Play,
    epilog=example(
        "srtui play ambush.toml --share /srv/table/view",
        "srtui ambush.toml --web 0.0.0.0",
        "srtui first-blood --new",
    ),
)
@click.argument("target", required=False, shell_complete=options.targets)
@click.option("--new", is_flag=True, help="Start another fight, and keep the unfinished one.")
@options.seed
@_save
@_share
@click.option(
    "--web",
    metavar="[HOST:PORT]",
    callback=_web,
    help=f"Serve phones too, on 127.0.0.1:{PORT} unless told.",
)
@_without
@options.ascii_only
def play(
    target: str | None,
    new: bool,
    seed: int | None,
    save: Path | None,
    share: Path | None,
    web: tuple[str, int | None] | None,
    without: tuple[str, ...],
    ascii_only: bool,
) -> None:
    """Play an encounter, a saved fight or an example, full screen.

    An encounter with an unfinished fight goes back into it. With no TARGET, pick from a list.
    """
    from srtui.ui import launch

    phones = None
    if web:
        host, port = web
        phones = launch.Web(host, PORT if port is None else port, exactly=bool(port))
    sys.exit(launch.play(launch.Wishes(target, new, seed, save, share, _names(without), phones), ascii_only))


@click.command(epilog=example("echo 'attack kara wolf' | srtui run first-blood --json"))
@click.argument("target", shell_complete=options.targets)
@options.as_json
@options.seed
@_save
@_share
@_without
def run(
    target: str,
    as_json: bool,
    seed: int | None,
    save: Path | None,
    share: Path | None,
    without: tuple[str, ...],
) -> None:
    """Play without a screen: commands in, log out.

    It saves only with --save, or when TARGET is a saved fight. That goes on sharing where it did.
    """
    from srtui.cli import headless
    from srtui.table import opening

    table = opening.for_running(target, seed, save, _names(without))
    if table.resumed and (without or seed not in (None, table.journal.seed)):
        click.echo(
            "A saved fight keeps its own seed and players: --seed and --without don't apply.", err=True
        )
    with closing(table):
        if taken_up := opening.take_up_party(table):
            click.echo(printable(taken_up), err=True)
        if share:
            table.share(share)
        elif problem := table.share_again():
            click.echo(printable(problem), err=True)
        # Detached, or Python would abort on closing it while a thread waits for a line.
        lines = io.TextIOWrapper(sys.stdin.detach(), "utf-8-sig", errors="replace")  # type: ignore[union-attr]
        sys.exit(headless.run(table, lines, as_json))


@click.command(epilog=example("srtui watch /srv/table/view"))
@click.argument("path", type=PATH)
@click.option("--once", is_flag=True, help="Print it as text, and stop.")
@options.ascii_only
def watch(path: Path, once: bool, ascii_only: bool) -> None:
    """Watch a fight that its GM shares, as the players see it."""
    if once:
        from srtui.views.players import reading, text

        click.echo(text.as_text(reading.read(path)))
    else:
        from srtui.ui import launch

        sys.exit(launch.watch(path, ascii_only))


@click.command(epilog=example("srtui join /srv/table/view"))
@click.argument("path", type=PATH)
@options.as_json
@options.ascii_only
def join(path: Path, as_json: bool, ascii_only: bool) -> None:
    """Take your seat at a fight that its GM shares.

    It asks for your code, unless SRTUI_SEAT has it. With --json: commands in, and a line for each.
    """
    import asyncio

    from srtui.cli import joining

    path = path.expanduser().absolute()
    if as_json:
        code = joining.code()
        lines = io.TextIOWrapper(sys.stdin.buffer, "utf-8-sig", errors="replace")
        sys.exit(asyncio.run(joining.as_json(path, code, lines)))
    else:
        from srtui.ui import launch

        sys.exit(launch.join(path, joining.code, ascii_only))


@click.command(epilog=example("srtui roll 3d6+2"), context_settings={"ignore_unknown_options": True})
@click.argument("dice", nargs=-1, required=True)
@click.option("--dice", "faces", default="", metavar="FACES", help="Faces that were rolled at the table.")
@options.seed
@options.as_json
def roll(dice: tuple[str, ...], faces: str, seed: int | None, as_json: bool) -> None:
    """Roll dice."""
    from srtui.cli import headless

    click.echo(headless.roll(" ".join(dice), seed, faces, as_json))


@click.command(epilog=example("srtui log ambush.toml --players > ambush.md"))
@click.argument("fight", shell_complete=options.targets)
@click.option("--players", is_flag=True, help="Only what the players may know.")
@click.option("--recap", is_flag=True, help="Only what came of each scene, and how things stand.")
def log(fight: str, players: bool, recap: bool) -> None:
    """Write a fight's log as Markdown.

    FIGHT is a saved fight, or an encounter or an adventure for its latest one.
    """
    from srtui.cli import record
    from srtui.table import opening

    write = record.short_version if recap else record.markdown
    click.echo(write(opening.for_reading(fight), players))


@click.command(epilog=example("srtui fights"))
def fights() -> None:
    """List the saved fights, the latest first."""
    from srtui.journal import shelf

    saved = shelf.fights()
    for one in saved:
        title = f"{one.title} · {one.scene}" if one.scene else one.title
        about = one.problem or f"{one.when}  {one.standing:<9} {title}"
        click.echo(f"{about}\n    {click.format_filename(one.path)}")
    if not saved:
        click.echo(f"No fights are saved in {shelf.folder()}.")


COMMANDS = [play, run, watch, join, roll, log, fights]
