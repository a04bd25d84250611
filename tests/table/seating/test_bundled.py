"""Every bundled party takes its seats, whatever has become of it."""

from contextlib import suppress
from random import Random

import pytest

from srtui.errors import Refusal
from srtui.files import examples
from srtui.files.loader import load
from srtui.seats.protocol import Question, Step
from srtui.table.seating import asking, manners
from srtui.views.players.known import known_to, last_roll
from tests.support import Game

PLAYABLE = [
    name
    for name, path in (examples.files() | examples.parts()).items()
    if any(mark in path.read_text(encoding="utf-8") for mark in ("[[enemies]]", "scenes = "))
]
GMS_WORDS = ("odds for", "who.save", "who.skill", "force=", "secret", "overrule", "someone has", "(hidden)")
OF_THE_MOMENT = ("cannot-act", "nothing-to-do", "nothing-to-amend", "out-of-reach")
ODD_WORDS = (
    "",
    "0",
    "-1",
    "99",
    "2d6",
    "A1",
    "vs",
    '"',
    "*",
    ",",
    ".",
    "@1",
    "party",
    "enemies",
    "a.b",
    "{}",
    "é",
)


def befallen(game):
    """Yields after each turn of events."""
    state = game.table.state
    first, *_, last = [who.id for who in state.side("party")]
    foe = next((who.id for who in state.side("enemies") if who.visible), first)
    for commands in (
        [
            f"turn {first}",
            f"award {first}",
            f"damage {last} 2",
            f"give {first} rope",
            f"attack {first} {foe}",
        ],
        [f"hide {first}", f'set {last} alias "The stranger"', f"set {first} name Party"],
        [f"reveal {first}", f"condition {first} grappled by={foe}", f"damage {last} 99", f"hide {foe}"],
        [f"reveal {foe}", f"set {foe} side party", "hold", f"set {last} side enemies"],
        ["mode narrative"],
        ["mode strategic", "scene next"],
    ):
        for command in commands:
            game.table.reply(command)
        yield


def knowing(game, who):
    return known_to(game.table.state, who)


def chosen(game, who, action, chance):
    """The command that some taps come to, and their questions."""
    state, steps, questions = game.table.state, [], []
    situation = asking.Situation(True, False, {}, last_roll(state, game.table.journal, who))
    while isinstance(ask := asking.follow(knowing(game, who), action, steps, situation), Question):
        questions.append(ask)
        answers = ask.squares or [choice.value for choice in ask.choices] or [ask.start or "10"]
        dials = [chance.choice([dial.at, chance.randrange(len(dial.settings))]) for dial in ask.dials]
        steps.append(Step(answer=chance.choice(answers), dials=dials))
    return ask, questions


@pytest.mark.parametrize("name", PLAYABLE)
def test_no_button_has_a_gms_words_or_ends_in_not_yours(name, seed=1):
    game, chance, given, refused = Game(load(examples.find(name))), Random(seed), 0, []
    state = game.table.state
    actions = {action.id: action for action in state.system.seat_actions}
    for _ in befallen(game):
        for who in state.side("party"):
            offered = asking.buttons(state, game.table.journal, who, state.running)
            assert len({button.key for button in offered}) == len(offered)
            for button in offered:
                try:
                    line, questions = chosen(game, who, actions[button.id], chance)
                    assert not [word for word in GMS_WORDS if word in str(questions).lower()], questions
                    assert "=" not in manners.judge(knowing(game, who), line, True).public
                    given += 1
                except Refusal as refusal:
                    refused.append((refusal.code, who.id, button.id, refusal.reason))
    assert given
    assert not [each for each in refused if each[0] not in OF_THE_MOMENT]


@pytest.mark.parametrize("name", PLAYABLE)
def test_whatever_is_typed_is_judged_or_refused(name, seed=1, count=25):
    game, chance, judged = Game(load(examples.find(name))), Random(seed), 0
    state = game.table.state
    for _ in befallen(game):
        for _ in range(count):
            known = knowing(game, chance.choice(state.side("party")))
            line = f"{chance.choice(manners.commands_of(state.system))} "
            # Completions lead far deeper into the rules than random words do.
            for _ in range(chance.randrange(7)):
                offers = asking.completions(known, line)
                word = chance.choice(offers if offers and chance.random() < 0.85 else ODD_WORDS)
                if word.endswith("="):
                    word = chance.choice(asking.completions(known, line + word) or [word + "2", word + "x"])
                line += f"{word} "
            with suppress(Refusal):
                judged += bool(manners.judge(known, line, chance.random() < 0.8).public)
    assert judged
