"""The subcommands for encounter files."""

import click

COMMANDS: list[click.Command] = []
