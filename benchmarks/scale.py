"""How the cost grows with a bestiary, a crowd on a map, and a shared fight's length. All in CPU time.

Give another checkout's Python, as in `python -m benchmarks.scale ../old/.venv/bin/python`, to compare.
"""

import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

Measure = Callable[[Path], float]
"""The seconds that it takes with a given Python."""
CREATURE = """
[creatures.beast-{0}]
health = {1}
ac = {2}
abilities = {{ str = {3}, dex = {4}, con = {5}, int = {6}, wis = {7}, cha = {8} }}
notes = "Hunts by night, in packs of {0}."
attacks = [{{ name = "Bite", bonus = {9}, damage = "1d8+{10}" }}, {{ name = "Claw", damage = "1d6" }}]
"""
TROOP = '[[enemies]]\nname = "Troop {0}x"\ncount = 99\nattributes.default = 3\n'
FIELD = f'[map]\nrows = {["." * 50] * 50}\nparty = "A1"\nenemies = "Z25"\n'
SHARED_FIGHT = """
import sys, time
from pathlib import Path
import srtui

table = srtui.load("first-blood", seed=1)._table
table.run("test kara might")
pair = sys.argv[2:]
for line in pair * (int(sys.argv[1]) // 2):
    table.run(line)
table.share(Path("view"))
start = time.process_time()
for line in pair * 10:
    table.run(line)
print((time.process_time() - start) / 20)
"""
STRETCHES = {"public commands": ("damage kara 1", "heal kara 1"), "notes": ("note one", "note two")}


def python(program: Path, folder: str, *args: str) -> tuple[float, str]:
    """The CPU time that it took, and what it printed."""

    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    start = spent()
    done = subprocess.run([program, *args], input="", cwd=folder, capture_output=True, text=True, check=True)
    return spent() - start, done.stdout


def on_file(subcommand: str, text: str, program: Path) -> float:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "scene.toml").write_text(text)
        return python(program, folder, "-m", "srtui", subcommand, "scene.toml")[0]


def bestiary(size: int) -> str:
    """No two are alike, so that nothing is gained by remembering one."""
    dice = Random(size)
    creatures = (CREATURE.format(at, *(dice.randint(3, 18) for _ in range(10))) for at in range(size))
    return 'system = "shadowdark"\n' + "".join(creatures)


def shared_command(after: int, pair: tuple[str, str], program: Path) -> float:
    with tempfile.TemporaryDirectory() as folder:
        return float(python(program, folder, "-c", SHARED_FIGHT, str(after), *pair)[1])


def compare(what: str, large: Measure, beside: str, small: Measure, tries: int = 5) -> None:
    """They take turns, so that a busy machine slows each alike."""
    own, others = Path(sys.executable), [Path(given).absolute() for given in sys.argv[1:]]
    runs = [(large, own), (small, own), *((large, other) for other in others)]
    rounds = [[measure(program) * 1000 for measure, program in runs] for _ in range(tries)]
    now, less, *before = map(median, zip(*rounds, strict=True))
    print(f"{what}: {now:.1f} ms; {beside}: {less:.1f} ms. A ratio of {now / less:.1f}")
    for other, then in zip(others, before, strict=True):
        print(f"  With {other}: {then:.0f} ms, so this is {then / now:.1f} times as fast")


def main() -> None:
    large, small = (partial(on_file, "check", bestiary(size)) for size in (243, 1))
    compare("Checking 243 creatures", large, "one", small, tries=21)
    crowd = "".join(map(TROOP.format, range(10)))
    large, small = (partial(on_file, "run", text) for text in (crowd + FIELD, crowd))
    compare("Starting 990 combatants on a map", large, "with no map", small)
    for name, pair in STRETCHES.items():
        large, small = (partial(shared_command, after, pair) for after in (2000, 200))
        compare(f"A shared command, 2,000 {name} after a roll", large, "200", small, tries=3)


if __name__ == "__main__":
    main()
