"""A printed stat block as a creature's table."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import field
from typing import Literal

from srtui.files.importers import attacks, damage, wording
from srtui.files.importers.attacks import Clause
from srtui.files.importers.printed import MODIFIERS, Paragraph, Printed, Unclear, capitalized
from srtui.files.importers.wording import Effects, Table, Traits
from srtui.records import mutable
from srtui.systems.shadowdark import terms
from srtui.text.words import listed, quoted, slug, whole

Fate = Literal["effects", "partly", "text"]
"""How much of a special srtui plays."""

_SPELL = re.compile(r"(.+?) ?\( ?(int|wis|cha) spell ?\)", re.I)
_ALIGNMENTS = {"l": "lawful", "n": "neutral", "c": "chaotic"}
_RANGES = ("close", "near", "double near", "far")


@mutable
class Entry:
    """One of a creature's attacks, specials or spells."""

    table: Table
    comments: list[str] = field(default_factory=list)


@mutable
class Creature:
    id: str
    name: str
    line: int
    """Where its stat block starts, in the text that was read."""
    figures: Table
    comments: dict[str, list[str]] = field(default_factory=dict)
    """By the key that they explain."""
    lists: dict[str, list[Entry]] = field(default_factory=dict)
    fates: list[tuple[str, Fate]] = field(default_factory=list)
    """One for each printed special, with its name."""

    @property
    def table(self) -> Table:
        """What `[creatures.ID]` holds."""
        return self.figures | {key: [each.table for each in entries] for key, entries in self.lists.items()}

    def add(self, key: str, table: Table, comments: Iterable[str] = ()) -> Entry:
        """Commands go by names, so a second of one name is numbered."""
        rivals = ("attacks",) if key == "attacks" else ("specials", "spells")
        taken = {slug(str(each.table["name"])) for rival in rivals for each in self.lists.get(rival, ())}
        names = (f"{table['name']} {n}" if n > 1 else str(table["name"]) for n in range(1, len(taken) + 2))
        entry = Entry(table | {"name": next(name for name in names if slug(name) not in taken)}, [*comments])
        self.lists.setdefault(key, []).append(entry)
        return entry


def creature(block: Printed) -> Creature:
    """Raises `Unclear`."""
    name = capitalized(block.name)
    made = Creature(slug(name), name, block.line, {"name": name} | _figures(block))
    made.comments["name"] = [*block.remarks]
    choices = attacks.choices(block.figures["ATK"])
    clauses = [clause for choice in choices for clause in choice]
    paragraphs = [Paragraph(_special_name(each.name), each.words) for each in block.paragraphs]
    rolls = _add_attacks(made, choices, paragraphs)
    actions = [clause for clause in clauses if not clause.is_roll and not clause.is_spell]
    riders = [rider for clause in clauses if clause.is_roll for rider in _riders(clause)]
    bonus = next((clause.bonus for clause in clauses if clause.is_spell), None)
    traits = _traits(paragraphs, name)
    for each in paragraphs:
        is_action = any(_is_named(clause.name, each) for clause in actions)
        if not is_action and any(_is_named(rider, each) for rider in riders):
            found = wording.rider(*each)
            fate = _fate(found)
        elif _add_spell(made, each, bonus):
            continue
        elif each in traits and not is_action:
            fate = _add_traits(made, each, traits[each])
        else:
            fate = _add_special(made, each, is_action, rolls)
        made.fates.append((each.name, fate))
    for clause in clauses:
        described = (
            "spells" in made.lists if clause.is_spell else any(_is_named(clause.name, p) for p in paragraphs)
        )
        if not clause.is_roll and (not described or clause.damage or clause.riders):
            made.add("specials", {"name": clause.name.capitalize(), "text": clause.words})
    _add_turn(made, choices, rolls)
    return made


def _special_name(name: str) -> str:
    return capitalized(name) if slug(name) else "Special"


def _is_named(name: str, paragraph: Paragraph) -> bool:
    return slug(name).removesuffix("s") == slug(paragraph.name).removesuffix("s")


def _fate(found: Effects | None) -> Fate:
    if not found:
        return "text"
    return "effects" if found.whole else "partly"


def _guess(found: Effects | None) -> list[str]:
    return ["The effect's type is a guess."] if found and found.guessed else []


# The line of figures


def _number(label: str, text: str) -> int:
    if (number := whole(text.replace(" ", "") if text[:1] in "+-" else text)) is None:
        raise Unclear(f"expected a number after {label}, not {quoted(text)}")
    return number


def _figures(block: Printed) -> Table:
    given = block.figures
    if missing := [label for label in ("AC", "HP", "ATK", "MV", *MODIFIERS) if not given.get(label)]:
        raise Unclear(f"it has no {listed(missing)}")
    ac, _, armor = (part.strip(" )") for part in given["AC"].partition("("))
    notes = " ".join(filter(None, [block.description, f"Armor: {armor.lower()}." if armor else ""]))
    speed, health = attacks.tidy(given["MV"]), given["HP"].lower().replace(" ", "")
    table: Table = {"notes": notes} if notes else {}
    if "LV" in given:
        table["level"] = _number("LV", given["LV"])
    if "AL" in given:
        table["alignment"] = _ALIGNMENTS.get(slug(given["AL"]), slug(given["AL"]))
    return table | {
        "health": health if re.match(r"[0-9]+d[0-9]", health) else _number("HP", given["HP"]),
        "ac": _number("AC", ac),
        "speed": speed + (")" if speed.count("(") > speed.count(")") else ""),
        "mods": {ability: _number(label, given[label]) for label, ability in MODIFIERS.items()},
    }


# Attacks


def _riders(clause: Clause) -> tuple[str, ...]:
    """An attack with no damage does what the special of its name says."""
    return clause.riders if clause.damage else (clause.name, *clause.riders)


