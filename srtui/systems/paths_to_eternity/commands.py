"""The commands of Paths to Eternity."""

from srtui.commands import arguments
from srtui.commands.arguments import ATTACK, SUBJECT, TARGET
from srtui.commands.grammar import Args, Command, Param, WordType
from srtui.errors import Refusal
from srtui.mechanics.camp.aid import aid_command
from srtui.mechanics.health.commands import HEALTH_COMMANDS
from srtui.mechanics.map import positions
from srtui.systems.paths_to_eternity import odds
from srtui.systems.paths_to_eternity.rules import attack, checks, fortune, recovery, spending
from srtui.systems.paths_to_eternity.sheet import Rating
from srtui.systems.paths_to_eternity.state import Character, State
from srtui.text.words import pick, whole


def _rating(word: str, state: State, args: Args) -> Rating:
    who: Character = args["who"]
    if (number := whole(word)) is not None:
        return Rating(number)
    try:
        return who.sheet.ratings[pick(word, who.sheet.ratings, "rating")]
    except Refusal as refusal:
        raise Refusal(refusal.code, f"{who.name}: {refusal} A number will do too.") from None


_RATING = Param("rating", WordType("NAME|NUMBER", _rating, lambda state, args: args["who"].sheet.ratings))
_SPENDER = Param("who", arguments.ONE)
_WHICH = {"target": arguments.ONE, "save": arguments.number(1, 999)}
_TYPE = WordType("TYPE", arguments.NAME.read)
_CHECK = {
    "mod": arguments.MODIFIER,
    "critical": arguments.AMOUNT,
    "feasible": WordType("no", arguments.YES_NO.read, arguments.YES_NO.suggest),
    "luck": spending.LUCK,
    "bond": spending.BONDS,
}

COMMANDS = (
    Command(
        "attack",
        "Roll under the attack's rating, and deal its damage: double on a critical success.",
        attack.attack,
        (SUBJECT, TARGET),
        {"with": ATTACK, **_CHECK, "force": positions.FORCE},
        odds=odds.attack,
        example="attack wren drake mod=-2",
    ),
    Command(
        "test",
        "Roll a check under one of the stat block's ratings, or under any number.",
        checks.test,
        (SUBJECT, _RATING),
        _CHECK,
        odds=odds.test,
        example="test wren stealth",
    ),
    Command(
        "hazard",
        "Roll a check to avoid damage. A failure takes it, and a critical failure takes double.",
        checks.hazard,
        (SUBJECT, _RATING, Param("damage", arguments.DICE, takes="words")),
        {"type": _TYPE, **_CHECK},
        odds=odds.hazard,
        example="hazard party 12 2d6",
    ),
    Command(
        "luck",
        "Spend Daily Luck, 1 point by default, to lower one's own last check. Never a natural 20.",
        fortune.spend_luck,
        (_SPENDER, Param("points", spending.POINTS, optional=True)),
        _WHICH,
        revises=True,
        example="luck wren 2",
    ),
    Command(
        "bond",
        "Invoke a Bond, the first one left by default, to reroll one's own last check. Even a natural 20.",
        fortune.invoke_bond,
        (_SPENDER, Param("name", spending.BOND, optional=True, takes="words")),
        _WHICH,
        revises=True,
        example="bond wren maren",
    ),
    aid_command(
        "First aid: a check under Medicine heals 1d6, or double. Once for each patient between rests.",
        recovery.first_aid,
        odds.aid,
        _CHECK,
    ),
    Command("new-day", "Renew everyone's Daily Luck, Bonds and uses.", fortune.new_day),
    *HEALTH_COMMANDS,
)
