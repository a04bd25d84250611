"""The torch and the danger level, under the turns."""

from srtui.systems.shadowdark import terms
from srtui.systems.shadowdark.rules import wandering
from srtui.systems.shadowdark.state import State
from srtui.systems.shadowdark.view.crawl_facts import GONE_OUT
from srtui.text.phrases import Fragment, Phrase, Private, Span, Tone, bar
from srtui.text.words import plural, title


def _torch(state: State) -> Phrase:
    if state.dark:
        return [Span(f" {GONE_OUT} ", "alarm")]
    tone: Tone = "dim" if state.torch_paused else "warn" if state.light_left <= terms.GUTTERING else "accent"
    # By the minute, so that nothing is sent to a screen in between.
    share = terms.minutes(state.light_left) / terms.minutes(terms.TORCH_SECONDS)
    paused = ", paused" if state.torch_paused else ""
    return ["Torch ", Span(bar(max(0.1, share), 10), tone), Span(f" {state.light_in_words}{paused}", tone)]


def agenda(state: State) -> list[Phrase]:
    line: list[Fragment] = [*_torch(state)] if state.torch else []
    danger = wandering.danger_now(state)
    if danger != "safe" and not state.running:
        rounds = plural(max(1, terms.CHECK_EVERY[danger] - state.lull), "round")
        why = "" if danger == state.danger_level else " in the dark"
        line.append(
            Private("   " if line else "", Span(f"{title(danger)}{why}: check in {rounds}", "secret"))
        )
    return [line] if line and not state.ended else []
