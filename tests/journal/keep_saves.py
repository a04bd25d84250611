"""Add this release's saved fights to `saved/`: `python -m tests.journal.keep_saves`.

Each game gets a varied fight, and there is one adventure, each with its state beside it as JSON. A pair that
is there already is never replaced, since the point of it is that an earlier srtui wrote it.
"""

import json
import shutil
import sys
import tempfile
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random

from srtui.cli.version import VERSION
from srtui.errors import SrtuiError
from srtui.files import examples
from srtui.table import opening
from srtui.table.table import Table
from srtui.views import report
from tests.games import ONE_OF_EACH_GAME
from tests.scenes import play

SAVED = Path(__file__).with_name("saved")
ADVENTURE = "last-sheaf"


def encounter(name):
    """A bundled one, with no path of the machine that it is on."""
    scene = opening.load(path := examples.find(name))
    entrants = tuple(replace(entrant, file=Path(entrant.file).name) for entrant in scene.entrants)
    return replace(scene, path=path.name, entrants=entrants)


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
        finish(table, path)


def keep_adventure(path, turns=25):
    """Its files are gone afterwards, as they may be for anyone who opens an old save."""
    with tempfile.TemporaryDirectory() as folder:
        files = shutil.copytree(examples.folder() / ADVENTURE, Path(folder, ADVENTURE))
        with closing(Table.start(opening.load(files / f"{ADVENTURE}.toml"), 1, path)) as table:
            table.share(Path(folder, "view"))
            table.host(lambda work: None)
            table.run("invite party")
            for between in (["loot maren", "scene next"], ["aid edda maren", "camp", "scene next"]):
                fighting = ["say The barley stirs.", "mode tactical", *["auto", "next"] * turns]
                for command in [*fighting, "aftermath", *between]:
                    table.reply(command)
            table.run("auto")
            table.share(None)
            finish(table, path)


def finish(table, path):
    # Something to redo is part of a save too.
    table.run("end")
    table.run("undo")
    state = json.dumps(report.as_json(table.state), indent=1)
    path.with_suffix(".json").write_text(state + "\n", encoding="utf-8")


if __name__ == "__main__":
    folder = Path(sys.argv[1]) if sys.argv[1:] else SAVED
    for name in (*ONE_OF_EACH_GAME, ADVENTURE):
        if (path := folder / f"{name}-{VERSION}.fight").exists():
            continue
        if name == ADVENTURE:
            keep_adventure(path)
        else:
            keep(encounter(name), path)
        print(path)
