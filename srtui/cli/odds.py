"""The subcommands for chances: `odds` and `simulate`."""

import click

COMMANDS: list[click.Command] = []
