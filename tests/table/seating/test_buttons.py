"""All that a player usually does is a button, and its questions are a player's."""

import pytest

from tests.games import every_game, harm
from tests.table.seating.choosing import asked, buttons, choices, choose, text

pytestmark = pytest.mark.usefixtures("unhurried")
ALWAYS = "(always needs a yes)"
POTION = 'items = [{ name = "Potion", effects = [{ heal = "2" }] }]'
BOLT = """skills = { evocation = 4 }
realm = { name = "arcane", rating = 3 }
powers = [{ name = "Bolt", tn = 15, skill = "evocation", against = "reflexes", damage = "2/10/Fir" }]"""


@every_game
def test_only_what_there_is_a_use_for_is_offered(host, system):
    table = host(system, ann=POTION)
    ann, bo = table.seat("ann"), table.seat("bo")
    assert {"attack", "use", "give", "grapple", "hold", "next"} <= set(buttons(ann))
    assert not {"aid", "escape", "act", "luck", "bond", "keep"} & set(buttons(ann))
    assert not {"use", "give", "hold", "next"} & set(buttons(bo))
    table.game.run("damage bo 16", "condition ann grappled by=orc", "use ann potion")
    assert {"aid", "escape"} <= set(buttons(ann))
    assert not {"use", "give", "grapple"} & set(buttons(ann))
    assert ann.send(action="escape")["waiting"]
    assert choose(ann, "aid", "bo")["waiting"]
    tending = "stabilize Bo" if system == "shadowdark" else "first aid for Bo"
    assert asked(table) == [f"Ann asks: escape the grapple {ALWAYS}", f"Ann asks: {tending} {ALWAYS}"]


@every_game
def test_an_item_is_handed_over_and_a_held_turn_taken_with_a_yes(host, system):
    table = host(system, ann=POTION)
    ann = table.seat("ann")
    assert "waiting" not in choose(ann, "hold", "the door opens")
    assert choose(ann, "give", "Bo")["waiting"]
    assert ann.send(action="act")["waiting"]
    assert asked(table) == ["Ann asks: hand Potion to Bo", "Ann asks: take the held turn"]
    table.game.run("grant", "grant")
    assert (table.game["bo"]["items"], table.game.state["active"]) == ({"potion": 1}, "ann")
    assert ann.run("act ann")["code"] == "no-turn"


@every_game
def test_one_potion_for_two_waits(host, system):
    assert host(system, ann=POTION).seat("ann").run("use ann potion ann,bo")["waiting"]


@every_game
@pytest.mark.parametrize("action", ["attack", "test"])
def test_a_dial_or_a_choice_says_truly_whether_it_needs_a_yes(host, system, action):
    table = host(system)
    ann, steps = table.seat("ann"), []
    table.game.run("attack ann orc")
    while not (ask := ann.send(action=action, steps=steps)["ask"])["dials"]:
        steps.append({"answer": ask["default"]})
    usual, answer = [dial["at"] for dial in ask["dials"]], ask["default"] or "10"
    tries = [({"answer": answer}, False)]
    tries += [({"answer": one["value"]}, "asks the GM" in text(one["detail"])) for one in ask["choices"]]
    for place, dial in enumerate(ask["dials"]):
        for at in {0, dial["at"], len(dial["settings"]) - 1}:
            dials = [*usual[:place], at, *usual[place + 1 :]]
            tries.append(({"answer": answer, "dials": dials}, dial["settings"][at]["needs_a_yes"]))
    for step, waits in tries:
        assert ann.send(action=action, steps=[*steps, step]).get("waiting", False) == waits, step
        table.game.run("refuse" if waits else "undo")


def test_out_of_turn_or_when_vetted_the_question_says_that_it_asks(host):
    table = host()
    assert table.seat("bo").send(action="attack")["ask"]["hint"] == "this asks the GM"
    table.game.run("vet yes")
    ask = table.seat("ann").send(action="attack")["ask"]
    assert all(setting["needs_a_yes"] for dial in ask["dials"] for setting in dial["settings"])


def test_a_routine_applies_at_once(host):
    table = host(ann='routine = "2 club"')
    assert "waiting" not in choose(table.seat("ann"), "attack", "Orc")
    assert len(table.table.journal.entry(1).moves) == 2


