"""Two fights that differ only in a figure of the enemy's, the lair's or a hazard's look alike to a seat."""

import json

import pytest

from srtui.views import recap
from tests.games import every_game

SAVES = {
    "shadowrealms": 'save = "reflexes", tn = {}',
    "realms": 'save = "might", ds = {}',
    "paths-to-eternity": 'save = "might"',
    "shadowdark": 'save = "con", dc = {}',
}
MAP = """[map]
rows = ["..^.", "...."]
legend = [{ symbol = "^", hazard = "coals" }]
"""


def effects(system, which):
    """Either save fails, and either damage comes to 2."""
    save, damage = SAVES[system].format((77, 78)[which]), ("1d1+1", "2d1")[which]
    return f'{save}, damage = "{damage}", condition = "blinded"'


def owned(system, source, which):
    """The encounter's parts, and the command that sets the effect off."""
    effect = effects(system, which)
    if source == "rider":
        special = f'specials = [{{ name = "Venom", on = "hit", effects = [{{ {effect} }}] }}]'
        hit = {"shadowrealms": "successes=1", "paths-to-eternity": "dice=5"}.get(system, "dice=15")
        return {"orc": special}, f"attack orc ann {hit}"
    if source == "special":
        special = f'specials = [{{ name = "Spit", recharge = {5 + which}, effects = [{{ {effect} }}] }}]'
        return {"orc": special}, "use orc spit ann"
    if source == "lair":
        lair = f'[[specials]]\nname = "Slates"\neffects = [{{ to = "ann", {effect} }}]'
        return {"extra": lair}, "lair slates"
    if system == "shadowrealms":
        effect = f'{SAVES[system].format(77 + which)}, damage = "2/{1 + which}/Blg"'
    places = {"ann": 'square = "B1"', "bo": 'square = "A1"', "orc": 'square = "A2"'}
    return {"extra": f"{MAP}[hazards]\ncoals = {{ {effect} }}", **places}, "move ann C1"


def received(table, command):
    """Each view on the way, the first question of each button, the published file and the recap."""
    ann = table.seat("ann")
    table.gm(command)
    seen = [ann.view]
    assert ann.you["owed"]
    while owed := ann.you["owed"]:
        seen += [ann.run("faces" + " 9" * owed["count"] if owed["sides"] == 20 else "roll"), ann.view]
    seen += [ann.send(action=action["id"], revision="asking") for action in ann.you["actions"]]
    seen += [table.path.read_text("utf-8"), recap.whole(table.table.state, table.table.journal, players=True)]
    # A revision rests on the ids of the seat's messages.
    return [line for line in json.dumps(seen, indent=0).split("\n") if not line.startswith('"revision"')]


@every_game
@pytest.mark.parametrize("source", ["rider", "special", "lair", "hazard"])
def test_a_save_and_its_damage_give_no_figure_away(host, unhurried, system, source):
    seen, logs = [], []
    for which in (0, 1):
        parts, command = owned(system, source, which)
        table = host(system, real_dice=True, **parts)
        seen.append(received(table, command))
        logs.append(table.game.log)
    assert seen[0] == seen[1]
    assert logs[0] != logs[1] or (system, source) == ("shadowrealms", "hazard")


@pytest.mark.parametrize(
    ("system", "spell", "command"),
    [
        (
            "shadowdark",
            'spells = [{ name = "Hex", tier = 1, effects = [{ save = "con", dc = N, damage = "1" }] }]',
            "cast orc hex ann dice=15",
        ),
        (
            "shadowrealms",
            'realm = { name = "arcane", rating = N }\n'
            'powers = [{ name = "Hex", level = 1, tn = 15, save = "reflexes", conditions = ["blinded"] }]',
            "cast orc hex ann pool=1 successes=1",
        ),
    ],
)
def test_nor_does_a_save_against_a_spell(host, unhurried, system, spell, command):
    one, other = (host(system, real_dice=True, orc=spell.replace("N", figure)) for figure in ("17", "18"))
    assert received(one, command) == received(other, command)


def test_a_question_that_follows_a_save_has_the_total_and_no_dc(host):
    twice = '{ save = "con", dc = 17, damage = "1" }, { save = "dex", dc = 19, damage = "1" }'
    table = host(real_dice=True, orc=f'specials = [{{ name = "Spit", effects = [{twice}] }}]')
    ann = table.seat("ann")
    table.gm("use orc spit ann")
    ann.run("faces 9")
    assert "Ann fails a CON check (9)." in ann.you["owed"]["lead_up"][-1]
    ann.run("faces 9")
    assert "Ann fails a CON check (9 against DC 17)." in str(table.game.log)
