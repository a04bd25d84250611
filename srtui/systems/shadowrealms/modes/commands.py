"""The commands for modes, time and days."""

from srtui.fight import kinds as shared
from srtui.fight.grammar import Command, Param
from srtui.systems.shadowrealms import kinds
from srtui.systems.shadowrealms.modes import clock, days
from srtui.systems.shadowrealms.trials import tasks

COMMANDS = (
    Command(
        "mode",
        "Go to narrative, strategic or tactical play. Only tactical play has rounds.",
        clock.set_mode,
        (Param("wanted", shared.one_of("MODE", "mode", clock.MODES)),),
        example="mode narrative",
    ),
    Command(
        "time",
        "Outside of rounds, let time pass: a length such as 10m, 2h or 3d, or up to a time such as 18:30.",
        clock.pass_time,
        (Param("seconds", clock.TIME, takes="words"),),
    ),
    Command(
        "focus",
        'Name what someone does each day, until it is changed. "none" clears it.',
        days.set_focus,
        (Param("who", shared.WHO), Param("name", days.FOCUS, takes="words")),
        {"task": tasks.TASK, "attribute": kinds.ATTRIBUTE, "skill": kinds.SKILL, "tn": kinds.TN},
        example="focus kara foraging",
    ),
    Command(
        "day",
        "Play one day: roll each focus, and then the checks that the file has prepared.",
        days.day,
        rolls=True,
        odds=days.day_odds,
    ),
)
