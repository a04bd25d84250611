"""Add this format's saved fights to `saved/`: `python -m tests.journal.keep_saves`.

Each bundled encounter gets a varied fight, with its state beside it as JSON. A pair that is there already
is never replaced, since the point of it is that an earlier srtui wrote it.
"""

import json
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random

from srtui.engine.encounter import SIDES
from srtui.errors import SrtuiError
from srtui.files import examples
from srtui.journal.database import FORMAT
from srtui.table import opening
from srtui.table.table import Table
from srtui.views import report
from tests.scenes import play

SAVED = Path(__file__).with_name("saved")


def encounters():
    """The bundled files that have two sides, with no path of the machine that they are on."""
    for name, path in examples.files().items():
        try:
            scene = opening.load(path)
        except SrtuiError:
            continue
        if {entrant.side for entrant in scene.entrants} == set(SIDES):
            entrants = tuple(replace(entrant, file=Path(entrant.file).name) for entrant in scene.entrants)
            yield name, replace(scene, path=path.name, entrants=entrants, adventure=None)


def try_the_games_own_commands(table):
    """Give each once, with words that completion offers, or else as its example has it."""
    rng = Random(1)
    for command in table.state.system.own_commands:
        for _ in range(12):
            words, args = [command.name], {}
            required = [(f"{name}=", name, command.options[name]) for name in command.required]
            try:
                for prefix, name, kind in [("", p.name, p.kind) for p in command.params] + required:
                    words.append(prefix + (word := rng.choice([*kind.suggest(table.state, args)] or ["2"])))
                    args[name] = kind.read(word, table.state, args)
            except SrtuiError:
                words = [command.example]
            if table.reply(" ".join(words))["ok"]:
                break


def keep(scene, path, commands=220):
    with closing(Table.start(scene, 1, path)) as table:
        list(play(table, 1, commands))
        try_the_games_own_commands(table)
        *_, last = table.state.combatants
        identify = [f"identify {name}" for name in table.state.combatants]
        for command in (*identify, f"set {last} side party", f"hide {last}"):
            table.reply(command)
        # Something to redo is part of a save too.
        table.run("end")
        table.run("undo")
        state = json.dumps(report.as_json(table.state), indent=1)
    path.with_suffix(".json").write_text(state + "\n", encoding="utf-8")


if __name__ == "__main__":
    folder = Path(sys.argv[1]) if sys.argv[1:] else SAVED
    for name, scene in encounters():
        if not (path := folder / f"{name}-format-{FORMAT}.fight").exists():
            keep(scene, path)
            print(path)
