"""What several subcommands take."""

import glob
import os
from pathlib import Path

import click
from click.shell_completion import CompletionItem

PATH = click.Path(path_type=Path, readable=False)

seed = click.option("--seed", type=int, metavar="N", help="The same seed gives the same dice.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
ascii_only = click.option("--ascii", "ascii_only", is_flag=True, help="Draw with plain ASCII.")


def example(*lines: str) -> str:
    """For a command's `epilog`."""
    heading = "Examples" if len(lines) > 1 else "Example"
    return f"\b\n{heading}:\n" + "\n".join(f"  {line}" for line in lines)


def targets(context: click.Context, param: click.Parameter, start: str) -> list[CompletionItem]:
    """Shell completion for a TARGET."""
    return targets_or([], start)


def targets_or(words: list[CompletionItem], start: str) -> list[CompletionItem]:
    """These words and the files that begin with `start`, or the examples that do if no file does."""
    from srtui.files import examples

    files = sorted(glob.glob(f"{glob.escape(start)}*"))
    if start and not files:
        words = words + [CompletionItem(name) for name in examples.files() if name.startswith(start)]
    if not words:
        return [CompletionItem(start, type="file")]
    # Bash completes files by itself only when it is offered no word.
    return words + [CompletionItem(f"{name}/" if os.path.isdir(name) else name) for name in files]
