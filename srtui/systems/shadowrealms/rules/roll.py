"""The roll: a pool of d20s against a TN, with exploding 20s, eating 1s and rerolls."""

from collections.abc import Sequence
from dataclasses import field

from srtui.dice.expression import Expression
from srtui.dice.source import Dice, NeedFaces
from srtui.records import mutable
from srtui.systems.shadowrealms.state import Character
from srtui.systems.shadowrealms.terms import DICE_CAP, TN_PER_DIE
from srtui.text.phrases import Mention, Terms, total
from srtui.text.words import listed, plural


@mutable(slots=True)
class Plan:
    """All that is known about a roll before a die is thrown. The real roll and its odds both start here."""

    dice: int
    """Before the floor of one die and the five-dice cap."""
    terms: Terms
    """What makes up the TN, the base first."""
    five_dice: bool
    adjustments: Sequence[tuple[str, Expression]] = ()
    helpers: Sequence[Character] = ()
    edges: Sequence[tuple[str, int]] = ()
    """Levels of Advantage by source; Disadvantage is negative."""
    full_advantage: bool = False
    called: int | None = None
    rating_of: Mention | None = None
    """Whose rating the GM has named as the base TN."""

    @property
    def pool(self) -> int:
        if self.dice < 1:
            return 1
        return DICE_CAP if self.five_dice and self.dice > DICE_CAP else self.dice

    @property
    def tn(self) -> int:
        """Before adjustment dice."""
        return total(self.terms) + TN_PER_DIE * (self.pool - self.dice)

    @property
    def levels(self) -> int:
        return total(self.edges) if self.edges else 0


@mutable(slots=True)
class Roll:
    pool: int
    tn: int
    terms: Terms
    five_dice: bool
    net: int = 0
    """Successes less eating 1s, which may be negative."""
    faces: list[int] = field(default_factory=list)
    """The pool, then the dice that 20s added. Empty when a player called the result."""
    rerolls: tuple[tuple[int, int], ...] = ()
    """The place of a die in `faces`, and its new face."""
    late: tuple[int, ...] = ()
    """The dice that rerolled 20s added."""
    helpers: tuple[tuple[Mention, int], ...] = ()
    edges: tuple[tuple[str, int], ...] = ()
    full_advantage: bool = False
    rating_of: Mention | None = None

    @property
    def successes(self) -> int:
        return self.net if self.net > 0 else 0

    @property
    def showing(self) -> list[int]:
        """The faces on the table after rerolls, the committed dice first."""
        faces = list(self.faces)
        for place, face in self.rerolls:
            faces[place] = face
        return [*faces, *self.late]


def lowest_success(tn: int) -> int:
    """A 20 always succeeds and a 1 never does."""
    return 2 if tn < 2 else 20 if tn > 20 else tn


def throw(dice: Dice, stage: str, by: Character | None, plan: Plan, what: str = "") -> Roll:
    """Make a roll. `what` names it when the table is asked for it."""
    pool = plan.pool
    terms = [*plan.terms]
    if pool != plan.dice:
        terms.append(
            ("missing dice" if pool > plan.dice else "dice left out", TN_PER_DIE * (pool - plan.dice))
        )
    roll = Roll(pool, total(terms), terms, plan.five_dice)
    roll.rating_of = plan.rating_of
    called = dice.called(stage, 20) if plan.called is None else plan.called
    if called is not None:
        roll.net = called
        return roll
    if plan.adjustments:
        _adjust(dice, stage, by, plan, roll)
    need = lowest_success(roll.tn)
    if plan.edges or plan.full_advantage:
        roll.edges, roll.full_advantage = tuple(plan.edges), plan.full_advantage
    if plan.helpers:
        _help(dice, stage, plan, roll, need)
    first = dice.roll(stage, pool, 20, by, lambda: f"{what} {pool}d20, needs {need}".strip(), calls=True)
    roll.faces = first + _explode(dice, f"{stage}.added", by, first) if 20 in first else first
    if roll.edges or roll.full_advantage:
        _reroll(dice, stage, by, roll, need)
    showing = roll.showing if roll.rerolls else roll.faces
    # In `full-pool` the 1s that eat are those first thrown; in `five-dice`, those left showing.
    eating = (showing if plan.five_dice else roll.faces).count(1)
    net = -eating
    for face in showing:
        if face >= need:
            net += 1
    roll.net = net
    return roll


def throw_save(dice: Dice, stage: str, who: Character, plan: Plan, save: str) -> Roll:
    """One that the command doesn't name, so that whoever is asked for it must be told which."""
    try:
        return throw(dice, stage, who, plan, f"{save} save")
    except NeedFaces as need:
        need.save = save
        raise


def _adjust(dice: Dice, stage: str, by: Character | None, plan: Plan, roll: Roll) -> None:
    for label, adjustment in plan.adjustments:
        taken, _ = adjustment.roll(dice, f"{stage}.{label.lower()}", by, label)
        roll.terms.append((f"{label} ({adjustment})", -taken))
        roll.tn -= taken


def _help(dice: Dice, stage: str, plan: Plan, roll: Roll, need: int) -> None:
    for helper in plan.helpers:
        [face] = dice.roll(f"{stage}.help.{helper.id}", 1, 20, helper, f"1d20 to help, needs {need}")
        roll.helpers += ((helper.mention, face),)
        if face >= need or face == 1:
            roll.edges += (("help", 1 if face >= need else -1),)


def _explode(dice: Dice, stage: str, by: Character | None, faces: list[int]) -> list[int]:
    added: list[int] = []
    while twenties := faces.count(20):
        faces = dice.roll(
            stage, twenties, 20, by, "a 20: one more" if twenties == 1 else f"20s: {twenties} more"
        )
        added += faces
    return added


def _reroll(dice: Dice, stage: str, by: Character | None, roll: Roll, need: int) -> None:
    faces = roll.faces
    lowest_first = sorted(range(len(faces)), key=faces.__getitem__)
    failed = [place for place in lowest_first if faces[place] < need]
    succeeded = [place for place in lowest_first if faces[place] >= need]
    levels = total(roll.edges) + (len(failed) if roll.full_advantage else 0)
    picked = (failed if levels >= 0 else succeeded)[: abs(levels)]

    def say() -> str:
        which = listed((f"the {faces[place]}" for place in picked), "and")
        return f"reroll {which}" + (f" ({plural(len(picked), 'die', 'dice')})" if len(picked) > 2 else "")

    new = dice.roll(f"{stage}.reroll", len(picked), 20, by, say)
    roll.rerolls = tuple(zip(picked, new, strict=True))
    if roll.five_dice:
        roll.late = tuple(_explode(dice, f"{stage}.late", by, new))
