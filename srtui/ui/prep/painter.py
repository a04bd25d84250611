"""The map painter: ground, hazards and counters, put down with a cursor."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from textual.app import ComposeResult
from textual.containers import Horizontal

from srtui.engine.encounter import ENEMIES, PARTY
from srtui.errors import Refusal
from srtui.files.draft import Draft, new_mistake
from srtui.files.surroundings import Surroundings
from srtui.mechanics.map.board import WALL
from srtui.text.display import Section, Square, square_name
from srtui.text.phrases import Line, Span, dim
from srtui.text.words import printable
from srtui.ui import cells
from srtui.ui.help import HelpScreen
from srtui.ui.page import CANCEL
from srtui.ui.panes.board import Board, Cursor
from srtui.ui.panes.pane import Still
from srtui.ui.prep import painter_questions, painting, paints, values
from srtui.ui.prep.counters import Counters, own_lists
from srtui.ui.prep.editor import Done, Editor
from srtui.ui.prep.painter_questions import Asking, Question
from srtui.ui.prep.painting import Painting
from srtui.ui.selection import RowSelection
from srtui.ui.typing import Typing, edit
from srtui.views import rows

_FAR = 1_000
_MOVES = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_MOVES |= {"home": (-_FAR, 0), "end": (_FAR, 0), "pageup": (0, -_FAR), "pagedown": (0, _FAR)}
_SHAPES = {"l": ("line", painting.line), "b": ("box", painting.box), "r": ("room", painting.room)}
_USUAL_SIZE = 16, 10
_KEYS = {
    "Arrows": "Move. With Shift, paint on the way",
    "1…9": "Paint that ground from the list",
    "Space": "Paint the same ground again",
    "l b r": "Begin a line, a filled box or a room's walls. Move to the far end, and paint",
    "h H": "Put down a hazard, or a secret one",
    "Tab": "Choose a combatant",
    "Enter": "Place its counter",
    "x": "Lift a counter",
    "p e": "Mark where any of the party, or any enemy, may start",
    "s": "Change the size",
    "f": "Turn fog on or off",
    "u U": "Undo and redo",
    "Ctrl+S": "Keep the map",
    "Esc": "Leave without it. If you have painted, it asks first",
}


class PainterPage(Editor):
    def __init__(self, draft: Draft, done: Done) -> None:
        super().__init__(done)
        self._draft = draft
        self._around = Surroundings(draft.reading(), draft.system)
        self._hazards = list(self._around.book["hazards"])
        # Without its map, a file reads even though a counter stands in a wall.
        self._mapless = draft.copy()
        self._mapless.remove(("map",))
        # If the map was all that it had, it would be refused as empty.
        self._mapless.set(("system",), draft.system)
        encounter = draft.reading().encounter or self._mapless.reading().encounter
        self._entrants, self._file = (encounter.entrants, encounter.path) if encounter else ((), "")
        first = Painting.of(self._around.settings.table.get("map"))
        self._first = replace(first, lists={**first.lists, **own_lists(self._entrants, self._file)})
        self._undo: list[Painting] = []
        self._redo: list[Painting] = []
        self._square: Square = (0, 0)
        self._brush, self._shape, self._anchor = "#", "", self._square
        if not encounter:
            self.say("The counters can't be shown until the file's mistakes are mended.")
        self._asking: tuple[Asking, Question] | None = None
        self._selection = RowSelection()
        self._canvas = Board("canvas", self._selection)
        self._paints = paints.Paints("paints", self._take_up, self._choose)
        self._commands = self._command_table()
        self._show(self._first if first.rows else self._first.resized(*_USUAL_SIZE))

    def compose(self) -> ComposeResult:
        yield Horizontal(self._caption, self._line, id="typing")
        yield Still(self._canvas, self._paints, id="painting")
        yield self._bar

    def on_mount(self) -> None:
        if not self._first.rows:
            self._ask(self._new_size())
        self.draw()

    @property
    def editor(self) -> Typing | None:
        return self._line if self._asking else None

    @property
    def _painting(self) -> Painting:
        return self._counters.painting

    def so_far(self) -> Draft:
        return self._painting.written(self._draft, self._first, self._around)

    # Input

    def _command_table(self) -> Mapping[str, Callable[[], object]]:
        return {
            " ": lambda: self._paint(self._brush),
            "enter": lambda: self._paint(self._brush) if self._shape else self._place(),
            "tab": partial(self._choose_next, 1),
            "shift+tab": partial(self._choose_next, -1),
            "p": lambda: self._change(self._counters.offered(PARTY, self._square)),
            "e": lambda: self._change(self._counters.offered(ENEMIES, self._square)),
            "x": lambda: self._change(self._counters.lifted(self._square)),
            "s": lambda: self._ask(self._new_size()),
            "h": lambda: self._ask(self._hazard(secret=False)),
            "H": lambda: self._ask(self._hazard(secret=True)),
            "f": lambda: self._change(replace(self._painting, fog=not self._painting.fog)),
            "ctrl+s": self._keep,
            "?": self._help,
            **dict.fromkeys(("u", "ctrl+z"), partial(self._step, self._undo, self._redo, "undo")),
            "U": partial(self._step, self._redo, self._undo, "redo"),
            **{key: partial(self._begin_shape, key) for key in _SHAPES},
        }

    def _take_key(self, key: str) -> None:
        symbols = list(self._painting.board.grounds)
        if key in (*CANCEL, "ctrl+q"):
            self._cancel(key)
        elif self._asking:
            self._answer(key, *self._asking)
        elif key in _MOVES:
            self._move(key)
        elif key.removeprefix("shift+") in _MOVES:
            start = self._square
            self._move(key.removeprefix("shift+"))
            self._change(self._painting.painted(painting.line(start, self._square), self._brush))
        elif key in self._commands:
            self._commands[key]()
        elif key in paints.DIGITS[: len(symbols)]:
            self._paint(symbols[paints.DIGITS.index(key)])
        elif key in symbols:
            self._paint(key)

    def paste(self, text: str) -> None:
        if self._asking:
            self._type(text)

    def _move(self, key: str) -> None:
        self._point((self._square[0] + _MOVES[key][0], self._square[1] + _MOVES[key][1]))

    def _point(self, square: Square) -> None:
        y = max(0, min(square[1], len(self._painting.rows) - 1))
        self._square = max(0, min(square[0], len(self._painting.rows[y]) - 1)), y

    def _clicked(self, square: Square) -> None:
        if square == self._square and not self._asking:
            self._paint(self._brush)
        self._point(square)

    def _cancel(self, key: str) -> None:
        if self._asking or self._shape:
            self._asking, self._shape = None, ""
        else:
            self._drop(key, bool(self._undo))

    def _help(self) -> None:
        lines = [[Span(f"{keys:<8}", "accent"), Span(does)] for keys, does in _KEYS.items()]
        self.next = HelpScreen({"Keys": ([Section("Painting a map", lines)], 8)})

    # Changes

    def _show(self, shown: Painting) -> None:
        self._counters = Counters(shown, self._around, self._entrants, self._file)
        self._map, self._mistakes = paints.map_of(self._counters), list(self._counters.mistakes())
        self._selection.among([rows.row(self._counters.state, who) for who in self._counters.everyone])
        self._brush = self._brush if self._brush in shown.board.grounds else "#"
        self._point(self._square)

    def _change(self, changed: Painting) -> None:
        if changed != self._painting:
            self._undo.append(self._painting)
            self._redo.clear()
            self._show(changed)

    def _step(self, source: list[Painting], other: list[Painting], verb: str) -> None:
        if not source:
            raise Refusal("usage", f"There is nothing to {verb}.")
        other.append(self._painting)
        self._show(source.pop())

    def _begin_shape(self, key: str) -> None:
        self._anchor = self._anchor if self._shape else self._square
        self._shape = "" if key == self._shape else key

    def _covered(self) -> set[Square]:
        return _SHAPES[self._shape][1](self._anchor, self._square) if self._shape else {self._square}

    def _take_up(self, symbol: str) -> None:
        self._brush = symbol

    def _paint(self, symbol: str) -> None:
        squares, self._brush, self._shape = self._covered(), symbol, ""
        if self._painting.board.grounds[symbol].kind == WALL and (kept := squares & self._painting.named):
            self.say(f"{square_name(min(kept))} is a starting square, so it got no wall. x lifts it.")
        self._change(self._painting.painted(squares, symbol))

    def _choose(self, handle: str) -> None:
        self._selection.select(handle)

    def _choose_next(self, by: int) -> None:
        self._selection.move("down" if by > 0 else "up")

    def _place(self) -> None:
        who = next((who for who in self._counters.everyone if who.handle == self._selection.selected), None)
        if not who:
            raise Refusal("usage", "There is nobody to place yet. p and e mark where each side will start.")
        self._change(self._counters.placed(who, self._square))
        self._choose_next(1)

    # Questions

    def _ask(self, asking: Asking, answer: str | None = None) -> None:
        self._asking = None
        try:
            question = next(asking) if answer is None else asking.send(answer)
        except StopIteration:
            return
        self._asking = asking, question
        self._offer(question.usual)

    def _answer(self, key: str, asking: Asking, question: Question) -> None:
        if key == "enter":
            question.check(self._line.value)
            self._ask(asking, self._line.value)
        elif len(key) == 1:
            self.paste(key)
        else:
            edit(self._line, key)

    def _new_size(self) -> Asking:
        def resized(text: str) -> Painting:
            return self._painting.resized(*painter_questions.size_in(text))

        wide, high = self._painting.size
        advice = "Columns, then rows. The top left corner stays."
        self._change(resized((yield Question("Size", resized, f"{wide}x{high}", advice=advice))))

    def _with_hazard(self, name: str, table: dict[str, Any]) -> Draft:
        draft = self._mapless.copy()
        draft.set(("hazards", name), table)
        if mistake := new_mistake(self._mapless.reading(), draft.reading()):
            raise Refusal("bad-value", mistake.removeprefix(f"hazards.{name}").lstrip(".: "))
        return draft

    def _hazard(self, secret: bool) -> Asking:
        made = self._painting.hazards
        known = [*self._hazards, *made]
        name, table = yield from painter_questions.hazard(self._around.system, known, self._with_hazard)
        changed, self._brush = self._painting.with_hazard(name, secret)
        if table:
            self._mapless = self._with_hazard(name, table)
            made_too = Surroundings(self._mapless.reading(), self._draft.system)
            self._around.book["hazards"] = made_too.book["hazards"]
            changed = replace(changed, hazards={**made, name: table})
        squares, self._shape = self._covered(), ""
        self._change(changed.painted(squares, self._brush))

    # Drawing

    def draw(self) -> None:
        self._show_caption(self._heading())
        self._line.display = bool(self._asking)
        covered = self._covered()
        shown = paints.sketched(self._map, covered, self._brush) if self._shape else self._map
        self._canvas.show(shown, Cursor(self._square, covered, self._clicked))
        self._paints.show(self._counters, self._brush, self._selection.selected)
        self._bar.redraw()

    def _heading(self) -> Line:
        if self._asking:
            return [Span(f" {self._asking[1].caption}", "strong"), Span(" › ", "accent")]
        wide, high = self._painting.size
        return [
            Span(" Paint the map", "strong"),
            *dim(f"  {wide}×{high}{', in fog' if self._painting.fog else ''}"),
        ]

    def _advice(self) -> Line:
        if self._message:
            return [Span(printable(self._message), "warn")]
        if self._asking:
            question = self._asking[1]
            return dim(
                printable(" ".join([question.advice, *values.begun(self._line.value, question.words)]))
            )
        if self._shape:
            start, end, shape = square_name(self._anchor), square_name(self._square), _SHAPES[self._shape][0]
            return [Span(f"A {shape} from {start} to {end}."), *dim(" Move to its far end, and paint.")]
        wrong = [Span(f"  ✗ {printable(self._mistakes[0])}", "bad")] if self._mistakes else []
        return [*paints.about(self._counters, self._square), *wrong]

    def _hints(self, room: int) -> list[Line]:
        first = [
            ("Space", "paint"),
            ("l", "line"),
            ("b", "box"),
            ("r", "room"),
            ("h", "hazard"),
            ("H", "secret"),
        ]
        first += [("s", "size"), ("f", "fog"), ("?", "help")]
        second = [("Enter", "place"), ("Tab", "who"), ("x", "lift"), ("p e", "side"), ("u", "undo")]
        second += [("^S", "keep"), ("Esc", "cancel")]
        if self._asking:
            first, second = [], [("Enter", "accept"), ("Esc", "back")]
        elif self._shape:
            first, second = [], [("Space", "paint"), ("1-9", "paint with that"), ("Esc", "back")]
        return [[Span("  "), *self._advice()], cells.key_hints(first), cells.key_hints(second)]
