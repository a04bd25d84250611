"""The `c` key: which power, at whom, and how many dice to stake."""

from collections.abc import Generator
from functools import partial
from typing import cast

from srtui.commands import binding, grammar
from srtui.commands.actions import out_of_action, target_choice, targets_for
from srtui.commands.grammar import Call
from srtui.commands.prompts import NO_DEFAULT, Aim, Ask, Choice, Dial, Look, Prompt, numbered, words
from srtui.engine import roster
from srtui.engine.state import Combatant
from srtui.errors import Refusal
from srtui.mechanics.effects.keys import Offer, likely_targets, worth_helping
from srtui.mechanics.map import positions
from srtui.mechanics.map.measure import distance
from srtui.mechanics.map.prompts import force_dials, within_reach
from srtui.systems.shadowrealms.keys.asking import Selection, roll_dials
from srtui.systems.shadowrealms.odds import gamble
from srtui.systems.shadowrealms.rules import casting
from srtui.systems.shadowrealms.rules.casting import CastOptions
from srtui.systems.shadowrealms.rules.power import Power
from srtui.systems.shadowrealms.state import Character
from srtui.systems.shadowrealms.view.stat_block import power_words
from srtui.text.display import Square, square_name
from srtui.text.phrases import Line, Span, dim, joined, named
from srtui.text.words import plural

_USUAL_POOL = 3
_POOLS = {**{str(pool): pool for pool in range(1, 10)}, "a": 12, "b": 15, "c": 18, "d": 21, "e": 24, "g": 30}
"""By the key that chooses each. `f` and `s` turn dials."""


def cast_prompt(selection: Selection) -> Prompt:
    state, who = selection.state, _caster(selection)
    powers = who.sheet.powers
    choices = numbered(Choice(each.id, each.name, dim(power_words(state, each))) for each in powers.values())
    title = f"{who.name} casts{out_of_action(state, [who])}"
    power = powers[(yield Ask(title, choices))]
    return (yield from _cast(selection, who, power))


def cast_dials(selection: Selection, rollers: list[Character], call: Call) -> list[Dial]:
    """For a correction. Without targets to choose from, it is a question that takes typing."""
    pools = [(plural(n, "die", "dice"), f"pool={n}") for n in range(1, max(_POOLS.values()) + 1)]
    if "targets" not in call.words:
        return [Dial("", "><", pools), *roll_dials()]
    return [Dial("", "><", pools), *roll_dials("s"), *force_dials(selection.state)]


def power_offers(selection: Selection, who: Character) -> list[Offer]:
    """For the key that lists all that it can use. The odds are for the usual pool and the likely target."""

    def detail(power: Power) -> Line:
        if selection.seated:
            return []
        target = (
            _likely_targets(selection, who, power)[1].replace(NO_DEFAULT, "") if _takes_targets(power) else ""
        )
        odds = selection.brief(f"cast {who.id} {power.id} {target} pool={_USUAL_POOL}")
        return [Span(f"{plural(_USUAL_POOL, 'die', 'dice'):<10}", "accent"), *odds]

    return [
        Offer(
            Choice(
                f"cast {power.id}",
                power.name,
                partial(detail, power),
                about=dim(power_words(selection.state, power)),
            ),
            partial(_cast, selection, who, power),
        )
        for power in who.sheet.powers.values()
    ]


def _takes_targets(power: Power) -> bool:
    return power.needs_target or bool(power.aimed)


def _cast(selection: Selection, who: Character, power: Power) -> Prompt:
    roster.check_action(selection.state, who)
    force = force_dials(selection.state)
    dials = [*roll_dials("s"), *force]
    command = f"cast {who.id} {power.id}"
    if power.radius is not None and selection.state.rules.map:
        command += f" at={(yield _ask_square(selection, who, power, *force))}"
    elif _takes_targets(power):
        command += " " + (yield from _ask_targets(selection, who, power, dials))
    if selection.seated:
        # Only the GM can overrule the map, so a target out of range is refused now.
        selection.odds(f"{command} pool={_USUAL_POOL}")
    pool = yield _ask_pool(selection, who, power, command, dials)
    return f"{command} pool={pool}{words(dials)}"


