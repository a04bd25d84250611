import pytest

from tests.onlookers import problems
from tests.support import Game

SCENE = """
[damage_types.sonic]
located = false
[crits.sonic]

[[party]]
name = "Kara"
attributes = { default = 3 }
skills = { song = 9 }
attacks = [{ name = "Shriek", attribute = "might", skill = "song", damage = "4/10/sonic" }]

[[enemies]]
name = "Orc"
attributes = { default = 3 }
"""


def test_a_blow_of_a_type_with_an_empty_critical_table_is_refused():
    assert "[[crits.sonic]]" in Game(SCENE).refuse("attack kara orc dice=19,19,19")["error"]


def defined(name, short=""):
    own = f'short = "{short}"' if short else ""
    return f'[damage_types.{name}]\n{own}\nlocated = false\n[[crits.{name}]]\nfrom = 1\nname = "Ouch"\n'


def cast(code):
    return SCENE[SCENE.index("[[party]]") :].replace("sonic", code)


@pytest.mark.parametrize(
    ("types", "warning"),
    [
        (defined("frost", "Fir"), '"Fir" now means frost, and no longer fire.'),
        (defined("frost", "fir"), '"fir" now means frost, and no longer fire.'),
        (defined("imp"), '"imp" now means imp, and no longer impaling.'),
        (defined("imp", "Mis"), '"imp" now means imp, and no longer impaling.'),
        (
            defined("sonic", "Snc") + defined("sanctity", "Snc"),
            '"Snc" now means sanctity, and no longer sonic.',
        ),
        (defined("frost", "Cold"), '"Cold" means cold, and never frost.'),
    ],
)
def test_a_word_that_would_name_two_types_is_warned_of(types, warning):
    [problem] = problems(types + cast("fire"))
    assert problem.warning
    assert warning in problem.message


@pytest.mark.parametrize("types", [defined("sonic", "Snc"), defined("psychic", "Psy"), defined("psychic")])
def test_a_short_form_of_its_own_is_not(types):
    assert not problems(types + cast("fire"))


def test_a_file_that_takes_a_short_form_keeps_its_meaning():
    game = Game(defined("frost", "Fir") + cast("Fir"))
    assert game.table.state.combatants["kara"].sheet.attacks["shriek"].damage.kind.name == "frost"
