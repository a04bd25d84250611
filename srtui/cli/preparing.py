"""The subcommands for encounter files."""

import gc
import os
import sys
from collections.abc import Iterable
from pathlib import Path

import click
from click.shell_completion import CompletionItem

from srtui.cli import options
from srtui.cli.options import example
from srtui.files import examples
from srtui.text.words import listed, matches, printable, quoted


def _say(lines: Iterable[str]) -> None:
    click.echo("".join(f"{printable(line)}\n" for line in lines), nl=False)


def _game(context: click.Context, param: click.Parameter, word: str | None) -> str | None:
    from srtui import systems

    found = matches(word, systems.names()) if word is not None else [None]
    if len(found) != 1:
        raise click.BadParameter(f"expected {listed(systems.names())}, not {quoted(word or '')}.")
    return found[0]


def _games(context: click.Context, param: click.Parameter, start: str) -> list[CompletionItem]:
    from srtui import systems

    return [CompletionItem(name) for name in systems.names() if name.startswith(start)]


def _examples(context: click.Context, param: click.Parameter, start: str) -> list[CompletionItem]:
    return [CompletionItem(name) for name in examples.files() if name.startswith(start)]


_system = click.option(
    "--system", metavar="GAME", callback=_game, shell_complete=_games, help="The game, if not ShadowRealms."
)


def _located(name: str) -> Path:
    """A path as given, else with `.toml` left off, else a bundled example's name."""
    path = Path(os.path.expanduser(name))
    if os.path.lexists(path):
        return path
    if os.path.lexists(f"{path}.toml"):
        return Path(f"{path}.toml")
    return ((path.stem == name or name in examples.parts()) and examples.find(name)) or path


@click.command(epilog=example("srtui check ambush.toml", "srtui check campaign/"))
@click.argument("files", nargs=-1, required=True, metavar="FILE...", shell_complete=options.targets)
def check(files: tuple[str, ...]) -> None:
    """Find every problem in files or folders.

    Each is one line, FILE:LINE: what is wrong. A good file's stat blocks are printed, to proofread.
    An adventure is checked with all its scenes.
    """
    # Importing and reading make many objects and little garbage, so looking for any would only slow them.
    gc.disable()
    try:
        from srtui.files import checking

        report = checking.check([_located(name) for name in files])
    finally:
        gc.freeze()
        gc.enable()
    _say(report.lines)
    sys.exit(report.failed)


@click.command(
    epilog=example("srtui new bridge", "srtui new ford --from ambush", "srtui new tale --adventure")
)
@click.argument("name")
@_system
@click.option(
    "--from", "source", metavar="EXAMPLE", shell_complete=_examples, help="Copy an example and its includes."
)
@click.option("--adventure", is_flag=True, help="Start a folder, with a party and two scenes.")
def new(name: str, system: str | None, source: str | None, adventure: bool) -> None:
    """Write an encounter or an adventure to edit.

    An encounter is NAME.toml, and an adventure the folder NAME. It never overwrites.
    """
    import shlex

    from srtui import systems
    from srtui.files import creating, glance, starting

    if system and source is not None:
        raise click.UsageError("An example has its own game. Give --system or --from, but not both.")
    original = None if source is None else starting.example_called(source)
    if original and adventure and not glance.adventure_at(original):
        raise click.UsageError(f"{original.stem} isn't an adventure. Leave out --adventure or --from.")
    game = system or systems.DEFAULT
    if adventure or (original and glance.adventure_at(original)):
        path = starting.in_own_folder(creating.target(name.removesuffix("/")))
        if original:
            _say(starting.adventure_from_example(path, original))
        else:
            _say(starting.adventure_from_starter(path, game))
    else:
        path = creating.target(name)
        _say(starting.from_example(path, original) if original else starting.from_starter(path, game))
    _say([f"Edit it, then: srtui check {shlex.quote(str(path))}"])


@click.command(epilog=example("srtui prep", "srtui prep bridge.toml", "srtui prep crypt --system shadowdark"))
@click.argument("file", required=False, shell_complete=options.targets)
@_system
@options.ascii_only
def prep(file: str | None, system: str | None, ascii_only: bool) -> None:
    """Build or change an encounter, full screen.

    Choose the party and the enemies, and watch the odds. With no FILE, or a new one, it asks for a name
    and a game. An example is saved as a copy.
    """
    from srtui.files import creating, glance
    from srtui.ui import launch

    path = None if file is None else _located(file)
    if path and path.is_dir():
        path = next(iter(glance.adventures_in(path)), path)
    elif file is not None and path and not os.path.lexists(path):
        path = creating.target(file)
    sys.exit(launch.prep(path, system, ascii_only))


@click.command(epilog=example("srtui schema > srtui.schema.json"))
@_system
def schema(system: str | None) -> None:
    """Print a JSON Schema of encounter files, for an editor."""
    import json

    from srtui import systems
    from srtui.files import editor_schema

    click.echo(json.dumps(editor_schema.schema(system or systems.DEFAULT), indent=2))


@click.command(epilog=example("srtui carry ambush.toml --dry-run", "srtui carry ambush.toml"))
@click.argument("fight", shell_complete=options.targets)
@click.option("--dry-run", is_flag=True, help="Say what would change, and write nothing.")
def carry(fight: str, dry_run: bool) -> None:
    """Write the party's wounds and gains to its files.

    FIGHT is a saved fight, or an encounter for its latest one.
    """
    from srtui.files.carry import plan
    from srtui.table import opening

    table = opening.for_reading(fight)
    planned = plan(table.state, table.journal)
    _say(planned.lines)
    _say(["Nothing was written."] if dry_run or not planned.writes else planned.write())
    sys.exit(planned.blocked)


COMMANDS = [check, new, prep, schema, carry]
