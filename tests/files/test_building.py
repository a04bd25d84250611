"""What the builder does to a draft, and how a draft is saved and kept."""

import codecs
import shutil

import pytest

from srtui import systems
from srtui.errors import SrtuiError
from srtui.files import casting, examples, library, lineup, loader, proofs, saving, unsaved, variants
from srtui.files.draft import Draft

BUNDLED = sorted(path.relative_to(examples.folder()) for path in examples.folder().rglob("*.toml"))
WOLVES = 'include = ["party.toml", "bestiary.toml"]\n\n[[enemies]]  # hungry\nfrom = "wolf"\n'


def opened(folder, text, name="ford.toml"):
    (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return Draft.open(folder / name)


def add(draft, name):
    return casting.add(draft, library.search(library.Library(draft).creatures(draft), name)[0])


@pytest.mark.parametrize("name", BUNDLED, ids=str)
def test_opening_and_saving_changes_no_byte(name, tmp_path):
    path = shutil.copytree(examples.folder(), tmp_path / "copies") / name
    draft = Draft.open(path)
    saving.save(draft)
    assert path.read_bytes() == (examples.folder() / name).read_bytes()
    key_path = draft.append("enemies", {"name": "Passer-by"})
    saving.save(draft)
    draft.remove(key_path)
    saving.save(draft)
    assert path.read_bytes() == (examples.folder() / name).read_bytes()


@pytest.mark.parametrize("name", examples.files())
def test_a_quick_reading_has_the_same_combatants_and_each_has_a_stat_block(name):
    draft = Draft.open(examples.find(name))
    quick = draft.sketch().encounter
    assert (quick.entrants, quick.book) == (
        draft.reading().encounter.entrants,
        draft.reading().encounter.book,
    )
    assert all(proofs.of_entrant(quick, entrant) for entrant in quick.entrants)


def test_a_quick_reading_has_only_the_creatures_in_use_or_to_be_summoned(tmp_path):
    summoner = 'specials = [{ name = "Call", effects = [{ add = "ogre" }] }]\n'
    assert set(opened(tmp_path, WOLVES + summoner).sketch().encounter.creatures) == {"wolf", "ogre"}


def test_line_ends_and_a_byte_order_mark_stay(tmp_path):
    draft = opened(tmp_path, codecs.BOM_UTF8 + WOLVES.replace("\n", "\r\n").encode())
    add(draft, "wolf"), add(draft, "ogre")
    saving.save(draft)
    expected = WOLVES + 'count = 2\n\n[[enemies]]\nfrom = "ogre"\n'
    assert draft.path.read_bytes() == codecs.BOM_UTF8 + expected.replace("\n", "\r\n").encode()


def test_a_file_that_has_changed_is_left_alone(tmp_path):
    draft = opened(tmp_path, WOLVES)
    add(draft, "ogre")
    draft.path.write_text(WOLVES + "count = 9\n")
    with pytest.raises(saving.Changed):
        saving.save(draft)
    saving.save_as(draft, tmp_path / "mine.toml")
    assert (tmp_path / "ford.toml").read_text() == WOLVES + "count = 9\n"
    assert "ogre" in (tmp_path / "mine.toml").read_text()


def test_a_creature_whose_file_would_change_another_is_copied(tmp_path):
    own = "[creatures.wolf]\nattributes = { default = 1 }\n[creatures.imp]\nattributes = { default = 2 }\n"
    (tmp_path / "mine.toml").write_text(own)
    draft = opened(tmp_path, WOLVES)
    add(draft, "imp")
    assert draft.value(("include",)) == ["party.toml", "bestiary.toml"]
    assert draft.value(("creatures", "imp")) == {"name": "Imp", "attributes": {"default": 2}}


@pytest.mark.parametrize("game", systems.names())
def test_every_game_has_a_party_and_creatures_whose_variants_are_sound_and_go_back(game, tmp_path):
    draft = Draft.new(tmp_path / "new.toml", game)
    shelf = library.Library(draft)
    casting.choose_party(draft, shelf.parties[0])
    assert shelf.creatures(draft)
    for creature in shelf.creatures(draft):
        trial = draft.copy()
        key_path = casting.add(trial, creature)
        plain = trial.text
        for by in (1, -1):
            variants.vary(trial, next(each for each in lineup.of(trial) if each.key_path == key_path), by)
            assert trial.sketch().encounter
        assert trial.text == plain
    saving.save(trial)
    assert {entrant.side for entrant in loader.load(trial.path).entrants} == {"party", "enemies"}


@pytest.mark.parametrize(
    ("health", "by", "expected"), [("12", 1, 15), ("12", -1, 9), ('"2d8+3"', 1, "2d8+6"), ('"1d8"', -1, 4)]
)
def test_a_shadowdark_variant(tmp_path, health, by, expected):
    bite = '{ name = "Bite", bonus = 2, damage = "1d4" }'
    rat = f"[creatures.rat]\nhealth = {health}\nac = 12\nattacks = [{bite}]\n"
    draft = opened(tmp_path, f'system = "shadowdark"\n{rat}[[enemies]]\nfrom = "rat"\n')
    variants.vary(draft, lineup.of(draft)[0], by)
    attacks = [{"name": "Bite", "bonus": 2 + by, "damage": "1d4"}]
    assert draft.value(("enemies", 0)) == {
        "from": "rat",
        "health": expected,
        "ac": 12 + by,
        "attacks": attacks,
    }


def test_characters_move_to_a_party_file_with_their_comments(tmp_path):
    ana = '[[party]]\nname = "Ana"  # left-handed\nattributes = { default = 3 }\n'
    draft = opened(tmp_path, f'title = "Ford"\n\n{ana}')
    casting.file_party(draft)
    assert [entry.name for entry in lineup.of(draft)] == ["Ana"] and not (tmp_path / "heroes.toml").exists()
    unsaved.keep(draft)
    saving.save(unsaved.find(draft.path, None))
    assert draft.path.read_text() == 'title = "Ford"\ninclude = ["heroes.toml"]\n'
    assert (tmp_path / "heroes.toml").read_text() == f'system = "shadowrealms"\n\n{ana}'


def test_a_party_file_is_never_written_over(tmp_path):
    draft = opened(tmp_path, '[[party]]\nname = "Ana"\nattributes = { default = 3 }\n')
    casting.file_party(draft)
    (tmp_path / "heroes.toml").write_text("# Mine\n")
    with pytest.raises(SrtuiError, match="Nothing was saved"):
        saving.save(draft)
    assert "Ana" in draft.path.read_text() and (tmp_path / "heroes.toml").read_text() == "# Mine\n"
