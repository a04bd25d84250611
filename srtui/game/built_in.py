"""The TOML tables that each game ships."""

from functools import cache
from pathlib import Path
from typing import Any

import tomli


@cache
def built_in(game: str, name: str) -> dict[str, Any]:
    """`tables/NAME.toml` in the package of the game with this `system` name, read when first needed."""
    package = Path(__file__).parents[1] / "systems" / game.replace("-", "_")
    return tomli.loads((package / "tables" / f"{name}.toml").read_text("utf-8"))
