"""Editing an encounter's text: what is asked for changes, and nothing else."""

import pytest
import tomli
from hypothesis import given, settings
from hypothesis import strategies as st

from srtui.errors import BadFile
from srtui.files import cutting, editing, examples, rewriting
from srtui.files.draft import Draft
from srtui.files.outline import outline
from srtui.files.tree import lookup

FORD = """\
# The ford.
Include = ["party.toml", "bestiary.toml"]

[[Enemies]]   # wolves
from = "wolf"
Count = 3   # or four
armour = 2

# The boss.
[[Enemies]]
from = "chief"
attacks = [
  { name = "Axe", attribute = "might", damage = "2A2/2M3/Slh" },  # notched
  { name = "Fist", attribute = "might", damage = "2A1/2M3/Blg" },  # mailed
]

[[cues]]
round = 2
text = "A horn."
"""


@pytest.fixture
def ford(tmp_path):
    (tmp_path / "ford.toml").write_text(FORD)
    return Draft.open(tmp_path / "ford.toml")


def test_a_key_is_found_however_it_is_spelled(ford):
    ford.set(("enemies", 0, "count"), 5)
    assert ford.text == FORD.replace("Count = 3", "Count = 5")
    assert ford.value(("enemies", 0, "armor")) == 2
    assert ford.reading().encounter.entrants[4].block["count"] == 5
    assert ford.path.read_text() == FORD


def test_one_value_that_stood_for_a_table_is_written_out(ford):
    ford.set(("enemies", 0, "armor", "head"), 3)
    assert ford.text == FORD.replace("armour = 2", "armour = { default = 2, head = 3 }")


def test_a_new_entry_follows_its_fellows_and_a_new_table_has_a_heading(ford):
    assert ford.append("enemies", {"from": "ogre"}) == ("enemies", 2)
    ford.set(("creatures", "imp", "attributes"), {"default": 2})
    assert ford.text == (
        FORD.replace("[[cues]]", '[[Enemies]]\nfrom = "ogre"\n\n[[cues]]')
        + "\n[creatures.imp]\nattributes = { default = 2 }\n"
    )


def test_a_shorter_list_keeps_the_comments_of_what_stays(ford):
    ford.set(("enemies", 1, "attacks"), ford.value(("enemies", 1, "attacks"))[1:])
    assert ford.text == "".join(line for line in FORD.splitlines(True) if "notched" not in line)


def test_a_copys_edits_are_one_step_of_undo(ford):
    trial = ford.copy()
    trial.remove(("enemies", 0))
    trial.set(("title",), "Ford")
    assert ford.text == FORD
    ford.adopt(trial)
    assert "wolf" not in ford.text and "# The boss." in ford.text
    assert ford.undo() and ford.text == FORD and not ford.undo()
    assert ford.redo() and ford.text == trial.text


def test_the_first_setting_goes_above_the_first_heading():
    assert editing.put("[[party]]\n", ("title",), "A") == 'title = "A"\n\n[[party]]\n'
    assert editing.put("# Us\n\n[[party]]\n", ("title",), "A") == '# Us\n\ntitle = "A"\n\n[[party]]\n'


def test_a_syntax_error_is_refused_with_its_line(tmp_path):
    (tmp_path / "bad.toml").write_text('title = "A"\n[[enemies]]\ncount = 1d4\n')
    with pytest.raises(BadFile, match=r"bad\.toml:3: "):
        Draft.open(tmp_path / "bad.toml")


ODD = "a.b = 1\na.c = [1,2\n,3]\nd = { e.f = 1, g = [ {}, { h = 2 } ] }\n"
ODD += '[[i]]\n[i.j]\nk = 1\n[l]\n[[i]]\n[[i.m]]\nn = ""'
SPREAD = """\
a = {  # }
  b = 1,  # one, two
  c.d = [{
    e = 2
  }, { f = 3, },
  ], g = {
  }
}
h = { i = 1
    , j = 2  # ,
    , k = { # none
    }, }
"""
TEXTS = [FORD, ODD, SPREAD, *(text.replace("\n", "\r\n") for text in (FORD, SPREAD))]
TEXTS.append(examples.find("undercroft").read_text())
VALUES = st.recursive(
    st.integers(0, 9) | st.booleans() | st.text("a'\"\\#\n é", max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["x", "y z"]), inner),
    max_leaves=4,
)


def _pruned(data):
    """A table or a list that has no text of its own goes with its last key."""
    if isinstance(data, dict):
        return {key: value for key in data if (value := _pruned(data[key])) not in ({}, [])}
    return [_pruned(each) for each in data] if isinstance(data, list) else data


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(TEXTS), st.data(), st.none() | VALUES)
def test_any_edit_changes_that_value_alone(text, data, value):
    path = data.draw(st.sampled_from(list(outline(text))[1:]))
    expected = tomli.loads(text)
    if value is not None and isinstance(lookup(expected, path), dict) and data.draw(st.booleans()):
        path = (*path, "new")
    elif value is not None and isinstance(path[-1], int) and outline(text)[path].kind == "header":
        value = {"x": value}
    if value is None:
        del lookup(expected, path[:-1])[path[-1]]
        edited = cutting.drop(text, path)
    else:
        lookup(expected, path[:-1])[path[-1]] = value
        edited = editing.put(text, path, value)
    assert _pruned(tomli.loads(edited)) == _pruned(expected)
    assert "\r" not in text or "\n" not in edited.replace("\r\n", "")


GAPS = st.sampled_from(["", " ", "\n", " # a, b\n", "\r\n  # ]\r\n "])


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.lists(st.tuples(GAPS, GAPS), max_size=3), GAPS, st.booleans(), st.sets(st.sampled_from("abcyz")))
def test_a_list_of_names_is_rewritten_however_it_is_laid_out(gaps, last, comma, names):
    items = [f'{before}"{name}"{after}' for name, (before, after) in zip("abc", gaps, strict=False)]
    text = f"names = [{','.join(items)}{',' if items and comma else ''}{last}]\nnext = 1\n"
    read = tomli.loads(rewriting.with_values(text, {("names",): sorted(names)}))
    assert (sorted(read["names"]), read["next"]) == (sorted(names), 1)
