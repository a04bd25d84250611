"""A fight's log as Markdown, scene by scene and round by round, with who dealt and took what."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from srtui.engine.events import Move
from srtui.engine.facts import RoundBegan
from srtui.engine.history import standing_moves
from srtui.engine.state import AnyState
from srtui.table.table import Table
from srtui.text.phrases import Figure, Mention, for_gm, plain
from srtui.views import log, recap
from srtui.views.chapters import chapters
from srtui.views.players.filter import for_players, public_title

_MARKUP = re.compile(r"[\\`*_\[\]<>|~#&$@]|^[-+=]|(?<=\w):(?=//|\w+:)|(?<=www)\.")


def escaped(text: str) -> str:
    """Text that Markdown will show as it is."""
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text))


def markdown(table: Table, players: bool = False) -> str:
    state, read = table.state, for_players if players else for_gm
    lines = [_title(state, players)]
    inner = "###" if state.has_scenes else "##"
    for chapter in chapters(state, reversed(list(standing_moves(table.journal))), players):
        lines += ["", f"## {escaped(chapter.heading)}", ""] if state.has_scenes else [""]
        for move in chapter.moves:
            for heading, events in groupby(move.events, lambda event: isinstance(event.fact, RoundBegan)):
                for paragraph in log.paragraphs(list(events), read):
                    phase = f"Phase {paragraph.phase}: " if paragraph.phase and not players else ""
                    item = f"- {phase}{escaped(plain(paragraph.line))}"
                    lines += ["", f"{inner} Round {paragraph.round}", ""] if heading else [item]
        lines += ["", f"{inner} Summary", "", *_summary(chapter.whole, state.system.harm, read)]
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines))


def short_version(table: Table, players: bool = False) -> str:
    lines = [_title(table.state, players)]
    for part in recap.whole(table.state, table.journal, players):
        lines += ["", f"## {escaped(part.heading)}", ""]
        lines += [f"- {escaped(plain(line))}" for line in part.lines]
    return "\n".join(lines)


def _title(state: AnyState, players: bool) -> str:
    # A scene's public title doesn't stand for a whole adventure.
    of_the_whole = state.encounter.adventure.public_title if state.encounter.adventure else ""
    public = (of_the_whole or state.system.title) if state.has_scenes else public_title(state)
    return f"# {escaped(public if players else state.title)}"


def _summary(moves: Sequence[Move], unit: str, read: log.Reader) -> list[str]:
    names: dict[str, str] = {}
    dealt, taken = Counter[str](), Counter[str]()

    def count(tally: Counter[str], who: Mention | None, amount: int) -> None:
        if who and (name := read([who])):
            names[who.id] = plain(name)
            tally[who.id] += amount

    for move in moves:
        for fact in (event.fact for event in move.events):
            # What an enemy has taken is one of its figures.
            if (harm := fact.harm()) and read([Figure(harm[1], "harm")]):
                overheard = read is for_gm or (not move.secret and read(fact.sentence()))
                count(dealt, harm[0] if overheard else None, harm[2])
                count(taken, harm[1], harm[2])
    if not names:
        return ["Nobody was hurt." if read is for_gm else "Nobody in the party was hurt."]
    scope = "" if read is for_gm else " to the party"
    head = [f"| Who | Dealt{scope} ({unit}) | Taken ({unit}) |", "|---|--:|--:|"]
    known = (lambda name: True) if read is for_gm else taken.__contains__
    return head + [
        f"| {escaped(name)} | {dealt[who]} | {taken[who] if known(who) else ''} |"
        for who, name in names.items()
    ]
