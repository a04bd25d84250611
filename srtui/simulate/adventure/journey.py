"""One simulated party, from scene to scene until it is beaten or through."""

from srtui.commands import travelling
from srtui.engine.changes import sheet_of
from srtui.engine.encounter import PARTY, Encounter
from srtui.engine.sheet import Rulebook
from srtui.engine.state import DEAD, AnyState, Condition
from srtui.engine.step import AnyStep, Changeable, P, Step
from srtui.records import mutable
from srtui.simulate import bout
from srtui.simulate.adventure import respite
from srtui.simulate.adventure.route import Route
from srtui.simulate.harm import Hurt, Source, party_hurt
from srtui.simulate.setup import drop_map, join_battle


@mutable
class Leg:
    """What came of one scene, and of any camp after it."""

    entered: Hurt
    left: Hurt
    """After first aid, and before any camp."""
    winner: str = PARTY
    rounds: int = 0
    someone_fell: bool = False
    someone_died: bool = False
    camped: bool = False


Readings = dict[str, list[tuple[Encounter, Rulebook, dict[str, Condition]]]]
"""By a scene's path, the forms that it has taken for earlier parties, and how the rules read each."""


class _Travel(Step[AnyState]):
    """A change of scene that reads no scene's rules a second time."""

    vetted = True

    def __init__(self, step: AnyStep, readings: Readings, on_map: bool) -> None:
        super().__init__(step.state, step.dice)
        self._readings, self._on_map = readings, on_map

    def set(self, owner: Changeable[P], /, *_: P.args, **values: P.kwargs) -> None:
        if isinstance(scene := values.pop("encounter", None), Encounter):
            self._enter(scene)
        super().set(owner, *_, **values)

    def _enter(self, scene: Encounter) -> None:
        state, known = self.state, self._readings.setdefault(scene.path, [])
        if reading := next((each for each in known if each[0] == scene), None):
            state.encounter, state.rules, state.conditions = reading
            for who in state.combatants.values():
                who.sheet = sheet_of(state, who.block)
        else:
            super().set(state, encounter=scene)
            if not self._on_map:
                drop_map(state)
            known.append((scene, state.rules, state.conditions))


def play(route: Route, seed: int, number: int, readings: Readings) -> tuple[list[Leg], dict[Source, int]]:
    """A leg for each scene that the party reaches, and the harm done in them all."""
    step = route.start.numbered(seed, number)
    legs = [_play_scene(step, route)]
    for scene in route.later:
        if legs[-1].winner != PARTY:
            break
        travelling.go_on(_Travel(step, readings, route.start.on_map), scene, read=route.sources.get)
        legs.append(_play_scene(step, route))
    return legs, step.harm


def _play_scene(step: AnyStep, route: Route) -> Leg:
    state = step.state
    hurt, dead = party_hurt(state), _dead(state)
    leg = Leg(hurt, hurt)
    # A prologue may have no party yet.
    if state.side(PARTY):
        _fight(step, leg)
        leg.left = party_hurt(state)
        if state.encounter.name in route.camps:
            _camp(step, leg)
    leg.someone_died = bool(_dead(state) - dead)
    return leg


def _fight(step: AnyStep, leg: Leg) -> None:
    """If there is anyone to fight. First aid follows a win."""
    state = step.state
    if not state.aftermath and not bout.winner_of(state):
        join_battle(step)
        ending = bout.fight_out(step)
        leg.winner = ending.winner
        leg.rounds += ending.rounds
        leg.someone_fell |= ending.someone_fell
    if leg.winner == PARTY:
        respite.tend(step)
        leg.winner = bout.winner_of(state) or PARTY


def _camp(step: AnyStep, leg: Leg) -> None:
    """Whatever breaks the rest off is fought, and then it is taken up again."""
    slept = 0
    while leg.winner == PARTY and not leg.camped and (hours := respite.camp(step)):
        slept += hours
        leg.camped = slept >= respite.rest_hours(step.state)
        if step.state.running:
            _fight(step, leg)


def _dead(state: AnyState) -> set[str]:
    return {who.id for who in state.side(PARTY) if who.status == DEAD}
