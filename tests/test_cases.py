"""Fights worked out from the rules, in `cases/`.

A step has the command to `run`, and what must hold after it: `result`, `state` and `who` are matched key by
key, `absent` lists keys that the result lacks, `gone` ids that aren't listed, and `refused` expects a
refusal. A suite's `files` lie beside the encounter, by their names.
"""

import tomllib
from pathlib import Path

import pytest

from srtui.files.loader import load
from tests.support import Game


def cases():
    for file in sorted(Path(__file__).with_name("cases").glob("*.toml")):
        suite = tomllib.loads(file.read_text("utf-8"))
        for case in suite["case"]:
            text = suite["encounters"][case["encounter"]] + "\n" + case.get("extra", "")
            yield pytest.param(text, suite.get("files", {}), case["step"], id=f"{file.stem}: {case['name']}")


def part(got, want):
    """As much of `got` as `want` speaks of."""
    if isinstance(want, dict) and isinstance(got, dict):
        return {key: part(got.get(key, "(missing)"), value) for key, value in want.items()}
    return got


def among(files, text, folder):
    for name, content in (files | {"case.toml": text}).items():
        (folder / name).write_text(content, encoding="utf-8")
    return load(folder / "case.toml")


@pytest.mark.parametrize(("text", "files", "steps"), list(cases()))
def test_a_worked_case_holds(text, files, steps, tmp_path):
    game = Game(among(files, text, tmp_path) if files else text)
    for step in steps:
        if step.get("refused"):
            game.refuse(step["run"])
            continue
        result = game.run(step["run"])
        got = {"result": result, "state": game.state, "who": game.state["combatants"]}
        want = {key: step[key] for key in got if key in step}
        assert part(got, want) == want, step["run"]
        assert not set(step.get("absent", [])) & set(result)
        assert not set(step.get("gone", [])) & set(got["who"])
