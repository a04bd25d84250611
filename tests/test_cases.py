"""Fights worked out from the rules, in `cases/`.

A step has the command to `run`, and what must hold after it: `result`, `state` and `who` are matched key by
key, `absent` lists keys that the result lacks, `gone` ids that aren't listed, and `refused` expects a
refusal.
"""

import tomllib
from pathlib import Path

import pytest

from tests.support import Game


def cases():
    for file in sorted(Path(__file__).with_name("cases").glob("*.toml")):
        suite = tomllib.loads(file.read_text("utf-8"))
        for case in suite["case"]:
            text = suite["encounters"][case["encounter"]] + "\n" + case.get("extra", "")
            yield pytest.param(text, case["step"], id=f"{file.stem}: {case['name']}")


def part(got, want):
    """As much of `got` as `want` speaks of."""
    if isinstance(want, dict) and isinstance(got, dict):
        return {key: part(got.get(key, "(missing)"), value) for key, value in want.items()}
    return got


@pytest.mark.parametrize(("text", "steps"), list(cases()))
def test_a_worked_case_holds(text, steps):
    game = Game(text)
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
