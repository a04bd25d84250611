"""What a character adds to a roll, and its Scores. Bonuses are labelled terms, for the tray to explain."""

from collections.abc import Sequence

from srtui.engine import conditions
from srtui.engine.state import DYING, UP
from srtui.errors import Refusal
from srtui.systems.realms import terms
from srtui.systems.realms.rules import sight
from srtui.systems.realms.state import Character, State
from srtui.text.phrases import Terms, total
from srtui.text.words import nearest, quoted, signed, spaced, title


def exhaustion(who: Character) -> Terms:
    return [("Exhaustion", -level)] if (level := who.exhausted) else []


def on_every_bonus(state: State, who: Character) -> Terms:
    return (
        [*exhaustion(who), *conditions.sources(state, who, "rolls")] if who.afflictions else exhaustion(who)
    )


def on_every_d20(state: State, who: Character, against: Character | None = None) -> Terms:
    """What counts on a roll, and is no part of the bonus that a Score or a Help Die comes from."""
    return [*conditions.sources(state, who, "d20"), *_fear(state, who, against)] if who.afflictions else []


def _fear(state: State, who: Character, against: Character | None) -> Terms:
    if not (level := who.suffers("frightened")):
        return []
    causes = who.causes("frightened")
    if against and against.id in causes:
        return [("frightened", -level)]
    sources = (state.combatants.get(cause or "") for cause in causes)
    # A source that isn't named is taken to be in sight.
    seen = any(not one or (one.visible and sight.cover(state, one) < terms.COMPLETE) for one in sources)
    return [("frightened", -terms.share(level, 2))] if seen and not who.suffers("blinded") else []


def charm(who: Character, ability: str | None, against: Character | None) -> Terms:
    charmed = against and ability == "charisma" and who.id in against.causes("charmed")
    return [("charm", 2)] if charmed else []


def _faint(who: Character, name: str, affected: Sequence[str]) -> Terms:
    return [("faint", -1)] if name in affected and who.suffers("faint") else []


def takes_focus(name: str) -> bool:
    return name not in terms.ABILITIES and name != terms.EVASION


def _focus(who: Character, name: str) -> Terms:
    return [("Focus", who.focused)] if who.focused and takes_focus(name) else []


def ability_term(who: Character, ability: str) -> tuple[str, int]:
    return title(ability), who.sheet.abilities[ability]


def bonus(
    state: State, who: Character, name: str, ability: str | None = None, base: str | None = None
) -> Terms:
    """For an ability, a defense or a skill, with another ability or base skill if one is named."""
    if name not in terms.ABILITIES and name not in terms.DEFENSES:
        own = _skill(who, name, ability, base)
    elif base:
        raise Refusal("usage", f"{title(name)} is no skill, so it has no base skill.")
    elif name in terms.DEFENSES:
        own = [ability_term(who, ability or terms.DEFENSES[name]), ("bought", who.sheet.defenses[name])]
        own += [*conditions.sources(state, who, "defenses"), *_faint(who, name, ("might", "reflexes"))]
    else:
        own = [ability_term(who, ability or name)]
    return [*own, *on_every_bonus(state, who)]


def to_roll(
    state: State,
    who: Character,
    name: str,
    ability: str | None = None,
    base: str | None = None,
    against: Character | None = None,
) -> Terms:
    """All that it adds to a d20 for an ability, a defense or a skill."""
    return [
        *bonus(state, who, name, ability, base),
        *on_every_d20(state, who, against),
        *_faint(who, name, terms.BALANCE_SKILLS),
        *_focus(who, name),
        *charm(who, ability or _usual_ability(who, name, base), against),
    ]


def _usual_ability(who: Character, name: str, base: str | None) -> str | None:
    if name in terms.ABILITIES:
        return name
    skill = who.sheet.skills.get(name) or who.sheet.skills.get(base or "")
    return skill.ability if skill else terms.DEFENSES.get(name)


def _skill(who: Character, name: str, ability: str | None, base: str | None) -> Terms:
    skills = who.sheet.skills
    skill = skills.get(name)
    if skill and not base:
        base = skill.base or name
    known = skills.get(base or "")
    if known and known.base:
        raise Refusal("usage", f"{title(base or '')} is a sub-skill, so it can't be a base skill.")
    ability = ability or _usual_ability(who, name, base)
    if not ability:
        hint = nearest(name, [*skills, *terms.DEFENSES, *terms.ABILITIES])
        advice = f"{hint} Name its ability with ability=, or a base skill that is known with base=."
        raise Refusal("unknown-skill", f"{who.name} has no skill {quoted(spaced(name))}.{advice}")
    if not base or not known:
        return [unproficient(who, ability)]
    sub_skill = [(title(name), skill.value)] if skill and skill.base else []
    return [ability_term(who, ability), (title(base), known.value), *sub_skill]


def unproficient(who: Character, ability: str) -> tuple[str, int]:
    name, value = ability_term(who, ability)
    if value < 0:
        return f"unproficient ({name} {signed(value)}, doubled)", 2 * value
    return f"unproficient ({name} {value}, halved)", terms.share(value, 2)


def score(
    state: State,
    who: Character,
    name: str,
    ability: str | None = None,
    base: str | None = None,
    against: Character | None = None,
) -> int:
    """Evasion, or any bonus as a passive Score."""
    passive = terms.PASSIVE + (total(_fear(state, who, against)) if who.afflictions else 0)
    if name != terms.EVASION:
        return passive + total([*bonus(state, who, name, ability, base), *_focus(who, name)])
    if ability or base:
        raise Refusal("usage", "Evasion is always 10 + Agility.")
    changed = conditions.total(state, who, "evasion") - who.suffers("faint") if who.afflictions else 0
    readied = (who.evading[0] if who.evading else 0) + (1 if who.dodges else 0)
    return passive + who.sheet.abilities["agility"] + changed - who.exhausted + readied


def _lowered(state: State, who: Character, figure: str, full: int, by: int = 0) -> int:
    """Levels leave at least 1. A condition that has none may take it all."""
    if not who.afflictions:
        return max(min(1, full), full - by)
    in_force = conditions.in_force(state, who).values()
    flat = sum(each.figures.get(figure, 0) for each in in_force if not each.leveled)
    by_levels = conditions.total(state, who, figure) - flat - by
    return max(0, max(min(1, full), full + by_levels) + flat)


def upright_speed(state: State, who: Character) -> int:
    return _lowered(state, who, "speed", who.sheet.full_speed, who.exhausted // 2)


def speed(state: State, who: Character) -> int:
    upright = upright_speed(state, who)
    return terms.share(upright, 2) if who.suffers("prone") else upright


def action_points_when_up(state: State, who: Character) -> int:
    return _lowered(state, who, "action_points", terms.ACTION_POINTS)


def most_action_points(state: State, who: Character) -> int:
    return terms.DYING_ACTION_POINTS if who.status == DYING else action_points_when_up(state, who)


def action_points(state: State, who: Character) -> int:
    """Those left: below 0 if it has overspent."""
    if who.status == UP and not who.afflictions:
        return terms.ACTION_POINTS - who.actions_spent
    return most_action_points(state, who) - who.actions_spent
