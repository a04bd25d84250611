"""The built-in critical tables, checked as plain data."""

import re
import tomllib
from collections import Counter
from itertools import combinations, pairwise
from pathlib import Path

import pytest

DATA = Path(__file__).parents[3] / "srtui" / "systems" / "shadowrealms" / "tables"
LOCATED = ["impaling", "piercing", "fire", "slashing", "bludgeoning", "cold", "lightning", "acid"]
UNLOCATED = ["psychic", "spiritual"]
LOCATIONS = ["head", "chest", "abdomen", "arms", "legs"]
BANDS = [1, 5, 8, 11, 14, 17, 20]

# An entry's severity is its Fatigue plus, for each condition, the weight below times the duration.
# A turn and a round count alike, and a condition that lasts until cleared counts as LASTING of them.
WEIGHTS = {
    **dict.fromkeys(["confused", "dazed", "exposed", "frightened", "numbed", "slowed"], 1),
    **dict.fromkeys(["staggered", "winded"], 1),
    **dict.fromkeys(["bleeding", "burning", "disarmed", "gasping", "grappled", "lame", "prone"], 2),
    **dict.fromkeys(["blinded", "maimed", "ruptured"], 3),
    "stunned": 5,
    "incapacitated": 10,
}
LASTING = 6

# These do their work as the round ends or on the turns of others, so the bearer's turns can't time them.
TIMED_IN_ROUNDS = {"bleeding", "burning", "ruptured", "staggered", "exposed", "slowed"}
FILLER = {"a", "an", "and", "as", "at", "in", "is", "it", "its", "like", "of", "on", "the", "to", "with"}


def read(path):
    return tomllib.loads(path.read_text(encoding="utf-8"))


def read_tables():
    tables = {}
    for path in sorted((DATA / "crits").glob("*.toml")):
        for kind, content in read(path)["crits"].items():
            assert kind == path.stem
            if isinstance(content, list):
                tables[kind] = content
            else:
                tables.update({f"{kind}.{location}": table for location, table in content.items()})
    return tables


TABLES = read_tables()
ENTRIES = [entry for table in TABLES.values() for entry in table]
each_table = pytest.mark.parametrize("table", TABLES.values(), ids=list(TABLES))


def conditions(entry):
    return entry.get("conditions", [])


def duration(condition):
    return condition.get("turns", condition.get("rounds"))


def lasting(entry):
    return {condition["name"] for condition in conditions(entry) if duration(condition) is None}


def severity(entry):
    weights = (WEIGHTS[each["name"]] * (duration(each) or LASTING) for each in conditions(entry))
    return entry.get("fatigue", 0) + sum(weights)


def words(text):
    return set(re.findall(r"[a-z]+(?:'[a-z]+)?", text.lower()))


def test_every_type_and_location_has_a_table():
    assert set(TABLES) == {f"{kind}.{where}" for kind in LOCATED for where in LOCATIONS} | set(UNLOCATED)
    assert len(TABLES) == 42
    assert len(ENTRIES) == 294


@each_table
def test_the_bands(table):
    assert [entry["from"] for entry in table] == BANDS


def test_entries_have_only_known_keys():
    for entry in ENTRIES:
        assert set(entry) <= {"from", "name", "text", "conditions", "fatigue", "effects"}, entry["name"]
        for condition in conditions(entry):
            assert set(condition) in ({"name"}, {"name", "turns"}, {"name", "rounds"}), entry["name"]


def test_only_built_in_conditions_are_used():
    used = {condition["name"] for entry in ENTRIES for condition in conditions(entry)}
    assert used <= set(read(DATA / "conditions.toml")["conditions"])


def test_durations_are_in_the_unit_that_suits_the_condition():
    for entry in ENTRIES:
        for condition in conditions(entry):
            wrong = "turns" if condition["name"] in TIMED_IN_ROUNDS else "rounds"
            assert wrong not in condition, entry["name"]


@each_table
def test_the_first_band_is_color_only(table):
    assert set(table[0]) == {"from", "name", "text"}


@each_table
def test_the_second_band_is_one_brief_nuisance(table):
    assert severity(table[1]) == 1


@each_table
def test_only_the_top_two_bands_leave_a_lasting_injury(table):
    assert [bool(lasting(entry) - {"incapacitated"}) for entry in table] == [False] * 5 + [True] * 2


@each_table
def test_only_the_top_band_incapacitates(table):
    assert "incapacitated" in lasting(table[-1])
    assert all(each["name"] != "incapacitated" for entry in table[:-1] for each in conditions(entry))


@each_table
def test_severity_rises_from_band_to_band(table):
    for milder, worse in pairwise(table):
        assert severity(milder) < severity(worse), worse["name"]


def test_names_are_short_and_unique():
    names = Counter(entry["name"].casefold() for entry in ENTRIES)
    assert [name for name, count in names.items() if count > 1 or not 0 < len(name) <= 22] == []


def test_a_text_is_one_short_sentence_without_figures():
    for entry in ENTRIES:
        assert re.fullmatch(r"[A-Z][^.!?\d]{1,98}\.", entry["text"]), entry["name"]


def test_a_text_fits_any_victim():
    pronouns = {"he", "him", "his", "she", "her", "hers", "you", "your", "yours"}
    assert [entry["name"] for entry in ENTRIES if words(entry["text"]) & pronouns] == []


def test_no_two_texts_are_near_copies():
    """Filler aside, two texts share fewer than half the words of the shorter one."""
    texts = [(entry["name"], words(entry["text"]) - FILLER) for entry in ENTRIES]
    alike = [
        (name, other_name)
        for (name, text), (other_name, other) in combinations(texts, 2)
        if 2 * len(text & other) >= min(len(text), len(other))
    ]
    assert alike == []
