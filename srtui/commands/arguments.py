"""The kinds of word that commands take."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from srtui import limits
from srtui.commands.grammar import Args, Param, WordType
from srtui.dice import expression
from srtui.engine.encounter import PARTY, SIDES
from srtui.engine.state import UP, AnyState, Combatant
from srtui.errors import Refusal
from srtui.text.words import clean, matches, pick, quoted, slug, whole

T = TypeVar("T")
Word = TypeVar("Word", bound=str)


def number(low: int = 0, high: int = limits.NUMBER, label: str = "N") -> WordType[int]:
    def read(word: str, state: AnyState, args: Args) -> int:
        value = whole(word)
        if value is None or not low <= value <= high:
            raise Refusal(
                "bad-number", f"Expected a whole number from {low:,} to {high:,}, not {quoted(word)}."
            )
        return value

    return WordType(label, read)


def number_or_name(
    low: int, high: int, what: str, named: Mapping[str, int], label: str = "N"
) -> WordType[int]:
    def read(word: str, state: AnyState, args: Args) -> int:
        if word[:1].isalpha():
            return named[pick(word, named, what)]
        return number(low, high).read(word, state, args)

    return WordType(label, read, lambda state, args: named)


def one_of(
    label: str, what: str, known: Iterable[Word], synonyms: Mapping[str, Word] | None = None
) -> WordType[Word]:
    """A keyword, or any unambiguous start of one."""
    words: dict[str, Word] = {word: word for word in known}

    def read(word: str, state: AnyState, args: Args) -> Word:
        if not matches(word, list(words)) or slug(word) in (synonyms or ()):
            for other, meant in (synonyms or {}).items():
                if slug(word) and other.startswith(slug(word)):
                    return meant
        return words[pick(word, words, what)]

    return WordType(label, read, lambda state, args: words)


def one_from(label: str, what: str, known: Callable[[Any, Args], Mapping[str, T]]) -> WordType[T]:
    """A name among things that depend on the fight or on earlier words. Gives the thing itself."""

    def read(word: str, state: AnyState, args: Args) -> T:
        things = known(state, args)
        return things[pick(word, things, what)]

    return WordType(label, read, known)


def combatant(word: str, state: AnyState) -> Combatant:
    if word == ".":
        if not state.active:
            raise Refusal("no-turn", 'It is nobody\'s turn, so "." stands for no one.')
        return state.active
    if word.startswith("@"):
        if not (rows := [who for who in state.combatants.values() if who.handle == word[1:].lower()]):
            raise Refusal("unknown-combatant", f"No row has the handle {quoted(word[1:])}.")
        return rows[0]
    if who := state.combatants.get(word):
        return who
    known = _by_name(state)
    # Its id and its new name may both start so.
    found = {known[name].id: known[name] for name in matches(word, list(known))}
    return next(iter(found.values())) if len(found) == 1 else known[pick(word, known, "combatant")]


def _by_name(state: AnyState) -> dict[str, Combatant]:
    """By id, and then by any name that the GM has given in play."""
    renamed = {slug(who.name): who for who in state.combatants.values() if who.renamed and slug(who.name)}
    return {**state.combatants, **renamed} | state.combatants


def is_group(word: str, state: AnyState) -> bool:
    return "," in word or word.endswith("*") or (slug(word) in SIDES and slug(word) not in state.combatants)


def members(word: str, state: AnyState) -> list[Combatant]:
    """Everyone whom a word stands for: `kara`, `raider*`, `party`, or several with commas between."""
    found: dict[str, Combatant] = {}
    for part in filter(None, re.split(r"[,\s]+", word) if "," in word else [word]):
        for who in _group(part, state) if is_group(part, state) else [combatant(part, state)]:
            found[who.id] = who
    if not found:
        raise Refusal("unknown-combatant", f"{quoted(word)} names nobody.")
    return list(found.values())


def _group(word: str, state: AnyState) -> list[Combatant]:
    everyone = state.combatants.values()
    families = dict.fromkeys(who.family for who in everyone)
    if slug(word) in SIDES and slug(word) not in families:
        group = [who for who in everyone if who.side == slug(word) and (who.side == PARTY or not who.hidden)]
    else:
        family = pick(word, families, "combatant")
        group = [who for who in everyone if who.family == family and not who.hidden]
    if not (up := [who for who in group if who.status == UP]):
        raise Refusal("unknown-combatant", f"None of {quoted(word)} is up and in sight.")
    return up


def _names(state: AnyState, args: Args) -> list[str]:
    return list(_by_name(state))


def _names_and_groups(state: AnyState, args: Args) -> list[str]:
    families = dict.fromkeys(f"{who.family}*" for who in state.combatants.values() if who.id != who.family)
    return [*_by_name(state), *families, *SIDES]


def _one(word: str, state: AnyState, args: Args) -> Combatant:
    if is_group(word, state):
        raise Refusal("usage", f"Expected one combatant here, not the group {quoted(word)}.")
    return combatant(word, state)


def _several(word: str, state: AnyState, args: Args) -> list[Combatant]:
    return members(",".join(word.split()), state)


def _yes_or_no(word: str, state: AnyState, args: Args) -> bool:
    if word.lower() not in ("yes", "y", "true", "on", "no", "n", "false", "off"):
        raise Refusal("usage", f"Expected yes or no, not {quoted(word)}.")
    return word.lower() in ("yes", "y", "true", "on")


def _name(word: str, state: AnyState, args: Args) -> str:
    if not slug(word):
        raise Refusal("usage", f"Expected a name with a letter or a digit in it, not {quoted(word)}.")
    return slug(word)


def faces(text: str) -> list[int]:
    """Faces as the table calls them out, with spaces or commas between."""
    words = [word for word in re.split(r"[,\s]+", text) if word]
    numbers = [number for word in words if (number := whole(word)) is not None]
    if len(numbers) != len(words):
        raise Refusal("bad-dice", f"Expected faces such as 20,14,1, not {quoted(text)}.")
    return numbers


WHO = WordType("WHO", _one, _names_and_groups, group=True)
ONE = WordType("WHO", _one, _names)
SEVERAL = WordType("A,B", _several, _names_and_groups)
"""A list of combatants for one carrying-out of the command, such as its helpers."""
GROUP = WordType("WHO", lambda word, state, args: members(word, state), _names_and_groups)
"""The same in one word, where a quoted space is part of a name."""
SIDE = one_of("SIDE", "side", SIDES)
AMOUNT = number()
LEVELS = number(0, 99)
MODIFIER = number(-999, 999, "±N")
YES_NO = WordType("yes", _yes_or_no, lambda state, args: ("yes", "no"))
TEXT = WordType("TEXT", lambda word, state, args: clean(word))
AS_TYPED = WordType("TEXT", lambda word, state, args: word)
NAME = WordType("NAME", _name)
DICE = WordType("DICE", lambda word, state, args: expression.parse(word))

SUBJECT, TARGET = Param("who", WHO), Param("target", WHO, label="TARGET")

ATTACK = one_from("ATTACK", "attack", lambda state, args: args["who"].sheet.attacks)
"""For `with=`. It needs `sheet.attacks`, by the slug of each name."""


def attacks_of(who: Any) -> Iterable[Any]:
    """Each game has a class of its own for them."""
    attacks: Mapping[str, object] = who.sheet.attacks
    return attacks.values()


def attack_or_first(who: Any, named: object) -> Any:
    return chosen(who, who.sheet.attacks, named)


def chosen(who: Combatant, attacks: Mapping[str, T], named: T | None) -> T:
    """The attack that `with=` named, or else the first."""
    if not attacks:
        raise Refusal("unknown-attack", f"{who.name} has no attack.")
    return named or next(iter(attacks.values()))
