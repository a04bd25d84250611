"""`check` and `new` on adventures, opening a folder, and the bundled adventure."""

from pathlib import Path

import pytest

from srtui import systems
from srtui.errors import SrtuiError
from srtui.files import examples, loader
from srtui.table import opening
from tests import adventures
from tests.adventures import entry, scene
from tests.files.test_subcommands import is_sound
from tests.games import BLOCKS, every_game
from tests.support import Game

SD = "shadowdark"


@pytest.fixture
def tale(write):
    def tale(system=SD, **files):
        Path("camp").mkdir()
        return adventures.write(Path("camp"), system, **files)

    return tale


def places(result):
    return [line.split(": ")[0] for line in result.output.splitlines()]


@every_game
def test_check_prints_the_party_once_and_then_each_scene(cli, tale, system):
    hall = scene(system, "The Hall", "Ogre", rest=entry(system, "party", "Cy"))
    result = cli("check", tale(system, hall=hall))
    assert result.exit_code == 0
    assert result.output.startswith("camp/tale.toml is fine. The Long Tale")
    order = [
        "Ann (ann)",
        "Bo (bo)",
        "camp/gate.toml is",
        "camp/hall.toml is",
        "Cy (cy)",
        "Ogre (",
        "vault.toml",
    ]
    assert [result.output.count(each) for each in order] == [1] * len(order)
    assert sorted(order, key=result.output.index) == order


@pytest.mark.parametrize("target", ["camp/tale.toml", "camp"])
def test_check_reports_each_problem_once_where_it_is(cli, tale, target):
    tale(
        tale=f'system = "{SD}"\ninclude = ["party.toml"]\nscenes = [\n"gate",\n7,\n"hal",\n"vault",\n]',
        party=f'system = "{SD}"\n[[party]]\nname = "Ann"\nhealth = 9\namror = 1',
        vault=f'system = "{SD}"\n[[enemies]]\nname = "Orc"\nhealth = true',
    )
    result = cli("check", target)
    assert result.exit_code == 1
    assert sorted(places(result)) == [
        "camp/party.toml:5",
        "camp/tale.toml:5",
        "camp/tale.toml:6",
        "camp/vault.toml:4",
    ]
    assert """tale.toml:6: The scene "hal" doesn't exist: there is no such file. Did you mean "hall"?""" in (
        result.output
    )


def test_in_a_folder_a_scene_is_judged_within_its_adventure(cli, tale):
    tale(
        tale=f'system = "{SD}"\nscenes = ["gate"]\n[creatures.orc]\n{BLOCKS[SD].format(speed=1)}',
        gate='include = ["wave.toml"]',
        wave='[[enemies]]\nfrom = "orc"',
    )
    result = cli("check", "camp")
    assert (result.exit_code, result.output.count("gate.toml is fine")) == (0, 1)
    assert cli("check", "camp/gate.toml").exit_code == 1


def test_check_finds_a_scene_of_another_game_or_one_that_is_an_adventure(cli, tale):
    path = tale(
        tale='scenes = ["gate", "hall", "vault"]',
        hall=f'\nsystem = "realms"\n{entry("realms", "enemies", "Ogre")}',
        vault='scenes = ["gate"]',
    )
    result = cli("check", path)
    assert (result.exit_code, sorted(places(result))) == (1, ["camp/hall.toml:2", "camp/vault.toml:1"])


def test_an_adventure_with_no_scene_written_is_reported(write, cli):
    assert places(cli("check", write('\nscenes = "gate"'))) == ["scene.toml:2"]


@pytest.mark.parametrize("game", systems.names())
def test_a_new_adventure_passes_check_and_plays(cli, game):
    assert cli("new", "tale", "--adventure", "--system", game).exit_code == 0
    files = sorted(Path("tale").iterdir())
    assert [file.stem for file in files] == ["gate", "party", "tale", "vault"]
    assert all(is_sound(file) and file.read_text("utf-8").startswith("# ") for file in files)
    assert cli("check", "tale").exit_code == 0
    played = Game(opening.load(opening.locate("tale")))
    first = played.table.state.side("party")[0].id
    played.run(f"loot {first}", "scene next", f"loot {first}", "camp")
    assert played.state["scene"] == "vault"
    assert {"iron-key": 1, "gold": 20, "potion": 1}.items() <= played[first]["items"].items()


@pytest.mark.parametrize("how", [["--adventure"], ["--from", "last-sheaf"]])
def test_a_new_adventure_overwrites_nothing_and_leaves_no_half(write, cli, how):
    mine = write("mine", "tale/party.toml")
    assert "never overwrites" in cli("new", "tale", *how).output
    assert (list(Path("tale").iterdir()), mine.read_text()) == ([mine], "mine")
    assert "Choose another name" in cli("new", "Party", *how).output
    assert cli("new", "other/", *how).exit_code == 0


def test_a_new_adventure_is_not_named_for_what_it_includes_or_copied_from_an_encounter(cli):
    assert "Choose another name" in cli("new", "bestiary", "--adventure").output
    assert cli("new", "tale", "--adventure", "--from", "ambush").exit_code == 2
    assert list(Path().glob("**/*.toml")) == []


def test_a_folder_opens_its_one_adventure(tale, write):
    path = tale()
    assert [opening.locate(name) for name in ("camp", "camp/", "./camp")] == [path] * 3
    write('scenes = ["gate"]', "camp/sequel.toml")
    with pytest.raises(SrtuiError, match=r"several adventures.*camp/sequel\.toml.*camp/tale\.toml"):
        opening.locate("camp")


def test_a_folder_does_not_hide_a_file_or_an_example_of_its_name(tale, write):
    tale()
    write("", "ambush/notes.toml")
    assert opening.locate("ambush") == examples.find("ambush")
    assert write("", "camp.toml") == opening.locate("camp")


def test_the_bundled_adventure_is_one_example_and_is_copied_whole(cli):
    assert examples.find("party") == examples.folder() / "party.toml"
    assert "stubble" not in examples.files()
    assert cli("new", "mine", "--from", "last-sheaf").exit_code == 0
    names = {path.name for path in examples.find("last-sheaf").parent.iterdir()}
    assert {path.name for path in Path("mine").iterdir()} == names - {"last-sheaf.toml"} | {"mine.toml"}
    assert all(map(is_sound, Path("mine").iterdir()))
    assert "bundled" not in cli("check", "mine/mine.toml").output


@pytest.mark.parametrize("name", ["stubble", "rickyard", "threshing-floor"])
def test_each_bundled_scene_plays_alone_and_has_all_that_a_scene_can(name):
    encounter = loader.load(opening.locate(f"last-sheaf/{name}"))
    assert all(encounter.book[key] for key in ("read_aloud", "public_title", "notes", "cues", "loot", "xp"))
    assert Game(encounter)["tobin"]["items"]["potion"] == 1


def test_the_corn_mother_sheds_her_daughters_at_half():
    game = Game(opening.load(opening.locate("last-sheaf")))
    game.run("scene next", "scene next", "damage corn-mother 8")
    assert [game[f"corn-dolly-{n}"]["status"] for n in (1, 2)] == ["up", "up"]
