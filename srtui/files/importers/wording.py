"""The plain forms of a special's words.

A form must account for every sentence, since any other might qualify the rest. What fits none stays text.
"""

import re
from collections.abc import Iterable
from dataclasses import field

from srtui.files.importers import damage
from srtui.files.importers.printed import RANGE
from srtui.mechanics.effects.effect import Moment
from srtui.records import mutable
from srtui.systems.shadowdark import terms

Table = dict[str, object]

_DICE = r"[0-9]{1,3}(?:d[0-9]{1,3}(?: ?\+ ?[0-9]{1,3})?)?"
_ABILITY = "|".join([*terms.ABILITY_NAMES, *terms.ABILITIES])
_TYPE = "|".join(damage.STATED)
_CUBE = rf"(?:a )?{RANGE}-sized cube (?:extending from it|within {RANGE})"
_ONE = r"(?:one|1) (?:humanoid target|creature|target|humanoid|enemy)"
_MANY = r"(?:all(?: creatures| enemies| targets)?|creatures|enemies)(?: who(?: can)? hear)?"
_WHOM = rf"(?:{_ONE}|{_MANY}) (?:with)?in (?:{_CUBE}|{RANGE}(?: range)?|line)"
_INSTEAD = "in place of attacks"
_AIM = re.compile(
    rf"{_INSTEAD}|fills {_CUBE}|{RANGE}(?: range)?, {_ONE}|{_ONE}, {RANGE}(?: range)?"
    rf"|(?:a )?(?:straight |[0-9]+' wide )line (?:\([0-9]+' wide\) )?extending {RANGE} from it"
)
_CHECK = re.compile(rf"dc ?([1-9][0-9]?) ({_ABILITY})(?: check)? or (.+)")
_HARM = re.compile(rf"(?:(?:target )?takes? )?({_DICE})(?: ({_TYPE}))? damage")
_CONDITIONS = {
    **{name: name for name in ("blinded", "deafened", "paralyzed", "poisoned", "stunned", "unconscious")},
    **{"asleep": "asleep", "sleep": "asleep", "prone": "prone", "knocked prone": "prone"},
    **{"unable to move": "halted", "petrified": "petrified"},
}
_LABELS = ("petrified",)
"""srtui has no rule for these, so their words stay beside them."""
_CONDITION = re.compile(
    rf"(?:target is |target |be |fall )?({'|'.join(_CONDITIONS)})"
    rf"(?: (?:for )?(?:({_DICE}) (rounds?|rds|hours?|days?)|(?:the )?(duration)))?"
)
_HELD = re.compile(r"(?:target is |target )?(?:held|grappled|immobilized)(?: in \w+)?")
_AFTERWARDS = re.compile(
    rf"dc ?[0-9]+ (?:{_ABILITY})(?: check)? on turn to (?:break free|escape|end(?: the)? effect)"
    r"|immune for 1 day if passed check"
)
_USES = re.compile(r"([1-9][0-9]?) ?/ ?day[,.:] ?")
_REGAINS = re.compile(
    rf"(?:regains|heals) ({_DICE})(?: lost)? (?:hp|hit points) "
    r"(?:on its turn|each turn|at the (?:start|beginning) of its turn)( unless .+)?"
)
_SOURCES = r"(?:non-? ?magical|magical|magic|silvered|silver)"
_KIND = rf"(?:{_TYPE}|{_SOURCES})"
_KINDS = rf"({_KIND}(?:(?:,|,? and|,? or) {_KIND})*)(?: sources| weapons| damage)?"
_SPELL_DC = re.compile(r"hostile spells targeting it are (?:\w+ \()?dc ?([0-9]{1,2})\)?(?: to cast)?")
_MOMENTS: dict[Moment, str] = {
    "attacked": r"\bwould hit\b|\b(?:each time|when|whenever) [\w' -]{1,40} is (?:hit|attacked)\b",
    "down": (
        r"\b(?:upon|after|on) death\b|\bwhen (?:it dies|killed|slain)\b|^if [\w' -]{0,40}reduced to 0 hp"
        r"|^can(?:no|')t be (?:permanently )?killed|\. cannot be killed"
    ),
    "hurt": r"^(?:if|when) (?:cut|damaged|hurt|wounded)\b",
    "half": r"^(?:when )?(?:at or below|at|below|reduced to) half\b",
    "turn-end": r"\bat the end of its turn\b",
    "turn": r"\b(?:on|start of|beginning of) (?:its|the [\w -]{1,30}'s) turn\b",
    # The turn in question is each victim's own, so the GM hears of it as the round begins.
    "round": r"\b(?:start of (?:their )?turn|on turn or)\b",
    "hit": r"^(?:deals? (?:an extra|[x×+] ?[0-9]|double)|\+ ?[0-9d]+ damage)(?!.*\(included\))",
}


