"""Every byte that a seat is sent is the same with and without a hidden enemy, whatever that does unseen."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from srtui.dice.source import Dice
from srtui.errors import Refusal
from srtui.table.seating import seat as seat_module
from tests.adventures import entry
from tests.games import every_game, fight, harm
from tests.table.seating.test_acting import TESTS

pytestmark = pytest.mark.usefixtures("unhurried")

LURKER = """hidden = true
specials = [
  { name = "Knit", on = "turn", effects = [{ heal = "1" }] },
  { name = "Brood", on = "round", text = "It stirs." },
  { name = "Coil", recharge = 5, effects = [{ condition = "coiled", turns = 1 }] },
]"""
MAP = '[map]\nrows = [".....", "....."]\nparty = ["A1", "A2"]\nenemies = ["B1", "C2"]\n'
POTIONS = 'items = [{ name = "Potion", count = 9, effects = [{ heal = "1d4" }] }]\n'
LUCK = {
    "shadowrealms": ("", ["move {me} A2", "move {me} B2", "move {me} C2", "move {me} E1", "delay {me} 1"]),
    "realms": ("determination = 3", ["reroll {me}", "keep 1 {me}"]),
    "paths-to-eternity": ('luck = 9\nbonds = ["Home"]', ["luck {me}", "bond {me}"]),
    "shadowdark": ("luck = 9", ["luck {me}", "luck {me} for=lurker"]),
}
DEEDS = ["attack {me} orc", "test {me} {test}", "use {me} potion", "next", "next", "hold", "act {me}"]
FISHING = ["attack {me} lurker", "attack {me} l", "attack {me} @4", "give {me} x from=lurker", "act lurker"]
CALLED = ["test party {test}", "test ann {test}", "attack orc bo", "vet yes", "vet no", "vet no", "roll-for"]
UNSEEN = ["test lurker {test}", "use lurker coil", "damage lurker 1", "roll d6 secret=yes", "note Soon."]


class Evening:
    """Play that is led only by its seed and by what the seats are shown."""

    def __init__(self, host, monkeypatch, system, seed, real_dice, speed=None):
        self.system, self.chance, self.beat, self.sent = system, Random(seed), 0, 0
        self.unseen, self.seen = Random(seed), Counter()
        monkeypatch.setattr(Dice, "roll", self._dice())
        lurker = entry(system, "enemies", "Lurker", speed, LURKER) if speed else ""
        own, mapped = POTIONS + LUCK[system][0], system == "shadowrealms"
        self.table = host(fight(system, lurker + (MAP if mapped else ""), ann=own, bo=own), real_dice)
        self.state = self.table.table.state
        self.seats = {name: self.table.seat(name) for name in ("ann", "bo", "table")}

    def _dice(self):
        """Secret rolls use up the seed's streams, so each throw is made to rest only on what it is for."""

        def roll(dice, stage, count, sides, *args, **options):
            faces = Random(f"{self.beat} {stage}")
            return [faces.randint(1, sides - 1 or 1) for _ in range(count)]

        return roll

    def play(self, beats=45):
        self._pass_hidden_turns()
        for self.beat in range(1, beats):
            self.chance.choice([self._deed] * 4 + [self._call, self._answer, self._pass, self._pass])()
            self._pass_hidden_turns()
            self._in_secret()
            if self.beat % 8 == 0:
                self._gm("vet no")
            for name in ("ann", "bo", "orc"):
                if harm(self.table.game, name) > 6:
                    self._gm(f"heal {name} 16")
        for name in self.seats:
            self._view(name)
        return {name: seat.received.splitlines() for name, seat in self.seats.items()}

    def _send(self, name, **message):
        self.sent += 1
        reply = self.seats[name].send(id=str(self.sent), **message)
        assert reply.get("code") != "fault", message
        return reply

    def _words(self, line, name=""):
        return line.format(me=name, test=TESTS[self.system])

    def _view(self, name):
        self._send(name, complete="zzz")
        return self.seats[name].shown

    def _gm(self, line):
        with suppress(Refusal):
            self.table.gm(self._words(line))

    def _deed(self):
        name = next((name for name in ("ann", "bo") if self._view(name)["you"]["turn"] == "now"), "ann")
        name = self.chance.choice([name, name, name, "bo"])
        line = self.chance.choice([*DEEDS, *LUCK[self.system][1] * 2])
        if owed := self._view(name)["you"]["owed"]:
            line = self.chance.choice(["roll", "faces " + f"{owed['sides'] // 2 + 2} " * owed["count"]])
        self._send(name, command=self._words(line, name), revision=self._view(name)["revision"])

    def _call(self):
        self._gm(self.chance.choice(CALLED))

    def _answer(self):
        self._gm(self.chance.choice(["grant", "grant", "refuse", "roll-for"]))

    def _pass(self):
        """While the GM has a hidden enemy's turn, all is as it was before the turn was passed."""
        by_seat = self.chance.random() < 0.4 and not self.table.table.seats.pending.ledger.vetting
        name = next((name for name in ("ann", "bo") if self._view(name)["you"]["turn"] == "now"), None)
        by_seat = by_seat and name and not any(self._view(name)["you"][key] for key in ("waiting", "owed"))
        if lurking := self._hidden_is_next():
            self._gm("next")
            self._in_secret()
            self.seen["turn"] += 1
        self._fish()
        if by_seat:
            self._send(name, command="next")
        elif not lurking:
            self._gm("next")

    def _hidden_is_next(self):
        unpublished = self.table.table.fight
        unpublished.run("next")
        hidden = self._is_hiddens_turn()
        unpublished.run("undo")
        return hidden

    def _is_hiddens_turn(self):
        return bool(self.state.active and self.state.active.hidden)

    def _pass_hidden_turns(self):
        while self._is_hiddens_turn():
            self._in_secret()
            self._gm(self.unseen.choice(["next", "hold"]) if self.seen["held"] else "hold")

    def _in_secret(self):
        if "lurker" not in self.state.combatants:
            return
        self._gm(self.unseen.choice(UNSEEN))
        self._gm("heal lurker 9")
        if self.state.combatants["lurker"].held and not self._is_hiddens_turn():
            self.seen["held"] += 1
            if self.unseen.random() < 0.5:
                self._gm("act lurker")
                self._gm(self.unseen.choice(UNSEEN))
                self._gm("next")

    def _fish(self):
        """Nothing here changes the fight."""
        name = self.chance.choice(["ann", "bo"])
        self._send(name, command=self._words(self.chance.choice(FISHING), name))
        self._send(name, complete=self.chance.choice(["attack ann ", "act ", "give bo x from=", "move bo "]))
        self._send(name, action=self.chance.choice(self.state.system.seat_actions[:-2]).id)


