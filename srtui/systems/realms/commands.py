"""The commands of Realms."""

from dataclasses import replace

from srtui import limits
from srtui.commands import arguments as shared
from srtui.commands.arguments import ATTACK, SUBJECT, TARGET
from srtui.commands.grammar import Command, Param
from srtui.commands.shared import SHARED
from srtui.mechanics.camp.aid import aid_command
from srtui.mechanics.health.commands import HEALTH_COMMANDS
from srtui.mechanics.map import positions
from srtui.mechanics.map.commands import MAP_COMMANDS
from srtui.systems.realms import arguments, odds
from srtui.systems.realms.rules import (
    afflictions,
    attack,
    checks,
    defending,
    determination,
    dying,
    hazards,
    medicine,
    moving,
    overcoming,
    recovery,
    resources,
    stances,
)

_SWAPS = {"ability": arguments.ABILITY, "base": arguments.BASE}
_ROLLER = Param("who", shared.ONE, optional=True)
_ENERGY = Param("energy", shared.number(1))

_ROLLS = (
    Command(
        "attack",
        "Attack, at −5 for each earlier attack in this turn. A power rolls once for all its targets.",
        attack.attack,
        (SUBJECT, Param("target", shared.GROUP, label="TARGET")),
        {
            "with": ATTACK,
            **arguments.SIGHT,
            "long": shared.YES_NO,
            "increase": shared.DICE,
            "defend": arguments.DEFEND,
            "force": positions.FORCE,
            **arguments.ANY_ROLL,
        },
        one_by_one=arguments.targets_apart,
        odds=odds.attack,
        example="attack isolde wolf obscurity=1",
    ),
    Command(
        "test",
        "Roll against a Score: a number, a difficulty's name, or a passive Score such as wolf.stealth.",
        checks.test,
        (SUBJECT, Param("name", arguments.ROLLED, takes="words")),
        {
            "ds": arguments.DS,
            **_SWAPS,
            "help": shared.SEVERAL,
            "challenge": arguments.CHALLENGE,
            "action": shared.YES_NO,
            **arguments.SIGHT,
            "concealment": arguments.OBSCURITY,
            **arguments.ANY_ROLL,
        },
        required=("ds",),
        odds=odds.test,
        example="test isolde athletics ds=12 help=oda",
    ),
    aid_command(
        "First aid: Medicine at DS 10, +1 for each quarter of Health lost. It may heal, or harm.",
        medicine.first_aid,
        odds.aid,
        {"ds": arguments.DS, **_SWAPS, "help": shared.SEVERAL, **arguments.ANY_ROLL},
    ),
    Command(
        "score",
        "Give a passive Score: Evasion, or 10 + any bonus.",
        checks.score,
        (SUBJECT, Param("name", arguments.PASSIVE, takes="words")),
        _SWAPS,
        example="score party discernment",
    ),
    Command(
        "strike",
        "Deal damage through armor and resistance, with no attack roll, as a trap does.",
        attack.strike,
        (TARGET, Param("damage", shared.DICE, takes="words")),
        {"type": shared.NAME},
        odds=odds.strike,
        example="strike isolde 2d6 type=fire",
    ),
    Command(
        "combine",
        "Combine dice by adding their sides, and roll what they become.",
        checks.combine,
        (Param("what", shared.DICE, takes="words"),),
        odds=odds.combine,
        example="combine d12+d4",
    ),
    Command(
        "challenge",
        "Open a skill encounter. It needs one success more than it has participants, unless given a goal.",
        checks.challenge,
        (Param("name", shared.TEXT, takes="words", label="NAME"),),
        {"goal": shared.number(1, 999), "participants": shared.SEVERAL},
        example="challenge Rope bridge goal=5",
    ),
    Command(
        "abandon",
        "Close a skill encounter as lost.",
        checks.abandon,
        (Param("challenge", arguments.CHALLENGE, takes="words"),),
        example="abandon rope",
    ),
)

_ACTIONS = (
    Command(
        "evade",
        "For 1 Action Point, +2 Evasion against the next attack. A repeat adds 1, unless it is spread.",
        stances.evade,
        (SUBJECT,),
        {"spread": shared.YES_NO},
        example="evade isolde",
    ),
    Command(
        "brace",
        "For 1 Action Point, take Vitality off the next damage. A repeat adds 1.",
        stances.brace,
        (SUBJECT,),
    ),
    Command(
        "focus",
        "For 1 Action Point, +2 to the next skill or defense. A repeat adds 1.",
        stances.focus,
        (SUBJECT,),
    ),
    Command(
        "dodge",
        "Before an attack is rolled: for 1 Action Point, +1 Evasion against it.",
        stances.dodge,
        (SUBJECT,),
    ),
    Command(
        "defend",
        "After the last attack has hit: for 1 Action Point, defend oneself or an ally against it.",
        defending.defend,
        (Param("who", shared.ONE), Param("way", arguments.WAY, optional=True)),
        revises=True,
        example="defend isolde body",
    ),
    Command(
        "overcome",
        "For 1 Action Point, roll against its conditions now, in place of at the end of its turn.",
        overcoming.overcome,
        (SUBJECT,),
        {"mod": shared.MODIFIER},
        odds=odds.overcome,
    ),
)

