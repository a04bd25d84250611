"""A player at `srtui join`. Ann acts first, then the Orc, then Bo."""

from srtui.table import opening
from tests.games import every_game, fight
from tests.support import Game

SECOND_ORC = '[[enemies]]\nfrom = "guard"'


def last(player):
    journal = player.hosted.table.journal
    return journal.entry(journal.done - 1).line


def done(player):
    return player.hosted.table.journal.done


def waiting(player):
    return [(item.kind, item.line) for item in player.hosted.table.seats.pending.ledger.items]


def ritual():
    return Game(opening.load(opening.locate("ritual")))


@every_game
def test_an_attack_is_two_keys_even_in_one_burst(seat, system):
    ann = seat(system)
    assert "Your turn" in ann.text and "a Attack" in ann.text and "Club" in ann.text
    assert last(ann.play("a⏎")).startswith("attack ann orc")
    assert "Ann → Orc" in ann.text


def test_keys_typed_ahead_of_a_command_count_too(seat):
    ann = seat().play("a⏎n")
    assert ann.hosted.game.state["active"] == "orc"
    assert "Your turn" not in ann.text


def test_a_bell_rings_when_the_turn_comes_and_when_a_roll_does(seat):
    bo = seat(who="bo")
    assert "You're next" in bo.gm("next").text and not bo.bells
    assert "Your turn" in bo.gm("next").text and len(bo.bells) == 1
    assert len(bo.gm("damage orc 1").bells) == 1
    assert "You owe a roll" in bo.gm("test bo strength dc=12").text and len(bo.bells) == 2


def test_a_dial_that_needs_a_yes_says_so_and_the_gms_no_is_shown(seat):
    ann = seat()
    assert "(asks the GM)" not in ann.play("a").text
    assert "(asks the GM)" in ann.play("+").text
    assert "Waiting for the GM: attack" in ann.play("⏎").text
    assert [kind for kind, _ in waiting(ann)] == ["request"]
    assert "The GM says no" in ann.gm("refuse").text and "Waiting for" not in ann.text


def test_several_targets_can_be_marked(seat):
    ann = seat(fight("shadowdark", SECOND_ORC)).play("a ", "down", " ⏎")
    assert waiting(ann)[0][1].startswith("attack ann orc,guard")


def test_a_square_is_chosen_on_the_map(seat):
    kara = seat(ritual(), "kara").gm("next")
    assert "Map" not in kara.text
    assert "Choose a marked square" in kara.play("Ma1⏎").text
    kara.play("escape", "M", "right", "⏎")
    assert last(kara) == "move kara E5"


def test_backspace_goes_back_a_question(seat):
    ann = seat("shadowrealms")
    first = ann.play("t").text
    assert ann.play("might⏎").text != first
    assert ann.play("backspace").text == first


def test_enter_never_falls_on_a_target_that_was_not_highlighted(seat):
    ann = seat(fight("shadowdark", SECOND_ORC)).play("a").gm("hide orc")
    before = done(ann)
    assert done(ann.play("⏎")) == before
    assert last(ann.play("down", "⏎")).startswith("attack ann guard")


def test_a_choice_about_a_view_that_has_passed_is_refused(seat):
    ann = seat().burst("n")
    ann.hosted.gm("next")
    assert "Play has moved on" in ann.settle().text
    assert ann.hosted.game.state["active"] == "orc"


def test_enter_makes_a_roll_that_is_owed(seat):
    ann = seat().gm("test ann strength dc=12")
    assert "Roll 1d20" in ann.text and "Faces" not in ann.text
    assert last(ann.play("⏎")).startswith("test ann strength")
    assert "owe" not in ann.text


def test_real_dice_are_typed_and_a_wrong_face_can_be_corrected(seat):
    ann = seat(real_dice=True).play("a⏎", "155⏎")
    assert "Roll 1d20" in ann.text and "Faces: 155" in ann.text
    assert "Roll 1d6" in ann.play("backspace", "⏎").text
    ann.play("4⏎")
    assert ann.hosted.game["orc"]["health"] == 12
    assert "You last entered" in ann.text and ": 15 · " in ann.text and "damage: 4" in ann.text


