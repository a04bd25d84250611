"""What waits is put in plain words, with the names that each reader knows."""

import pytest

from srtui.dice.source import NeedFaces
from tests.games import every_game
from tests.table.seating.choosing import asked

ROPE = 'items = [{ name = "Silk rope", count = 3 }]'


@pytest.mark.parametrize(
    ("system", "command", "words"),
    [
        ("shadowrealms", "attack bo shape adv=1", "attack {}, Advantage 1"),
        ("shadowrealms", "attack bo sh location=left-arm mod=-2", "attack {}, aimed at: left arm, TN −2"),
        ("shadowrealms", "save bo ref tn=24", "Reflexes save, TN 24"),
        ("shadowrealms", "test bo might help=ann", "Might test, helped by Ann"),
        (
            "shadowrealms",
            "oppose bo might vs shape might dis=1",
            "Might against {}'s Might, their Disadvantage 1",
        ),
        ("shadowdark", "attack bo shape with=club,club adv=1", "attack {} with Club ×2, advantage"),
        ("shadowdark", "test bo dex dc=hard", "DEX check, DC 15"),
        ("shadowdark", "give ann silk rope 2 from=bo", "hand 2 Silk rope to Ann"),
        ("shadowdark", "roll 2d6+1", "roll 2d6+1"),
        ("realms", "test bo might ds=12 action=yes", "Might test, DS 12, as an action"),
        ("realms", "attack bo shape,ann darkness=2", "attack {} and Ann, darkness 2"),
        ("paths-to-eternity", "test bo 12 mod=1", "check under 12, rating +1"),
    ],
)
def test_a_request(host, system, command, words):
    table = host(system, orc='alias = "Shape"', bo=ROPE)
    bo = table.seat("bo")
    assert bo.run(command)["waiting"]
    why = " (out of turn)" if command.split()[0] in ("attack", "test") else ""
    assert asked(table) == [f"Bo asks: {words.format('Orc')}{why}"]
    assert bo.you["waiting"] == [words.format("Shape") + why]
    table.game.run("refuse")
    assert bo.you["answer"] == f"The GM says no: {words.format('Shape')}"


@pytest.mark.parametrize(
    ("system", "command", "title", "for_the_gm"),
    [
        (
            "shadowrealms",
            "save ann reflexes tn=orc.insight",
            "Reflexes save",
            "Reflexes save, TN Orc's Insight",
        ),
        ("shadowrealms", "attack ann orc", "Attack Shape", "attack Orc"),
        ("shadowdark", "test party con dc=18", "CON check", "CON check, DC 18"),
        ("shadowdark", "attack ann orc", "Attack Shape", "attack Orc"),
        ("realms", "test ann might ds=17", "Might test", "Might test, DS 17"),
        ("realms", "attack ann orc", "Attack Shape", "attack Orc"),
        ("paths-to-eternity", "attack ann orc", "Attack Shape", "attack Orc"),
        ("paths-to-eternity", "hazard ann 12 2d6", "Hazard", "hazard, 12, 2d6"),
    ],
)
def test_a_roll_owed_has_no_difficulty_and_no_true_name(host, system, command, title, for_the_gm):
    table = host(system, real_dice=True, orc='alias = "Shape"')
    ann = table.seat("ann")
    table.seat("bo")
    table.gm(command)
    assert (ann.you["owed"]["title"], asked(table)[0]) == (title, f"Ann owes a roll: {for_the_gm}")


@pytest.mark.parametrize(
    ("system", "face", "then"),
    [
        ("shadowrealms", 20, "One more for each 20"),
        ("realms", 15, "Orc: damage"),
        ("shadowdark", 20, "Critical table"),
    ],
)
def test_further_dice_say_what_they_are_for(host, system, face, then):
    ann = host(system, real_dice=True).seat("ann")
    ann.run("attack ann orc")
    ann.run("faces" + f" {face}" * ann.you["owed"]["count"])
    assert (ann.you["owed"]["title"], ann.you["owed"]["lead_up"]) == (then, ["Attack Orc."])


def titles(seat):
    return [owed["title"] for owed in rolls(seat)]


def rolls(seat):
    """Each that it owes in turn. Every d20 succeeds, and no more."""
    found = []
    while owed := seat.you["owed"]:
        found.append(owed)
        assert seat.run("faces" + f" {19 if owed['sides'] == 20 else 1}" * owed["count"])["ok"]
    return found


