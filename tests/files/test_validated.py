import stat
import subprocess
import sys

import pytest

from srtui.engine.codec import encode
from srtui.errors import BadFile
from srtui.files import checking, examples, loader, validated

ROAD = 'include = ["bestiary.toml"]\n[[enemies]]\nfrom = "raider"\n'


@pytest.fixture
def road(tmp_path):
    (path := tmp_path / "road.toml").write_text(ROAD)
    return path


@pytest.fixture
def kept(own_home):
    return lambda: sorted((own_home / "cache/srtui/validated").iterdir())


@pytest.mark.parametrize("name", examples.files())
def test_what_is_recalled_is_what_validation_gave(name, monkeypatch):
    path = examples.find(name)
    first = validated.load(path)
    monkeypatch.delattr(loader, "read")
    assert encode(validated.load(path)) == encode(first)


@pytest.mark.parametrize("name", ["ambush", "last-sheaf"])
def test_a_checked_file_opens_without_validation(name):
    checking.check([examples.find(name)])
    opening = (
        f"from srtui.table import opening; opening.for_playing({name!r}); import sys; print(*sys.modules)"
    )
    modules = subprocess.check_output([sys.executable, "-c", opening], text=True).split()
    assert "srtui.files.validated" in modules
    assert "pydantic" not in modules


def test_an_edit_is_seen(road):
    validated.load(road)
    road.write_text(ROAD + "count = 3\n")
    assert validated.load(road).entrants[0].block["count"] == 3
    road.write_text(ROAD + "count = -3\n")
    with pytest.raises(BadFile):
        validated.load(road)


def test_an_include_that_now_means_another_file_is_seen(road):
    validated.load(road)
    bestiary = examples.find("bestiary").read_text().replace('"Raider"', '"Reaver"')
    (road.parent / "bestiary.toml").write_text(bestiary)
    assert validated.load(road).entrants[0].block["name"] == "Reaver"


def test_a_link_gives_its_own_name_as_the_title(road):
    (link := road.with_name("ford.toml")).symlink_to(road)
    assert [validated.load(path).title for path in (road, link)] == ["road", "ford"]


def test_a_scene_alone_is_not_taken_for_its_adventure(road):
    (saga := road.with_name("saga.toml")).write_text('scenes = ["road"]')
    for _ in range(2):
        assert [bool(validated.load(path).adventure) for path in (road, saga)] == [False, True]


def test_a_change_to_srtui_has_it_validated_again(road, kept, monkeypatch):
    validated.load(road)
    monkeypatch.setattr(validated, "_stamps", lambda folder: [("schema.py", 1)])
    validated.load(road)
    assert len(kept()) == 2


def test_one_that_is_half_written_or_cant_be_kept_does_no_harm(road, kept, monkeypatch):
    validated.load(road)
    kept()[0].write_text(kept()[0].read_text()[:100])
    assert validated.load(road).title == "road"
    monkeypatch.setenv("XDG_CACHE_HOME", str(road))
    assert validated.load(road).title == "road"


def test_only_a_few_are_kept_and_only_for_their_owner(road, kept, monkeypatch):
    monkeypatch.setattr(validated, "MOST_KEPT", 2)
    for count in range(1, 5):
        road.write_text(f"{ROAD}count = {count}\n")
        validated.load(road)
    assert len(kept()) == 2
    assert stat.S_IMODE(kept()[0].parent.stat().st_mode) == 0o700
