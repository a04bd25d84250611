from srtui.commands.completion import complete
from tests.games import every_game, fight

MEND = 'specials = [{ name = "Mend", effects = [{ heal = "1d4" }] }]'


@every_game
def test_set_completes_the_keys_of_one_whose_special_has_effects(system):
    offered = complete("set ann ", fight(system, ann=MEND).table.state)
    assert {"status", "specials.mend.text", "specials.mend.effects"} <= set(offered)