FIRE = """realm = { name = "arcane", rating = 6 }
powers = [{ name = "Fire", level = 1, tn = 10, damage = "2/10/Blg" }]"""
VENOM = 'specials = [{ name = "Venom", on = "hit", effects = [{ save = "reflexes", damage = 1 }] }]'
TWO_MORE = '[[enemies]]\nfrom = "guard"\n[[enemies]]\nfrom = "guard"\nname = "Lurker"\nhidden = true'


def test_each_stage_of_a_roll_at_several_leads_with_its_target(host, unhurried):
    table = host("shadowrealms", real_dice=True, ann=FIRE, orc='alias = "Shape"', extra=TWO_MORE)
    ann = table.seat("ann")
    ann.run("cast ann fire shape,guard pool=2")
    assert asked(table) == ["Ann asks: cast Fire on Orc and Guard, with a pool of 2 (several targets)"]
    table.gm("grant")
    stages = ("hit location", "damage", "critical dice")
    assert titles(ann)[1:] == [f"{name}: {stage}" for name in ("Shape", "Guard") for stage in stages]


def test_a_hidden_enemy_in_an_area_adds_no_question(host, unhurried):
    places = {"bo": 'square = "A2"', "orc": 'square = "E1"'}
    ann = FIRE.replace("level = 1", "level = 1, range = 9, radius = 1") + '\nsquare = "A1"'
    floor, found = '[map]\nrows = ["......", "......"]\n', []
    hidden = '[[enemies]]\nfrom = "guard"\nhidden = true\nsquare = "{}"'
    for lurker in ("", hidden.format("E2"), hidden.format("D1")):
        seat = host("shadowrealms", real_dice=True, ann=ann, extra=floor + lurker, **places).seat("ann")
        assert seat.run("cast ann fire at=E1 pool=2")["ok"]
        found.append((rolls(seat), seat.view["log"], seat.view["tray"]))
    assert found[0] == found[1] == found[2]
    assert "Orc: damage" in [owed["title"] for owed in found[0][0]]


def test_the_gms_own_question_names_the_target_too(host):
    table = host("shadowrealms", real_dice=True, ann=FIRE, extra=TWO_MORE)
    with pytest.raises(NeedFaces, match=r"^At Orc · Ann: location"):
        table.gm("cast ann fire orc,guard pool=2 dice=19,19")


@every_game
def test_dice_that_an_effect_throws_for_each_target_name_those_in_sight(host, unhurried, system):
    effect = '{ to = "foes", condition = "blinded", rounds = "1d4" }'
    dazzle = f'specials = [{{ name = "Flash", effects = [{effect}] }}]'
    table = host(system, real_dice=True, ann=dazzle, orc='alias = "Shape"', extra=TWO_MORE)
    ann = table.seat("ann")
    assert ann.run("use ann flash")["ok"]
    assert titles(ann) == [f"{name}: how many rounds it lasts" for name in ("Shape", "Guard")]


@pytest.mark.parametrize(
    ("parts", "command"),
    [
        (
            {"orc": VENOM},
            "attack orc ann successes=1",
        ),
        (
            {"orc": FIRE.replace("level = 1", 'level = 1, save = "reflexes"')},
            "cast orc fire ann pool=1 dice=19",
        ),
        ({"extra": '[hazards]\npit = { damage = "2/10/Blg", save = "reflexes" }'}, "hazard ann pit"),
    ],
)
def test_a_shadowrealms_save_says_which(host, parts, command):
    table = host("shadowrealms", real_dice=True, **parts)
    ann = table.seat("ann")
    table.gm(command)
    assert ann.you["owed"]["title"].removeprefix("Hazard: ") == "Reflexes save"
    ann.run("faces 20" + " 2" * (ann.you["owed"]["count"] - 1))
    assert ann.you["owed"]["title"] == "Reflexes save, one more for each 20"


@every_game
@pytest.mark.parametrize(
    ("first", "why"),
    [
        ("condition ann dazed", "dazed, so can't act"),
        ("next", "out of turn"),
        ("mode narrative", "outside of rounds"),
    ],
)
def test_a_request_says_why_it_asks(host, system, first, why):
    table = host(system, extra="[conditions]\ndazed = { loses_turns = true }")
    ann = table.seat("ann")
    table.gm(first)
    assert ann.run("attack ann orc")["waiting"]
    assert (asked(table), ann.you["waiting"]) == ([f"Ann asks: attack Orc ({why})"], [f"attack Orc ({why})"])


def test_a_request_is_still_worded_when_its_target_has_gone(host):
    table = host()
    table.seat("bo").run("attack bo orc")
    table.game.run("remove orc")
    assert asked(table) == ["Bo asks: attack someone gone (out of turn)"]
