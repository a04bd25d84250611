"""Fights and dice without a screen: `srtui run` and `srtui roll`."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from queue import Empty, SimpleQueue
from threading import Semaphore, Thread
from typing import Any

from srtui.commands import arguments
from srtui.dice import expression
from srtui.dice.source import Answers, TableDice, fresh_seed, singly_or_paired
from srtui.engine.encounter import PARTY
from srtui.table.fight import Outcome
from srtui.table.table import Table, said
from srtui.text.words import is_skipped, printable
from srtui.views import report


def run(table: Table, lines: Iterable[str], as_json: bool) -> int:
    """Carry out each line, and return the exit status. A refusal stops it only if the fight has moved."""
    status = 0
    if not as_json:
        opening = () if table.resumed else table.journal.entry(0).moves
        start = Outcome(moves=opening, lines=report.summary(table.state) if table.resumed else [])
        print(*said(start), sep="\n", flush=True)
    for number, line in enumerate(_among_seats(table, lines, as_json), 1):
        if is_skipped(line):
            continue
        reply = table.reply(line)
        if as_json:
            print(json.dumps(reply), flush=True)
        elif not reply["ok"]:
            print(f"line {number}: {reply['error']}", file=sys.stderr, flush=True)
        elif told := [*reply["log"], *_codes(reply["result"])]:
            print(*told, sep="\n", flush=True)
        if table.share_problem:
            print(table.share_problem, file=sys.stderr, flush=True)
        if not reply["ok"]:
            status = 1
            if reply["code"] == "moved":
                break
    return status


def _codes(result: dict[str, Any]) -> list[str]:
    """They are in no log, so `invite` has them printed apart."""
    return [f"{each['seat']}: {each['code']}" for each in result.get("each", [result]) if "seat" in each]


def _among_seats(table: Table, lines: Iterable[str], as_json: bool) -> Iterator[str]:
    """The GM's lines, in one queue with what seats send. That is answered on the way."""
    if not table.publisher:
        yield from lines
        return
    queue, taken = SimpleQueue[Callable[[], None] | str | Exception | None](), Semaphore(0)

    def read() -> None:
        try:
            for line in lines:
                queue.put(line)
                # Or a long script would keep every seat waiting until its end.
                taken.acquire()
            queue.put(None)
        except OSError as error:
            queue.put(error)

    if (rollers := table.journal.rollers) not in (None, "srtui"):
        # Seated players keep the real dice that the app allowed them.
        table.rolling = Answers(frozenset([PARTY]), first_only=rollers == "first")
    table.seat_acted = _Reporter(table, as_json)
    if problem := table.host(queue.put):
        print(printable(problem), file=sys.stderr, flush=True)
    Thread(target=read, daemon=True).start()
    while True:
        try:
            item = queue.get(timeout=1)
        except Empty:
            table.tick()
            continue
        if item is None:
            return
        if isinstance(item, Exception):
            raise item
        if isinstance(item, str):
            yield item
            taken.release()
        else:
            item()


class _Reporter:
    """Tells of what seats do. With JSON, standard output has one line for each of the GM's, and no other."""

    def __init__(self, table: Table, as_json: bool) -> None:
        self._table, self._file, self._told = table, sys.stderr if as_json else sys.stdout, 0
        self._as_json = as_json

    def __call__(self, outcome: Outcome | None) -> None:
        if not outcome or not (seats := self._table.seats):
            return
        ledger = seats.pending.ledger
        new = [seats.in_words(item) for item in ledger.items if item.number > self._told]
        self._told = ledger.numbered
        # With JSON the log is left out, but not a remark that is in no log.
        if lines := [*said(replace(outcome, moves=()) if self._as_json else outcome), *new]:
            print(*lines, sep="\n", file=self._file, flush=True)


def roll(text: str, seed: int | None, faces: str, as_json: bool) -> str:
    what = expression.parse(text)
    stream = str(fresh_seed() if seed is None else seed)

    def attempt(paired: bool) -> tuple[int, list[int]]:
        dice = TableDice(stream, Answers(), arguments.faces(faces), paired=paired)
        rolled = what.roll(dice, "roll")
        dice.refuse_leftovers()
        return rolled

    total, thrown = singly_or_paired(attempt)
    if as_json:
        return json.dumps({"total": total, "dice": thrown})
    return f"{what}: {total}" + (f" ({', '.join(map(str, thrown))})" if thrown else "")