_EXPERIENCE = Command(
    "experience",
    "Give each of them this much experience, and their companions a quarter of it.",
    resources.experience,
    (Param("who", shared.SEVERAL, label="WHO"), Param("points", shared.number(-limits.NUMBER))),
    example="experience party 20",
)

_RESOURCES = (
    Command(
        "reroll",
        "Spend a Determination Die to make the last roll again, or WHO's own last. Keep either result.",
        determination.reroll,
        (_ROLLER,),
        revises=True,
    ),
    Command(
        "keep",
        "Choose which result stands after a reroll: 1 is the first.",
        determination.keep,
        (Param("result", arguments.RESULT), _ROLLER),
        revises=True,
        example="keep 1",
    ),
    Command(
        "award",
        "Award a Determination Die, or hand one over from an ally. A number below 0 takes dice away.",
        determination.award,
        (SUBJECT, Param("count", shared.number(-3, 3), optional=True)),
        {"from": shared.ONE},
        example="award oda from=isolde",
    ),
    Command(
        "evening",
        "Begin an evening of play: unspent Determination Dice are lost, and each character gets one.",
        determination.evening,
    ),
    Command(
        "ap",
        "Spend Action Points on anything but an attack. A number below 0 takes them back.",
        resources.ap,
        (SUBJECT, Param("points", shared.number(-99, 99))),
        example="ap isolde 1",
    ),
    Command(
        "stand",
        "Get up from prone, for 2 spaces of a move.",
        moving.stand,
        (SUBJECT,),
        example="stand isolde",
    ),
    Command("spend", "Spend Energy.", resources.spend, (SUBJECT, _ENERGY), example="spend oda 3"),
    Command("regain", "Regain Energy.", resources.regain, (SUBJECT, _ENERGY), example="regain oda 3"),
    _EXPERIENCE,
    replace(_EXPERIENCE, name="xp", summary="The same as experience.", example="xp party 20"),
)

_HARDSHIPS = (
    Command(
        "stabilize",
        "Stop a Dying character's loss without healing it. It gains a level of Exhaustion.",
        dying.stabilize,
        (SUBJECT,),
        example="stabilize isolde",
    ),
    Command(
        "exhaust",
        "Add a level of Exhaustion, or several. A number below 0 removes them.",
        dying.exhaust,
        (SUBJECT, Param("levels", shared.number(-11, 11), optional=True)),
        example="exhaust isolde",
    ),
    Command(
        "recover",
        "Recover for some hours (8 is a full recovery), or miss a day's full recovery.",
        recovery.recover,
        (SUBJECT, Param("hours", arguments.HOURS)),
        {"focus": shared.one_of("health|energy", "focus", ("health", "energy"))},
        example="recover party 4",
    ),
    Command(
        "travel",
        "Travel for a day. A fast day on foot ends with a Fortitude roll.",
        recovery.travel,
        (SUBJECT, Param("pace", shared.one_of("PACE", "pace", recovery.KM_A_DAY), optional=True)),
        {"days": shared.number(1, 999), "vehicle": shared.YES_NO, **arguments.ANY_ROLL},
        odds=odds.travel,
        example="travel party fast",
    ),
    Command(
        "downtime",
        "Take downtime, in blocks of five days with a full recovery each night.",
        recovery.downtime,
        (SUBJECT, Param("blocks", shared.number(1, 999), optional=True)),
        example="downtime party",
    ),
    Command(
        "fall",
        "Fall some spaces, perhaps onto someone, with the Reflexes roll and the damage.",
        hazards.fall,
        (SUBJECT, Param("spaces", shared.number(2, hazards.LONGEST_FALL, "SPACES"))),
        {"onto": shared.ONE, "weight": shared.number(1, label="KG"), **arguments.ANY_ROLL},
        odds=odds.fall,
        example="fall isolde 6 onto=wolf",
    ),
    Command(
        "suffocate",
        "Cut off someone's air. When its breath runs out, it takes 1d12 as each turn begins.",
        hazards.suffocate,
        (SUBJECT,),
        {"breath": shared.number(0, 9999, "ROUNDS")},
        example="suffocate isolde",
    ),
    Command("breathe", "Let someone breathe again.", hazards.breathe, (SUBJECT,), example="breathe isolde"),
)

_USUAL = {command.name: command for command in (*HEALTH_COMMANDS, *SHARED)}
_ADAPTED = (
    _USUAL["damage"],
    replace(
        _USUAL["heal"],
        summary="Give Health back, up to the maximum unless it is Overheal. It lowers bleed first.",
        run=afflictions.heal,
        options={"overheal": shared.YES_NO},
    ),
    _USUAL["initiative"],
    replace(
        _USUAL["condition"],
        run=afflictions.condition,
        options={**_USUAL["condition"].options, "overcome": arguments.DEFENSE, "ds": shared.number(1, 999)},
    ),
)

COMMANDS = (*_ROLLS, *_ACTIONS, *_RESOURCES, *_HARDSHIPS, *_ADAPTED, *MAP_COMMANDS)
