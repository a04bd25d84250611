"""`srtui new`: a starter file or folder, or an example copied out to edit."""

import os
from collections.abc import Mapping
from importlib import resources
from pathlib import Path

import tomli

from srtui import systems
from srtui.errors import SrtuiError
from srtui.files import adventure_starter, examples
from srtui.files.creating import create
from srtui.text.words import listed, nearest, quoted


def in_own_folder(path: Path) -> Path:
    """Where an adventure goes: NAME/NAME.toml."""
    return path.with_suffix("") / path.name


def _starter(system: str) -> str:
    package = resources.files(f"{systems.__name__}.{system.replace('-', '_')}")
    return (package / "starter.toml").read_text("utf-8")


def from_starter(path: Path, system: str) -> list[str]:
    return [create(path, _starter(system).encode())]


def adventure_from_starter(path: Path, system: str) -> list[str]:
    own, parts = adventure_starter.texts(system, _starter(system))
    return _create_adventure(path, own.encode(), {name: text.encode() for name, text in parts.items()})


def adventure_from_example(path: Path, example: Path) -> list[str]:
    parts = (part for part in examples.parts().values() if part.parent == example.parent)
    return _create_adventure(path, example.read_bytes(), {part.name: part.read_bytes() for part in parts})


def example_called(name: str) -> Path:
    if not (example := examples.find(name)):
        hint = nearest(name, examples.files()) or f" Expected {listed(examples.files(), most=40)}."
        raise SrtuiError(f"There is no example {quoted(name)}.{hint}")
    return example


def from_example(path: Path, example: Path) -> list[str]:
    """The example's includes go beside it. Where a file of that name is there already, it is used instead."""
    from srtui.files import loader

    parts = [document.path for document in loader.read(example).documents[:-1]]
    if any(part.name.lower() == path.name.lower() for part in parts):
        raise SrtuiError(f"{example.stem} includes a file called {path.name}. Choose another name.")
    done = [create(path, example.read_bytes())]
    for part in parts:
        inside = part.is_relative_to(example.parent)
        copy = path.parent / (part.relative_to(example.parent) if inside else part.name)
        kept = os.path.lexists(copy)
        done.append(f"Kept {copy}, which it now includes." if kept else create(copy, part.read_bytes()))
    return done


def _create_adventure(path: Path, own: bytes, parts: Mapping[str, bytes]) -> list[str]:
    """All of its files, or none."""
    included = (name for data in parts.values() for name in tomli.loads(data.decode()).get("include", ()))
    if path.name.lower() in (*parts, *included):
        raise SrtuiError(f"The adventure needs a file called {path.name}. Choose another name.")
    files = {path: own} | {path.with_name(name): data for name, data in parts.items()}
    done: dict[Path, str] = {}
    try:
        for file, data in files.items():
            done[file] = create(file, data)
    except SrtuiError:
        for file in done:
            file.unlink()
        raise
    return list(done.values())
