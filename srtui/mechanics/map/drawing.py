"""The map as the screen draws it."""

from srtui.mechanics.map import fog, positions
from srtui.mechanics.map.board import FLOOR, ROUGH, UNSEEN, USUAL, WALL, Ground
from srtui.mechanics.map.state import AnyMapState
from srtui.text.display import Grid, Square, Terrain
from srtui.text.phrases import Phrase, Private, Span, Tone

_FLOOR = Span("·", "dim")
_BLANK, _MIST = Span(UNSEEN.symbol), Span("░", "dim")
_TONES: dict[str, Tone] = {FLOOR: "story", WALL: "", ROUGH: "warn"}
_MEANINGS = {FLOOR: "", WALL: "wall", ROUGH: "rough"}


def _symbol(ground: Ground) -> Span:
    tone = "bad" if ground.hazard else _TONES[ground.kind]
    return _FLOOR if ground == USUAL["."] else Span(ground.symbol, tone)


def _terrain(state: AnyMapState, square: Square, ground: Ground) -> Terrain:
    if not fog.has_seen(state, square):
        return Terrain(_MIST if ground == USUAL["."] else Span(ground.symbol, "secret"), _BLANK)
    if ground.secret and square not in state.sprung:
        return Terrain(Span(ground.symbol, "secret"), _FLOOR)
    return Terrain(_symbol(ground), _symbol(ground))


def _legend(state: AnyMapState, grounds: list[Ground], known: set[Ground], seen: set[Ground]) -> list[Phrase]:
    lines = list[Phrase]()
    for ground in grounds:
        plain = _MEANINGS[ground.kind]
        name = ground.name or (state.system.hazard_name(state, ground.hazard) if ground.hazard else plain)
        # No-break spaces keep a symbol on one line with its meaning.
        meaning = (f" {name} ({plain})" if plain and plain != name else f" {name}").replace(" ", "\xa0")
        if ground.secret and ground not in known:
            lines.append([Private(Span(f"{ground.symbol}{meaning}\xa0(secret)", "secret"))])
        elif name:
            line = [_symbol(ground), Span(meaning, "dim")]
            lines.append(line if ground in seen else [Private(*line)])
    if state.explored:
        lines.append([Private(_MIST, Span("\xa0unseen\xa0by\xa0players", "dim"))])
    return lines


def grid(state: AnyMapState) -> Grid | None:
    if not (board := state.rules.map):
        return None
    rows = [
        [_terrain(state, (x, y), board[x, y]) for x in range(len(row))] for y, row in enumerate(board.rows)
    ]
    grounds = sorted({board[square] for square in board.squares()}, key=lambda ground: ground.symbol)
    known = {board[square] for square in state.sprung if square in board and fog.has_seen(state, square)}
    seen = {board[square] for square in board.squares() if fog.has_seen(state, square)}
    return Grid(rows, positions.counters(state), _legend(state, grounds, known, seen))
