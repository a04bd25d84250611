"""The real program on a pseudo-terminal, with and without seats at its socket."""

import compileall
import json
import os
import select
import socket
import tempfile
import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from random import Random
from statistics import median
from threading import Thread

from benchmarks.adventure import commands_in
from benchmarks.screen import QUIET, launch, press, show
from srtui.seats import protocol
from srtui.table import opening
from srtui.ui.gm.crossing import REACTION_SECONDS
from tests.support import SRTUI

ROUNDS, SEATS, PLAYED = 31, 8, 30
SCENE = f"""
include = ["bestiary.toml"]
[rules]
crit_effects = "describe"
[[party]]
from = "chief"
count = {SEATS}
[[enemies]]
from = "raider"
count = 6
"""


class Running:
    """A fight with a full log, in which a party member has the turn."""

    def __init__(self, stack, folder, shared=True, seated=False):
        folder.mkdir()
        (folder / "road.toml").write_text(SCENE)
        self.save, self.view, self.seats, self.codes = folder / "road.fight", folder / "view", {}, {}
        with closing(opening.for_running(str(folder / "road.toml"), 1, self.save)) as table:
            while table.journal.done < 3 * PLAYED or table.state.active.side != "party":
                target = "raider-1" if table.state.active.side == "party" else "chief-1"
                for line in (f"attack . {target}", f"heal {target} 16", "next"):
                    table.run(line)
            self.active = table.state.active.id
            if shared:
                table.share(self.view)
            if seated:
                table.host(lambda work: None)
                self.codes = {each["seat"]: each["code"] for each in table.run("invite party").result["each"]}
        self.terminal = stack.enter_context(launch([*SRTUI, self.save])[1])
        self.seats = {seat: stack.enter_context(self.connect(seat)) for seat in self.codes}
        while self.terminal.read(1):
            pass
        self.heard()

    def connect(self, seat):
        connection = socket.socket(socket.AF_UNIX)
        with protocol.address(protocol.socket_of(self.view)) as address:
            connection.connect(address)
        connection.sendall(protocol.line_of({"code": self.codes[seat]}))
        return connection

    def heard(self, seconds=0):
        """How many bytes the seats are sent, until a silence."""
        count = 0
        while ready := select.select(self.seats.values(), [], [], seconds)[0]:
            count += sum(len(seat.recv(1 << 20)) for seat in ready)
        return count

    def timed(self, attack):
        before = commands_in(self.save)
        seconds = attack()
        assert commands_in(self.save) == before + 1, self.terminal.text
        self.heard()
        press(self.terminal, "u")
        assert commands_in(self.save) == before, self.terminal.text
        self.heard()
        return seconds

    def attack(self):
        return self.timed(lambda: press(self.terminal, "a\r")[0])

    def tap(self):
        return self.timed(self._tap)

    def _tap(self):
        """Until every seat has its new view, and the GM's screen its last byte."""
        message = {"id": os.urandom(8).hex(), "action": "attack", "steps": [{"answer": "raider-1"}]}
        heard = dict.fromkeys(self.seats.values(), b"")
        start, last = time.perf_counter(), None
        self.seats[self.active].sendall(protocol.line_of(message))
        while ready := select.select([*heard, self.terminal.fd], [], [], QUIET if last else 30)[0]:
            for each in ready:
                if each in heard:
                    heard[each] += each.recv(1 << 20)
                else:
                    self.terminal.read(0)
            last = time.perf_counter() if all(b"\n" in data for data in heard.values()) else None
        assert last, heard
        # The GM's undo is refused just after a seat has acted.
        time.sleep(REACTION_SECONDS)
        assert json.loads(heard[self.seats[self.active]].splitlines()[-1])["log"]
        return last - start

    def flood(self, stack):
        """One more connection asks an attack's question as fast as it can, and reads the answers."""
        connection = stack.enter_context(self.connect(self.active))
        stack.callback(connection.shutdown, socket.SHUT_RDWR)

        def again(step):
            with suppress(OSError):
                while step():
                    pass

        line = protocol.line_of({"id": "1", "action": "attack"})
        for step in (lambda: connection.send(line), lambda: connection.recv(1 << 20)):
            Thread(target=again, args=[step], daemon=True).start()


def main(folder):
    compileall.compile_dir(Path(opening.__file__).parents[1], quiet=1)
    os.environ["XDG_DATA_HOME"] = os.environ["XDG_CONFIG_HOME"] = str(folder)
    with ExitStack() as stack:
        private, shared = Running(stack, folder / "private", shared=False), Running(stack, folder / "shared")
        seated, flooded = (Running(stack, folder / name, seated=True) for name in ("seated", "flooded"))
        idle = seated.heard(5)
        flooded.flood(stack)
        # They take turns in any order, so that a busy moment falls on all alike.
        measures = (private.attack, shared.attack, seated.attack, seated.tap, flooded.attack)
        times, chance = {measure: [] for measure in measures}, Random(1)
        for _ in range(ROUNDS):
            for measure in chance.sample(measures, len(measures)):
                times[measure].append(measure())
    alone, watched, with_seats, tap, in_flood = map(median, times.values())
    show(f"An attack with {SEATS} seats / shared with none", with_seats, watched, "ms", 1.3)
    both = f"{with_seats * 1000:7.1f} ms / {alone * 1000:6.1f} ms = {with_seats / alone:4.2f}"
    print(f"{'  The same / not shared':<44}{both}")
    show("A tap, to every screen / the GM's attack", tap, with_seats, "ms", 3)
    show("An attack while one seat floods / no flood", in_flood, with_seats, "ms", 1.3)
    print(f"{'Bytes to idle seats':<44}{idle:7.0f}  (at most 0) {'OVER' if idle else 'ok'}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
