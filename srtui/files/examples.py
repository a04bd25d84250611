"""The bundled example files. Finding them needs no validation, so this imports little."""

from pathlib import Path

from srtui.text.words import slug


def folder() -> Path:
    package = Path(__file__).resolve().parents[1]
    # A wheel holds them inside the package; a checkout, beside it.
    return package / "encounters" if (package / "encounters").is_dir() else package.parent / "encounters"


def files() -> dict[str, Path]:
    """By name: encounters, party files and bestiaries alike. An adventure is NAME/NAME.toml."""
    adventures = (path for path in folder().glob("*/*.toml") if path.stem == path.parent.name)
    return {path.stem: path for path in sorted([*folder().glob("*.toml"), *adventures])}


def parts() -> dict[str, Path]:
    """The other files of adventures, as ADVENTURE/NAME."""
    inner = (path for path in sorted(folder().glob("*/*.toml")) if path.stem != path.parent.name)
    return {f"{path.parent.name}/{path.stem}": path for path in inner}


def find(name: str) -> Path | None:
    wanted = name.lower().removesuffix(".toml")
    return parts().get(wanted) or files().get(slug(wanted))


def holds(path: Path) -> bool:
    """Whether an absolute path, with its links followed, is a bundled file's."""
    return path.is_relative_to(folder())
