"""Close, near and far, in the squares of a map."""

from functools import cache

from srtui.mechanics.map.board import ADJACENT, Reach
from srtui.text.words import slug

CLOSE, NEAR = 1, 6
RANGES = {
    "self": Reach(0),
    "close": ADJACENT,
    "near": Reach(NEAR, ranged=True),
    "far": Reach(None, ranged=True),
}
_SPEEDS = {"none": 0, "close": CLOSE, "double": 2 * NEAR, "triple": 3 * NEAR, "far": 4 * NEAR}


@cache
def squares(speed: str) -> int:
    """Its first word decides, as in "double near (fly)". Any other speed is near."""
    return _SPEEDS.get(slug(speed).partition("-")[0], NEAR)
