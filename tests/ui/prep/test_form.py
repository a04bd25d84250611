import random
import tomllib
from contextlib import suppress

import pytest

from srtui import systems
from srtui.errors import Refusal
from srtui.files import examples
from srtui.files.draft import Draft
from srtui.files.tidying import kinds_at
from srtui.ui.prep.filling import Filling
from tests.ui.prep.pages import OPEN, form
from tests.ui.test_snapshots import compare

GUARD = """\
[creatures.guard]
attributes = { default = 3 }
skills = { spears = 8, bows = 5 }
armor = { default = 1, chest = 2 }
attacks = [
  { name = "Spear", attribute = "might", skill = "spears", damage = "2A2/2M3/Imp", reach = 2 },
  { name = "Fist", attribute = "might", damage = "A/8/Blg" },
]

[[enemies]]
from = "guard"  # at the gate
"""
TO_SKILLS, TO_ATTACKS, TO_THE_END = "<pagedown>" * 3, "<pagedown>" * 4, "<pagedown>" * 20
SPEAR, FIST = tomllib.loads(GUARD)["creatures"]["guard"]["attacks"]


def guard(folder, more="", **options):
    return form(folder, GUARD + more, "enemies", 0, **options)


def entry(page, side="enemies"):
    return tomllib.loads(page.kept())[side][0]


def new(folder, game):
    return form(folder, f'system = "{game}"\n', "party", 0)


def test_a_character_with_a_weapon_and_two_skills_takes_few_keys(tmp_path):
    page = new(tmp_path, "shadowrealms")
    page.keys("Kara<down><down>4<pagedown><pagedown>blades 9 bows 6<tab>Sword<tab><tab>bl<tab>2A2/2M3/Slh")
    assert page.count < 50
    assert "Sword  4d20  2A2/2M3/Slh  Blades 9" in page.text
    assert entry(page, "party") == {
        "name": "Kara",
        "attributes": {"default": 3, "might": 4},
        "skills": {"blades": 9, "bows": 6},
        "attacks": [{"name": "Sword", "attribute": "might", "skill": "blades", "damage": "2A2/2M3/Slh"}],
    }


@pytest.mark.parametrize("game", systems.names())
def test_every_field_is_a_key_of_its_game_and_the_thug_is_sound(game, tmp_path):
    schema = systems.get(game).schemas().stat_block
    page = new(tmp_path, game)
    filling = Filling(page.draft, ("party", 0))
    for add in [field for row in filling.rows for field in row.fields if field.kind == "new"]:
        filling.type(add, "Another")
        filling.settle()
    paths = [field.path for row in filling.rows for field in row.fields if field.kind != "new"]
    assert [path for path in paths if not kinds_at(schema, path)] == []
    assert entry(page, "party")["name"] == "Character"


def test_only_what_differs_from_the_template_is_written(tmp_path):
    page = guard(tmp_path).keys("<down>3<down>5<pagedown>1<tab><tab>3<pagedown><end><backspace>7")
    changes = "attributes = { might = 5 }\narmor = { chest = 3 }\nskills = { bows = 7 }\n"
    assert "Spear  5d20" in page.text
    assert page.kept() == GUARD + changes


def test_a_cleared_field_is_the_templates_again(tmp_path):
    page = guard(tmp_path, "attributes = { might = 5 }\n").keys("<down><down><backspace><tab>")
    assert "might 3" in page.text
    assert page.kept() == GUARD


def test_an_inherited_attack_is_copied_with_all_its_keys_and_its_fellows(tmp_path):
    page = guard(tmp_path).keys(f"{TO_ATTACKS}<tab>fin")
    assert entry(page)["attacks"] == [SPEAR | {"attribute": "finesse"}, FIST]


def test_attacks_are_added_and_removed(tmp_path):
    page = guard(tmp_path).keys(f"{TO_ATTACKS}<ctrl+d><down>Bow<tab>fin<tab>b<tab>2A/10/Pct<tab>8")
    bow = {"name": "Bow", "attribute": "finesse", "skill": "bows", "damage": "2A/10/Pct", "range": 8}
    assert entry(page)["attacks"] == [FIST, bow]
    assert entry(guard(tmp_path).keys(f"{TO_ATTACKS}<ctrl+d><ctrl+d>"))["attacks"] == []


def test_the_gms_spelling_comments_and_other_keys_stay(tmp_path):
    more = 'Armour = 2   # mail\nexpertise.spears = "1d4"\n[enemies.Attributes]\nEndurance = 4\n'
    page = guard(tmp_path, more, size=(120, 40)).keys("<down><down><tab><tab>5<pagedown>3")
    assert 'expertise = { spears = "1d4" }' in page.text
    assert page.kept() == GUARD + more.replace("= 2", "= 3").replace("= 4", "= 5")