@mutable
class Effects:
    tables: list[Table]
    whole: bool = True
    """False if the words hold something more for the GM to apply."""
    guessed: bool = False
    """Whether the type of damage comes from the name."""


@mutable
class Traits:
    lists: dict[str, list[str]] = field(default_factory=dict)
    spell_dc: int = 0
    whole: bool = True

    def add(self, key: str, words: Iterable[str]) -> None:
        if listed := list(dict.fromkeys([*self.lists.get(key, ()), *words])):
            self.lists[key] = listed


@mutable
class Casting:
    dc: int
    focus: bool
    range: str
    effects: Effects | None


def _sentences(words: str) -> list[str]:
    return [each.strip() for each in re.split(r"\.(?: |$)", words.lower()) if each.strip()]


def _amount(dice: str) -> int | str:
    return int(dice) if dice.isdecimal() else dice.replace(" ", "")


def unnamed(words: str, owner: str) -> str:
    """With "it" for the creature itself, so that no form takes other words for its name."""
    own = "|".join(["the", "this", "him", "her", *re.findall(r"\w+", owner.lower())])
    return re.sub(
        rf"\b(targeting|extending (?:{RANGE} )?from) (?:{own})\b(?:[ '-](?:{own})\b)*+",
        r"\1 it",
        words.lower(),
    )


def uses(words: str) -> tuple[int, str]:
    """How often a day, or 0; and the rest of the words."""
    found = _USES.match(words.lower())
    return (int(found[1]), words[found.end() :]) if found else (0, words)


def _outcome(name: str, words: str, focus: bool = False) -> Effects | None:
    """Damage, a condition, or the one and then the other."""
    first, _, second = words.partition(" and ")
    harm, found = _HARM.fullmatch(first), Effects([{}])
    [table] = found.tables
    if harm:
        table["damage"] = _amount(harm[1])
        if kind := damage.STATED[harm[2]] if harm[2] else damage.of_special(name):
            table["type"], found.guessed = kind, not harm[2]
        if not second:
            return found
    condition = _CONDITION.fullmatch(second if harm else words)
    # A focus spell's conditions end with it, which would be wrong for one that has a length of its own.
    if not condition or bool(condition[4]) != focus:
        return None
    table["condition"] = _CONDITIONS[condition[1]]
    in_rounds = (condition[3] or "").startswith("r")
    if in_rounds:
        table["rounds"] = _amount(condition[2])
    found.whole = condition[1] not in _LABELS and (in_rounds or not condition[2])
    return found


def _check(name: str, words: str, grips: bool = False, focus: bool = False) -> Effects | None:
    if not (check := _CHECK.fullmatch(words)):
        return None
    if grips and _HELD.fullmatch(check[3]):
        found: Effects | None = Effects([{"condition": "grappled", "tied": True}], whole=False)
    else:
        found = _outcome(name, check[3], focus)
    if found:
        found.tables = [
            {"save": terms.ABILITY_NAMES.get(check[2], check[2]), "dc": int(check[1])} | found.tables[0]
        ]
    return found


def _followed(found: Effects | None, rest: list[str]) -> Effects | None:
    if not found or not all(map(_AFTERWARDS.fullmatch, rest)):
        return None
    found.whole &= not rest
    return found


def _aimed(found: Effects | None) -> Effects | None:
    """At those whom the GM names, since only the GM knows who stands in an area."""
    if found:
        found.tables = [{"to": "target"} | table for table in found.tables]
    return found


def rider(name: str, words: str) -> Effects | None:
    first, *rest = _sentences(words) or [""]
    return _followed(_check(name, first, grips=True), rest)


def is_action(words: str) -> bool:
    return _INSTEAD in words.lower() or bool(re.search(r"\bmake (?:[0-9]|one|an?) ", words.lower()))


def action(name: str, words: str) -> Effects | None:
    """Whom it reaches, and a check."""
    sentences = _sentences(words)
    while sentences and _AIM.fullmatch(sentences[0]):
        del sentences[0]
    first, *rest = sentences or [""]
    first = re.sub(rf"^(?:{_INSTEAD}, )?(?:{_WHOM},? )?(?=dc)", "", first)
    return _aimed(_followed(_check(name, first), rest))


def dodge(words: str) -> Effects | None:
    plain = _sentences(words) == ["an attack that would hit misses instead"]
    return Effects([{"block": "all"}]) if plain else None


