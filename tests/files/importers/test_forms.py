import json
import re
import sys
import textwrap
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from srtui.files.importers import reading, writing
from tests.files.importers.samples import DEVIL, HOUND, HOUND_NOTE, HOUND_RECORD, HOUND_TABLE, WITCH, block
from tests.support import encounter

PAGE = WITCH + HOUND + DEVIL
RECORD = json.dumps(HOUND_RECORD, indent=2)
seeded = settings(derandomize=True, max_examples=60, deadline=None, database=None)


def tables(text):
    found = reading.read(text)
    assert found.problems == []
    return {each.id: each.table for each in found.creatures}


def outcome(text):
    found = reading.read(text, "f")
    return [each.id for each in found.creatures], list(map(str, found.problems))


@pytest.mark.parametrize(
    "text",
    [
        HOUND,
        HOUND.replace("BOG LURCHER", "Bog Lurcher"),
        HOUND.replace("LURCHER\n", "LURCHER "),
        HOUND.replace("BOG LURCHER", "## Bog Lurcher").replace("Ague.", "**Ague:**").replace("AC", "**AC**"),
        "MONSTERS\n14\n" + HOUND,
        HOUND.replace("\nAgue", "\n14\nAgue").replace("\nHowl", "\n\n15\nHowl") + "16\n",
        HOUND.replace(", AL N, LV 2", "").replace("AC 13", "LV 2, AL N\nAC 13"),
        f"// Mine\n[{RECORD}]",
        HOUND_NOTE.replace("Abilities:", "Powers:"),
        "\ufeff" + RECORD,
        f"[{RECORD}]",
        f'{{"monsters": [{RECORD}]}}',
        f"```json\n{RECORD}\n```",
        json.dumps(HOUND_RECORD | {"level": 2.0, "alignment": "Neutral."}),
        HOUND_NOTE,
        HOUND_NOTE.replace(" ", "\xa0"),
        HOUND_NOTE.replace("\n", "\r\n"),
        HOUND_NOTE.replace("---", "```statblock", 1).replace("---", "```"),
        "---\ntags: [bog]\n---\n" + HOUND,
    ],
)
def test_each_form_gives_the_same_creature(text):
    assert tables(text) == {"bog-lurcher": HOUND_TABLE}


def test_several_at_once_keep_their_own_specials_and_lines():
    witch, hound, *_ = found = reading.read(PAGE).creatures
    assert [(each.name, each.line) for each in found] == [
        ("Witch of the Weir", 1),
        ("Bog Lurcher", 8),
        ("Lesser Dust Dervish", 13),
        ("Greater Dust Dervish", 13),
    ]
    assert [name for name, _ in witch.fates] == ["Oilskin", "Cloak of Eels", "Brine", "Still Water"]
    assert hound.table == HOUND_TABLE


def test_a_special_is_found_after_one_that_lacks_its_full_stop():
    [witch], _ = reading.read(WITCH.replace("at dawn.", "at dawn"))
    assert [each["name"] for each in witch.table["spells"]] == ["Brine", "Still Water"]


def test_ligatures_are_letters():
    assert tables(DEVIL.replace("fl", "ﬂ")) == tables(DEVIL)


def test_two_in_one_are_two():
    figures = [
        (
            t["health"],
            t["level"],
            t["attacks"][0]["bonus"],
            t["attacks"][0]["damage"],
            t["specials"][0]["effects"][0]["damage"],
        )
        for t in tables(DEVIL).values()
    ]
    assert figures == [(18, 4, 4, "1d6", "2d4"), (33, 7, 6, "2d6", "3d4")]


@seeded
@given(
    width=st.integers(20, 120),
    end=st.sampled_from(["\n", "\r\n", "\r", " \n", "\u2028"]),
    space=st.sampled_from([" ", "  ", "\t", "\xa0", "\u2009"]),
    dash=st.sampled_from("-−–‑"),
    between=st.sampled_from(["\n", "\n\n"]),
)
def test_wrapping_line_ends_spacing_and_dashes_change_nothing(width, end, space, dash, between):
    text = between.join(textwrap.fill(line, width) for line in PAGE.splitlines())
    assert tables(text.replace("\n", end).replace(" ", space).replace("-", dash)) == tables(PAGE)


@seeded
@given(
    text=st.sampled_from([RECORD, HOUND_NOTE]),
    end=st.sampled_from(["\n", "\r\n", "\r", " \n"]),
    space=st.sampled_from([" ", "  ", "\xa0"]),
    dash=st.sampled_from("-−–—"),
    case=st.sampled_from([str, str.lower, str.upper]),
)
def test_nor_do_they_or_letter_case_change_a_record(text, end, space, dash, case):
    text = re.sub(r"(?<=[\w,+]) ", space, re.sub(r"-(?=[0-9])", dash, case(text))).replace("\n", end)
    assert json.dumps(tables(text)).lower() == json.dumps(tables(HOUND)).lower()


@seeded
@given(st.randoms(use_true_random=False))
def test_the_figures_may_wrap_at_any_space(chance):
    name, description, figures, *specials = HOUND.splitlines()
    wrapped = "".join(chance.choice(" \n") if c == " " else c for c in figures)
    assert tables("\n".join([name, description, wrapped, *specials])) == {"bog-lurcher": HOUND_TABLE}