def _figures_of(clause: Clause) -> object:
    return clause.name, clause.ranges, clause.bonus, clause.damage, clause.type, clause.riders


def _add_attacks(
    made: Creature, choices: Sequence[Sequence[Clause]], paragraphs: Sequence[Paragraph]
) -> dict[Clause, Entry]:
    rolls: dict[Clause, Entry] = {}
    for clause in (clause for choice in choices for clause in choice if clause.is_roll):
        same = next(
            (entry for other, entry in rolls.items() if _figures_of(other) == _figures_of(clause)), None
        )
        rolls[clause] = same or _add_attack(made, clause, paragraphs)
    return rolls


def _add_attack(made: Creature, clause: Clause, paragraphs: Sequence[Paragraph]) -> Entry:
    name = re.sub(r"[^\W\d]", lambda first: first[0].upper(), clause.name, count=1)
    entry, riders = made.add("attacks", {"name": name, "bonus": clause.bonus}), list(_riders(clause))
    table, effects = entry.table, list[Table]()
    if clause.damage:
        table["damage"] = int(clause.damage) if clause.damage.isdecimal() else clause.damage
        kind = clause.type or damage.of_attack(clause.name)
        if not clause.type:
            entry.comments.append("The type is a guess." if kind else "The type is a blind guess.")
        table["type"] = f"{damage.source(clause.name)} {kind or 'bludgeoning'}".strip()
    reach = max(clause.ranges, key=_RANGES.index, default="close")
    if reach != "close":
        table["range"] = "far" if reach == "double near" else reach
    if reach == "double near":
        _say(entry, "Its range is double near.")
    elif clause.ranges[1:]:
        entry.comments.append(f"Printed as {'/'.join(clause.ranges)}.")
    for rider in riders:
        if not (paragraph := next((each for each in paragraphs if _is_named(rider, each)), None)):
            if rider != clause.name or rider in clause.riders:
                _say(entry, f"{rider.capitalize()}.")
            continue
        found, words = wording.rider(*paragraph), f"{paragraph.name}. {paragraph.words}"
        effects += found.tables if found else []
        entry.comments += _guess(found)
        if found and found.whole:
            entry.comments.append(words)
        else:
            _say(entry, words)
    if effects:
        table["effects"] = effects
    return entry


def _say(attack: Entry, words: str) -> None:
    attack.table["text"] = f"{attack.table.get('text', '')} {words}".strip()


def _add_turn(made: Creature, choices: Sequence[Sequence[Clause]], rolls: dict[Clause, Entry]) -> None:
    """A routine holds only attack rolls, so the GM is reminded of a turn that has more in it."""

    def count(clause: Clause) -> int:
        return int(clause.count) if clause.count.isdecimal() else 1

    def blows(clause: Clause) -> str:
        name = str(rolls[clause].table["name"]).lower()
        return f"{count(clause)} {slug(name) if re.search(r',| and | or ', name) else name}"

    def in_words(choice: Sequence[Clause]) -> str:
        return " and ".join(f"{each.count} {each.name}" if each.is_roll else each.words for each in choice)

    strikes = [rolled for choice in choices if (rolled := [each for each in choice if each.is_roll])]
    if any(each[1:] for each in strikes) or len(strikes) > len(made.lists.get("attacks", ())):
        made.figures["routine"] = " or ".join(" and ".join(map(blows, each)) for each in strikes)
    else:
        for [clause] in strikes:
            if count(clause) != 1:
                rolls[clause].table["per_turn"] = count(clause)
    if any(
        not clause.count.isdecimal()
        or (not clause.is_roll and (choice[1:] or clause.count != "1" or clause.ranges))
        for choice in choices
        for clause in choice
    ):
        made.add("specials", {"name": "Attacks", "on": "turn", "text": " or ".join(map(in_words, choices))})
    elif not all(clause.is_roll for choice in choices for clause in choice):
        made.comments["attacks"] = [f"Each turn: {' or '.join(map(in_words, choices))}."]


# Specials


def _add_spell(made: Creature, paragraph: Paragraph, bonus: int | None) -> bool:
    named = _SPELL.fullmatch(paragraph.name)
    words = wording.unnamed(paragraph.words, made.name)
    if not named or not slug(named[1]) or not (casting := wording.casting(named[1], words)):
        return False
    table: Table = {"name": named[1], "tier": casting.dc - terms.SPELL_DC, "ability": named[2].lower()}
    table |= {"bonus": bonus} if bonus is not None else {}
    table |= {"range": casting.range} if casting.range else {}
    table |= {"focus": True} if casting.focus else {}
    table |= {"effects": casting.effects.tables} if casting.effects else {}
    made.add("spells", table | {"text": paragraph.words}, _guess(casting.effects))
    made.fates.append((named[1], _fate(casting.effects) if casting.effects else "partly"))
    return True


def _traits(paragraphs: Sequence[Paragraph], owner: str) -> dict[Paragraph, Traits]:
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


def _add_traits(made: Creature, paragraph: Paragraph, traits: Traits) -> Fate:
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


def _add_special(made: Creature, paragraph: Paragraph, is_action: bool, rolls: dict[Clause, Entry]) -> Fate:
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
                _say(attack, f"{name}. {words}")
            return "text"
    table: Table = {"name": name}
    table |= {"on": on} if on else {}
    table |= {"uses": uses} if uses else {}
    table |= {"effects": found.tables} if found else {}
    # Whom it reaches is in the words, so an action keeps them.
    if words and not (found and found.whole and on):
        made.add("specials", table | {"text": words}, _guess(found))
    else:
        made.add("specials", table, [words] if words else [])
    return "partly" if uses and not found else _fate(found)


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