def test_a_caster_sees_a_chance_only_if_it_rests_on_no_figure_of_the_targets(host):
    def pools(power, orc=""):
        return choose(host("shadowrealms", ann=power, orc=orc).seat("ann"), "cast", "Orc")

    # TN 15 less a skill of 4 is met by half of a d20's faces.
    saved = pools(BOLT.replace("against", "save"))
    assert choices(saved)["1 die"].startswith("TN 11   50% to cast, for about 0.5")
    assert choices(pools(BOLT))["3 dice"] == "risks up to 3 Drain"
    assert "%" not in str(pools(BOLT))
    assert pools(BOLT, "skills = { reflexes = 20 }") == pools(BOLT)


SHORT = {
    "shadowrealms": (BOLT.replace("tn = 15", "tn = 15, range = 3"), "cast"),
    "shadowdark": (
        'spells = [{ name = "Zap", tier = 1, range = "close", effects = [{ damage = "1" }] }]',
        "use",
    ),
}


@pytest.mark.parametrize("system", SHORT)
def test_a_target_out_of_range_is_refused_at_the_target(host, system):
    (own, action), floor = SHORT[system], '[map]\nrows = ["..........."]\n'
    places = {"ann": f'square = "B1"\n{own}', "bo": 'square = "A1"', "orc": 'square = "K1"'}
    ann = host(system, extra=floor, **places).seat("ann")
    reply = choose(ann, action, *(["Zap"] if action == "use" else []), "Orc")
    assert reply["code"] == "out-of-reach" and "Orc is 9 squares away" in reply["error"]


@every_game
def test_a_step_with_one_choice_is_skipped_unless_it_is_the_last(host, system):
    ann = host(system, ann=POTION).seat("ann")
    ask = ann.send(action="give")["ask"]
    assert (ask["title"], [one["label"] for one in ask["choices"]]) == ("Hand Potion to", ["Bo"])
    assert ask["asks"] and not ann.you["waiting"]


@every_game
def test_a_potion_is_not_offered_for_a_fallen_foe(host, system):
    table = host(system, ann=POTION)
    table.game.run("damage orc 16")
    assert list(choices(choose(table.seat("ann"), "use", "Potion"))) == ["Ann", "Bo"]


def test_a_delay_offers_the_later_phases(host):
    table = host("shadowrealms")
    ann, phase = table.seat("ann"), table.game.state["phase"]
    assert list(choices(ann.send(action="delay"))) == [f"phase {n}" for n in range(phase - 1, 0, -1)]
    choose(ann, "delay", "phase 1")
    assert asked(table) == [f"Ann asks: delay to phase 1 {ALWAYS}"]


def test_shadowdarks_luck_is_offered_for_the_dice_that_were_thrown(host):
    table = host(ann="luck = 2")
    ann = table.seat("ann")
    assert ann.send(action="luck")["code"] == "nothing-to-amend"
    table.game.run("test bo str secret=yes")
    assert ann.send(action="luck")["code"] == "nothing-to-amend"
    table.game.run("test bo str")
    assert choices(ann.send(action="luck")) == {"Bo's last d20": "asks the GM"}
    table.game.run("attack ann orc dice=15,1")
    assert list(choices(ann.send(action="luck")))[:2] == ["my last d20", "the damage or healing"]
    assert choose(ann, "luck", "the damage or healing")["log"]
    assert choose(ann, "luck", "my last d20")["log"]
    assert (table.game["ann"]["luck"], "luck" in buttons(ann)) == (0, False)


def test_a_death_roll_is_made_again_at_once_and_a_friends_with_a_yes(host):
    table = host(ann="luck = 1", bo="luck = 1")
    ann, bo = table.seat("ann"), table.seat("bo")
    table.game.run("damage bo 16 dice=4", "turn orc", "turn ann", "turn orc", "next dice=3")
    assert bo.run("rise bo by=ann")["code"] == ann.run("rise bo")["code"] == "not-yours"
    assert choose(ann, "luck", "Bo's death roll")["waiting"]
    assert asked(table) == ["Ann asks: spend a luck token on Bo's death roll"]
    assert choose(bo, "luck", "my death roll")["log"]
    assert (table.game["ann"]["luck"], table.game["bo"]["luck"]) == (1, 0)


