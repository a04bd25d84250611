"""The kinds of word that Realms commands take."""

from srtui.errors import Refusal
from srtui.fight import binding, kinds
from srtui.fight.grammar import Args, Call, Kind
from srtui.systems.realms import bonuses, recovery, terms
from srtui.systems.realms.checks import Score
from srtui.systems.realms.state import OPEN, Character, Scene
from srtui.words import matches, pick, quoted, slug, title, whole


def _rollable(who: Character) -> list[str]:
    return [*who.sheet.skills, *terms.DEFENSES, *terms.ABILITIES]


def _known_skills(scene: Scene) -> set[str]:
    return {name for who in scene.combatants.values() for name in who.sheet.skills}


def _bonus_name(word: str, scene: Scene, who: Character) -> str:
    """A name that it has, or the start of one; anything else is a skill that it lacks."""
    known = [*_rollable(who), terms.EVASION]
    name: str = kinds.NAME.read(word, scene, {})
    return pick(word, known, "skill") if name not in _known_skills(scene) and matches(word, known) else name


def _rolled(word: str, scene: Scene, args: Args) -> str:
    if (name := _bonus_name(word, scene, args["who"])) == terms.EVASION:
        raise Refusal("usage", "Evasion is never rolled. Attack it, or roll Reflexes.")
    return name


def _base(word: str, scene: Scene, args: Args) -> str:
    own = list(args["who"].sheet.skills)
    if slug(word) in _known_skills(scene) or not matches(word, own):
        return str(kinds.NAME.read(word, scene, args))
    return pick(word, own, "skill")


def _score(word: str, scene: Scene, args: Args) -> Score:
    whose, dot, name = word.rpartition(".")
    if dot and whose and whole(whose) is None:
        other: Character = kinds.ONE.read(whose, scene, args)
        name = _bonus_name(name, scene, other)
        if name not in (*_rollable(other), terms.EVASION):
            advice = f'"score {other.id} {name} ability=NAME" gives its unproficient Score.'
            raise Refusal("unknown-skill", f"{other.name} has no skill {quoted(name)}. {advice}")
        return Score(bonuses.score(scene, other, name), title(name), other)
    if word[:1].isalpha():
        return Score(terms.DIFFICULTIES[pick(word, terms.DIFFICULTIES, "difficulty")][0])
    return Score(kinds.number(-99, 999).read(word, scene, args))


def _obscurity(word: str, scene: Scene, args: Args) -> int:
    if word[:1].isalpha():
        return terms.OBSCURITY.index(pick(word, terms.OBSCURITY, "obscurity"))
    return int(kinds.number(0, terms.COMPLETE).read(word, scene, args))


_RECOVERIES = {"partial": recovery.BLOCK_HOURS, "full": recovery.FULL_HOURS, "missed": recovery.MISSED}


def _hours(word: str, scene: Scene, args: Args) -> int:
    if word[:1].isalpha():
        return _RECOVERIES[pick(word, _RECOVERIES, "recovery")]
    return int(kinds.number(1, 24).read(word, scene, args))


_RESULTS = ("first", "second", "third", "fourth")


def _result(word: str, scene: Scene, args: Args) -> int:
    if word[:1].isalpha():
        return _RESULTS.index(pick(word, _RESULTS, "result")) + 1
    return int(kinds.number(1, len(_RESULTS)).read(word, scene, args))


def _spenders(word: str, scene: Scene, args: Args) -> list[str]:
    return [kinds.ONE.read(name, scene, args).id for name in word.split(",")]


def _choices(word: str, scene: Scene, args: Args) -> dict[str, int]:
    pairs = [entry.partition(":") for entry in word.split(",")]
    if not all(colon for _, colon, _ in pairs):
        raise Refusal("usage", f"Expected WHO:N, not {quoted(word)}.")
    return {kinds.ONE.read(name, scene, args).id: _result(which, scene, args) for name, _, which in pairs}


def _vet_rollers(word: str, call: Call, scene: Scene) -> None:
    for entry in word.split(","):
        binding.check_part(call, scene, entry.partition(":")[0], "who", "onto")


def open_challenges(scene: Scene) -> list[str]:
    return [name for name, challenge in scene.challenges.items() if challenge.status == OPEN]


ROLLED = Kind("SKILL|DEFENSE|ABILITY", _rolled, lambda scene, args: _rollable(args["who"]))
PASSIVE = Kind(
    "NAME",
    lambda word, scene, args: _bonus_name(word, scene, args["who"]),
    lambda scene, args: [terms.EVASION, *_rollable(args["who"])],
)
ABILITY = kinds.one_of("NAME", "ability", terms.ABILITIES)
BASE = Kind("SKILL", _base, lambda scene, args: args["who"].sheet.skills)
DS = Kind("N", _score, lambda scene, args: terms.DIFFICULTIES)
OBSCURITY = Kind("N", _obscurity, lambda scene, args: terms.OBSCURITY)
HOURS = Kind("HOURS|full|missed", _hours, lambda scene, args: _RECOVERIES)
RESULT = Kind("N", _result, lambda scene, args: _RESULTS[:2])
FEAT = kinds.one_from("FEAT", "feat", lambda scene, args: {name: name for name in args["who"].sheet.feats})
CHALLENGE = kinds.one_from("NAME", "challenge", lambda scene, args: {n: n for n in open_challenges(scene)})

SIGHT = {
    "obscurity": OBSCURITY,
    "darkness": OBSCURITY,
    "distance": kinds.AMOUNT,
    "sense": kinds.one_of("SENSE", "sense", terms.SENSES),
}
ANY_ROLL = {
    "mod": kinds.MODIFIER,
    "successes": kinds.number(-20, 20),
    "reroll": Kind("WHO", _spenders, vet=_vet_rollers),
    "keep": Kind("WHO:N", _choices, vet=_vet_rollers),
}
