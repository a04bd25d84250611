"""A printed special as a creature's spell, trait or special."""

import re
from collections.abc import Sequence

from srtui.files.importers import wording
from srtui.files.importers.attacks import Clause
from srtui.files.importers.creature import Creature, Entry, Fate, fate_of, guess_in
from srtui.files.importers.printed import Paragraph
from srtui.files.importers.wording import Table, Traits
from srtui.systems.shadowdark import terms
from srtui.text.words import slug

_SPELL = re.compile(r"(.+?) ?\( ?(int|wis|cha) spell ?\)", re.I)


def add_spell(made: Creature, paragraph: Paragraph, bonus: int | None) -> bool:
    named = _SPELL.fullmatch(paragraph.name)
    words = wording.unnamed(paragraph.words, made.name)
    if not named or not slug(named[1]) or not (casting := wording.casting(named[1], words)):
        return False
    table: Table = {"name": named[1], "tier": casting.dc - terms.SPELL_DC, "ability": named[2].lower()}
    table |= {"bonus": bonus} if bonus is not None else {}
    table |= {"range": casting.range} if casting.range else {}
    table |= {"focus": True} if casting.focus else {}
    table |= {"effects": casting.effects.tables} if casting.effects else {}
    made.add("spells", table | {"text": paragraph.words}, guess_in(casting.effects))
    made.fates.append((named[1], fate_of(casting.effects) if casting.effects else "partly"))
    return True


def traits_in(paragraphs: Sequence[Paragraph], owner: str) -> dict[Paragraph, Traits]:
    """One special may make an exception to another's "only damaged by"."""
    found = {
        each: traits for each in paragraphs if (traits := wording.traits(wording.unnamed(each.words, owner)))
    }
    also = [kind for traits in found.values() for kind in traits.lists.pop("also", ())]
    excepted = any(
        re.search(r"\bcan be (?:damaged|harmed|hurt)\b", each.words, re.I)
        for each in paragraphs
        if each not in found
    )
    limits = {frozenset(traits.lists.get("only_damaged_by", ())) for traits in found.values()} - {frozenset()}
    for each, traits in list(found.items()):
        if "only_damaged_by" in traits.lists:
            traits.add("only_damaged_by", also)
            if excepted or len(limits) > 1:
                del found[each]
    if not any("only_damaged_by" in traits.lists for traits in found.values()):
        return {each: traits for each, traits in found.items() if traits.lists or traits.spell_dc}
    return found


def add_traits(made: Creature, paragraph: Paragraph, traits: Traits) -> Fate:
    for key, words in traits.lists.items():
        known = made.figures.get(key)
        made.figures[key] = list(dict.fromkeys([*(known if isinstance(known, list) else ()), *words]))
    if traits.spell_dc:
        made.figures["spell_dc"] = traits.spell_dc
    if not traits.whole:
        made.add("specials", {"name": paragraph.name, "text": paragraph.words})
        return "partly"
    key = next(iter(traits.lists), "spell_dc" if traits.spell_dc else "name")
    made.comments.setdefault(key, []).append(f"{paragraph.name}. {paragraph.words}")
    return "effects"


def add_special(made: Creature, paragraph: Paragraph, is_action: bool, rolls: dict[Clause, Entry]) -> Fate:
    name, words = paragraph
    uses, rest = wording.uses(wording.unnamed(words, made.name))
    is_action |= wording.is_action(words)
    on: str | None
    if uses and (found := wording.dodge(rest)):
        on = "attacked"
    elif is_action or uses:
        # A reminder would spend a use.
        on, found = None, wording.action(name, rest) if is_action else None
    elif found := wording.regeneration(words):
        on = "turn"
    else:
        on = wording.moment(words)
        if on in (None, "hit") and (named := _attacks_named(words, rolls)):
            for attack in named:
                attack.say(f"{name}. {words}")
            return "text"
    table: Table = {"name": name}
    table |= {"on": on} if on else {}
    table |= {"uses": uses} if uses else {}
    table |= {"effects": found.tables} if found else {}
    # Whom it reaches is in the words, so an action keeps them.
    if words and not (found and found.whole and on):
        made.add("specials", table | {"text": words}, guess_in(found))
    else:
        made.add("specials", table, [words] if words else [])
    return "partly" if uses and not found else fate_of(found)


def _attacks_named(words: str, rolls: dict[Clause, Entry]) -> list[Entry]:
    """Those that it speaks of as attacks. A name alone may be any other word, as "touch" is."""
    named: list[Entry] = []
    for clause, entry in rolls.items():
        name = re.escape(clause.name.removesuffix("s"))
        before = rf"\b{name}s? (?:attacks?|damage|deals?|hits?|auto-hits?)\b"
        form = rf"{before}|\b(?:both|with(?: its| an?)?) {name}s?\b"
        if re.search(form, words.lower()) and entry not in named:
            named.append(entry)
    return named
