"""The house rules that the starter file offers in a comment."""

from importlib.resources import files

from tests.support import Game

STARTER = files("srtui.systems.shadowrealms").joinpath("starter.toml").read_text("utf-8")


def test_both_are_off_and_can_be_turned_on_where_they_stand():
    rules = Game(STARTER).table.state.rules
    assert (rules.crit_effects, rules.carry_phases) == ("apply", False)
    assert '"capped"' in STARTER
    edited = (
        STARTER.replace("# [rules]", "[rules]")
        .replace('# crit_effects = "apply"', 'crit_effects = "capped"')
        .replace("# carry_phases = false", "carry_phases = true")
    )
    rules = Game(edited).table.state.rules
    assert (rules.crit_effects, rules.carry_phases) == ("capped", True)
