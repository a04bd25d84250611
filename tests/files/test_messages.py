"""Each mistake gets one message, which names its cause and its line."""

import os
from pathlib import Path

import pytest

from srtui.errors import BadFile
from srtui.files import loader
from tests.files.samples import KARA, SCENE, changed

CRIT = '[[crits.{}]]\nfrom = {}\nname = "Ouch"\n'

MISTAKES = {
    "curly quotes": (changed('"Raider"', "“Raider”"), 7, "curly quotes"),
    "one curly quote": (changed('"Raider"', '"Raider”'), 7, "curly quotes"),
    "curly single quotes": (changed('"axes"', "‘axes’"), 10, "curly quotes"),
    "code fence": ("```toml\n" + SCENE, 1, "code fence"),
    "no-break space after =": (changed("count = 3", "count =\xa03"), 19, "no-break space"),
    "no-break space before =": (changed("count = 3", "count\xa0= 3"), 19, "no-break space"),
    "dash for a minus": (changed("armor = 2", "armor = –2"), 15, "plain minus"),
    "one bracket": (changed("[[party]]", "[party]"), 12, "Write [[party]]"),
    "two brackets": (
        changed("[creatures.raider]", "[[creatures.raider]]").split("[[enemies")[0],
        6,
        "one bracket",
    ),
    "misspelled key": (changed("armor", "amror"), 15, 'no key "amror" here. Did you mean "armor"?'),
    "misspelled needed key": (
        changed("attributes = { default = 3 }", "atributes = { default = 3 }"),
        14,
        '"attributes"?',
    ),
    "misspelled skills": (changed("skills", "skils"), 9, 'Did you mean "skills"?'),
    "misspelled inner key": (changed("reason", "raeson"), 8, 'Did you mean "reason"?'),
    "misspelled heading": (changed("[[enemies]]", "[[enemys]]"), 17, 'Did you mean "enemies"?'),
    "misspelled from": (changed("from", "form"), 18, 'Did you mean "from"?'),
    "misspelled keyword": (changed('"might"', '"mihgt"'), 10, 'Did you mean "might"?'),
    "setting under a heading": (SCENE + 'include = ["party.toml"]', 21, "belongs at the top"),
    "true for a count": (changed("count = 3", "count = true"), 19, "count: expected a whole number"),
    "fraction for a count": (changed("count = 3", "count = 2.5"), 19, "not 2.5"),
    "no copies": (changed("count = 3", "count = 0"), 19, "1 or more"),
    "bare dice": (changed("count = 3", "count = 1d4+1"), 19, 'count = "1d4+1"'),
    "bare text": (changed('"Raider"', "Raider"), 7, 'name = "Raider"'),
    "capital True": (changed("true", "True"), 20, "lower case"),
    "colon": (changed("count =", "count:"), 19, "not a colon"),
    "bare key with a space": (changed("limit_breaks", "limit breaks"), 4, '"limit_breaks"'),
    "text for a number": (
        changed("armor = 2", 'armor = "thick"'),
        15,
        'armor: expected a whole number, not "thick"',
    ),
    "skill out of range": (
        changed("axes = 8", "axes = 80"),
        9,
        "skills.axes: expected a number from 0 to 24",
    ),
    "key twice": (SCENE + "count = 2", 21, '"count" is given twice'),
    "key twice in two cases": (SCENE + "Count = 2", 21, 'same key as "count" on line 19'),
    "key twice in two spellings": (changed("armor = 2", "armor = 2\narmour = 1"), 16, "given twice"),
    "skill twice": (changed("axes = 8", "axes = 8, Axes = 9"), 9, "given twice"),
    "creature twice": (SCENE + '[creatures.Raider]\nname = "R"', 21, "given twice"),
    "bad damage code": (changed("2A2/2M4/Slh", "2X2/2M4/Slh"), 10, "isn't a damage code"),
    "unknown damage type": (
        changed("/Slh", "/slahsing"),
        10,
        'no damage type "slahsing". Did you mean "slashing"?',
    ),
    "unknown template": (changed('from = "raider"', 'from = "radier"'), 18, 'no template "radier"'),
    "unknown skill": (changed('skill = "axes"', 'skill = "axe"'), 10, 'no skill "axe". Did you mean "axes"?'),
    "unknown system": ('system = "shadowrelms"\n' + SCENE, 1, 'Did you mean "shadowrealms"?'),
    "missing include": ('\ninclude = ["gone.toml"]\n' + SCENE, 2, '"gone.toml" doesn\'t exist'),
    "include of itself": ('include = ["scene.toml"]\n' + SCENE, 1, "loop of includes"),
    "template of itself": (
        changed('name = "Raider"', 'from = "raider"'),
        7,
        "loop of templates: raider → raider",
    ),
    "missing name": (changed('name = "Zoë Dell"\n', ""), 12, 'needs "name"'),
    "missing attributes": (changed("default = 3 }", "might = 3 }"), 14, "give a default"),
    "attack without damage": (changed(', damage = "2A2/2M4/Slh"', ""), 10, 'needs "damage"'),
    "uncovered sum": (SCENE + CRIT.format("slashing.head", 3), 22, "sum of 1 uncovered"),
    "uncovered location": (
        SCENE + "[damage_types.sonic]\n" + CRIT.format("sonic.head", 1),
        22,
        "legs uncovered",
    ),
    "type with no table": (SCENE + "[damage_types.sonic]", 21, "no critical table"),
    "wave for nobody": (SCENE + 'arrives = { down = "zoe-del" }', 21, 'Did you mean "zoë-dell"?'),
    "wave for itself": (SCENE + 'arrives = { down = "raider" }', 21, "wait for itself"),
    "cue for nobody": (SCENE + '[[cues]]\ntext = "Run."\ndown = "raider-4"', 23, 'called "raider-4"'),
    "open quotes": (changed('"Ford"', '"Ford'), 1, "quotes aren't closed"),
    "open long quotes": (SCENE + 'notes = """\nOne.\nTwo.\n', 21, "never closed"),
    "open brace": (changed("axes = 8 }", "axes = 8"), 9, "{ that opens here is never closed"),
    "open brace after a comma": (changed("axes = 8 }", "axes = 8,"), 9, "{ that opens here is never closed"),
    "open brace in a list": (changed('Slh" }]', 'Slh",\n]'), 10, "{ that opens here is never closed"),
    "open brace within braces": (SCENE + "arrives = {\n  a = [\n    { b = 1,\n  ],\n}", 23, "never closed"),
    "open braces over lines": (SCENE + "arrives = {\n  round = 2,\n\n[[cues]]", 21, "never closed"),
    "stray bracket in braces": (SCENE + "arrives = {\n  round = 2,\n  ]\n}", 23, "Expected a key"),
    "no quotes in braces": (changed("{ axes = 8 }", "{\n  axes = 08,\n  bows = 5,\n}"), 10, '"08".'),
    "an escape that eats letters": (changed('"Ford"', r'"maps\x64"'), 1, "backslash"),
    "open brace at the end": (SCENE + "arrives = { round = 2\n\n", 21, "{ that opens here is never closed"),
    "backslash in a path": (changed("Ford", "lore\\elves"), 1, "must be doubled"),
    "a creature's name for its key": (
        changed('from = "raider"', 'from = "Sea Wolf"').replace('"Raider"', '"Sea Wolf"'),
        18,
        'key is "raider"',
    ),
    "another game's key": (SCENE + "ac = 12", 21, 'system = "shadowdark"'),
    "pasted prose": ("Here is your file:\n" + SCENE, 1, "# before a comment"),
    "empty": ("", 1, "empty"),
    "only comments": ("# Later.\n", 1, "empty"),
    "latin-1": (SCENE.encode("latin-1"), 13, "Save the file as UTF-8"),
    "utf-16": (SCENE.encode("utf-16"), 1, "Save the file as UTF-8"),
}


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_mistake_gets_one_message_at_its_line(problems, mistake):
    text, line, cause = MISTAKES[mistake]
    (only,) = problems(text)
    assert only.startswith(f"scene.toml:{line}: ")
    assert cause in only


