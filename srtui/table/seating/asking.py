"""An action's questions, put to a seat. They are the GM's own prompts, on what the player knows."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from typing import NamedTuple

from srtui.commands import binding, completion, grammar, redial
from srtui.commands.prompts import NO_DEFAULT, Ask, Choice, Dial, Prompt
from srtui.commands.seating import ASKS, SeatAction, SeatSelection
from srtui.engine import conditions
from srtui.engine.encounter import PARTY
from srtui.engine.events import Move
from srtui.engine.history import History
from srtui.engine.state import AnyState, Combatant
from srtui.errors import Refusal
from srtui.seats import protocol
from srtui.seats.protocol import Option, Question, Setting, Step
from srtui.table.fight import odds
from srtui.table.seating import manners
from srtui.text.display import Odds, square_name
from srtui.text.phrases import Line, Span, plain
from srtui.text.words import matches, slug
from srtui.views import log
from srtui.views.players.filter import for_players
from srtui.views.players.known import Known, last_roll
from srtui.views.players.view import Button

OWN_WORDS = ("roll", "faces", "tell", "pass")
_OWN_ODDS = ("test", "save", "aid")
"""Any other roll's odds may rest on an enemy that it doesn't name."""


class Situation(NamedTuple):
    """What a player knows besides the state."""

    has_turn: bool
    vetting: bool
    looks: Mapping[str, Line]
    """What players see of each enemy, by name."""
    last_roll: Move | None
    last_roll_of: Callable[[Combatant], Move | None] = lambda who: None
    roams: bool = False


def buttons(state: AnyState, history: History, who: Combatant, has_turn: bool) -> list[Button]:
    system, rolled = state.system, cache(partial(last_roll, state, history, who))
    able = system.takes_turns(who) and not (has_turn and conditions.loses_turn_to(state, who))
    only_moves = has_turn and system.loses_action_to(state, who)

    def is_offered(action: SeatAction) -> bool:
        if (action.own_turn and not has_turn) or not (able or action.when_down):
            return False
        if only_moves and not (action.when_down or action.id == "move"):
            return False
        if not action.offered(state, who):
            return False
        return not action.after or bool((move := rolled()) and action.after(move, who))

    actions = filter(is_offered, () if state.ended else system.seat_actions)
    own = (*system.own_turn, *system.own_luck)
    return [Button(action.id, action.key, action.label, action.id not in own) for action in actions]


def _odds_for(state: AnyState) -> Callable[[str], Odds]:
    """An enemy's figures here are made up, so odds against one are left blank. Its reach is real."""

    def known_odds(line: str) -> Odds:
        try:
            found = odds(state, line)
        except Refusal as refusal:
            raise Refusal(refusal.code, refusal.reason) from None
        call = binding.pinned(grammar.parse(line, state), state)
        own = all(state.combatants[name].side == PARTY for name in binding.named(call))
        return (
            found
            if own and not manners.names_a_figure(call) and call.command.name in _OWN_ODDS
            else Odds({}, [], [])
        )

    return known_odds


def follow(known: Known, action: SeatAction, steps: Sequence[Step], situation: Situation) -> Question | str:
    """The next question, or else the command."""
    if isinstance(action.prompt, str):
        return action.prompt.format(known.me.id)
    state, ids = known.state, {real: public for public, real in known.real_ids.items()}
    selection = SeatSelection(
        state,
        known.me,
        [],
        _odds_for(state),
        last_roll=situation.last_roll,
        public_ids=ids,
        last_roll_of=situation.last_roll_of,
    )
    begin, given = partial(action.prompt, selection), list[Step]()
    reached = _past_foregone(known, begin, given)
    for step in steps:
        if isinstance(reached, Ask):
            given.append(step)
            reached = _past_foregone(known, begin, given)
    return _question(known, action, reached, situation) if isinstance(reached, Ask) else reached


def _replay(known: Known, prompt: Prompt, steps: Sequence[Step]) -> Ask | str:
    try:
        ask = next(prompt)
        for step in steps:
            _turn(_dials(known, ask), step.dials)
            if step.answer is not None:
                ask = prompt.send(_allowed(ask, step.answer))
    except StopIteration as finished:
        return str(finished.value)
    return ask


def _past_foregone(known: Known, begin: Callable[[], Prompt], given: list[Step]) -> Ask | str:
    """It adds the answers to `given`. A last question is always put, so that one tap never acts."""
    reached = _replay(known, begin(), given)
    while isinstance(reached, Ask) and _is_foregone(known, reached):
        only = Step(answer=reached.choices[0].value)
        if not isinstance(following := _replay(known, begin(), [*given, only]), Ask):
            break
        given.append(only)
        reached = following
    return reached


def _is_foregone(known: Known, ask: Ask) -> bool:
    """It has one answer, and nothing to turn or to read."""
    return len(ask.choices) == 1 and not (ask.free or ask.aim or ask.choices[0].about or _dials(known, ask))


