"""A printed stat block as a creature: which of its specials is a rider, a spell, a trait or an action."""

from srtui.files.importers import attacks, blows, figures, specials, wording
from srtui.files.importers.creature import Creature, fate_of
from srtui.files.importers.names import as_spoken
from srtui.files.importers.printed import Paragraph, Printed, capitalized
from srtui.text.words import slug


def creature(block: Printed) -> Creature:
    """Raises `Unclear`."""
    name = capitalized(block.name)
    shown = as_spoken(name)
    made = Creature(slug(name), shown, block.line, {"name": shown} | figures.of(block))
    made.comments["name"] = [*block.remarks]
    choices = attacks.choices(block.figures["ATK"])
    clauses = [clause for choice in choices for clause in choice]
    paragraphs = [Paragraph(_special_name(each.name), each.words) for each in block.paragraphs]
    rolls = blows.add_attacks(made, choices, paragraphs)
    actions = [clause for clause in clauses if not clause.is_roll and not clause.is_spell]
    riders = [rider for clause in clauses if clause.is_roll for rider in blows.riders_of(clause)]
    bonus = next((clause.bonus for clause in clauses if clause.is_spell), None)
    traits = specials.traits_in(paragraphs, name)
    for each in paragraphs:
        is_action = any(each.is_called(clause.name) for clause in actions)
        if not is_action and any(each.is_called(rider) for rider in riders):
            found = wording.rider(*each)
            fate = fate_of(found)
        elif specials.add_spell(made, each, bonus):
            continue
        elif each in traits and not is_action:
            fate = specials.add_traits(made, each, traits[each])
        else:
            fate = specials.add_special(made, each, is_action, rolls)
        made.fates.append((each.name, fate))
    for clause in clauses:
        described = (
            "spells" in made.lists if clause.is_spell else any(p.is_called(clause.name) for p in paragraphs)
        )
        if not clause.is_roll and (not described or clause.damage or clause.riders):
            made.add("specials", {"name": clause.name.capitalize(), "text": clause.words})
    blows.add_turn(made, choices, rolls)
    return made


def _special_name(name: str) -> str:
    return capitalized(name) if slug(name) else "Special"
