import os

import pytest

from srtui.files.loader import load
from tests.files.samples import KARA, SCENE, changed
from tests.support import Game

EXCESSES = {
    "file": (SCENE + "#" * 2_000_000, 1, "2 MB"),
    "count": (changed("count = 3", "count = 1000000000"), 19, "1,000 combatants"),
    "count in quotes": (changed("count = 3", 'count = "1001"'), 19, "1,000 combatants"),
    "dice count": (changed("count = 3", 'count = "200d6"'), 19, "1,000 combatants"),
    "all counts together": (changed("count = 3", "count = 1000"), 19, "1,000 combatants"),
    "entries": (KARA * 1001, 3001, "1,000 combatants"),
    "pool": (changed("default = 3 }", "default = 1001 }"), 14, "0 to 1,000"),
    "damage pool": (changed("2A2/", "1001/"), 10, "1,000 dice"),
    "brackets": (SCENE + "notes = " + "[" * 5000 + "]" * 5000, 21, "nested too deeply"),
    "braces": (SCENE + "notes = " + "{a=" * 5000 + "1" + "}" * 5000, 21, "nested too deeply"),
    "dots": (SCENE + "a." * 50_000 + "a = 1", 21, "nested too deeply"),
    "dots between quotes": (SCENE + '"a,".' * 101 + "a = 1", 21, "nested too deeply"),
    "digits": (changed("count = 3", "count = " + "9" * 5000), 19, "too large"),
    "hex digits": (changed("armor = 2", "armor = 0x" + "f" * 5000), 15, "too large"),
    "digits in quotes": (changed("count = 3", f'count = "{"9" * 5000}"'), 19, "too large"),
    "device": ('include = ["/dev/null"]\n' + SCENE, 1, "a device or a pipe"),
}


@pytest.mark.parametrize("excess", EXCESSES)
def test_an_excess_is_refused_with_its_limit(problems, excess):
    text, line, limit = EXCESSES[excess]
    (only,) = problems(text)
    assert only.startswith(f"scene.toml:{line}: ")
    assert limit in only
    assert len(only) < 250


@pytest.mark.parametrize("filler", ["[" * 101, "a." * 101, "9" * 100])
def test_what_is_in_a_text_or_a_comment_is_no_excess(write, filler):
    assert load(write(f'notes = "{filler}"  # {filler}\n{KARA}')).book["notes"] == filler


def test_the_dots_of_separate_keys_do_not_add_up(write):
    dotted = "".join(f"creatures.beast-{n}.attributes.default = 3\n" for n in range(51))
    assert len(load(write(dotted + KARA)).creatures) == 51


def test_a_pipe_is_refused_without_waiting_for_it(write, problems):
    os.mkfifo("pipe.toml")
    assert "a device or a pipe" in problems('include = ["pipe.toml"]')[0]


def test_a_thousand_combatants_are_allowed(write):
    assert load(write(KARA + "count = 1000")).entrants[0].block["count"] == 1000


def ladder(write, depth):
    """Each rung includes both files of the next, so there are 2 ** depth ways down."""
    for rung in range(depth):
        for side in "ab":
            write(f'include = ["a{rung + 1}.toml", "b{rung + 1}.toml"]', f"{side}{rung}.toml")
    write(KARA, f"a{depth}.toml")
    write('notes = "Last."', f"b{depth}.toml")
    return 'include = ["a1.toml", "b1.toml"]'


def test_includes_that_fan_out_twenty_deep_are_each_read_once(write):
    assert len(load(write(ladder(write, 20))).entrants) == 1


def test_includes_deeper_than_twenty_are_refused(write, problems):
    assert "20 includes deep" in problems(ladder(write, 21))[0]


def test_a_long_chain_of_templates_loads(write):
    chain = "".join(f'[creatures.c{n}]\nfrom = "c{n + 1}"\n' for n in range(1500))
    assert len(load(write(chain + "[creatures.c1500]\nattributes.default = 3")).creatures) == 1501


def test_templates_that_stand_for_far_more_than_a_file_are_refused(problems):
    base = f'[creatures.base]\nattributes.default = 3\nnotes = "{"x" * 500_000}"\n'
    heirs = "".join(f'[creatures.c{n}]\nfrom = "base"\n' for n in range(1000))
    assert "too large" in problems(base + heirs)[0]


@pytest.mark.parametrize(
    "command",
    [
        "roll 999999999d6",
        "roll 1001d6",
        "roll " + "9" * 5000,
        "add raider count=1000",
        "add raider count=1000000000",
    ],
    ids=lambda command: command[:30],
)
def test_commands_have_the_same_limits(command):
    assert "limit" in Game(SCENE).refuse(command)["error"]
