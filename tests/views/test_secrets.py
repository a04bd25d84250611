"""What the published file may and may not hold."""

import json
from dataclasses import replace
from random import Random

import pytest

from srtui import systems
from srtui.cli import record
from srtui.engine.encounter import ENEMIES, Entrant
from srtui.table.table import Table
from srtui.views.players import reading, text
from srtui.views.players.filter import public_view
from tests.games import bundled
from tests.scenes import DUEL, MELEE, any_command, with_typed_dice
from tests.support import Game, encounter

FORD = f"""
title = "Ambush by Night"
notes = "They want the horses."
{DUEL}
name = "Maud"
alias = "Hooded figure"
notes = "She has the key."
armor = 777
modifiers = {{ reflexes = 500 }}

[[enemies]]
from = "raider"
name = "Lurker"
hidden = true

[[enemies]]
from = "raider"
name = "Archer"
arrives = 3

[[cues]]
round = 1
text = "A horn sounds."
"""
FAST_LURKER = '[[enemies]]\nfrom = "raider"\nname = "Lurker"\nhidden = true\nmodifiers = { initiative = 5 }\n'


class Watched(Game):
    def __init__(self, text, path, **options):
        super().__init__(text, **options)
        self.path = path
        self.table.share(path)

    @property
    def raw(self):
        return self.path.read_text("utf-8")

    @property
    def view(self):
        return reading.read(self.path)

    @property
    def text(self):
        return text.as_text(self.view)

    @property
    def enemies(self):
        return [(row.name, row.tags[0].text) for row in self.view.enemies]


@pytest.fixture
def watched(tmp_path):
    return lambda text, name="view", **options: Watched(text, tmp_path / name, **options)


def test_the_file_never_holds_a_note_an_enemy_figure_the_seed_or_anyone_unseen(watched):
    game = watched(FORD.replace('name = "Kara"', 'name = "Kara"\nnotes = "Is a spy."'), seed=918273645)
    secrets = ["Ambush", "horses", "the key", "spy", "horn", "maud", "lurker", "archer", "918273645", "2M4"]
    # Maud's armor, Reflexes and save value, and the TNs and sums that follow from them.
    secrets += ["777", "521", "509", "512", "787", "whisper", "hexed"]
    for command in [
        "note whisper",
        "attack kara maud dice=20,2,2,2,2",
        "attack maud kara successes=1",
        "save maud reflexes",
        "condition maud hexed",
        "set maud skills.axes 9",
        "condition kara marked until=lurker",
        "hold whisper",
        "test lurker agility",
        "attack kara lurker",
        "hit kara 2/M/Slh by=lurker",
        "test kara might help=lurker",
        "damage archer 2",
        "add raider hidden=yes",
        *["next"] * 6,
    ]:
        game.run(command)
        assert [word for word in secrets if word.lower() in game.raw.lower()] == [], command
    assert "Kara hits Hooded figure" in game.text


def test_an_enemys_figures_make_no_difference_to_the_file_when_the_outcome_is_the_same(watched):
    weak = watched(DUEL, "weak")
    strong = watched(f"{DUEL}armor = 2\nskills = {{ axes = 9 }}\nmodifiers = {{ reflexes = 2 }}", "strong")
    for game in (weak, strong):
        game.run("attack kara raider dice=19,2,2,2,5,19,19,2,2,1", "attack raider kara dice=2,3,4")
    assert weak.raw == strong.raw


def test_the_party_is_shown_in_full_and_enemies_by_a_word(watched):
    game = watched(DUEL)
    words = []
    for boxes in (0, 4, 4, 4, 3, 1):
        game.run(f"damage raider {boxes}")
        words += [word for _, word in game.enemies]
    assert words == ["unhurt", "scratched", "wounded", "badly wounded", "barely standing", "down"]
    game.run("damage kara 6", "condition kara dazed", "test kara might athletics")
    assert all(shown in game.text for shown in ("6/16", "dazed", "2A2/2M3/Slh", "at TN 16"))


@pytest.mark.parametrize("taking_back", ["undo", "amend secret=yes"])
def test_a_command_that_is_taken_back_leaves_no_trace(watched, taking_back):
    game = watched(DUEL)
    before = game.raw
    game.run("test kara might")
    assert game.raw != before
    game.run(taking_back)
    assert game.raw == before


def test_a_corrected_roll_is_shown_only_as_it_now_stands(watched):
    corrected, right = watched(DUEL, "corrected"), watched(DUEL, "right")
    corrected.run("attack kara raider dice=12,3,3,4,5,10,10,9,2,3", "next", "amend mod=1")
    right.run("attack kara raider mod=1 dice=12,3,3,4", "next")
    assert corrected.raw == right.raw