def _caster(selection: Selection) -> Character:
    """Whoever has the turn; if that one has no powers, the selected."""
    who = selection.actors()[0]
    if not who.sheet.powers and selection.selected and selection.selected.sheet.powers:
        who = selection.selected
    if not who.sheet.powers:
        raise Refusal("unknown-power", f"{who.name} has no powers.")
    roster.check_action(selection.state, who)
    return who


def _likely_targets(selection: Selection, who: Character, power: Power) -> tuple[list[Combatant], str]:
    if power.hostile:
        return targets_for(selection, who)
    if power.aimed and not power.heal:
        return likely_targets(selection, who, power)
    here = worth_helping(selection, who)
    here.sort(key=lambda other: (other.side != who.side, -other.damage if power.heal else 0))
    return list(here), here[0].id


def _ask_targets(
    selection: Selection, who: Character, power: Power, dials: list[Dial]
) -> Generator[Ask, str, str]:
    targets, suggested = _likely_targets(selection, who, power)

    def command(target: str) -> str:
        return f"cast {who.id} {power.id} {target} pool={_USUAL_POOL}{words(dials)}"

    def detail(target: str) -> Line:
        return selection.brief(command(target))

    choices = [target_choice(target, partial(detail, target.id)) for target in targets]
    title = f"{who.name} casts {power.name} {'at' if power.hostile else 'on'}"
    title += "" if selection.seated else f" (odds for {_USUAL_POOL} dice)"
    title += out_of_action(selection.state, [who])
    ask = Ask(title, choices, suggested, dials=dials, several=not power.against)
    return (yield within_reach(selection, who, ask, command) if power.hostile else ask)


def _ask_square(selection: Selection, who: Character, power: Power, force: Dial) -> Ask:
    state, board = selection.state, positions.board_of(selection.state)

    def look(square: Square) -> Look:
        try:
            board.open_square(square_name(square))
            caught = casting.aim(state, who, power, (), {"pool": 1, "at": square, "force": bool(force.words)})
        except Refusal as refusal:
            return Look(set(), [Span(str(refusal), "warn")], allowed=False)
        shown = [
            named(other.name + (" (hidden)" if other.hidden else ""), other.mention.party) for other in caught
        ]
        catches = [Span("catches "), *(joined(shown, ", ") or [Span("nobody")])]
        return Look(set(board.area(square, power.radius or 0)), catches)

    foes = (other for other in positions.standing(state).values() if other.side != who.side)
    here = positions.square_of(state, who) or (0, 0)
    squares = [foe.square for foe in foes if foe.square and power.hostile]
    start = min(squares, key=partial(distance, here), default=here)
    title = f"{who.name} casts {power.name} at{out_of_action(state, [who])}"
    return Ask(title, dials=[force], aim=Aim(start, look))


def _ask_pool(selection: Selection, who: Character, power: Power, command: str, dials: list[Dial]) -> Ask:
    def detail(pool: int) -> Line:
        line = f"{command} pool={pool}{words(dials)}"
        # A player gets no odds from this, but does get a refusal.
        if (brief := selection.brief(line)) or not selection.seated:
            return brief
        given = binding.bind(grammar.parse(line, selection.state), selection.state)
        return gamble.own_risk(selection.state, who, power, cast(CastOptions, given))

    realm = who.sheet.cost
    purse = f"{realm.price} {who.points}, " if realm.counted else ""
    choices = [Choice(str(n), plural(n, "die", "dice"), partial(detail, n), key) for key, n in _POOLS.items()]
    title = f"{power.name}: how many dice? {who.name} has {purse}Fatigue {who.fatigue}"
    if selection.seated and power.against:
        title += f" · the target's {selection.state.rules.word(power.against)} may raise the TN, so no odds"
    return Ask(title + out_of_action(selection.state, [who]), choices, str(_USUAL_POOL), dials=dials)
