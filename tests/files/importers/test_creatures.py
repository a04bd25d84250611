import pytest

from srtui.files import rewriting
from srtui.files.importers import reading, writing
from tests.files.importers.samples import HOUND, WITCH, block
from tests.support import Game


def read(*parts):
    [made], problems = reading.read(block(*parts))
    assert problems == []
    return made


@pytest.mark.parametrize(
    ("clause", "attack"),
    [
        ("1 peck -1 (1)", {"name": "Peck", "bonus": -1, "damage": 1, "type": "piercing"}),
        ("3 claws + 2 (1d4 - 1)", {"name": "Claws", "bonus": 2, "damage": "1d4-1", "per_turn": 3}),
        ("1 spear (close/ near) +0 (1d6)", {"range": "near", "type": "piercing"}),
        ("1 lash (double near) +1 (1d6)", {"range": "far", "text": "Its range is double near."}),
        ("2 +1 keen sickle +5 (1d6 + 1)", {"name": "+1 Keen sickle", "bonus": 5, "type": "magic slashing"}),
        ("1 silvered mace +1 (1d6)", {"type": "silver bludgeoning"}),
        ("1 frost bolt (far) +1 (1d6)", {"type": "cold", "range": "far"}),
        ("1 bite +1 (1d6 fire)", {"damage": "1d6", "type": "fire"}),
        ("1 poison fang +1 (1d6 + poison)", {"type": "piercing", "text": "Poison."}),
        ("1 bite +1 (1d6 + 1d4 acid)", {"damage": "1d6", "text": "1d4 acid."}),
        ("1 bite +1 (1d4 CON)", {"damage": None, "text": "1d4 con."}),
        ("1 bite +1 (1d4 x 10)", {"damage": None, "text": "1d4 x 10."}),
        ("1 bite +1 (1d4 or 1d8)", {"damage": None, "text": "1d4 or 1d8."}),
        ("1 ball and chain +2 (1d8)", {"name": "Ball and chain"}),
    ],
)
def test_an_attack(clause, attack):
    [found] = read(clause).table["attacks"]
    assert {key: found.get(key) for key in attack} == attack


def test_and_binds_more_tightly_than_or():
    table = read("2 claw +1 (1d4) and 1 bite +1 (1d6) or 1 tail +2 (1d8) or 3 claw +1 (1d4)").table
    assert table["routine"] == "2 claw and 1 bite or 1 tail or 3 claw"
    assert [each["name"] for each in table["attacks"]] == ["Claw", "Bite", "Tail"]


@pytest.mark.parametrize(
    ("attack", "reminder"),
    [
        ("2 claw +1 (1d4) and 1 wail", "2 claw and 1 wail"),
        ("1 claw +1 (1d4) or 1d4 wail", "1 claw or 1d4 wail"),
    ],
)
def test_a_turn_that_no_routine_can_hold_is_a_reminder(attack, reminder):
    assert read(attack, "Wail. Glass breaks.").table["specials"] == [
        {"name": "Wail", "text": "Glass breaks."},
        {"name": "Attacks", "on": "turn", "text": reminder},
    ]


@pytest.mark.parametrize(
    ("words", "effect", "keeps_text"),
    [
        ("DC 9 Strength or target takes 2d4 cold damage.", {"damage": "2d4", "type": "cold"}, False),
        (
            "DC 9 STR or 3 damage and blinded for 1 round.",
            {"damage": 3, "condition": "blinded", "rounds": 1},
            False,
        ),
        ("DC 9 STR or stunned 1d6 hours.", {"condition": "stunned"}, True),
        ("DC 9 STR or held. DC 12 STR on turn to escape.", {"condition": "grappled", "tied": True}, True),
    ],
)
def test_a_plain_rider_becomes_an_effect(words, effect, keeps_text):
    table = read("1 bite +1 (1d4 + worry)", f"Worry. {words}").table
    assert table["attacks"][0]["effects"] == [{"save": "str", "dc": 9} | effect]
    assert ("text" in table["attacks"][0], "specials" in table) == (keeps_text, False)


DOUBTFUL = [
    "DC 12 CON or 1d4 CON damage.",
    "DC 12 CON or 1d4 damage per round.",
    "DC 12 CON or 1d4 damage. Dwarves are spared.",
    "DC 12 CON or 1d4 damage (half in rain).",
    "DC 12 CON or paralyzed in 1d4 rounds.",
    "At night, DC 12 CON or blinded.",
    "DC 12 CON or dazed.",
    "Immune to fire while wet.",
    "Immune to fire. This ends at dusk.",
    "Half damage from non-magical weapons.",
    "Regains 1d6 HP on its turn if in mud.",
    "Hostile spells targeting its allies are DC 15.",
    "Hostile spells targeting the thing in darkness are DC 15.",
    "Fills a near-sized cube extending from thing if it is wet. DC 12 DEX or 1d6 damage.",
    "Immune to magic.",
    "Immune to non-magical weapons.",
    "Only damaged by magic weapons.",
    "Only damaged by fire. Immune to non-magical sources.",
]


