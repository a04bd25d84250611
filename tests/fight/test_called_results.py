import pytest

from tests.support import Game

PAIR = """
[[party]]
name = "Kara"
attributes = { default = 3 }
[[party]]
name = "Bram"
attributes = { default = 3 }
"""


@pytest.mark.parametrize("option", ["adv=1", "dis=1", "adjust=1d6", "help=bram"])
def test_an_option_that_a_called_result_would_ignore_is_refused(option):
    assert Game(PAIR).refuse(f"test kara might successes=2 {option}")["code"] == "usage"


def test_a_called_result_is_amended_only_by_calling_another():
    game = Game(PAIR)
    game.run("test kara might adv=1 dice=2,2,2,2", "amend successes=2")
    assert game.refuse("amend mod=30")["code"] == "nothing-to-amend"
    assert game.run("amend successes=3")["successes"] == 3
