"""`srtui simulate`, and the forecast's process."""

import json
import os
import pickle
import pty
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from click.testing import CliRunner
from rich.cells import cell_len

from srtui.cli import program
from srtui.engine.changes import snapshot
from srtui.simulate import forecaster, worker
from srtui.simulate.forecast import Forecast
from srtui.simulate.setup import Setup
from srtui.text.phrases import plain
from tests.simulate.test_simulator import CAST, POST, SLAYER, one
from tests.support import SRTUI, Game, encounter, hear_ctrl_c, srtui


@pytest.fixture
def duel(tmp_path):
    path = tmp_path / "duel.toml"
    path.write_text(CAST + SLAYER + POST)
    return path


def simulate(*args):
    return CliRunner().invoke(program, ["simulate", "--jobs=1", "--runs=4", *map(str, args)])


def test_a_seed_gives_the_same_figures_whatever_the_jobs():
    one_job, two = (
        srtui("simulate", "first-blood", "--runs=60", "--seed=7", "--json", "--jobs", n) for n in (1, 2)
    )
    assert (one_job.stdout, one_job.stderr) == (two.stdout, "")
    found = json.loads(two.stdout)
    assert found["runs"] == 60
    assert found["party_wins"] + found["enemies_win"] + found["undecided"] == pytest.approx(1)
    assert 0 <= found["combatants"]["kara"]["down"] < found["combatants"]["wolf-1"]["down"] <= 1


def test_the_report_has_the_verdict_the_rounds_the_wounds_and_what_is_left_out(duel):
    text = " ".join(simulate(duel).output.split())
    for part in (
        "duel: EASY (could be fair, hard, deadly, hopeless or stalemate)",
        "100% 95% interval 51.0–100.0%",
        "Rounds: 1.0",
        "16.0 of 16",
        "Left out:",
    ):
        assert part in text


def test_the_small_print_names_those_with_a_tactic_of_their_own(duel):
    duel.write_text(CAST + one("party", "slayer", 'tactic = "guard"') + POST)
    assert "These stand guard: Slayer." in " ".join(simulate(duel).output.split())


def test_vary_compares_counts(duel):
    found = json.loads(simulate(duel, "--vary", "post=2..4", "--json").output)
    assert [(row["count"], row["rounds"]) for row in found["each"]] == [(2, 2), (3, 3), (4, 4)]
    assert simulate(duel, "--vary", "post=2..4").output.count("easy") == 3


def test_vary_adds_a_creature_that_has_no_entry(duel):
    duel.write_text(CAST + one("party", "post") + POST)
    found = json.loads(simulate(duel, "--vary", "slayer=0..1", "--json").output)
    assert [row["verdict"] for row in found["each"]] == ["stalemate", "hopeless"]


def test_a_saved_fight_is_played_on_from_where_it_stands(tmp_path):
    game = Game(CAST + SLAYER + one("enemies", "post", "count = 3"), save=tmp_path / "one.fight")
    game.run("damage post-1 16")
    assert json.loads(simulate(tmp_path / "one.fight", "--json").output)["rounds"] == 2
    game.run("next")


@pytest.mark.parametrize(
    ("args", "status", "says"),
    [
        (["ambush", "--vary", "raider"], 2, "raider=2..6"),
        (["ambush", "--vary", "raider=1..500"], 2, "limit"),
        (["ambush", "--vary", "raidr=1..2"], 1, 'Did you mean "raider"'),
        (["ambush", "--vary", "raider=1000"], 1, "1,000 combatants"),
        (["ambush", "--runs", "0"], 2, "--runs"),
        (["ambush", "--aim", "grim"], 2, "deadly"),
        (["party", "--aim", "hard"], 1, "has no enemies"),
        (["last-sheaf", "--aim", "hard"], 1, "one scene's file"),
        (["party"], 1, "has no enemies"),
    ],
)
def test_bad_arguments_are_explained(args, status, says):
    result = simulate(*args)
    assert result.exit_code == status
    assert says in result.output


@pytest.fixture
def long_run(duel):
    """A simulation that has shown some figures, and its terminal."""
    screen, terminal = pty.openpty()
    command = [*SRTUI, "simulate", duel, "--runs=1000000000", "--json"]
    process = subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=terminal,
        process_group=0,
        env=os.environ | {"TERM": "xterm"},
        preexec_fn=hear_ctrl_c,
    )
    os.close(terminal)
    try:
        shown = b""
        while b"Party wins" not in shown:
            shown += os.read(screen, 4096)
        yield process, screen
    finally:
        process.kill()
        process.wait()
        os.close(screen)


def test_ctrl_c_reports_the_fights_so_far(long_run):
    process, screen = long_run
    os.killpg(process.pid, signal.SIGINT)
    found = json.loads(process.communicate(timeout=60)[0])
    shown = os.read(screen, 1 << 16).decode()
    # Python dies of the signal instead if it came during an `exec`. To a shell, both are 130.
    assert process.returncode in (130, -signal.SIGINT) and found["party_wins"] == 1
    assert f"Stopped after {found['runs']} of" in shown
    assert "Traceback" not in shown


def test_workers_dont_outlive_the_program(long_run):
    process, _ = long_run
    process.kill()
    # Its output ends only when the workers, which share it, have gone.
    assert process.communicate(timeout=60)[0] == b""


def test_a_forecast_is_of_the_fight_as_it_stood_and_leaves_it_alone():
    game = Game(CAST + SLAYER + one("enemies", "post", "count = 3"))
    game.run("damage post-1 16")
    forecast = Forecast(game.table.state)
    game.run("damage post-2 16")
    before = snapshot(game.table.state)
    text = "\n".join(map(plain, forecast.wait()))
    assert "EASY · 2.0 rounds" in text
    assert "post 2 100%" in text.lower()
    assert snapshot(game.table.state) == before


def test_a_cancelled_forecast_has_no_answer():
    state = Game(CAST + one("party", "post") + POST).table.state
    early, late = Forecast(state), Forecast(state)
    early.cancel()
    assert early.wait() is None
    with ThreadPoolExecutor() as threads:
        answer = threads.submit(late.wait)
        with pytest.raises(TimeoutError):
            answer.result(0.05)
        late.cancel()
        assert answer.result(60) is None


def test_a_forecast_leaves_when_its_app_has_gone():
    question = pickle.dumps(partial(forecaster.answer, Setup(encounter(CAST + one("party", "post") + POST))))
    left = subprocess.run([sys.executable, "-m", worker.__name__], input=question, capture_output=True)
    assert (left.returncode, left.stdout, left.stderr) == (1, b"", b"")


def test_a_forecast_of_a_crowd_fits_the_tray(monkeypatch):
    monkeypatch.setattr(forecaster, "RUNS", 2)
    crowd = one("enemies", "post", f'name = "{"長い名前" * 6}"\ncount = 12')
    lines = forecaster.forecast(Setup(Game(CAST + SLAYER + crowd).table.state.encounter))
    *figures, left_out = map(plain, lines)
    assert len(figures) <= 5
    assert max(map(cell_len, figures)) <= 66
    assert left_out.startswith("Left out")


def test_a_fight_that_is_over_has_no_forecast():
    game = Game(CAST + SLAYER + POST)
    game.run("damage post 16")
    assert "over" in plain(forecaster.forecast(Setup.from_state(game.table.state))[0])
