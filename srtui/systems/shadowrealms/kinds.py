"""The game's words in commands."""

from srtui import limits
from srtui.fight import kinds
from srtui.fight.grammar import Args, Kind
from srtui.systems.shadowrealms import damage_code, terms
from srtui.systems.shadowrealms.rulebook import Part
from srtui.systems.shadowrealms.state import Character, Scene
from srtui.words import matches, pick, slug, whole


def _skill(word: str, scene: Scene, who: Character) -> str:
    """One that it has, by any start; or one that it lacks, which counts as 0."""
    name = kinds.NAME.read(word, scene, {})
    someones = any(name in other.sheet.skills for other in scene.combatants.values())
    return (
        name
        if someones or not matches(name, list(who.sheet.skills))
        else pick(name, who.sheet.skills, "skill")
    )


def skill_of(owner: str) -> Kind:
    return Kind(
        "SKILL",
        lambda word, scene, args: _skill(word, scene, args[owner]),
        lambda scene, args: args[owner].sheet.skills,
    )


def read_tn(word: str) -> int:
    number = whole(word)
    return terms.DIFFICULTIES[pick(word, terms.DIFFICULTIES, "difficulty")] if number is None else number


def parts_of(target: Character) -> dict[str, Part]:
    """By their own names, and by their locations' names for a GM who doesn't mind which arm."""
    anatomy = target.sheet.anatomy
    own = {slug(part.name): part for part in reversed(anatomy)}
    plain = {"arms": "arm", "legs": "leg"}
    places = {part.location: Part(plain.get(part.location, part.location), part.location) for part in anatomy}
    return own | {name: part for name, part in places.items() if name not in own}


def _location(word: str, scene: Scene, args: Args) -> Part:
    parts = parts_of(args["target"])
    name = slug(word) + "s" if slug(word) + "s" in parts else word
    return parts[pick(name, parts, "location")]


ATTRIBUTE = kinds.one_of("ATTRIBUTE", "attribute", terms.ATTRIBUTES, {"endurance": "stamina"})
SAVE = kinds.one_of("SAVE", "save", terms.SAVES, {"evasion": "reflexes"})
SKILL = skill_of("who")
TN = Kind("N", lambda word, scene, args: read_tn(word), lambda scene, args: terms.DIFFICULTIES)
ATTACK = kinds.one_from("ATTACK", "attack", lambda scene, args: args["who"].sheet.attacks)
POWER = kinds.one_from("POWER", "power", lambda scene, args: args["who"].sheet.powers)
LOCATION = Kind("NAME", _location, lambda scene, args: parts_of(args["target"]))
CODE = Kind("CODE", lambda word, scene, args: damage_code.parse(word, scene.rules.damage_types))
SUCCESSES = kinds.number(0, limits.DICE)

CIRCUMSTANCES = {
    "adv": kinds.LEVELS,
    "dis": kinds.LEVELS,
    "mod": kinds.MODIFIER,
    "adjust": kinds.DICE,
    "successes": SUCCESSES,
}
