"""What the timeline pane shows in each mode, beyond the turns."""

from srtui.fight.encounter import PARTY
from srtui.fight.text import Figure, Span, Told
from srtui.systems.shadowrealms.modes import clock
from srtui.systems.shadowrealms.state import Character, Scene
from srtui.systems.shadowrealms.trials import tasks
from srtui.words import spaced


def agenda(scene: Scene) -> list[Told]:
    mode = clock.mode(scene)
    shown = tasks.open_ones(scene) if mode == clock.TACTICAL else tasks.every(scene)
    bars = [task.progress_bar() for task in shown.values()]
    if mode != clock.STRATEGIC:
        return bars
    busy = [who for who in scene.combatants.values() if who.present and (who.side == PARTY or who.focus)]
    return [*map(_focus, busy), *bars]


def _focus(who: Character) -> Told:
    doing = Span(spaced(who.focus.name)) if who.focus else Span("no focus", "dim")
    return [Figure(who.who, who.who, ": ", doing)]