@pytest.mark.parametrize("words", DOUBTFUL)
@pytest.mark.parametrize(
    "attack", ["1 bite +1 (1d4 + worry)", "1 bite +1 (1d4) or 1 worry", "1 bite +1 (1d4)"]
)
def test_nothing_doubtful_is_automated_or_dropped(attack, words):
    made = read(attack, f"Worry. {words}")
    written = rewriting.written(made.table)
    assert made.fates == [("Worry", "text")]
    assert words in written
    assert not any(
        f"{key} = " in written for key in ("effects", "immune", "resist", "only_damaged_by", "spell_dc")
    )


@pytest.mark.parametrize(
    ("specials", "keys"),
    [
        (["Grim. Immune to morale checks. Acid and cold immune."], {"immune": ["morale", "acid", "cold"]}),
        (["Cursed. Only damaged by silver or magical sources."], {"only_damaged_by": ["silver", "magic"]}),
        (
            ["Clay. Immune to acid or non-magical sources."],
            {"immune": ["acid"], "only_damaged_by": ["magic"]},
        ),
        (["Warded. Hostile spells targeting the Thing are DC 16."], {"spell_dc": 16}),
        (["Cursed. Only harmed by magic.", "Wet. Only harmed by fire."], {"only_damaged_by": None}),
        (["Warded. Hostile spells targeting it are DC 14 to cast."], {"spell_dc": 14}),
        (
            ["Cursed. Only harmed by magic.", "Chalk. Can be harmed by acid. Takes double damage from it."],
            {"only_damaged_by": ["magic", "acid"], "vulnerable": ["acid"]},
        ),
        (["Cursed. Only harmed by magic.", "Fey. Can be harmed by cold iron."], {"only_damaged_by": None}),
    ],
)
def test_what_it_is_proof_against(specials, keys):
    table = read("1 bite +1 (1d4)", *specials).table
    assert {key: table.get(key) for key in keys} == keys


@pytest.mark.parametrize(
    ("words", "keys"),
    [
        ("Regains 1d6 HP on its turn.", {"on": "turn", "effects": [{"heal": "1d6"}], "text": None}),
        (
            "2/day, an attack that would hit misses instead.",
            {"on": "attacked", "uses": 2, "effects": [{"block": "all"}]},
        ),
        ("3/day, smells gold upon death.", {"on": None, "uses": 3, "effects": None}),
        ("Upon death, bursts into moths.", {"on": "down"}),
        ("Each time it is hit, it rings.", {"on": "attacked"}),
        ("When wounded, it whistles.", {"on": "hurt"}),
        ("Deals x2 damage in fog.", {"on": "hit"}),
        ("Grows a foot at the start of its turn.", {"on": "turn"}),
    ],
)
def test_a_special_has_its_moment_and_its_uses(words, keys):
    [special] = read("1 bite +1 (1d4)", f"Quirk. {words}").table["specials"]
    assert {key: special.get(key) for key in keys} == keys


def test_words_about_an_attack_go_with_it():
    table = read("2 claw +1 (1d4) and 1 bite +1 (1d4)", "Rake. Trips a target hit by both claws.").table
    assert [each.get("text") for each in table["attacks"]] == [
        "Rake. Trips a target hit by both claws.",
        None,
    ]


def test_spells():
    [witch], _ = reading.read(WITCH)
    spells = [{key: value for key, value in each.items() if key != "text"} for each in witch.table["spells"]]
    both = {"ability": "int", "bonus": 4}
    assert spells == [
        {"name": "Brine", "tier": 2, "range": "far", "effects": [{"to": "target", "damage": "2d6"}]} | both,
        {
            "name": "Still Water",
            "tier": 3,
            "range": "near",
            "focus": True,
            "effects": [{"to": "target", "condition": "paralyzed"}],
        }
        | both,
    ]


def test_only_a_guessed_type_is_marked():
    assert "# The type is a guess." in writing.section(read("1 bite +1 (1d4)"))
    assert "guess" not in writing.section(read("1 bite +1 (1d4 fire)"))


def test_an_imported_creature_plays():
    cast = '[[party]]\nname = "Hask"\nhealth = 20\n[[enemies]]\nfrom = "bog-lurcher"\n'
    game = Game(writing.bestiary(reading.read(HOUND).creatures) + cast)
    # A hit for 5, and then 3 from the ague, after a failed check.
    game.run("attack bog-lurcher hask dice=15,5,3,2")
    assert game["hask"]["health"] == 12


@pytest.mark.parametrize(
    ("printed", "shown", "key"),
    [
        ("RAT, GIANT", "Giant Rat", "rat-giant"),
        ("GIANT, FROST", "Frost Giant", "giant-frost"),
        ("GOBLIN, SHAMAN", "Goblin Shaman", "goblin-shaman"),
        ("BAT, SWARM", "Bat Swarm", "bat-swarm"),
        ("GREATER ELEMENTAL, AIR", "Greater Air Elemental", "greater-elemental-air"),
        ("DRAGON, FIRE, YOUNG", "Young Fire Dragon", "dragon-fire-young"),
        ("VEX, EATER OF EELS", "Vex Eater of Eels", "vex-eater-of-eels"),
    ],
)
def test_a_name_from_an_index_is_shown_as_it_is_said_and_keeps_its_id(printed, shown, key):
    [made], _ = reading.read(block().replace("THING", printed))
    assert (made.name, made.table["name"], made.id) == (shown, shown, key)
