"""The subcommands for chances: `odds` and `simulate`."""

import re
import sys

import click

from srtui import limits
from srtui.cli import options
from srtui.cli.options import example
from srtui.simulate.verdicts import AIMS

_MOST_COUNTS = 30
_LEVELS = click.IntRange(0, limits.DICE)


@click.command(
    epilog=example(
        "srtui odds 4 12 --adv 1          four dice against TN 12",
        "srtui odds 4 difficult --skill 9",
        "srtui odds --skill 9             every pool and difficulty",
    )
)
@click.argument("pool", type=click.IntRange(0, limits.DICE), required=False)
@click.argument("tn", default="standard")
@click.option(
    "--skill", type=click.IntRange(0, limits.NUMBER), default=0, metavar="N", help="Take this off the TN."
)
@click.option("--adjust", metavar="DICE", help="Expertise or Inspiration dice, such as 1d4.")
@click.option("--adv", type=_LEVELS, default=0, metavar="N", help="Levels of Advantage.")
@click.option("--dis", type=_LEVELS, default=0, metavar="N", help="Levels of Disadvantage.")
@click.option("--surge", is_flag=True, help="With Full Advantage.")
@click.option(
    "--edition",
    type=click.Choice(["full-pool", "five-dice"], case_sensitive=False),
    default="full-pool",
    help="The default is full-pool.",
)
@options.as_json
def odds(
    pool: int | None,
    tn: str,
    skill: int,
    adjust: str | None,
    adv: int,
    dis: int,
    surge: bool,
    edition: str,
    as_json: bool,
) -> None:
    """Show the exact odds of a ShadowRealms roll.

    POOL is the number of dice. TN is a number or a difficulty's name, and standard by default.
    With neither, it prints a table over pools and difficulties.
    """
    import json

    from srtui.systems.shadowrealms.odds.charts import Roller
    from srtui.text.phrases import plain

    roller = Roller(edition, skill, adjust, adv - dis, surge)
    found = roller.table() if pool is None else roller.chart(pool, tn)
    click.echo(json.dumps(found.result) if as_json else "\n".join(map(plain, found.lines)))


def _counts(
    context: click.Context, param: click.Parameter, given: tuple[str, ...]
) -> tuple[str, range | None] | None:
    if not given:
        return None
    if given[1:]:
        raise click.BadParameter("vary one creature at a time.")
    if "=" not in given[0] and context.params.get("aim"):
        return given[0], None
    if not (found := re.fullmatch(r"(.+)= *([0-9]{1,9})(?: *(?:\.\.|-) *([0-9]{1,9}))? *", given[0])):
        raise click.BadParameter("expected a creature and its counts, such as raider=2..6.")
    low, high = sorted((int(found[2]), int(found[3] or found[2])))
    if high > limits.COMBATANTS or high - low >= _MOST_COUNTS:
        raise click.BadParameter(f"the limit is {_MOST_COUNTS} counts, of up to {limits.COMBATANTS:,}.")
    return found[1], range(low, high + 1)


@click.command(
    epilog=example(
        "srtui simulate ambush",
        "srtui simulate ambush --vary raider=2..6 --seed 1",
        "srtui simulate ambush --aim deadly",
        "srtui simulate adventure.toml --camp all",
    )
)
@click.argument("file", shell_complete=options.targets)
@click.option(
    "--runs",
    type=click.IntRange(1, 10**9),
    metavar="N",
    help="How many fights, or parties in an adventure. The default is 1000; a terminal may stop sooner.",
)
@click.option(
    "--vary",
    multiple=True,
    callback=_counts,
    metavar="NAME=A..B",
    help="Compare these counts of one creature. With --aim, a name is enough.",
)
@click.option(
    "--aim",
    type=click.Choice(AIMS, case_sensitive=False),
    # Read first, since --vary needs no counts beside it.
    is_eager=True,
    metavar="VERDICT",
    help=f"Find the counts that give this verdict: {', '.join(AIMS)}.",
)
@click.option(
    "--camp", multiple=True, metavar="SCENE", help="In an adventure, camp after this scene, or after all."
)
@click.option("--no-map", is_flag=True, help="Leave the map out: everyone can reach everyone.")
@options.seed
@click.option("--jobs", type=click.IntRange(1), metavar="N", help="Use at most this many cores.")
@options.as_json
def simulate(
    file: str,
    runs: int | None,
    vary: tuple[str, range | None] | None,
    aim: str | None,
    camp: tuple[str, ...],
    no_map: bool,
    seed: int | None,
    jobs: int | None,
    as_json: bool,
) -> None:
    """Play an encounter many times, to see how deadly it is.

    FILE is an encounter or an example, or a saved fight to play on from where it stands.
    An adventure's scenes are played in order, each with the wounds of the one before.
    """
    from srtui.simulate import program

    sys.exit(program.simulate(file, runs, seed, jobs, vary, aim, camp, no_map, as_json))


COMMANDS = [odds, simulate]
