"""`srtui simulate` on an adventure."""

import json
from dataclasses import replace
from functools import partial

import pytest
from click.testing import CliRunner
from rich.cells import cell_len

from srtui.cli import program
from srtui.commands import travelling
from srtui.dice.source import Dice
from srtui.engine.changes import snapshot
from srtui.engine.step import Step
from srtui.files.loader import load
from srtui.simulate import bout
from srtui.simulate.adventure import journey, respite, route, tally
from srtui.simulate.setup import Setup, is_on_map
from tests import adventures
from tests.games import every_game
from tests.support import Game, srtui

# Every blow is sure, since each is a special with no roll. A Biter acts first, and takes 3 Health a round.
SURE = """
system = "shadowdark"
[creatures.biter]
health = 1
initiative = 20
immune = ["morale"]
specials = [{ name = "Bite", effects = [{ damage = 3 }] }]
[[party]]
name = "Hask"
health = HEALTH
initiative = 10
specials = [{ name = "Smite", USES effects = [{ damage = 9 }] }]
"""
HEAD = 'system = "shadowdark"\ninclude = ["party.toml"]\n'
BITER = HEAD + '[[enemies]]\nfrom = "biter"\n'


@pytest.fixture
def sure(tmp_path):
    """Hask meets a Biter in each of three scenes."""

    def write(health=10, uses="", **files):
        party = SURE.replace("HEALTH", str(health)).replace("USES", uses)
        return adventures.write(
            tmp_path,
            "shadowdark",
            **dict.fromkeys(("gate", "hall", "vault"), BITER) | {"party": party} | files,
        )

    return write


def simulate(*args):
    return CliRunner().invoke(program, ["simulate", "--jobs=1", "--runs=4", "--seed=1", *map(str, args)])


def figures(*args):
    return json.loads(simulate(*args, "--json").output)


def column(found, key):
    return [scene[key] for scene in found["scenes"]]


def words(*args):
    return " ".join(simulate(*args).output.split())


def refusal(*args):
    done = srtui("simulate", *args)
    assert (done.returncode, done.stdout) == (1, "")
    return done.stderr


def test_wounds_go_on_from_scene_to_scene(sure):
    found = figures(sure())
    assert (column(found, "hurt_in"), column(found, "hurt_out")) == ([0, 0.3, 0.6], [0.3, 0.6, 0.9])
    assert (column(found, "rounds"), found["rounds"]) == ([1, 1, 1], 3)
    assert (found["party_wins"], found["verdict"]) == (1, "easy")


def test_it_says_in_which_scene_parties_die(sure):
    found = figures(sure(health=6))
    assert (column(found, "reached"), column(found, "enemies_win")) == ([1, 1, 0], [0, 1, 0])
    assert (column(found, "someone_falls"), column(found, "verdict")) == (
        [0, 1, 0],
        ["easy", "hopeless", None],
    )
    assert (found["enemies_win"], found["verdict"]) == (1, "hopeless")
    text = words(sure(health=6))
    for part in (
        "The Long Tale: HOPELESS",
        "hall 100% 0% 100% 100% 0% 50% – 1.0",
        "most often in hall",
        "Nobody rests",
    ):
        assert part in text


def test_a_spent_use_stays_spent_until_a_camp(sure):
    path = sure(uses="uses = 1,")
    assert column(figures(path), "enemies_win") == [0, 1, 0]
    assert column(figures(path, "--camp", "gate"), "enemies_win") == [0, 0, 1]
    found = figures(path, "--camp", "all")
    assert (found["party_wins"], column(found, "camped"), column(found, "hurt_in")) == (
        1,
        [1, 1, 0],
        [0, 0, 0],
    )
    assert "camps after gate and hall." in words(path, "--camp", "hall.toml", "--camp", "Gate")


def test_wanderers_that_break_a_camp_are_fought_and_the_rest_goes_on(sure):
    table = 'danger = "deadly"\nwandering = [{ creature = "biter" }]\n'
    path = sure(health=100, gate=HEAD + table + '[[enemies]]\nfrom = "biter"\n')
    gate = figures(path, "--camp", "gate", "--runs", 300)["scenes"][0]
    # Eight checks, each 1 in 6, and a round for each Biter.
    assert (gate["camped"], gate["rounds"]) == (1, pytest.approx(1 + 8 / 6, abs=0.25))


def test_a_scene_with_no_enemies_is_passed_through_and_a_narrative_one_is_fought(sure):
    path = sure(gate=HEAD + 'start = "narrative"', hall=HEAD, vault='start = "narrative"\n' + BITER)
    found = figures(path)
    assert (column(found, "rounds"), column(found, "party_wins")) == ([0, 0, 1], [1, 1, 1])
    assert words(path).count("no fight") == 2


def test_a_party_that_cant_decide_a_fight_goes_no_further(sure):
    path = sure(uses="uses = 1,", hall=HEAD + '[[enemies]]\nname = "Post"\nhealth = 5')
    assert (column(figures(path), "reached"), figures(path)["verdict"]) == ([1, 1, 0], "stalemate")
    assert "stalemate in hall" in words(path)


def test_a_scene_that_isnt_written_ends_the_run(sure):
    path = sure()
    path.with_name("hall.toml").unlink()
    assert (column(figures(path), "scene"), figures(path)["unwritten"]) == (["gate"], "hall")
    assert "hall isn't written yet" in words(path, "--camp", "hall")


