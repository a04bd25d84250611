"""`check`, `new` and `schema`, and the files and examples that we ship."""

import json
import re
import subprocess
import sys
import tomllib
from functools import cache
from pathlib import Path

import jsonschema
import pytest

from srtui import systems
from srtui.files import editor_schema, examples, loader
from srtui.schema.encounter import Defined
from tests.files.samples import KARA, SCENE, changed

ROOT = Path(__file__).parents[2]
MANUAL = {
    f"{page.name}-{number}": text
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
    for number, text in enumerate(
        re.findall(r"^ *```toml\n(.*?)^ *```", page.read_text("utf-8"), re.S | re.M), 1
    )
}


@cache
def validator(game):
    return jsonschema.Draft202012Validator(editor_schema.schema(game))


def is_sound(path):
    reading = loader.read(path)
    assert list(map(str, reading.problems)) == []
    validator(reading.encounter.system).validate(tomllib.loads(path.read_text("utf-8")))
    return True


@pytest.mark.parametrize("name", MANUAL)
def test_every_example_in_the_manual_passes_check_and_the_schema(write, cli, name):
    path = write(MANUAL[name])
    assert is_sound(path)
    assert cli("check", path).exit_code == 0


@pytest.mark.parametrize("name", examples.files())
def test_every_bundled_file_passes_check_and_the_schema_where_it_is_copied(cli, name):
    assert cli("new", "copies/mine", "--from", name).exit_code == 0
    (copy,) = Path("copies").rglob("mine.toml")
    assert is_sound(copy)
    assert not any(examples.holds(d.path) for d in loader.read(copy).documents)
    assert cli("check", name).exit_code == 0


@pytest.mark.parametrize("game", systems.names())
def test_each_games_starter_is_commented_and_passes_check(cli, game):
    assert cli("new", "bridge", "--system", game).exit_code == 0
    assert is_sound(Path("bridge.toml"))
    assert "# " in Path("bridge.toml").read_text("utf-8")
    assert f"({systems.get(game).title})" in cli("check", "bridge").output


def test_check_prints_who_is_there_with_derived_ratings(write, cli):
    result = cli("check", write(SCENE))
    assert result.exit_code == 0
    assert "Raider ×3 (raider-1 to raider-3), hidden" in result.output
    assert "Tough 21  Reflex 21  Insight 20  Resolve 21" in result.output


def test_check_prints_a_bestiarys_creatures(write, cli):
    assert 'Raider (from = "raider")' in cli("check", write(SCENE.split("[[party]]")[0])).output


def test_check_fails_on_a_problem_but_not_on_a_warning(write, cli):
    warned = cli("check", write(KARA + 'conditions = ["lamme"]'))
    assert (warned.exit_code, warned.output[:23]) == (0, "scene.toml:4: warning: ")
    failed = cli("check", write(KARA + "amror = 1"), write(KARA, "good.toml"))
    assert (failed.exit_code, failed.output[:14]) == (1, "scene.toml:4: ")
    assert "good.toml is fine" in failed.output


def test_check_reads_a_folder_and_says_a_shared_problem_once(write, cli):
    write(KARA + "amror = 1", "camp/heroes.toml")
    for name in ("camp/one.toml", "camp/later/two.TOML"):
        write(f'include = ["{"../" * ("later" in name)}heroes.toml"]', name)
    write("not toml", "camp/notes.txt")
    result = cli("check", "camp")
    assert result.exit_code == 1
    assert [line.split(": ")[0] for line in result.output.splitlines()] == ["camp/heroes.toml:4"]


def test_in_a_folder_a_part_may_rely_on_the_file_that_includes_it(write, cli):
    write('[[enemies]]\nfrom = "raider"', "camp/a-wave.toml")
    write('include = ["a-wave.toml"]\n' + SCENE, "camp/scene.toml")
    assert cli("check", "camp").exit_code == 0


def test_a_loop_of_includes_in_a_folder_is_still_found(write, cli):
    write('include = ["b.toml"]', "camp/a.toml")
    write('include = ["a.toml"]', "camp/b.toml")
    assert "loop of includes" in cli("check", "camp").output


def test_check_shows_names_as_text(write, cli):
    output = cli("check", write(changed("Zoë Dell", r"[/]\u001b[31m涧靳"))).output
    assert "[/][31m涧靳" in output


def test_new_never_overwrites(write, cli):
    mine, party = write("mine", "ford.toml"), write(KARA, "party.toml")
    assert cli("new", "ford").exit_code == cli("new", "ford.toml", "--from", "ambush").exit_code == 1
    assert not Path("bestiary.toml").exists()
    assert "Kept party.toml" in cli("new", "other", "--from", "ambush").output
    assert (mine.read_text(), party.read_text()) == ("mine", KARA)


def test_new_explains_what_it_cant_do(write, cli):
    assert 'Did you mean "ambush"?' in cli("new", "x", "--from", "ambsuh").output
    assert "Choose another name" in cli("new", "party", "--from", "ambush").output
    assert "can't be written" in cli("new", f"{write('', 'file')}/x").output
    assert cli("new", "x", "--system", "chess").exit_code == 2


@pytest.mark.parametrize("game", systems.names())
def test_the_schema_is_a_json_schema(cli, game):
    printed = json.loads(cli("schema", "--system", game).output)
    jsonschema.Draft202012Validator.check_schema(printed)
    assert printed["properties"]["system"] == {"enum": [game]}


@pytest.mark.parametrize(
    ("old", "new", "good"),
    [
        ("armor = 2", "armour = { head = 1 }", True),
        ('"might"', '"endurance"', True),
        ("count = 3", 'count = "1d4"\narrives = 2\nattributes = { might = 4 }\nrealm = { points = 1 }', True),
        ("armor", "amror", False),
        ("axes = 8", "axes = 80", False),
        ("count = 3", "count = true", False),
        ('"might"', '"luck"', False),
        ('from = "raider"', "", False),
        (', damage = "2A2/2M4/Slh"', "", False),
    ],
)
def test_the_schema_takes_shorthand_and_refuses_mistakes(old, new, good):
    assert validator("shadowrealms").is_valid(tomllib.loads(changed(old, new))) == good


def test_preparing_imports_no_screen_and_loading_no_tomlkit(write):
    script = """if True:
        import sys
        from srtui.cli import program
        for args in (["new", "a"], ["check", "a"], ["schema"]):
            try:
                program(args)
            except SystemExit as done:
                assert not done.code
        assert not {"textual", "tomlkit"} & set(sys.modules)
    """
    path = f"import sys; sys.path.insert(0, {str(ROOT)!r})\n"
    assert subprocess.run([sys.executable, "-c", path + script], capture_output=True).returncode == 0


def test_checking_does_not_search_for_pydantics_plugins():
    command = [sys.executable, "-X", "importtime", "-m", "srtui", "check", "first-blood"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0
    assert "pydantic" in done.stderr and "importlib.metadata" not in done.stderr


@pytest.mark.parametrize("game", systems.names())
def test_a_file_with_no_settings_has_what_validating_none_would_give(game):
    schema = systems.get(game).schemas()[0]
    assert schema.blank() == schema().dump()
    assert not [*schema().faults(), *schema().faults_within(Defined((), {}))]


@pytest.mark.parametrize("command", ["check", "new", "schema", "carry"])
def test_help_has_an_example(cli, command):
    assert re.search(rf"Examples?:\n +srtui {command}", cli(command, "--help").output)