def _stale() -> Refusal:
    return Refusal("stale", "That choice is no longer there. Choose again.")


def _turn(dials: Sequence[Dial], settings: Sequence[int]) -> None:
    if settings and len(settings) != len(dials):
        raise _stale()
    for dial, at in zip(dials, settings, strict=False):
        if not 0 <= at < len(dial.settings):
            raise _stale()
        dial.at = at


def _allowed(ask: Ask, answer: str) -> str:
    values = {choice.value for choice in ask.choices}
    if ask.free or ask.aim or values.issuperset(answer.split(",") if ask.several else [answer]):
        return grammar.typed(answer)
    raise _stale()


def _dials(known: Known, ask: Ask) -> list[Dial]:
    def is_gms(dial: Dial) -> bool:
        turned = (name for _, words in dial.settings for name in redial.options_in(words))
        return any(name in known.state.system.gm_options for name in turned)

    return [dial for dial in ask.dials if not is_gms(dial)]


def _question(known: Known, action: SeatAction, ask: Ask, situation: Situation) -> Question:
    state = known.state
    waits = situation.vetting or not manners.is_timely(known, action.id, situation.has_turn, situation.roams)

    def option(choice: Choice) -> Option:
        detail = choice.detail() if callable(choice.detail) else choice.detail
        detail = [span for span in detail if not (waits and span == ASKS)]
        label, who = choice.label, state.combatants.get(choice.value)
        route = tuple(map(square_name, ask.route(choice.value))) if ask.route else ()
        counter = who.handle if who else ""
        if who and who.side != PARTY:
            label, look = who.name, situation.looks.get(who.name, [])
            return Option(choice.value, label, _apart(look, detail), choice.key, route, counter)
        return Option(choice.value, label, _apart(detail, choice.about), choice.key, route, counter)

    def dial(one: Dial) -> protocol.Dial:
        settings = [Setting(label, waits or not _is_own(state, words)) for label, words in one.settings]
        return protocol.Dial(one.label, one.keys, settings, one.at)

    values = [choice.value for choice in ask.choices]
    first = values[0] if values and ask.default not in values and ask.default != NO_DEFAULT else ask.default
    default = None if first == NO_DEFAULT else first
    preview = ask.preview(default) if ask.preview and default is not None else []
    # What a choice is about is beside it already.
    preview = [line for line in preview if line and not any(line == choice.about for choice in ask.choices)]
    if action.id in state.system.own_luck and situation.last_roll:
        preview = [each.line for each in log.paragraphs(situation.last_roll.events, for_players)]
    return Question(
        ask.title,
        [option(choice) for choice in ask.choices],
        default,
        ask.free,
        _hint(ask, waits),
        ask.several,
        [dial(one) for one in _dials(known, ask)],
        preview,
        _squares(state, ask),
        square_name(ask.aim.start) if ask.aim else "",
        waits,
    )


def _apart(first: Line, second: Line) -> Line:
    filled = [line for line in (first, second) if plain(line).strip()]
    return [*first, Span("  "), *second] if filled[1:] else next(iter(filled), [])


def _hint(ask: Ask, waits: bool) -> str:
    """A GM's hint is about typing, which only a free question needs."""
    hints = [ask.hint] if ask.free and ask.hint else []
    if waits:
        hints.append("this asks the GM")
    elif ask.several and ask.choices[1:]:
        hints.append("extra targets ask the GM")
    return " · ".join(hints)


def _is_own(state: AnyState, words: str) -> bool:
    return all(manners.is_own(state.system, *option) for option in redial.options_in(words).items())


def _squares(state: AnyState, ask: Ask) -> list[str] | None:
    if not ask.aim or not (grid := state.system.grid(state)):
        return None
    squares = ((x, y) for y, row in enumerate(grid.rows) for x in range(len(row)))
    return [square_name(square) for square in squares if ask.aim.look(square).allowed]


def completions(known: Known, line: str) -> list[str]:
    state, line = known.state, line.lstrip()
    verbs = [*manners.commands_of(state.system), *OWN_WORDS]
    verb, space, _ = line.partition(" ")
    if not space:
        return [name for name in dict.fromkeys(verbs) if name.startswith(verb.lower())]
    if verb.lower() not in verbs:
        return []
    command = state.system.commands.get(verb.lower())
    if command and command.params[:1] and command.params[0].name == "who" and "from" not in command.options:
        # It acts as no other, and what would follow an enemy's name is made up.
        actor, more, _ = line.removeprefix(verb).lstrip().partition(" ")
        if not matches(actor, [known.me.id]) or not more:
            return [known.me.id] if not more and known.me.id.startswith(slug(actor)) else []
    offers = completion.complete(line, state)
    return [word for word in offers if word.partition("=")[0] not in state.system.gm_options]
