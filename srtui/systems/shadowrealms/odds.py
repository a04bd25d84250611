"""The exact chances of each rolling command."""

from typing import Any

from srtui.fight.display import Odds
from srtui.systems.shadowrealms.state import Scene


def attack(scene: Scene, **args: Any) -> Odds:
    return Odds({}, [])


test = save = hit = attack