def test_any_other_key_is_a_line_of_toml(tmp_path):
    page = guard(tmp_path).keys(f"{TO_THE_END}modifiers.reflexes = 2<enter>xp = 5<enter>")
    assert "Reflex 23" in page.text
    page.keys("<up><ctrl+d>")
    assert entry(page) == {"from": "guard", "modifiers": {"reflexes": 2}}


def test_a_mistake_stands_under_its_field_and_is_kept_only_on_purpose(tmp_path):
    page = guard(tmp_path).keys(f"{TO_SKILLS}spears 25<pageup><ctrl+s>")
    assert page.where("expected a number from 0 to 24")[1] == page.where("›spears 25")[1] + 1
    assert page.result is OPEN
    assert "spears = 25" in page.keys("<ctrl+s>").result.text


def test_text_that_cant_be_read_holds_the_cursor_until_it_is_taken_back(tmp_path):
    page = guard(tmp_path).keys(f"{TO_THE_END}xp = <up>")
    assert "Mend this field first" in page.text
    assert page.keys("<ctrl+z>").kept() == GUARD


def test_a_misspelled_key_is_told(tmp_path):
    assert 'Did you mean "armor"?' in guard(tmp_path).keys(f"{TO_THE_END}amror = 2").text


def test_naming_a_template_puts_the_thug_away(tmp_path):
    page = form(tmp_path, GUARD, "creatures", "captain").keys("<tab>gu<down>4")
    assert "Captain, from guard" in page.text
    assert tomllib.loads(page.kept())["creatures"]["captain"] == {
        "from": "guard",
        "attributes": {"default": 4},
    }


def test_a_half_typed_name_replaces_no_other_skill(tmp_path):
    page = new(tmp_path, "realms").keys("<pagedown>" * 5 + "climb<tab>ag<down><shift+tab>")
    page.keys("<down>climbing<tab><tab>2")
    assert entry(page, "party")["skills"] == {
        "climb": {"ability": "agility", "value": 1},
        "climbing": {"ability": "strength", "value": 2},
    }


def test_a_spell_takes_its_damage_as_an_effect(tmp_path):
    page = new(tmp_path, "shadowdark").keys("<pagedown>" * 5 + "Cinder<tab>2<tab>w<tab>y<tab><tab>1d4")
    spell = {"name": "Cinder", "tier": 2, "ability": "wis", "focus": True, "effects": [{"damage": "1d4"}]}
    assert entry(page, "party")["spells"] == [spell]


def test_a_rating_keeps_its_critical(tmp_path):
    text = 'system = "paths-to-eternity"\n[[party]]\nname = "Wren"\nhealth = 9\n'
    page = form(tmp_path, text + "ratings = { hide = { rating = 13, critical = 5 } }\n", "party", 0)
    ratings = entry(page.keys("<down><down>hide 14, dodge 9"), "party")["ratings"]
    assert ratings == {"hide": {"rating": 14, "critical": 5}, "dodge": 9}


def test_undo_takes_back_a_field_and_cancelling_asks_first(tmp_path):
    page = guard(tmp_path).keys("[b]Hob<down>5<down><ctrl+z><escape>")
    assert "[b]Hob, from guard" in page.text
    assert "default 3" in page.text
    assert page.result is OPEN
    assert page.keys("<escape>").result is None
    assert page.draft.text == GUARD


def test_a_click_goes_to_a_field(tmp_path):
    assert entry(guard(tmp_path).click("quickness").keys("6"))["attributes"] == {"quickness": 6}


@pytest.mark.parametrize("name", ["ritual", "bestiary", "salt-mine", "marsh-bestiary", "eternity-bestiary"])
def test_keeping_a_form_untouched_changes_no_byte(name):
    draft = Draft.open(examples.find(name))
    paths = [(side, at) for side in ("party", "enemies") for at in range(len(draft.entries(side)))]
    paths += [("creatures", key) for key in draft.value(("creatures",)) or ()]
    assert {Filling(draft, path).kept().text for path in paths[:6]} == {draft.text}


@pytest.mark.parametrize("game", systems.names())
def test_whatever_is_typed_the_file_holds_what_the_form_judged(game, tmp_path):
    chance, draft = random.Random(1), Draft.new(tmp_path / "x.toml", game)
    typed = ["", "3", "-1", "x", "1d6", "a 1, b 2", "none", "yes", "xp = 2", "attacks = 1", 'name = "Z"']
    filling = Filling(draft, ("enemies", 0))
    for _ in range(150):
        field = chance.choice(chance.choice(filling.rows).fields)
        with suppress(Refusal):
            filling.type(field, chance.choice(typed))
        filling.settle()
        kept = filling.kept()
        assert kept.value(("enemies", 0)) == filling.own
        assert filling.judged.sound == bool(kept.reading().encounter), kept.text
        if not filling.judged.sound and chance.random() < 0.9:
            filling.undo()


def test_it_looks_as_it_did(tmp_path):
    compare(guard(tmp_path).keys(f"Sergeant<down><down>4{'<pagedown>' * 3}<tab><tab>swords"), "form")
