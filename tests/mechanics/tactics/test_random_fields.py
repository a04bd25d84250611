"""Whatever the ground, the rules refuse nothing that the tactics decide on."""

import random

import pytest

from srtui.engine.changes import snapshot
from srtui.text.display import square_name
from tests.games import every_game
from tests.mechanics.tactics.fields import field

TACTICS = ("spread", "spread", "focus", "nearest", "guard")
SPECIALS = (
    "",
    "",
    'specials = [{ name = "Mend", effects = [{ to = "target", heal = "4" }] }]',
    'specials = [{ name = "Gust", uses = 2, effects = [{ damage = "5", push = 2 }] }]',
    'specials = [{ name = "Trip", on = "hit", effects = [{ push = 1, condition = "prone" }] }]',
    'specials = [{ name = "Spines", on = "hurt", effects = [{ to = "foes", damage = "1" }] }]',
)


def random_field(system, seed):
    luck = random.Random(seed)
    wide, high = luck.randint(6, 16), luck.randint(3, 8)
    rows = ["".join(luck.choices(".#~^", (14, 3, 2, 2), k=wide)) for _ in range(high)]
    squares = luck.sample([(x, y) for y in range(high) for x in range(wide) if rows[y][x] != "#"], 6)
    cast = []
    for n, square in enumerate(squares):
        own = f'tactic = "{luck.choice(TACTICS)}"\n{luck.choice(SPECIALS)}'
        side = "party" if n % 2 else "enemies"
        cast.append((side, f"One{n}", square_name(square), n + 1, own, luck.random() < 0.4))
    return field(system, *cast, rows=rows, seed=seed, fog=seed % 2 == 1)


@every_game
@pytest.mark.parametrize("seed", range(4))
def test_every_turn_is_proposed_and_played_without_a_refusal(system, seed):
    game = random_field(system, seed)
    state = game.table.state
    for _ in range(30):
        if state.beaten:
            break
        before, begun = snapshot(state), state.begun
        proposed = game.table.run("odds auto").result["commands"]
        assert snapshot(state) == before
        assert game.table.run("auto").result["commands"][:1] == proposed[:1]
        if state.begun == begun and not state.beaten:
            game.table.run("next")
