from srtui.files import examples
from srtui.files.loader import load, read
from tests.files.samples import KARA, SCENE


def member(name):
    return KARA.replace("Kara", name)


def names(encounter):
    return [entrant.block["name"] for entrant in encounter.entrants]


def test_included_combatants_come_first_and_a_file_counts_once(write):
    write(member("A"), "a.toml")
    write('include = ["../a.toml"]\n' + member("B"), "more/b.toml")
    encounter = load(write('include = ["more/b.toml", "a.toml", "./a.toml"]\n' + member("C") + member("D")))
    assert names(encounter) == ["A", "B", "C", "D"]
    assert [(e.file.rpartition("/")[2], e.index) for e in encounter.entrants[1:]] == [
        ("b.toml", 0),
        ("scene.toml", 0),
        ("scene.toml", 1),
    ]


def test_the_sides_come_in_the_order_of_their_first_entries(write):
    assert names(load(write(member("A").replace("party", "enemies") + member("B")))) == ["A", "B"]


def test_the_including_file_wins_setting_by_setting_and_definition_by_definition(write):
    crit = '[[crits.fire.{}]]\nfrom = 1\nname = "{}"\n'
    house = "[rules]\nphase_step = 5\nlimit_breaks = [8]\n[conditions.hexed]\ntn = 1\nbleed = 1\n"
    cue = '[[cues]]\nround = 1\ntext = "{}"\n'
    write(house + crit.format("head", "Old") + crit.format("legs", "Kept") + cue.format("A"), "house.toml")
    own = 'include = "house.toml"\n[Rules]\nPhase-Step = 4\n[conditions.Hexed]\ntn = 2\n'
    book = load(write(own + crit.format("head", "New") + cue.format("B"))).book
    assert (book["rules"]["phase_step"], book["rules"]["limit_breaks"]) == (4, [8])
    assert (book["conditions"]["hexed"]["tn"], book["conditions"]["hexed"]["bleed"]) == (2, 0)
    assert {place: [e["name"] for e in table] for place, table in book["crits"]["fire"].items()} == {
        "head": ["New"],
        "legs": ["Kept"],
    }
    assert [cue["text"] for cue in book["cues"]] == ["A", "B"]


def test_bundled_files_can_be_included_from_anywhere(write):
    encounter = load(write('include = ["party.toml", "bestiary.toml"]\n[[enemies]]\nfrom = "wolf"'))
    assert names(encounter)[0] == "Kara"
    assert names(encounter)[-1] == "Wolf"
    assert encounter.entrants[0].file == str(examples.find("party"))


def test_the_gms_own_file_is_preferred_to_a_bundled_one_in_any_case(write):
    write(member("Mine"), "Party.TOML")
    assert names(load(write('include = ["party.toml"]'))) == ["Mine"]


def test_a_loop_of_includes_is_reported_where_it_closes(write, problems):
    write('\ninclude = ["scene.toml"]', "a.toml")
    assert problems('include = ["a.toml"]') == [
        'a.toml:2: The include "scene.toml" makes a loop of includes: scene.toml → a.toml → scene.toml.'
    ]


def test_the_system_may_be_named_in_an_include(write):
    write('system = "paths-to-eternity"\n[[party]]\nname = "A"\nhealth = 5', "a.toml")
    assert load(write('include = ["a.toml"]')).system == "paths-to-eternity"


def test_an_include_of_another_game_is_an_error(write, problems):
    write('\nsystem = "paths-to-eternity"', "a.toml")
    (named,) = problems('system = "shadowrealms"\ninclude = ["a.toml"]')
    assert named.startswith("a.toml:2: This file is for paths-to-eternity")
    (bundled,) = problems('system = "paths-to-eternity"\ninclude = ["bestiary.toml"]')
    assert "bundled bestiary.toml, for shadowrealms" in bundled


def test_tables_merge_key_by_key_down_a_chain_whatever_their_spelling(write):
    heirs = """
        [creatures.veteran]
        from = "Raider"
        Attributes = { Endurance = 5 }
        armor = 2
        [[enemies]]
        from = "veteran"
        attributes = { stamina = 6, MIGHT = 4 }
        skills = { AXES = 9, "Dirty Tricks" = 5 }
        armour = { head = 3 }
    """
    block = load(write(SCENE + heirs)).entrants[-1].block
    assert block["name"] == "Raider"
    assert block["attributes"] == {"default": 3, "reason": 2, "stamina": 6, "might": 4}
    assert block["skills"] == {"axes": 9, "dirty-tricks": 5}
    assert block["armor"] == {"default": 2, "head": 3}


def test_a_list_a_lone_value_and_an_arrival_replace_the_templates(write):
    text = """
        [creatures.guard]
        attributes = { default = 3 }
        armor = { default = 1, chest = 4 }
        immune = ["fire"]
        arrives = 2
        [[enemies]]
        from = "guard"
        armor = 2
        immune = ["cold"]
        arrives = { down = "kara" }
    """
    block = load(write(KARA + text)).entrants[-1].block
    assert (block["armor"], block["immune"], block["arrives"]) == ({"default": 2}, ["cold"], {"down": "kara"})


def test_a_creature_is_named_for_its_own_key(write):
    encounter = load(
        write('[creatures.troll]\nattributes.default = 3\n[creatures.cave-troll]\nfrom = "troll"')
    )
    assert [block["name"] for block in encounter.creatures.values()] == ["Troll", "Cave troll"]


def test_a_partial_template_serves_its_heirs_and_cant_be_added(write):
    text = """
        [creatures.armed]
        attacks = [{ name = "Axe", attribute = "might", skill = "axes", damage = "2A/9/Slh" }]
        [[enemies]]
        from = "armed"
        attributes = { default = 3 }
        skills = { axes = 8 }
    """
    reading = read(write(text))
    assert (reading.problems, reading.encounter.creatures) == ([], {})
    assert reading.encounter.entrants[0].block["attacks"][0]["name"] == "Axe"


def test_an_unused_partial_template_warns_and_its_wrong_keys_are_errors(problems):
    lacks, key, value = problems('[creatures.half]\namror = 1\nhidden = "maybe"')
    assert lacks.startswith("scene.toml:1: warning:")
    assert key.startswith('scene.toml:2: There is no key "amror"')
    assert value.startswith("scene.toml:3: hidden: expected true or false")


def test_an_unused_creature_is_checked_too(problems):
    (only,) = problems(SCENE.split("[[party]]")[0].replace('"axes"', '"bows"'))
    assert only.startswith('scene.toml:10: Raider has no skill "bows"')