@seeded
@given(case=st.sampled_from([str.lower, str.upper]), width=st.integers(30, 200))
def test_letter_case_changes_only_the_case_of_the_words(case, width):
    text = "\n\n".join(
        "\n".join(textwrap.fill(line, width) for line in each.splitlines()) for each in (WITCH, HOUND, DEVIL)
    )
    assert json.dumps(tables(case(text))).lower() == json.dumps(tables(PAGE)).lower()


@seeded
@given(
    st.sampled_from([PAGE, RECORD, HOUND_NOTE]), st.integers(0, 900), st.integers(0, 12), st.text(max_size=6)
)
def test_whatever_comes_through_a_damaged_text_is_a_sound_bestiary(text, at, cut, inserted):
    found = reading.read(text[:at] + inserted + text[at + cut :])
    assert found.creatures or found.problems
    if found.creatures:
        assert list(encounter(writing.bestiary(found.creatures)).creatures) == [
            each.id for each in found.creatures
        ]


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("HP 14", "HP lots", 'expected a number after HP, not "lots"'),
        ("HP 14", "HP 0", "health: "),
        ("AC 13 (caked mud), ", "", "it has no AC"),
        ("D +1, ", "", "it has no D"),
        ("AL N", "AL Q", "alignment: expected lawful, neutral or chaotic"),
        ("+3 (1d6", "+3 1d6", "the brackets of ATK"),
        ("+3 (1d6 + ague)", "+3 1d6", "expected an attack such as"),
        ("(1d6 ", "(1d6x ", "expected damage such as"),
        ("2 bite", "30 bite", "per_turn: "),
        (HOUND.splitlines()[2], "", "it has no line of figures"),
    ],
)
def test_an_unreadable_block_is_named_and_the_others_come_through(old, new, why):
    found = reading.read(WITCH + HOUND.replace(old, new) + DEVIL, "f")
    assert {each.id: each.table for each in found.creatures} == tables(WITCH + DEVIL)
    [problem] = map(str, found.problems)
    assert problem.lower().startswith('f:8: "bog lurcher" can\'t be read: ')
    assert why in problem


def test_a_mistake_in_json_costs_only_its_own_creature():
    text = json.dumps([HOUND_RECORD | {"name": name} for name in "ABC"], indent=2)
    line = text.splitlines().index('    "name": "B",')
    ids, [problem] = outcome(text.replace('"B",', '"B"'))
    assert ids == ["a", "c"]
    assert problem.startswith(f"f:{line}: \"B\" can't be read: line {line + 2} isn't JSON")


def test_a_name_that_is_taken_gets_another_id():
    assert outcome(HOUND * 2) == (
        ["bog-lurcher", "bog-lurcher-2"],
        ['f:6: warning: "Bog Lurcher" has the name of another creature, so its id is bog-lurcher-2.'],
    )


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Dear diary.", "There is no Shadowdark stat block here"),
        ('{"name": "Pell", "ancestry": "Elf", "maxHitPoints": 4}', "Shadowdarklings"),
        ("x" * 1_000_001, "the limit is 1 MB"),
        ("[" + "{}," * 1_001 + "{}]", "The limit is 1,000 stat blocks"),
        (block("1 bite +1 (1)", "Drone. " + "On and on. " * 1_000), "the limit is 10,000 characters"),
        # Python 3.11 gives up at the depth, and 3.15 reads on to the missing end.
        ('{"name": ' + "[" * 15_000, "can't be read"),
        ("---\nname: A\nac: &a [1, 1]\nhp: [*a, *a]\n---", "alias"),
        ("---\nname: A\nac: [1\nhp: 2\n---", "line 4 isn't YAML"),
    ],
    ids=range(8),
)
def test_what_is_refused_says_why(text, why):
    ids, problems = outcome(text)
    assert ids == []
    assert why in problems[0]


def test_other_keys_are_kept_as_comments():
    [made], _ = reading.read(HOUND_NOTE.replace("statblock:", "Tactics: Flees fire.\ntags: [bog]\nlayout:"))
    assert '\n# Tactics: Flees fire.\n# Tags: ["bog"]\nname = ' in writing.section(made)


def test_no_depth_of_another_key_is_a_traceback():
    for depth in range(sys.getrecursionlimit() - 150, sys.getrecursionlimit()):
        ids, problems = outcome(f'{RECORD[:-1]}, "more": {"[" * depth}{"]" * depth}}}')
        assert ids == ["bog-lurcher"] or "nested too deeply" in problems[0]


def test_yaml_words_stay_words():
    assert list(tables(HOUND_NOTE.replace('"Bog Lurcher"', "No"))) == ["no"]


def test_text_stays_text_in_the_toml():
    words = 'Says "hi" \\n [b]x[/b] """ # é 🐀 1½ m²'
    ague = {"name": "Ague", "description": "DC 12 CON or 1d4 damage."}
    record = HOUND_RECORD | {"name": 'Ré"]\n[x', "source": "a\nhp = 1", "description": f"{words}\x1b"}
    [made] = reading.read(
        json.dumps(record | {"actions": [ague, {"name": "Talk", "description": words}]})
    ).creatures
    assert tomllib.loads(writing.bestiary([made])) == {
        "system": "shadowdark",
        "creatures": {"ré-x": made.table},
    }
    assert made.table["notes"] == f"{words} Armor: caked mud."
    assert made.table["specials"][0] == {"name": "Talk", "text": words}
