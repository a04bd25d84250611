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
