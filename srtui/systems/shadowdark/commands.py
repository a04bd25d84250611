"""The commands of Shadowdark."""

from dataclasses import replace

from srtui import limits
from srtui.commands import arguments
from srtui.commands.arguments import ATTACK, SUBJECT, TARGET
from srtui.commands.grammar import Args, Command, Param, WordType
from srtui.errors import Refusal
from srtui.mechanics.camp.aid import aid_command
from srtui.mechanics.camp.camping import CAMP_COMMAND
from srtui.mechanics.clock import times
from srtui.mechanics.clock.commands import CLOCK_COMMANDS
from srtui.mechanics.effects.using import TARGETS, name_apart
from srtui.mechanics.health.commands import HEALTH_COMMANDS
from srtui.mechanics.map import positions
from srtui.systems.shadowdark import odds, terms
from srtui.systems.shadowdark.rules import (
    attack,
    casting,
    checks,
    crawling,
    dying,
    focus,
    injuries,
    luck,
    morale,
    resting,
    spells,
    torch,
    wandering,
)
from srtui.systems.shadowdark.state import State
from srtui.text.words import quoted, whole

_DC = arguments.number_or_name(-limits.NUMBER, limits.NUMBER, "difficulty", terms.DIFFICULTIES)
_ABILITY = arguments.one_of("ABILITY", "ability", terms.ABILITIES, terms.ABILITY_NAMES)
_ONE = Param("who", arguments.ONE)
_SPELL = arguments.one_from("SPELL", "spell", lambda state, args: args["who"].sheet.spells)
_DOUBLE = arguments.one_of("FIGURE", "figure", spells.DOUBLES)
_TIME = next(command for command in CLOCK_COMMANDS if command.name == "time")
_FORCE = {"force": positions.FORCE}
_CIRCUMSTANCES = {
    "adv": arguments.LEVELS,
    "dis": arguments.LEVELS,
    "mod": arguments.MODIFIER,
    "luck": luck.TOKENS,
}


def _light_left(word: str, state: State, args: Args) -> int:
    """A bare number is in what the timer shows."""
    unit = terms.ROUND_SECONDS if state.rules.torch == "rounds" else times.MINUTE
    seconds = times.length(word) or (whole(word) or 0) * unit
    if not 0 < seconds <= times.DAY:
        raise Refusal("usage", f"Expected a length such as 20m, of a day at most, not {quoted(word)}.")
    return seconds


COMMANDS = (
    Command(
        "attack",
        "Attack, from the d20 to the effects of a critical hit or miss.",
        attack.attack,
        (SUBJECT, TARGET),
        {
            "with": ATTACK,
            **_CIRCUMSTANCES,
            "backstab": arguments.YES_NO,
            "knockout": arguments.YES_NO,
            **_FORCE,
        },
        odds=odds.attack,
        example="attack hask ghoul adv=1",
    ),
    Command(
        "cast",
        "Cast a spell, on the targets or else on oneself. A failure loses it until a rest.",
        spells.cast,
        (SUBJECT, Param("spell", _SPELL), TARGETS),
        {**_CIRCUMSTANCES, "double": _DOUBLE, "knockout": arguments.YES_NO, **_FORCE},
        odds=odds.cast,
        tidy=name_apart(_SPELL.suggest, "spell"),
    ),
    Command(
        "focus",
        "Check to keep a focus spell going through a distraction.",
        focus.check,
        (SUBJECT,),
        _CIRCUMSTANCES,
        odds=odds.focus,
    ),
    Command("unfocus", "End a focus spell, and all that it keeps up.", focus.unfocus, (SUBJECT,)),
    Command(
        "penance",
        "Note that penance is done for a spell, or for all, so that a rest brings it back.",
        casting.penance,
        (SUBJECT, Param("spell", _SPELL, optional=True, takes="words")),
    ),
    Command(
        "test",
        "Make an ability check. The DC is a number or a difficulty's name, and normal by default.",
        checks.test,
        (SUBJECT, Param("ability", _ABILITY)),
        {"dc": _DC, **_CIRCUMSTANCES},
        odds=odds.test,
        example="test hask str dc=hard",
    ),
    Command(
        "morale",
        "Make a DC 15 WIS check, or flee.",
        morale.morale,
        (SUBJECT,),
        {"dc": _DC, **_CIRCUMSTANCES},
        odds=odds.morale,
        example="morale enemies",
    ),
    Command(
        "stabilize",
        "Make a DC 15 INT check to stop someone's death timer.",
        dying.stabilize,
        (_ONE, Param("target", arguments.ONE, label="TARGET")),
        _CIRCUMSTANCES,
        odds=odds.stabilize,
        example="stabilize odile hask",
    ),
    Command(
        "luck",
        "Spend a luck token to throw one's last d20 again, or that roll's damage, d100, check or mishap.",
        luck.spend,
        (_ONE, Param("roll", luck.ROLL, optional=True)),
        {"for": arguments.ONE},
        revises=True,
        example="luck hask",
    ),
    Command(
        "rise",
        "Spend a luck token, its own or a friend's, to make a failed death roll again.",
        dying.rise,
        (_ONE,),
        {"by": arguments.ONE},
        odds=odds.rise,
        example="rise hask by=odile",
    ),
    Command(
        "award",
        "Give a luck token, or several.",
        luck.award,
        (SUBJECT, Param("tokens", arguments.number(1, 99), optional=True)),
        example="award hask",
    ),
    Command(
        "restore",
        "Mend the grim injury to an ability, or to all of them.",
        injuries.restore,
        (SUBJECT, Param("ability", _ABILITY, optional=True)),
        example="restore hask str",
    ),
    Command(
        "torch",
        "Light a torch; or pause, resume, set or put out its timer. One lit beside another shares its timer.",
        torch.torch,
        (
            Param("deed", arguments.one_of("light|pause|resume|set|out", "word", torch.DEEDS), optional=True),
            Param("left", WordType("LEFT", _light_left), optional=True, takes="words"),
        ),
        {"by": arguments.ONE, "fresh": arguments.YES_NO},
        example="torch light by=hask",
    ),
    Command(
        "danger",
        "Set this scene's danger level, which says how often to check for wandering creatures.",
        wandering.set_danger,
        (Param("level", arguments.one_of("LEVEL", "danger level", terms.DANGERS)),),
        example="danger risky",
    ),
    Command("crawl", "Outside of combat, let a round of crawling pass.", crawling.crawl),
    Command("wander", "Check for wandering creatures at once, as after a loud noise.", wandering.wander),
    replace(_TIME, run=crawling.pass_time),
    replace(
        CAMP_COMMAND,
        summary="The party rests, or finishes a rest. checks= is how many stressful interruptions it had.",
        run=resting.camp,
        options={"checks": arguments.number(0, terms.REST_HOURS)},
    ),
    aid_command("Give first aid: the same as stabilize.", dying.stabilize, odds.stabilize, _CIRCUMSTANCES),
    *HEALTH_COMMANDS,
)