def test_what_cant_be_simulated_is_refused_with_its_cause(sure):
    assert "vault.toml:5: " in refusal(sure(vault=BITER + 'health = "much"'))
    assert 'no scene "cellar"' in refusal(sure(), "--camp", "cellar")
    assert "--camp needs an adventure" in refusal(sure().with_name("gate.toml"), "--camp", "all")
    assert "has no enemies" in refusal(sure(gate=HEAD, hall=HEAD, vault=HEAD))


def test_vary_changes_every_scene_that_has_the_enemy(sure):
    path = sure(health=100, hall=HEAD)
    found = figures(path, "--vary", "bit=1..2")
    assert (found["vary"], [column(each, "rounds") for each in found["each"]]) == (
        "biter",
        [[1, 0, 1], [2, 0, 2]],
    )
    assert "With 2: Scene" in words(path, "--vary", "bit=1..2")


def test_a_saved_adventure_is_played_on_through_the_scenes_to_come(sure, tmp_path):
    save = tmp_path / "tale.fight"
    game = Game(load(sure()), save=save)
    game.run("damage hask 1", "scene hall")
    assert (column(figures(save), "scene"), column(figures(save), "hurt_out")) == (
        ["hall", "vault"],
        [0.4, 0.7],
    )
    game.run("scene gate", "aftermath")
    found = figures(save, "--camp", "gate")
    assert (column(found, "scene"), column(found, "rounds")) == (["gate", "vault"], [0, 1])
    assert "100% can't camp after gate" in words(save, "--camp", "gate")


def tended(folder, system, seed, harm):
    """Ann, after a win in which she took this much."""
    game = adventures.adventure(folder, system)
    game.run(f"damage ann {harm}", "set orc status fled")
    step = Setup.from_state(game.table.state).begin(Dice(str(seed)))
    respite.tend(step)
    return step.state, step.state.combatants["ann"]


@pytest.mark.parametrize(("system", "harm"), [("shadowdark", 16), ("realms", 17)])
def test_nobody_is_left_slipping_away(tmp_path, system, harm):
    fates = [tended(tmp_path, system, seed, harm) for seed in range(20)]
    assert not any(ann.status == "dying" and state.system.peril(state, ann) for state, ann in fates)
    assert {"dying", "dead"} <= {ann.status for _, ann in fates}


@pytest.mark.parametrize("system", ["shadowrealms", "paths-to-eternity"])
def test_the_dying_get_first_aid(tmp_path, system):
    assert tended(tmp_path, system, 1, 16)[1].tended


@every_game
def test_the_map_stays_off_and_the_short_cuts_change_nothing(tmp_path, system, monkeypatch):
    """Beside a change of scene that validates and reads all afresh. The hall's file has no party."""
    field = '[map]\nrows = ["........................"]\nparty = "A1"\nenemies = "X1"\n'
    mapped = partial(adventures.scene, system, rest=field if system == "shadowrealms" else "")
    tale = f'system = "{system}"\nscenes = ["gate", "hall", "vault"]'
    files = {"tale": tale, "hall": mapped("Hall", "Ogre", include=""), "vault": mapped("Vault", "Orc")}
    way = route.plan(Setup(load(adventures.write(tmp_path, system, **files)), on_map=False), ["hall"])
    before, fought, fight_out = snapshot(way.start.sample), [], bout.fight_out
    monkeypatch.setattr(bout, "fight_out", lambda step: fought.append(step.state.rules) or fight_out(step))
    quick = tally.play_many(way, 1, range(10))
    assert quick.scenes[2].outcomes.runs
    assert not any(getattr(rules, "map", None) for rules in fought)
    assert snapshot(way.start.sample) == before

    def go_on(step, scene, read, real=travelling.go_on):
        book = {key: part for key, part in scene.book.items() if key != "map"}
        real(Step(step.state, step.dice), replace(scene, book=book), read=read)

    monkeypatch.setattr(journey.travelling, "go_on", go_on)
    assert tally.play_many(way, 1, range(10)) == quick


@pytest.mark.parametrize("on_map", [True, False])
def test_a_later_scene_has_its_map_only_if_that_is_asked_for(tmp_path, on_map, monkeypatch):
    hall = adventures.scene("shadowrealms", "Hall", "Ogre", rest='[map]\nrows = ["....", "...."]\n')
    way = route.plan(Setup(load(adventures.write(tmp_path, "shadowrealms", hall=hall)), on_map=on_map), [])
    seen, fight_out = set(), bout.fight_out
    monkeypatch.setattr(bout, "fight_out", lambda step: seen.add(is_on_map(step.state)) or fight_out(step))
    tally.play_many(way, 1, range(5))
    assert any(seen) == any(map(is_on_map, route.walk(way))) == on_map


def test_a_seed_gives_the_same_figures_whatever_the_jobs(tmp_path):
    path = adventures.write(tmp_path, "realms")
    one, two = (srtui("simulate", path, "--runs=60", "--seed=7", "--camp=hall", "--jobs", n) for n in (1, 2))
    assert (one.stdout, one.stderr) == (two.stdout, "")
    assert "3 scenes, 60 runs" in one.stdout


def test_the_table_fits_80_columns_whatever_the_names(sure):
    name = "the-very-long-road-down-to-the-sea"
    path = sure(health=3, tale=f'system = "shadowdark"\nscenes = ["{name}"]', **{name: BITER})
    assert max(map(cell_len, simulate(path).output.splitlines())) < 80
