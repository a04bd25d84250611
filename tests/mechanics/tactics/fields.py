"""Small fights on a map, in each game."""

from tests.adventures import entry
from tests.support import Game

OPEN = ["." * 16] * 5
_RANGES = {"shadowdark": 'range = "far"'}
_PITS = {"shadowrealms": '"4/10/Blg"'}
_PIT = '{ damage = "1" }'


def member(system, side, name, square, speed=5, own="", archer=False):
    text = entry(system, side, name, speed, f'square = "{square}"\n{own}')
    bow = f'"Bow", {_RANGES.get(system, "range = 10")}'
    return text.replace('"Club"', bow) if archer else text


def field(system, *cast, rows=OPEN, extra="", seed=1, fog=False):
    """Each of the cast is the arguments of `member`. `^` is a pit."""
    pit = f"[hazards]\npit = {_PITS.get(system, _PIT)}\n"
    rules = '[rules]\ncrit_effects = "describe"\n' if system == "shadowrealms" else ""
    board = f'[map]\nrows = {list(rows)}\nlegend = [{{ symbol = "^", hazard = "pit" }}]\n'.replace("'", '"')
    board += "fog = true\n" if fog else ""
    members = "".join(member(system, *each) for each in cast)
    return Game(f'system = "{system}"\n{rules}{board}{pit}{members}{extra}', seed)