def test_a_determination_die_rerolls_and_either_result_may_be_kept(host):
    table = host("realms")
    ann = table.seat("ann")
    table.game.run("evening", "test ann strength ds=10 dice=2", "next")
    assert choose(ann, "reroll", "Reroll my last roll")["log"]
    assert ("reroll" in buttons(ann), "keep" in buttons(ann)) == (False, True)
    assert choices(ann.send(action="keep"))["Result 1"].startswith("rolled 2")
    assert "keeps result 1" in str(choose(ann, "keep", "Result 1")["log"])


def test_realms_stances_and_defend_ask_and_moving_does_not(host):
    table = host("realms")
    ann, bo = table.seat("ann"), table.seat("bo")
    assert "waiting" not in choose(ann, "ap", "1 Action Point")
    assert ann.run("ap ann -1")["waiting"]
    table.game.run("refuse", "condition ann dazed overcome=might ds=12")
    for label in ("Evade", "Brace", "Focus", "Overcome"):
        choose(ann, "maneuver", label)
    assert asked(table) == [
        f"Ann asks: {label} {ALWAYS}" for label in ("Evade", "Brace", "Focus", "Overcome")
    ]
    table.game.run(*["refuse"] * 4, "attack orc ann dice=15,3")
    assert choose(bo, "maneuver", "Defend an ally with my body")["waiting"]
    table.game.run("grant")
    assert (harm(table.game, "ann"), harm(table.game, "bo") > 0) == (0, True)


def test_daily_luck_on_an_attack_goes_by_the_weapons_own_rating(host):
    def luck(*before):
        exposed = "[conditions.exposed]\nattackers_rating = 1\n"
        table = host("paths-to-eternity", ann='luck = 3\nbonds = ["Maren"]', extra=exposed)
        ann = table.seat("ann")
        table.game.run(*before, "attack ann orc dice=12")
        return table, ann, ann.send(action="luck")

    table, ann, reply = luck()
    assert (reply["ask"]["default"], choices(reply)["2 Luck"]) == ("2", "makes it 10")
    assert luck("condition orc exposed")[2] == reply
    assert "hits Orc" in choose(ann, "luck", "2 Luck")["log"][0]
    assert choose(ann, "bond", "Maren")["log"]
    assert (table.game["ann"]["bonds"], "bond" in buttons(ann)) == ([], False)


@pytest.mark.parametrize(
    ("system", "command"),
    [
        ("shadowdark", "attack ann orc luck=bo"),
        ("realms", "attack ann orc reroll=ann"),
        ("realms", "award ann"),
        ("realms", "test ann might ds=orc.might"),
        ("paths-to-eternity", "test ann 10 critical=10"),
        ("shadowrealms", "test ann might tn=orc.reflexes"),
    ],
)
def test_anothers_luck_and_an_enemys_figure_are_not_the_seats(host, system, command):
    assert (
        host(system, bo="luck = 1" if system == "shadowdark" else "").seat("ann").run(command)["code"]
        == "not-yours"
    )


def test_nothing_made_up_is_told_of_an_enemy(host):
    table = host("realms")
    ann = table.seat("ann")
    table.game.run("damage orc 5")
    assert ann.run("aid ann orc")["waiting"]
    assert ann.send(complete="attack orc ann with=")["completions"] == []
    assert ann.send(complete="attack ")["completions"] == ["ann"]


def test_a_task_offers_its_own_roll_and_keeps_its_difficulty(host):
    task = '[tasks.trail]\ngoal = 5\nattribute = "awareness"\nskill = "wildcraft"\ntn = 27\n'
    table = host("shadowrealms", extra=task)
    ann = table.seat("ann")
    reply = choose(ann, "task")
    assert choices(reply) == {"Awareness + Wildcraft": "3d20  untrained", "something else": ""}
    assert "27" not in str(reply["ask"])
    assert choose(ann, "task", "something else")["ask"]["default"] == "awareness"
    assert choose(ann, "task", "Awareness + Wildcraft")["waiting"]
    assert asked(table) == ["Ann asks: Awareness + Wildcraft test for Trail"]
