"""The commands of ShadowRealms."""

from collections.abc import Callable

from srtui import limits
from srtui.commands import amounts
from srtui.commands import arguments as shared
from srtui.commands.arguments import ATTACK, SUBJECT, TARGET
from srtui.commands.grammar import Command, Param
from srtui.mechanics.camp.aid import aid_command
from srtui.mechanics.map import positions
from srtui.mechanics.map.commands import MAP_COMMANDS
from srtui.mechanics.tasks import tasks
from srtui.systems.shadowrealms import arguments, terms
from srtui.systems.shadowrealms.odds import gamble, rolls, trials
from srtui.systems.shadowrealms.rules import (
    attack,
    casting,
    checks,
    days,
    hazards,
    monitor,
    opposed,
    phases,
    recovery,
)
from srtui.systems.shadowrealms.rules.tasks import test


def _boxes(name: str, summary: str, run: Callable[..., None]) -> Command:
    return Command(
        name, summary, run, (SUBJECT, Param("boxes", amounts.AMOUNT, takes="words")), example=f"{name} kara 2"
    )


def _side(prefix: str) -> tuple[Param, ...]:
    return (
        Param(f"{prefix}who", shared.ONE),
        Param(f"{prefix}attribute", arguments.ATTRIBUTE),
        Param(f"{prefix}skill", arguments.skill_of(f"{prefix}who"), optional=True),
    )


COMMANDS = (
    Command(
        "attack",
        "Attack, from the roll to the critical effect. Naming a location is a called shot, at +3 TN.",
        attack.attack,
        (SUBJECT, TARGET),
        {
            "with": ATTACK,
            "location": arguments.LOCATION,
            **arguments.ATTRIBUTE_OPTIONS,
            "force": positions.FORCE,
        },
        odds=rolls.attack,
        example="attack kara wolf adv=1",
    ),
    Command(
        "test",
        "Roll an action test. The TN is a number, a difficulty's name or WHO.SAVE, and standard by default.",
        test,
        (SUBJECT, Param("attribute", arguments.ATTRIBUTE), Param("skill", arguments.SKILL, optional=True)),
        {
            "tn": arguments.TN_OR_RATING,
            "help": shared.SEVERAL,
            "task": tasks.TASK,
            **arguments.ATTRIBUTE_OPTIONS,
        },
        odds=trials.test,
        example="test kara might athletics tn=easy",
    ),
    Command(
        "save",
        "Roll a save.",
        checks.save,
        (SUBJECT, Param("save", arguments.SAVE)),
        {"tn": arguments.TN_OR_RATING, "attribute": arguments.ATTRIBUTE, **arguments.ATTRIBUTE_OPTIONS},
        odds=rolls.save,
        example="save party reflexes tn=24",
    ),
    Command(
        "hit",
        "Deal damage by a code, with no attack roll. Successes feed A, R and the critical dice.",
        attack.hit,
        (TARGET, Param("code", arguments.CODE, takes="words")),
        {"by": shared.ONE, "successes": arguments.SUCCESSES, "location": arguments.LOCATION},
        odds=rolls.hit,
        example="hit kara 4/10/Blg",
    ),
    Command(
        "cast",
        "Cast a power with as many Realm Dice as the caster dares, and pay for those that fail.",
        casting.cast,
        (
            SUBJECT,
            Param("power", arguments.POWER),
            Param("targets", shared.SEVERAL, True, "words", "TARGET..."),
        ),
        {
            "pool": shared.number(1, limits.DICE),
            **arguments.CIRCUMSTANCES,
            "failed": arguments.SUCCESSES,
            "at": positions.SQUARE,
            "force": positions.FORCE,
        },
        required=("pool",),
        odds=gamble.odds,
        example="cast ilsa firebolt wolf pool=4",
    ),
    Command(
        "oppose",
        "Roll an opposed test. Each option but the TN belongs to the side on which it stands.",
        opposed.oppose,
        _side(""),
        {
            "tn": arguments.TN_OR_RATING,
            **arguments.ATTRIBUTE_OPTIONS,
            **{f"vs_{name}": k for name, k in arguments.ATTRIBUTE_OPTIONS.items()},
        },
        versus=_side("vs_"),
        odds=trials.opposed,
        example="oppose kara might athletics vs wolf might",
    ),
    Command(
        "task",
        "Open a prolonged test, or change its figures. Rolls add to it with: test ... task=NAME.",
        tasks.set_task,
        (Param("name", tasks.NEW_TASK, takes="words"),),
        {
            "goal": shared.number(1),
            "failures": shared.AMOUNT,
            "progress": shared.AMOUNT,
            "interval": tasks.INTERVAL,
            "secret": shared.YES_NO,
        },
        example="task cipher goal=8 failures=3",
    ),
    Command(
        "drop",
        "Take a task off the table.",
        tasks.drop,
        (Param("task", tasks.TASK, takes="words", label="TASK"),),
    ),
    Command(
        "hazard",
        "Spring a hazard that the file has prepared. The options are for its save.",
        hazards.imperil,
        (Param("target", shared.WHO, label="TARGET"), Param("hazard", arguments.HAZARD, takes="words")),
        {"tn": arguments.TN_OR_RATING, **arguments.ATTRIBUTE_OPTIONS},
        odds=trials.hazard,
    ),
    _boxes("damage", "Mark Damage boxes.", monitor.damage),
    _boxes("heal", "Clear Damage boxes.", monitor.heal),
    _boxes("fatigue", "Mark Fatigue boxes.", monitor.fatigue),
    Command(
        "rest",
        "Clear Fatigue boxes. With no number, outside of rounds: clear them all, and give back all uses.",
        recovery.rest,
        (SUBJECT, Param("boxes", amounts.AMOUNT, optional=True, takes="words")),
        example="rest kara 2",
    ),
    aid_command(
        "First aid: Reason + Medicine clears a Damage box a success. Once for a patient between rests.",
        recovery.first_aid,
        trials.aid,
        {"tn": arguments.TN_OR_RATING, "help": shared.SEVERAL, **arguments.ATTRIBUTE_OPTIONS},
    ),
    *MAP_COMMANDS,
    Command(
        "delay",
        "Move the active turn to a lower phase of this round.",
        phases.delay,
        (Param("phase", shared.number(1, terms.PHASES, "PHASE")),),
        example="delay 2",
    ),
    Command(
        "focus",
        'Name what someone does each day, until it is changed. "none" clears it.',
        days.set_focus,
        (Param("who", shared.WHO), Param("name", days.FOCUS, takes="words")),
        {"task": tasks.TASK, "attribute": arguments.ATTRIBUTE, "skill": arguments.SKILL, "tn": arguments.TN},
        example="focus kara foraging",
    ),
    Command(
        "day",
        "Play one day: roll each focus, and then the checks that the file has prepared.",
        days.day,
        odds=trials.day,
    ),
)