def differences(host, monkeypatch, system, speed, real_dice, seed=1):
    haunted = Evening(host, monkeypatch, system, seed, real_dice, speed)
    heard = haunted.play()
    plain = Evening(host, monkeypatch, system, seed, real_dice).play()
    assert haunted.seen["held"], haunted.seen
    assert haunted.seen["turn"], haunted.seen
    assert sum(b'"view"' in line for line in plain["table"]) > 10
    pairs = (pair for name in plain for pair in zip([*heard[name], b""], [*plain[name], b""], strict=False))
    return [pair for pair in pairs if pair[0] != pair[1]]


@every_game
@pytest.mark.parametrize(("speed", "real_dice", "seed"), [(9, True, 2), (5, False, 4), (1, True, 4)])
def test_a_hidden_enemy_changes_no_byte(host, monkeypatch, system, speed, real_dice, seed):
    assert differences(host, monkeypatch, system, speed, real_dice, seed)[:1] == []


@pytest.mark.parametrize("vet", ["yes", "no"])
def test_passing_is_the_same_when_the_gm_has_already_gone_on_to_a_hidden_turn(host, vet):
    def heard(lurker):
        table = host(fight("shadowdark", lurker))
        table.game.run("turn bo", f"vet {vet}")
        bo = table.seat("bo")
        if vet == "yes":
            bo.run("next", id="1")
        if lurker:
            table.game.run("next")
            assert (table.game.state["round"], table.game.state["active"]) == (2, "lurker")
        bo.run("next", id="2")
        return bo.received

    assert heard(entry("shadowdark", "enemies", "Lurker", 9, "hidden = true")) == heard("")


def test_nobody_passes_the_turn_of_a_party_member_who_is_hidden(host):
    table = host(fight("shadowdark", entry("shadowdark", "party", "Cy", 9, "hidden = true")))
    table.seat("ann").run("next")
    assert table.game.state["active"] == "cy"


def test_a_leak_in_a_question_would_be_seen(host, monkeypatch):
    known_to = seat_module.known_to

    def leaky(state, me):
        known = known_to(state, me)
        if "lurker" in state.combatants:
            known.state.combatants["orc"].name += " "
        return known

    monkeypatch.setattr(seat_module, "known_to", leaky)
    assert differences(host, monkeypatch, "shadowdark", 9, False, seed=9)


def test_a_push_too_many_would_be_seen(host, monkeypatch):
    monkeypatch.setattr("srtui.table.seating.door._Screen.show", lambda screen, view: screen.send(view))
    assert differences(host, monkeypatch, "shadowdark", 9, False, seed=9)
