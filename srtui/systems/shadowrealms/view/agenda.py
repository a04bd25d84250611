"""What the timeline pane shows in each mode, beyond the turns."""

from srtui.engine.encounter import PARTY
from srtui.systems.shadowrealms.state import Character, State
from srtui.text.phrases import Figure, Phrase, Span
from srtui.text.words import spaced


def agenda(state: State) -> list[Phrase]:
    shown = state.open_tasks if state.running else state.all_tasks
    bars = [task.progress_bar() for task in shown.values()]
    if not state.strategic:
        return bars
    busy = [who for who in state.combatants.values() if who.present and (who.side == PARTY or who.focus)]
    return [*map(_focus, busy), *bars]


def _focus(who: Character) -> Phrase:
    doing = Span(spaced(who.focus.name)) if who.focus else Span("no focus", "dim")
    return [Figure(who.mention, who.mention, ": ", doing)]
