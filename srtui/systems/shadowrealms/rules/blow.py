"""A blow that has landed: its location, its damage dice and its critical effect."""

from dataclasses import field

from srtui.commands.grammar import Result
from srtui.dice.source import Dice
from srtui.errors import Refusal
from srtui.mechanics.effects import view
from srtui.mechanics.effects.interpreter import Wound
from srtui.records import mutable
from srtui.systems.shadowrealms import terms
from srtui.systems.shadowrealms.rulebook import Crit, Part
from srtui.systems.shadowrealms.rules import ratings
from srtui.systems.shadowrealms.rules.damage_code import DamageCode
from srtui.systems.shadowrealms.rules.roll import Plan, Roll, throw
from srtui.systems.shadowrealms.state import Character, State
from srtui.text.phrases import Terms


@mutable(slots=True)
class Blow:
    kind: str
    roll: Roll | None = None
    """The damage dice; None if the target is immune."""
    part: Part | None = None
    location_face: int | None = None
    boxes: int = 0
    filled: int = 0
    """The Damage boxes that the target has marked after it."""
    crit_faces: list[int] = field(default_factory=list)
    crit: Crit | None = None
    crit_applied: bool = True
    crit_capped_at: int | None = None
    """What the sum counted as, if the house rule lowered it."""
    crit_left_out: str = ""
    """The entry's `effects` in words, if they aren't applied."""

    def set_boxes(self, boxes: int, target: Character) -> None:
        self.boxes, self.filled = boxes, min(terms.BOXES, target.damage + boxes)

    def result(self) -> Result:
        if not self.roll:
            return {}
        where = {"location": self.part.location} if self.part else {}
        crit = {"crit_total": sum(self.crit_faces), "crit": self.crit.name} if self.crit else {}
        roll = self.roll
        damage = {"damage_pool": roll.pool, "damage_tn": roll.tn, "damage_successes": roll.successes}
        return {**where, **damage, "boxes": self.boxes, **crit}


def check_code(code: DamageCode | None, by: Character | None, part: Part | None) -> None:
    if not code:
        if part:
            raise Refusal("unknown-option", "There is no location to name: the attack deals no damage.")
        return
    if part and not code.kind.located:
        raise Refusal("unknown-option", f"There is no location to name: {code.kind.name} damage has none.")
    if code.penetration.letter and not by:
        whose = "Might" if code.penetration.letter == "M" else "Realm rating"
        raise Refusal(
            "usage", f"{code} needs someone's {whose}. Add by=WHO, or give the penetration as a number."
        )


def plan_damage(
    state: State,
    by: Character | None,
    target: Character,
    code: DamageCode,
    successes: int,
    location: str | None,
) -> Plan:
    tn = damage_terms(state, by, target, code, location)
    return Plan(code.dice.at(successes), tn, state.rules.five_dice)


def damage_terms(
    state: State, by: Character | None, target: Character, code: DamageCode, location: str | None
) -> Terms:
    kind, strength = code.kind, 0
    if by:
        strength = by.sheet.attributes["might"] if code.penetration.letter == "M" else by.sheet.realm.rating
    return [
        (state.rules.word(kind.rating), ratings.rating(state, target, kind.rating)),
        ("armor", target.sheet.armor[location] if location else 0),
        ("resistance", target.sheet.resist.get(kind.name, 0)),
        ("penetration", -code.penetration.at(strength)),
    ]


def roll_boxes(
    state: State,
    dice: Dice,
    by: Character | None,
    target: Character,
    code: DamageCode,
    successes: int,
    part: Part | None = None,
    stage: str = "",
) -> Blow:
    """Roll its location and its damage dice. `stage` goes before the names of both."""
    blow = Blow(code.kind.name, part=part)
    if blow.kind in target.sheet.immune:
        return blow
    if code.kind.located and not part:
        [blow.location_face] = dice.roll(stage + "location", 1, len(target.sheet.body), by, "location 1d10")
        blow.part = target.sheet.body[blow.location_face - 1]
    plan = plan_damage(state, by, target, code, successes, blow.part.location if blow.part else None)
    blow.roll = throw(dice, stage + "damage", by, plan, "damage")
    blow.set_boxes(terms.boxes_for(blow.roll.successes), target)
    return blow


def strike(
    state: State,
    dice: Dice,
    by: Character | None,
    target: Character,
    code: DamageCode,
    successes: int,
    part: Part | None = None,
) -> Blow:
    """Roll all of a blow's dice. Nothing changes until it is suffered."""
    blow = roll_boxes(state, dice, by, target, code, successes, part)
    if blow.roll and successes:
        blow.crit_faces = dice.roll("crit", successes, 6, by, lambda: f"critical {successes}d6")
        _look_up_crit(state, blow)
    return blow


def lessen(state: State, blow: Blow, target: Character, wound: Wound) -> None:
    """To what a reaction has left of it. Fewer boxes may cap its critical effect."""
    blow.set_boxes(wound.amount, target)
    if wound.turned_aside:
        blow.crit, blow.crit_faces, blow.crit_capped_at = None, [], None
    elif blow.crit:
        _look_up_crit(state, blow)


def _look_up_crit(state: State, blow: Blow) -> None:
    rolled, cap = sum(blow.crit_faces), state.rules.crit_cap(blow.boxes)
    blow.crit_capped_at = cap if cap and rolled > cap else None
    blow.crit = state.rules.crit(
        blow.kind, blow.part.location if blow.part else None, blow.crit_capped_at or rolled
    )
    if state.rules.crit_effects == "describe":
        blow.crit_applied, blow.crit_left_out = False, view.summary(state, blow.crit.effects)