def regeneration(words: str) -> Effects | None:
    first, *rest = _sentences(words) or [""]
    found = None if rest else _REGAINS.fullmatch(first)
    return Effects([{"heal": _amount(found[1])}], whole=not found[2]) if found else None


def casting(name: str, words: str) -> Casting | None:
    sentences = _sentences(words)
    dcs = [found for each in sentences if (found := re.fullmatch(r"dc ?(1[1-9]|20)", each))]
    if len(dcs) != 1:
        return None
    focus, ranges = (
        "focus" in sentences,
        [each for each in sentences if each in ("self", "close", "near", "far")],
    )
    rest = [each for each in sentences if each not in (dcs[0][0], "focus", *ranges)]
    effects = None if "self" in ranges else _spell_effects(name, rest, focus)
    lone = rf"{_ONE} (?:with)?in (close|near|far)\b(?!-)|^(close|near|far)(?: range)?, {_ONE}"
    ranges += [found[1] or found[2] for each in rest[:1] if (found := re.search(lone, each))]
    return Casting(int(dcs[0][1]), focus, ranges[0] if ranges else "", effects)


def _spell_effects(name: str, sentences: list[str], focus: bool) -> Effects | None:
    sentences = [each for each in sentences if not _AIM.fullmatch(each)]
    if len(sentences) != 1:
        return None
    if heal := re.fullmatch(rf"heal {_ONE} (?:with)?in {RANGE} for ({_DICE}) hp", sentences[0]):
        return None if focus else _aimed(Effects([{"heal": _amount(heal[1])}]))
    words = re.sub(rf"^{_WHOM},? (?:is )?|(?<= damage) to {_WHOM}$", "", sentences[0])
    found = _check(name, words, focus=focus) or _outcome(name, words, focus)
    return None if found and focus and "damage" in found.tables[0] else _aimed(found)


def _kinds(words: str) -> list[str]:
    names = {**damage.STATED, **terms.SOURCES}
    return [names.get(word, terms.MUNDANE) for word in re.findall(_KIND, words)]


def traits(words: str) -> Traits | None:
    """What it is proof against. "Can be damaged by" comes back under `also`, to widen `only_damaged_by`."""
    found = Traits()
    for sentence in _sentences(words):
        only = found.lists.get("only_damaged_by")
        # A second limit narrows the first, where a longer list would widen it.
        if not _trait(sentence, found) or (only and only != found.lists["only_damaged_by"]):
            return None
    return found if found.lists or found.spell_dc else None


def _trait(sentence: str, found: Traits) -> bool:
    def kinds(form: str) -> list[str]:
        match = re.fullmatch(form.format(_KINDS), sentence)
        named = _kinds(match[1]) if match else []
        # srtui can't tell a magic weapon from a spell, nor a plain one from a torch.
        return [] if sentence.endswith("weapons") and {terms.MAGIC, terms.MUNDANE} & {*named} else named

    immune = kinds("immune to (?:damage from |harm from )?{}") or kinds("{} immune")
    # "Immune to magic" is about spells, whatever they do, and perhaps not about a magic sword.
    if terms.MAGIC in immune and not re.search("damage|harm", sentence):
        return False
    if immune:
        found.add("immune", (kind for kind in immune if kind != terms.MUNDANE))
        found.add("only_damaged_by", [terms.MAGIC] if terms.MUNDANE in immune else [])
    elif re.fullmatch(r"immune to morale(?: checks)?", sentence):
        found.add("immune", ["morale"])
    elif spells := _SPELL_DC.fullmatch(sentence):
        found.spell_dc = int(spells[1])
    elif re.fullmatch(r"takes (?:[x×]2|double) damage from it", sentence) and "also" in found.lists:
        found.add("vulnerable", found.lists["also"])
    elif re.fullmatch(r"immune to hostile spells of \w+ tier or lower|amphibious", sentence):
        found.whole = False
    else:
        for key, form in (
            ("only_damaged_by", "(?:can )?only (?:be )?(?:damaged|harmed) by {}"),
            ("resist", "(?:takes )?half damage from {}"),
            ("vulnerable", "(?:takes )?(?:[x×]2|double) damage from {}"),
            ("also", "can be (?:damaged|harmed) by {}"),
            ("immune", "healed by {}"),
        ):
            # srtui has no one word for all that isn't magic.
            if (named := kinds(form)) and terms.MUNDANE not in named:
                found.add(key, named)
                found.whole &= key != "immune"
                return True
        return False
    return True


def moment(words: str) -> Moment | None:
    """When the GM should be reminded of it."""
    return next((on for on, form in _MOMENTS.items() if re.search(form, words.lower())), None)
