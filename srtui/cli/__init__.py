"""Arguments only. Each subcommand imports what it needs when it runs, so that none slows another."""

import errno
import io
import os
import sys
from contextlib import suppress
from types import ModuleType
from typing import Any

import click
from click.shell_completion import CompletionItem

from srtui.cli import importing, odds, options, playing, preparing, serving
from srtui.cli.options import example
from srtui.cli.version import VERSION
from srtui.errors import SrtuiError
from srtui.text.words import printable

_CANNOT_WRITE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EBADF)


class Program(click.Group):
    def parse_args(self, context: click.Context, args: list[str]) -> list[str]:
        """`srtui TARGET` and plain `srtui` are short for `srtui play`."""
        own = (*self.commands, "--help", "-h", "--version")
        completing = context.resilient_parsing and not args
        return super().parse_args(
            context, args if completing or (args and args[0] in own) else ["play", *args]
        )

    def shell_complete(self, context: click.Context, start: str) -> list[CompletionItem]:
        """The first word may be a subcommand, or anything that `play` takes."""
        own = super().shell_complete(context, start)
        if not start.startswith("-"):
            return options.targets_or(own, start)
        offers = (*own, *playing.play.shell_complete(context, start))
        return list({offer.value: offer for offer in offers}.values())

    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except SrtuiError as error:
            click.echo("\n".join(map(printable, str(error).split("\n"))), err=True)
            context.exit(1)
        except BrokenPipeError:
            # The reader has left, as `head` does. Python would complain again as it closes the stream.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            context.exit(1)


@click.group(
    "srtui",
    cls=Program,
    commands=[*playing.COMMANDS, serving.serve, *preparing.COMMANDS, importing.import_, *odds.COMMANDS],
    context_settings={"help_option_names": ["-h", "--help"]},
    subcommand_metavar="[COMMAND] [ARGS]...",
    epilog=example(
        "srtui                 pick a fight or an encounter", "srtui first-blood     learn the keys"
    ),
)
@click.version_option(VERSION, message="srtui %(version)s")
def program() -> None:
    """Run tabletop combat from a terminal. With no command, srtui plays."""


def _without_plugins() -> None:
    """pydantic's switch for this still imports the means to search for them: a twentieth of a `check`."""
    loader: Any = ModuleType("pydantic.plugin._loader")
    loader.get_plugins = tuple
    sys.modules.setdefault(loader.__name__, loader)


def main() -> None:
    _without_plugins()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        program(prog_name="srtui")
    except OSError as error:
        # Each file is written under a guard that names it, so what gets this far is a stream.
        if error.errno not in _CANNOT_WRITE or error.filename:
            raise
        with suppress(OSError):
            click.echo(f"The output can't be written: {error.strerror}.", err=True)
        # Python would complain again as it closes the streams.
        for handle in (1, 2):
            os.dup2(os.open(os.devnull, os.O_WRONLY), handle)
        sys.exit(1)