@pytest.mark.parametrize(
    "command",
    ["test kara might secret=yes", "roll 1d20 secret=yes", "note x", "test lurker might", "damage lurker 4"],
)
def test_a_secret_does_not_so_much_as_touch_the_file(watched, command):
    game = watched(FORD)
    before = game.path.stat()
    game.run(command)
    assert (game.path.stat().st_ino, game.path.stat().st_mtime_ns) == (before.st_ino, before.st_mtime_ns)


def test_an_alias_holds_until_it_is_identified(watched):
    game = watched(FORD)
    game.run("set maud name Black Maud")
    assert game.enemies == [("Hooded figure", "unhurt")]
    game.run("identify maud")
    assert game.enemies == [("Black Maud", "unhurt")]
    assert "Hooded figure turns out to be Black Maud." in game.text


def test_copies_get_their_public_numbers_at_first_sight(watched):
    game = watched(f'{DUEL}[[enemies]]\nfrom = "raider"\ncount = 2\nhidden = true')
    assert [name for name, _ in game.enemies] == ["Raider"]
    game.run("reveal raider-3")
    assert [(row.handle, row.name) for row in game.view.enemies] == [("2", "Raider"), ("3", "Raider 2")]
    game.run("state")
    assert any("Raider 3" in line and "as Raider 2" in line for line in game.reply["log"])


def test_a_name_that_is_changed_back_gets_no_number(watched):
    game = watched(DUEL)
    game.run("set kara name Cara", "set kara name Kara")
    assert game.view.party[0].row.name == "Kara"


def test_a_next_that_lands_on_a_hidden_combatant_publishes_nothing_not_even_a_new_round(watched):
    game = watched(DUEL + FAST_LURKER)
    game.run("turn raider", "turn raider", "next")
    before = game.raw
    game.run("next")
    assert (game.state["round"], game.state["active"], game.raw) == (2, "lurker", before)


def test_what_happens_in_sight_during_a_hidden_turn_is_shown_with_the_marker_in_place(watched):
    game = watched(DUEL + FAST_LURKER)
    game.run("turn raider", "next", "damage kara 2")
    assert game.state["active"] == "lurker"
    assert game.view.party[0].row.gauge.filled == 2
    assert [row.active for row in game.view.enemies] == [True]


@pytest.mark.parametrize("start", ["", "surprised = true", 'conditions = ["stunned"]'])
def test_a_fight_starts_the_same_when_a_hidden_combatant_has_the_first_turn(watched, start):
    seen = DUEL.replace('name = "Kara"', f'name = "Kara"\n{start}') + f"{start}\n"
    ambush = watched(seen + FAST_LURKER, "ambush")
    assert (ambush.state["round"], ambush.state["active"]) == (1, "lurker")
    assert ambush.raw == watched(seen).raw


def test_looking_past_a_hidden_turn_never_shows_a_wave_early(watched):
    seen = DUEL.replace('name = "Kara"', 'name = "Kara"\nsurprised = true') + "arrives = 2\n"
    assert "Raider" not in watched(seen + FAST_LURKER).raw


def scenes():
    """One for each game, with nobody hidden."""
    found = {scene.system: scene for scene in bundled()} | {systems.DEFAULT: encounter(MELEE)}
    for game, scene in found.items():
        seen = tuple(entrant for entrant in scene.entrants if not entrant.block["hidden"])
        yield pytest.param(replace(scene, entrants=seen), id=game)


def distinct_views(scene, seed, lurker):
    table, rng, views = Table.start(scene, seed), Random(seed), []

    def note_view():
        view = json.dumps(public_view(table.state, table.journal), default=vars)
        views.extend([view] if view not in views[-1:] else [])

    def pass_hidden_turns():
        note_view()
        while table.state.active and not table.state.active.visible:
            with_typed_dice(table, "next", number)
            note_view()

    number = 0
    if lurker:
        [hidden] = [who.id for who in table.state.combatants.values() if who.hidden]
        table.run(f"set {hidden} initiative {lurker}")
    pass_hidden_turns()
    for number in range(1, 60):
        # With nobody in sight to take a turn, there would be no marker to keep in place.
        if sum(who.visible and who.status == "up" for who in table.state.combatants.values()) < 3:
            break
        with_typed_dice(table, any_command(rng, table.state, history=False), number)
        pass_hidden_turns()
    return [*views, record.short_version(table, players=True)]


@pytest.mark.parametrize("scene", list(scenes()))
@pytest.mark.parametrize(("seed", "initiative"), [(1, 24), (2, 9), (3, 1)])
def test_an_idle_hidden_combatant_never_changes_the_distinct_views_or_the_recap(scene, seed, initiative):
    copy = [entrant.block for entrant in scene.entrants if "arrives" not in entrant.block][-1]
    lurker = Entrant(ENEMIES, copy | {"hidden": True, "count": 1})
    haunted = distinct_views(replace(scene, entrants=(*scene.entrants, lurker)), seed, initiative)
    assert haunted == distinct_views(scene, seed, None)
    assert len(haunted) > 5