def test_a_lost_turn_says_so(seat):
    ann = seat().gm("condition ann paralyzed turns=1")
    assert "You lose this turn: paralyzed" in ann.text and "a Attack" not in ann.text


def test_no_key_falls_through_into_a_roll(seat):
    for burst in ("a⏎⏎", "a⏎2⏎", "x⏎"):
        ann = seat(real_dice=True)
        if burst == "x⏎":
            ann.gm("test ann strength dc=12")
        before = done(ann)
        assert "Roll 1d20" in ann.play(burst).text
        assert done(ann) == before and not ann.page.line.value


def test_nor_does_the_end_of_a_burst_that_the_host_has_kept_up_with(seat):
    ann = seat(real_dice=True).play("a⏎")
    before = done(ann)
    assert "too soon" in ann.burst("⏎", pause=False).settle().text
    assert "Roll 1d20" in ann.text and done(ann) == before


def test_a_roll_that_comes_during_a_question_waits_its_turn(seat):
    ann = seat().play("phello").gm("test ann strength dc=12")
    assert "You owe a roll" in ann.text
    ann.play("⏎⏎")
    assert sorted(kind for kind, _ in waiting(ann)) == ["line", "roll"]


def test_the_command_line_has_the_hosts_completions_and_gives_back_what_is_refused(seat):
    ann = seat().play(":att⇥a⇥o⇥")
    assert ann.page.line.value == "attack ann orc "
    assert last(ann.play("⏎")).startswith("attack ann orc")
    assert "is the GM's to give" in ann.play(":heal ann 3⏎").text
    assert ann.page.line.value == "heal ann 3"


def test_one_key_sends_the_gm_a_private_line(seat):
    ann = seat().play("pI pocket the [b]gem⏎")
    assert waiting(ann) == [("line", "I pocket the [b]gem")]
    assert "Sent to the GM" in ann.text


def test_what_the_gm_reads_out_is_shown(seat):
    assert "The door groans." in seat().gm("say The door groans.").text


def test_a_hidden_character_still_has_its_sheet(seat):
    ann = seat().gm("hide ann")
    assert "─ Ann ─" in ann.text


def test_the_watching_code_gives_the_players_screen(seat):
    table = seat(who="table")
    before = done(table)
    assert "watching" in table.text and "Attack" not in table.text
    assert done(table.play("a⏎", ":next⏎")) == before


def test_it_says_when_the_gm_is_away_and_comes_back(seat):
    ann = seat()
    ann.hosted.table.seats.close()
    before = done(ann)
    ann.until(lambda text: "The GM is away" in text).burst("a⏎")
    assert "wasn't sent" in ann.text
    ann.hosted.table.seats.open()
    assert "The GM is back" in ann.settle().text and done(ann) == before
    assert "The GM is back" not in ann.gm("damage orc 1").text
    assert last(ann.play("a⏎")).startswith("attack ann orc")


@every_game
def test_a_narrow_screen_shows_the_map_while_a_target_is_chosen(seat, system):
    places = {"ann": 'square = "A1"', "bo": 'square = "A2"', "orc": 'square = "B1"'}
    ann = seat(fight(system, '[map]\nrows = ["..####", "......"]', **places))
    assert "#" not in ann.text
    assert "#" in ann.play("a").text and "Orc" in ann.text
    assert "#" not in ann.play("escape").text


def test_a_withdrawn_code_ends_it(seat):
    ann = seat()
    page = ann.page
    ann.gm("uninvite ann")
    # One that is sending just then misses the reason, and is turned away as it comes back.
    assert "withdrawn" in page.farewell or "isn't one of this table's" in page.farewell


def test_quitting_gives_the_players_rolls_back_to_the_gm(seat):
    ann = seat()
    assert ann.hosted.table.seats.is_seated("ann")
    ann.leave()
    ann.hosted.serve(0.2)
    assert not ann.hosted.table.seats.is_seated("ann")
