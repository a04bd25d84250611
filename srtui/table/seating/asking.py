"""An action's questions, put to a seat. They are the GM's own prompts, on what the player knows."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from srtui.commands import binding, completion, grammar, redial
from srtui.commands.prompts import NO_DEFAULT, Ask, Choice, Dial, Selection
from srtui.commands.seating import SeatAction
from srtui.engine.encounter import PARTY
from srtui.engine.state import AnyState, Combatant
from srtui.errors import Refusal
from srtui.seats import protocol
from srtui.seats.protocol import Option, Question, Setting, Step
from srtui.table.fight import odds
from srtui.table.seating import manners
from srtui.text.display import Odds, square_name
from srtui.text.phrases import Line, Span
from srtui.views.players.known import Known

OWN_WORDS = ("roll", "faces", "tell", "pass")
_OWN_ODDS = ("test", "save", "aid")
"""Any other roll's odds may rest on an enemy that it doesn't name."""


@dataclass(frozen=True)
class _OwnSelection(Selection[AnyState, Combatant]):
    def actors(self) -> list[Combatant]:
        return self.subjects()


def _odds_for(state: AnyState) -> Callable[[str], Odds]:
    """An enemy's figures here are made up, so odds against one are left blank. Its reach is real."""

    def known_odds(line: str) -> Odds:
        try:
            found = odds(state, line)
        except Refusal as refusal:
            raise Refusal(refusal.code, refusal.reason) from None
        call = binding.pinned(grammar.parse(line, state), state)
        own = all(state.combatants[name].side == PARTY for name in binding.named(call))
        plain = not any("." in word for word in call.options.values())
        return found if own and plain and call.command.name in _OWN_ODDS else Odds({}, [], [])

    return known_odds


def follow(
    known: Known, action: SeatAction, steps: Sequence[Step], looks: Mapping[str, Line]
) -> Question | str:
    """The next question, or else the command. `looks` has what players see of each enemy, by name."""
    if isinstance(action.prompt, str):
        return action.prompt
    prompt = action.prompt(_OwnSelection(known.state, known.me, [], _odds_for(known.state)))
    try:
        ask = next(prompt)
        for step in steps:
            _turn(_dials(known, ask), step.dials)
            if step.answer is not None:
                ask = prompt.send(_allowed(ask, step.answer))
    except StopIteration as finished:
        return str(finished.value)
    return _question(known, ask, looks)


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


def _question(known: Known, ask: Ask, looks: Mapping[str, Line]) -> Question:
    state = known.state

    def option(choice: Choice) -> Option:
        detail = choice.detail() if callable(choice.detail) else choice.detail
        who = state.combatants.get(choice.value)
        if not who or who.side == PARTY:
            return Option(choice.value, choice.label, detail, choice.key)
        look = [*looks.get(who.name, ()), *([Span("  "), *detail] if detail else ())]
        return Option(choice.value, who.name, look, choice.key)

    def dial(one: Dial) -> protocol.Dial:
        settings = [Setting(label, not _is_own(state, words)) for label, words in one.settings]
        return protocol.Dial(one.label, one.keys, settings, one.at)

    values = [choice.value for choice in ask.choices]
    first = values[0] if values and ask.default not in values and ask.default != NO_DEFAULT else ask.default
    default = None if first == NO_DEFAULT else first
    return Question(
        ask.title,
        [option(choice) for choice in ask.choices],
        default,
        ask.free,
        ask.hint,
        ask.several,
        [dial(one) for one in _dials(known, ask)],
        ask.preview(default) if ask.preview and default is not None else [],
        _squares(state, ask),
        square_name(ask.aim.start) if ask.aim else "",
    )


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
    offers = completion.complete(line, state)
    return [word for word in offers if word.partition("=")[0] not in state.system.gm_options]
