"""An adventure in the picker, and in the list of saved fights."""

from contextlib import closing

import pytest
from click.testing import CliRunner

from srtui.cli import program
from srtui.journal import shelf
from srtui.table import catalog, opening, preview
from srtui.text.phrases import plain
from srtui.ui import config, launch
from tests import adventures
from tests.ui.driver import Driver


@pytest.fixture
def tale(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return adventures.write(tmp_path, "shadowdark")


def picker():
    return Driver(launch.picker(launch.Wishes(), config.Config()), (80, 24))


def play(*commands):
    with closing(opening.for_playing("tale")) as table:
        for command in commands:
            table.run(command)


def scenes_shown(folder):
    lines = [plain(line)[9:] for line in preview.of(catalog.offers(folder)[0])]
    return [line for line in lines if line[:1] in ("✓", "▶", "·") or line.endswith(("before", "more"))]


def test_an_adventure_stands_for_its_scenes_until_they_are_searched_for(tale):
    screen = picker()
    assert "tale.toml · 3 scenes" in screen.text
    assert screen.text.count("The Traitor's Hall") == 1
    assert "hall.toml" not in screen.text
    assert "ogre" in screen.press("traitor", "enter").state["combatants"]


def test_the_bundled_adventure_is_one_entry(tmp_path):
    offers = [offer for offer in catalog.offers(tmp_path) if offer.path.parent.name == "last-sheaf"]
    assert [offer.title for offer in offers if not offer.in_adventure] == ["The Last Sheaf"]
    assert len(offers) == 4


def test_the_preview_lists_scenes_whether_or_not_they_are_written(tale):
    tale.with_name("vault.toml").unlink()
    assert scenes_shown(tale.parent) == [
        "· Ambush at the Gate",
        "· The Traitor's Hall",
        "· vault  not written yet",
    ]


def test_a_saved_adventure_shows_what_is_played_and_to_come_though_its_file_is_broken(tale):
    play("scene next")
    tale.write_text("scenes = [")
    assert scenes_shown(tale.parent) == ["✓ Ambush at the Gate", "▶ The Traitor's Hall", "· The Empty Vault"]
    assert [offer.group for offer in catalog.offers(tale.parent) if offer.path == tale] == ["Encounters here"]


def test_a_long_adventure_shows_the_scenes_about_the_present_one(tale):
    names = [*(f"early-{n}" for n in range(6)), "hall", *(f"late-{n}" for n in range(6))]
    tale.write_text(f'system = "shadowdark"\nscenes = {["gate", *names]}')
    play("scene hall")
    first, *about, last = scenes_shown(tale.parent)
    assert (first, about[2], last) == ("5 before", "▶ The Traitor's Hall", "and 4 more")


def test_a_saved_adventures_line_follows_its_scene_through_undo(tale):
    for commands, title in [((), "Ambush at the Gate"), (["scene next"], "The Traitor's Hall")]:
        play(*commands)
        assert f"The Long Tale · {title}" in CliRunner().invoke(program, ["fights"]).output
        assert catalog.offers(tale.parent)[0].detail.startswith(title)
    play("undo")
    assert shelf.fights()[0].scene == "Ambush at the Gate"
