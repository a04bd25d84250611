"""The clauses of ATK as a creature's attacks, with their riders, and as its turn."""

import re
from collections.abc import Sequence

from srtui.files.importers import damage, wording
from srtui.files.importers.attacks import Clause
from srtui.files.importers.creature import Creature, Entry, guess_in
from srtui.files.importers.printed import Paragraph
from srtui.files.importers.wording import Table
from srtui.text.words import slug

_RANGES = ("close", "near", "double near", "far")


def riders_of(clause: Clause) -> tuple[str, ...]:
    """An attack with no damage does what the special of its name says."""
    return clause.riders if clause.damage else (clause.name, *clause.riders)


def _figures_of(clause: Clause) -> object:
    return clause.name, clause.ranges, clause.bonus, clause.damage, clause.type, clause.riders


def add_attacks(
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
    entry, riders = made.add("attacks", {"name": name, "bonus": clause.bonus}), list(riders_of(clause))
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
        entry.say("Its range is double near.")
    elif clause.ranges[1:]:
        entry.comments.append(f"Printed as {'/'.join(clause.ranges)}.")
    for rider in riders:
        if not (paragraph := next((each for each in paragraphs if each.is_called(rider)), None)):
            if rider != clause.name or rider in clause.riders:
                entry.say(f"{rider.capitalize()}.")
            continue
        found, words = wording.rider(*paragraph), f"{paragraph.name}. {paragraph.words}"
        effects += found.tables if found else []
        entry.comments += guess_in(found)
        if found and found.whole:
            entry.comments.append(words)
        else:
            entry.say(words)
    if effects:
        table["effects"] = effects
    return entry


def add_turn(made: Creature, choices: Sequence[Sequence[Clause]], rolls: dict[Clause, Entry]) -> None:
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
