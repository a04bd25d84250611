"""The commands of ShadowRealms."""

from collections.abc import Callable

from srtui import limits
from srtui.fight import kinds as shared
from srtui.fight.grammar import Command, Param
from srtui.systems.shadowrealms import attack, checks, kinds, monitor, odds, phases, terms
from srtui.systems.shadowrealms.map import movement, positions
from srtui.systems.shadowrealms.modes import commands as modes
from srtui.systems.shadowrealms.powers import casting, gamble
from srtui.systems.shadowrealms.trials import commands as trials
from srtui.systems.shadowrealms.trials import tasks

WHO, TARGET = Param("who", shared.WHO), Param("target", shared.WHO, label="TARGET")


def _boxes(name: str, summary: str, run: Callable[..., None]) -> Command:
    return Command(name, summary, run, (WHO, Param("boxes", shared.AMOUNT)), example=f"{name} kara 2")


COMMANDS = (
    Command(
        "attack",
        "Attack, from the roll to the critical effect. Naming a location is a called shot, at +3 TN.",
        attack.attack,
        (WHO, TARGET),
        {"with": kinds.ATTACK, "location": kinds.LOCATION, **kinds.CIRCUMSTANCES, "force": positions.FORCE},
        rolls=True,
        odds=odds.attack,
        example="attack kara wolf adv=1",
    ),
    Command(
        "test",
        "Roll an action test. The TN is a number or a difficulty's name, and standard by default.",
        tasks.test,
        (WHO, Param("attribute", kinds.ATTRIBUTE), Param("skill", kinds.SKILL, optional=True)),
        {"tn": kinds.TN, "help": shared.SEVERAL, "task": tasks.TASK, **kinds.CIRCUMSTANCES},
        rolls=True,
        odds=tasks.test_odds,
        example="test kara might athletics tn=easy",
    ),
    Command(
        "save",
        "Roll a save.",
        checks.save,
        (WHO, Param("save", kinds.SAVE)),
        {"tn": kinds.TN, "attribute": kinds.ATTRIBUTE, **kinds.CIRCUMSTANCES},
        rolls=True,
        odds=odds.save,
        example="save party reflexes tn=24",
    ),
    Command(
        "hit",
        "Deal damage by a code, with no attack roll. Successes feed A, R and the critical dice.",
        attack.hit,
        (TARGET, Param("code", kinds.CODE, takes="words")),
        {"by": shared.ONE, "successes": kinds.SUCCESSES, "location": kinds.LOCATION},
        rolls=True,
        odds=odds.hit,
        example="hit kara 4/10/Blg",
    ),
    Command(
        "cast",
        "Cast a power with as many Realm Dice as the caster dares, and pay for those that fail.",
        casting.cast,
        (WHO, Param("power", kinds.POWER), Param("targets", shared.SEVERAL, True, "words", "TARGET...")),
        {
            "pool": shared.number(1, limits.DICE),
            **kinds.CIRCUMSTANCES,
            "failed": kinds.SUCCESSES,
            "at": positions.SQUARE,
            "force": positions.FORCE,
        },
        required=("pool",),
        rolls=True,
        odds=gamble.odds,
        example="cast ilsa firebolt wolf pool=4",
    ),
    *trials.COMMANDS,
    _boxes("damage", "Mark Damage boxes.", monitor.damage),
    _boxes("heal", "Clear Damage boxes.", monitor.heal),
    _boxes("fatigue", "Mark Fatigue boxes.", monitor.fatigue),
    _boxes("rest", "Clear Fatigue boxes.", monitor.rest),
    Command(
        "delay",
        "Move the active turn to a lower phase of this round.",
        phases.delay,
        (Param("phase", shared.number(1, terms.PHASES, "PHASE")),),
        example="delay 2",
    ),
    Command(
        "move",
        "Walk to a square of the map. With force=yes, the counter is simply put there.",
        movement.move,
        (Param("who", shared.ONE), Param("square", positions.SQUARE)),
        {"force": positions.FORCE},
    ),
    *modes.COMMANDS,
)
