"""What waits is put in plain words, with the names that each reader knows."""

import pytest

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
    assert (asked(table), bo.you["waiting"]) == ([f"Bo asks: {words.format('Orc')}"], [words.format("Shape")])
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
        ("shadowrealms", 20, "one more for each 20"),
        ("realms", 15, "damage"),
        ("shadowdark", 20, "critical table"),
    ],
)
def test_further_dice_say_what_they_are_for(host, system, face, then):
    ann = host(system, real_dice=True).seat("ann")
    ann.run("attack ann orc")
    ann.run("faces" + f" {face}" * ann.you["owed"]["count"])
    assert ann.you["owed"]["title"] == f"Attack Orc: {then}"


def test_a_request_is_still_worded_when_its_target_has_gone(host):
    table = host()
    table.seat("bo").run("attack bo orc")
    table.game.run("remove orc")
    assert asked(table) == ["Bo asks: attack someone gone"]
