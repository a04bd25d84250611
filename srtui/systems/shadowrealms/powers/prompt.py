"""The `c` key: which power, at whom, and how many dice to stake."""

from collections.abc import Generator
from functools import partial

from srtui.errors import Refusal
from srtui.fight import roster
from srtui.fight.actions import target_choice, targets_for
from srtui.fight.display import Square, square_name
from srtui.fight.prompts import Aim, Ask, Choice, Dial, Prompt, words
from srtui.fight.text import Line, Span, joined, named
from srtui.systems.shadowrealms.asking import Desk, roll_dials
from srtui.systems.shadowrealms.map import positions
from srtui.systems.shadowrealms.map.board import distance
from srtui.systems.shadowrealms.map.prompts import force_dials, within_reach
from srtui.systems.shadowrealms.powers import casting
from srtui.systems.shadowrealms.powers.power import Power
from srtui.systems.shadowrealms.state import Character
from srtui.words import plural

_USUAL_POOL = 3


def cast_prompt(desk: Desk) -> Prompt:
    who = _caster(desk)
    powers, dials = who.sheet.powers, [*roll_dials("s"), *force_dials(desk.state)]
    choices = [
        Choice(power.id, power.name, [Span(power.describe(desk.state.rules), "dim")], roster.handle(place))
        for place, power in enumerate(powers.values())
    ]
    power = powers[(yield Ask(f"{who.name} casts", choices)) if len(powers) > 1 else choices[0].value]
    command = f"cast {who.id} {power.id}"
    if power.radius is not None and desk.state.rules.board:
        command += f" at={(yield _ask_square(desk, who, power, dials))}"
    elif power.needs_target:
        command += " " + (yield from _ask_targets(desk, who, power, dials))
    pool = yield _ask_pool(desk, who, power, command, dials)
    return f"{command} pool={pool}{words(dials)}"


def _caster(desk: Desk) -> Character:
    """Whoever has the turn; if that one has no powers, the selected."""
    who = desk.actors()[0]
    if not who.sheet.powers and desk.selected and desk.selected.sheet.powers:
        who = desk.selected
    if not who.sheet.powers:
        raise Refusal("unknown-power", f"{who.name} has no powers.")
    roster.check_action(desk.state, who)
    return who


def _ask_targets(desk: Desk, who: Character, power: Power, dials: list[Dial]) -> Generator[Ask, str, str]:
    if power.hostile:
        targets, suggested = targets_for(desk, who)
    else:
        here = [other for other in desk.state.combatants.values() if other.present]
        here.sort(key=lambda other: (other.side != who.side, -other.damage if power.heal else 0))
        targets, suggested = list(here), here[0].id

    def command(target: str) -> str:
        return f"cast {who.id} {power.id} {target} pool={_USUAL_POOL}{words(dials)}"

    def detail(target: str) -> Line:
        return desk.brief(command(target))

    choices = [target_choice(target, partial(detail, target.id)) for target in targets]
    title = f"{who.name} casts {power.name} {'at' if power.hostile else 'on'}"
    ask = Ask(
        f"{title} (odds for {_USUAL_POOL} dice)", choices, suggested, dials=dials, several=not power.against
    )
    return (yield within_reach(desk, who, ask, command) if power.hostile else ask)


def _ask_square(desk: Desk, who: Character, power: Power, dials: list[Dial]) -> Ask:
    scene, board = desk.state, positions.board_of(desk.state)

    def look(square: Square) -> tuple[set[Square], Line]:
        try:
            board.open_square(square_name(square))
            caught = casting.aim(scene, who, power, (), square, "force" in words(dials))
        except Refusal as refusal:
            return set(), [Span(str(refusal), "warn")]
        shown = [named(other.name + " (hidden)" * other.hidden, other.who.party) for other in caught]
        return board.area(square, power.radius or 0), [
            Span("catches "),
            *(joined(shown, ", ") or [Span("nobody")]),
        ]

    foes = (other for other in positions.standing(scene).values() if other.side != who.side)
    here = positions.square_of(scene, who) or (0, 0)
    squares = [foe.square for foe in foes if foe.square and power.hostile]
    start = min(squares, key=partial(distance, here), default=here)
    return Ask(f"{who.name} casts {power.name} at", dials=dials[-1:], aim=Aim(start, look))


def _ask_pool(desk: Desk, who: Character, power: Power, command: str, dials: list[Dial]) -> Ask:
    def detail(pool: int) -> Line:
        return desk.brief(f"{command} pool={pool}{words(dials)}")

    realm = who.sheet.realm
    purse = f"{realm.price} {who.points}, " if realm.counted else ""
    choices = [Choice(str(n), plural(n, "die", "dice"), partial(detail, n), str(n)) for n in range(1, 10)]
    title = f"{power.name}: how many dice? {who.name} has {purse}Fatigue {who.fatigue}"
    return Ask(title, choices, str(_USUAL_POOL), dials=dials)
