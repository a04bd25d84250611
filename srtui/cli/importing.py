"""`srtui import`."""

import os
import sys
from pathlib import Path

import click

from srtui.cli.options import example
from srtui.errors import Problem, SrtuiError
from srtui.text.words import printable


def _text(name: str, label: str) -> str:
    from srtui.files.importers import printed, reading

    try:
        with click.open_file(os.path.expanduser(name), "rb") as file:
            data: bytes = file.read(printed.MOST_BYTES + 1)
    except OSError as error:
        raise SrtuiError(f"{label} can't be read: {error.strerror}.") from None
    if len(data) > printed.MOST_BYTES:
        raise SrtuiError(str(Problem(label, 1, reading.TOO_LARGE)))
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise SrtuiError(str(Problem(label, line, "This isn't UTF-8 text. Save it as UTF-8."))) from None


def _tell(line: object) -> None:
    click.echo(printable(str(line)), err=True)


def _how_to_use(bestiary: Path) -> str:
    from srtui.files import glance

    adventures = glance.adventures_in(bestiary.parent)
    where = f"{adventures[0]}, for every scene" if len(adventures) == 1 else "the encounter or adventure"
    return f'srtui prep finds them. For + to find them in play, add "{bestiary.name}" to include in {where}.'


@click.command(
    "import", epilog=example("srtui import monsters.json -o bestiary.toml", "srtui import - < pasted.txt")
)
@click.argument(
    "files", nargs=-1, required=True, metavar="FILE...", type=click.Path(readable=False, allow_dash=True)
)
@click.option(
    "-o",
    "--output",
    metavar="OUT",
    type=click.Path(readable=False),
    help="Write a new file. It never overwrites.",
)
def import_(files: tuple[str, ...], output: str | None) -> None:
    """Make a bestiary of Shadowdark stat blocks.

    A FILE has them as the book prints them, as JSON, or as Obsidian front matter; - is standard input.
    What was left as text, or can't be read, goes to standard error.
    """
    from srtui import limits
    from srtui.files import creating
    from srtui.files.importers import reading, writing
    from srtui.files.importers.creature import Creature

    path: Path | None = None if output in (None, "-") else creating.target(output or "")
    if path:
        creating.refuse_if_taken(path)
    creatures, problems = list[Creature](), list[Problem | SrtuiError]()
    for name in files:
        label = "standard input" if name == "-" else name
        try:
            found = reading.read(_text(name, label), label, (each.id for each in creatures))
        except SrtuiError as error:
            problems.append(error)
            continue
        creatures += found.creatures
        problems += found.problems
        for each in found.creatures:
            if left := reading.left_as_text(each):
                _tell(f"{label}:{each.line}: {each.name}. {left}")
    for problem in problems:
        _tell(problem)
    if creatures:
        data = writing.bestiary(creatures).encode()
        if len(data) > limits.FILE_BYTES:
            most = limits.FILE_BYTES // 1_000_000
            raise SrtuiError(
                f"The bestiary would be over the limit of {most} MB a file. Import fewer at once."
            )
        if path:
            _tell(creating.create(path, data))
        else:
            click.echo(data, nl=False)
        _tell(reading.totals(creatures))
        if path:
            _tell(_how_to_use(path))
    sys.exit(any(not (isinstance(each, Problem) and each.warning) for each in problems))