@pytest.mark.parametrize("braces", ["axes = 8\n}", "axes = 8, }", "\n  axes = 8, # }\n}"])
def test_braces_may_span_lines_and_end_with_a_comma(write, braces):
    found = loader.read(write(changed("axes = 8 }", braces).replace("armor", "amror"))).problems
    assert [problem.line for problem in found] == [15 + braces.count("\n")]


def test_a_doubled_backslash_or_one_in_single_quotes_is_text(write):
    for title in (r'"lore\\elves"', r"'lore\elves'"):
        assert not loader.read(write(changed('"Ford"', title))).problems


def lines(found):
    return [int(problem.split(":")[1]) for problem in found]


def test_all_problems_come_in_one_go_in_file_order(problems):
    text = changed("count = 3", "count = 2.5").replace("armor", "amror").replace('"Ford"', "“Ford”")
    text = text.replace("[4, 8]", "[4, 80]").replace("Slh", "Xyz").replace('"might"', '"luck"')
    assert lines(problems(f"```\n{text}```\n")) == [1, 2, 5, 11, 11, 16, 20, 22]


def test_each_entry_with_one_bracket_is_named(problems):
    found = problems((KARA * 3).replace("[[party]]", "[party]"))
    assert lines(found) == [1, 4, 7]
    assert all("[[party]]" in problem for problem in found)


def test_an_item_of_a_long_list_has_its_own_line(problems):
    text = f'''{KARA}notes = """\n[[party]]\nx = 1 # "\n"""\nimmune = [\n  "fire", # ]\n  "fier",\n]\n'''
    assert lines(problems(text)) == [10]


def test_a_line_that_cant_be_read_makes_nothing_else_seem_missing(problems):
    assert lines(problems(changed("{ axes = 8 }", "{ axes 8 }").replace("count = 3", "count = 0"))) == [9, 19]


def test_a_problem_names_the_included_file_once_however_many_inherit_it(write):
    write(SCENE.split("[[party]]")[0].replace("Slh", "Xyz"), "lore/beasts.toml")
    scene = write('include = ["lore/beasts.toml"]\n' + '[[enemies]]\nfrom = "raider"\nname = "A"\n' * 3)
    (only,) = loader.read(scene).problems
    assert (only.file, only.line) == (os.path.join("lore", "beasts.toml"), 10)


def test_an_empty_critical_table_warns_and_still_loads(write):
    reading = loader.read(write(KARA + "[damage_types.sonic]\nlocated = false\n[crits.sonic]"))
    assert [(p.line, p.warning) for p in reading.problems] == [(6, True)]
    assert "sonic" in reading.encounter.book["damage_types"]


def test_a_near_miss_of_a_condition_warns_and_still_loads(write):
    reading = loader.read(write(KARA + 'conditions = ["lamme", "cursed"]'))
    assert [(p.line, p.warning) for p in reading.problems] == [(4, True)]
    assert reading.encounter.entrants[0].block["conditions"] == ["lamme", "cursed"]


@pytest.mark.parametrize(("name", "cause"), [("in", "is a folder"), ("gone.toml", "no such file")])
def test_what_is_no_file_is_refused(write, name, cause):
    write(KARA, "in/kara.toml")
    with pytest.raises(BadFile, match=f"^{name}:1: .*{cause}"):
        loader.load(Path(name))
