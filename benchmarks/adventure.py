"""A year of play beside a tenth of it, in the real program on a pseudo-terminal, shared to a view."""

import compileall
import os
import tempfile
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from benchmarks.screen import launch, launches, press, show
from srtui.journal import database
from srtui.table import opening
from tests.support import SRTUI

ROUNDS = 21
COMMANDS_A_SCENE, RAIDERS = 500, 6
SCENE = f"""
include = ["party.toml", "bestiary.toml"]
read_aloud = "Smoke hangs over the road, and something moves among the carts."
[rules]
crit_effects = "describe"
[[enemies]]
from = "raider"
count = {RAIDERS}
"""
KEYS = {
    "An attack": "a\r",
    "To a new scene": ":scene next\r",
    "Back to the first scene": ":scene road-1\r",
}


def long_adventure(folder, scenes):
    """A save with one scene still to come, after these that are full of attacks, healing and turns."""
    folder.mkdir()
    names = [f"road-{number}" for number in range(1, scenes + 2)]
    for name in names:
        (folder / f"{name}.toml").write_text(SCENE)
    (folder / "tale.toml").write_text(f"scenes = {names}")
    table = opening.for_running(str(folder / "tale.toml"), seed=1)
    for played in range(1, scenes + 1):
        if played > 1:
            table.run("scene next")
        while table.journal.done < played * COMMANDS_A_SCENE:
            foes = table.state.side("enemies" if table.state.active.side == "party" else "party")
            target = foes[table.journal.done // 3 % len(foes)].id
            for line in (f"attack . {target}", f"heal {target} 16", "next"):
                table.run(line)
    # Played in memory and then copied, to spare the disk a flush for each command.
    database.write_new(table.journal._db, folder / "tale.fight")
    return folder / "tale.fight"


def commands_in(save):
    table = opening.for_reading(str(save))
    table.close()
    return table.journal.done


def keys(saves, commands):
    """For each save, the median seconds of each key. They take turns, and each key is undone."""
    with ExitStack() as stack:
        terminals = [stack.enter_context(launch(command)[1]) for command in commands]
        for terminal in terminals:
            while terminal.read(1):
                pass
        times = [{name: [] for name in KEYS} for _ in saves]
        for name, typed in list(KEYS.items()) * ROUNDS:
            for save, terminal, taken in zip(saves, terminals, times, strict=True):
                before = commands_in(save)
                # A command's line is typed first, so that only carrying it out is timed.
                if typed.startswith(":"):
                    press(terminal, typed[:-1])
                taken[name].append(press(terminal, typed[-1] if typed.startswith(":") else typed)[0])
                assert commands_in(save) == before + 1, terminal.text
                press(terminal, "u")
    return [{name: median(seconds) for name, seconds in taken.items()} for taken in times]


def main(folder):
    compileall.compile_dir(Path(opening.__file__).parents[1], quiet=1)
    os.environ["XDG_DATA_HOME"] = os.environ["XDG_CONFIG_HOME"] = str(folder)
    saves = [long_adventure(folder / str(scenes), scenes) for scenes in (10, 100)]
    commands = [[*SRTUI, save, "--share", save.with_name("view")] for save in saves]
    print("100 scenes and 50,000 commands / 10 and 5,000")
    tenth, year = launches(*commands)
    show("  Resuming", year, tenth, "ms", 2)
    tenth, year = keys(saves, commands)
    for name in KEYS:
        show(f"  {name}", year[name], tenth[name], "ms", 2)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
