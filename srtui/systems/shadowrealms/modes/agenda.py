"""What the timeline pane shows in each mode, beyond the turns."""

from srtui.fight.encounter import PARTY
from srtui.fight.text import Bit, Figure, Span, Told
from srtui.systems.shadowrealms.modes import clock
from srtui.systems.shadowrealms.state import Character, Scene
from srtui.systems.shadowrealms.terms import unbroken
from srtui.systems.shadowrealms.trials import tasks
from srtui.words import spaced


def agenda(scene: Scene) -> list[Told]:
    mode = clock.mode(scene)
    shown = tasks.open_ones(scene) if mode == clock.TACTICAL else tasks.every(scene)
    bars = [task.progress_bar() for task in shown.values()]
    if mode == clock.STRATEGIC:
        busy = [who for who in scene.combatants.values() if who.present and (who.side == PARTY or who.focus)]
        return [[Span("Today", "accent"), *(_focus(scene, who) for who in busy)], *bars]
    return bars


def _focus(scene: Scene, who: Character) -> Bit:
    if not who.focus:
        return Figure(who.who, "  ", who.who, Span(unbroken(" no focus"), "dim"))
    task = tasks.open_ones(scene).get(who.focus.task or "")
    toward = task.kept(Span(unbroken(f" → {task.name}"), "dim")) if task else []
    return Figure(who.who, "  ", who.who, unbroken(f" {spaced(who.focus.name)}"), *toward)
