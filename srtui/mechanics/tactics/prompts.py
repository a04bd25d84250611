"""The attack's question on a map: it walks to a target that is out of reach, or else advances."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple, TypeVar

from srtui.commands import arguments, grammar
from srtui.commands.actions import attack_prompt
from srtui.commands.prompts import Ask, Choice, Dial, Prompt, Selection, ids, names, words
from srtui.errors import Refusal
from srtui.mechanics.map import positions
from srtui.mechanics.map.prompts import perils
from srtui.mechanics.map.routes import Route, Routes
from srtui.mechanics.map.state import AnyMapState, MapCombatant
from srtui.mechanics.tactics import approach, targets
from srtui.text.display import Square, square_name
from srtui.text.phrases import Line, Span
from srtui.text.words import plural

C = TypeVar("C", bound=MapCombatant)
_ADVANCE = ">"
"""No id can be this."""


class _Walk(NamedTuple):
    who: MapCombatant
    route: Route


def attack_on_map(selection: Selection[AnyMapState, C], dials: Callable[[C], list[Dial]]) -> Prompt:
    """The usual `attack_prompt`, if there is no map."""
    if not positions.square_of(selection.state, selection.actors()[0]):
        return (yield from attack_prompt(selection, dials))
    closing = _Closing(selection, next(attack_prompt(selection, dials)))
    return closing.command((yield closing.question()))


class _Closing:
    def __init__(self, selection: Selection[AnyMapState, MapCombatant], ask: Ask) -> None:
        self._selection, self._state, self._ask = selection, selection.state, ask
        self._group = selection.actors()
        self._who = self._group[0]
        # A suggestion mustn't lead one of the party to a foe in the fog.
        self._foes = [foe for foe in targets.standing_foes(self._state, self._who) if not foe.fogged]
        self._apart = partial(positions.remoteness, self._state, self._who)
        self._advance: _Walk | None = None

    def question(self) -> Ask:
        ask, selection = self._ask, self._selection
        choices = [replace(each, detail=partial(self._detail, each.value)) for each in ask.choices]
        default = ask.default
        if self._group == list(selection.marked) or not selection.marked:
            self._take_up_a_weapon_that_reaches()
            if reachable := [foe for foe in self._foes if self._walks(foe.id)]:
                default = min(reachable, key=self._drawbacks).id
            elif advance := self._toward_a_foe():
                self._advance, default = advance, _ADVANCE
                label = f"{self._who.name} advances" if self._group[1:] else "Advance"
                choices.insert(0, Choice(_ADVANCE, label, self._in_words(advance), "0"))
            elif self._foes:
                default = min(self._foes, key=self._apart).id
        preview = None if selection.seated else self._preview
        return replace(ask, choices=choices, default=default, preview=preview, route=self._route)

    def command(self, answer: str) -> str:
        """Those of a group who can't get there are left out, and keep their turns."""
        if answer == _ADVANCE and self._advance:
            return f"move {self._who.id} {square_name(self._advance.route.squares[-1])}"
        target = _less_advance(answer)
        walks = self._walks(target)
        return self._line([walk.who for walk in walks] or self._group, target, _any_step(walks))

    def _line(self, group: Sequence[MapCombatant], target: str, walking: bool) -> str:
        return f"attack {ids(group)} {target}{words(self._ask.dials)}{' approach=yes' if walking else ''}"

    def _walks(self, target: str) -> list[_Walk]:
        """Of those who can attack it this turn. A route is empty if there is no need to move."""
        try:
            call = grammar.parse(self._line(self._group, target, walking=False), self._state)
            return [_Walk(*each) for each in approach.plan(self._state, call)]
        except Refusal:
            return []

    def _take_up_a_weapon_that_reaches(self) -> None:
        dial = next(dial for dial in self._ask.dials if dial.words.startswith("with="))
        usual = dial.at
        for at in (usual, *range(len(dial.settings))):
            dial.at = at
            if any(self._walks(foe.id) for foe in self._foes):
                return
        dial.at = usual

    def _drawbacks(self, foe: MapCombatant) -> tuple[int, ...]:
        walks, who = self._walks(foe.id), self._who
        usual, walking = foe.id == self._ask.default, _any_step(walks)
        return (
            any(map(self._knows_a_hazard, walks)),
            not (usual and foe is self._selection.selected),
            -len(walks),
            walking,
            not (usual and (not walking or foe.id == who.last_target)),
            sum(walk.route.cost for walk in walks),
            any(perils(self._state, walk.route.squares) for walk in walks),
            *self._apart(foe),
        )

    def _knows_a_hazard(self, walk: _Walk) -> bool:
        """A secret one only breaks a tie, or the suggestion would give it away."""
        return not positions.hazards_known_to(self._state, walk.who).isdisjoint(walk.route.squares)

    def _toward_a_foe(self) -> _Walk | None:
        state, who = self._state, self._who
        reach = state.system.reach(state, who, arguments.attack_or_first(who, None))
        if not who.square or not (end := approach.nearer(state, who, self._foes, reach)):
            return None
        routes = Routes.at_a_dash(state, who, who.square)
        theirs = [square for foe in self._foes if (square := positions.square_of(state, foe))]

        def gap(square: Square) -> int:
            return min(state.system.distance(square, there) for there in theirs)

        # Of squares that are as good, the GM would rather be offered one that springs nothing.
        beside = (near for near in positions.board_of(state).neighbors(end) if gap(near) == gap(end))
        ends = [end, *(near for near in beside if near != who.square and routes.is_safe(near))]
        ways = list(filter(None, map(routes.to, ends)))
        return _Walk(who, min(ways, key=lambda way: bool(perils(state, way.squares))))

    def _detail(self, target: str) -> Line:
        walks = self._walks(target)
        first = walks[0] if walks else _Walk(self._who, Route([], []))
        if not walks and not self._selection.seated:
            return [Span(f" out of reach: {self._how_far(target)}", "dim")]
        odds = self._selection.brief(self._line([first.who], target, bool(first.route.squares)))
        if self._selection.seated:
            return odds or (self._in_words(first) if first.route.squares else [])
        if perils(self._state, first.route.squares):
            return [Span("!", "bad"), *odds]
        return [Span("→" if first.route.squares else " ", "accent"), *odds]

    def _how_far(self, target: str) -> str:
        unseen, apart = self._apart(self._state.combatants[target])
        return f"{plural(apart, self._state.system.square_word)} away{', behind a wall' if unseen else ''}"

    def _preview(self, answer: str) -> list[Line]:
        if answer == _ADVANCE:
            return [[Span("Nobody can be reached this turn.", "dim")]]
        walks = self._walks(_less_advance(answer))
        walking = [walk for walk in walks if walk.route.squares]
        if not self._group[1:]:
            return [[Span("Walks ", "accent"), *self._in_words(walk)] for walk in walking]
        line = [Span(f"{names([walk.who for walk in walking])} will close in", "accent")] if walking else []
        line += perils(self._state, list(dict.fromkeys(self._route(answer))))
        left = [who for who in self._group if not any(walk.who is who for walk in walks)]
        lines = [line, [Span(f"{names(left)} can't get there", "warn")] if walks and left else []]
        return [line for line in lines if line]

    def _in_words(self, walk: _Walk) -> Line:
        state, route = self._state, walk.route
        price = state.system.price_of_walk(state, walk.who, route.cost) if state.running else ""
        said = f"{plural(route.cost, state.system.square_word)} to {square_name(route.squares[-1])}"
        return [Span(said + (f" · {price}" if price else ""), "accent"), *perils(state, route.squares)]

    def _route(self, answer: str) -> list[Square]:
        walks = (
            [self._advance] if answer == _ADVANCE and self._advance else self._walks(_less_advance(answer))
        )
        return [square for walk in walks for square in walk.route.squares]


def _any_step(walks: Sequence[_Walk]) -> bool:
    return any(walk.route.squares for walk in walks)


def _less_advance(answer: str) -> str:
    """It may have been marked along with targets."""
    return ",".join(name for name in answer.split(",") if name != _ADVANCE)
