"""`srtui schema`: a JSON Schema for editors, made from the models that validate the files."""

from collections.abc import Iterator
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue, models_json_schema
from pydantic_core import core_schema

from srtui import systems
from srtui.files.tidying import merged_schemas
from srtui.mechanics.effects.schema import EffectSchema, ItemSchema, SpecialSchema, WithEffectsSchema
from srtui.schema.encounter import (
    Arrival,
    ConditionSchema,
    Cue,
    EncounterSchema,
    Schema,
    StatBlockSchema,
    no_items,
    no_keys,
)
from srtui.schema.values import Range

_ABOUT: dict[type[Schema], dict[str, str]] = {
    EncounterSchema: {
        "include": "Other files, relative to this one. A bundled file is used if there is none of that name.",
        "scenes": "An adventure's encounter files, in order. The rest of this file is shared by them.",
        "read_aloud": "Shown to the GM as the scene opens, and to the players by `say`.",
        "creatures": "Templates, for `from` and for the `add` command.",
        "title": "The default is the file's name.",
        "public_title": "The title that players see.",
        "notes": "For the GM's eyes.",
        "cues": "Reminders that the GM sees at a round or an event.",
        "specials": "The encounter's own, such as a lair's: each round, or when the GM chooses.",
        "loot": "What the party can find here, written as items are.",
        "xp": "Experience for the scene itself, beside that for its enemies.",
        "mishaps": "A table of a wizard's mishaps, in place of the built-in one.",
    },
    StatBlockSchema: {
        "from": "The creature whose keys this one starts with.",
        "notes": "For the GM's eyes.",
        "count": 'How many copies: a number, or dice such as "1d4+1".',
        "alias": "What players see until `identify`.",
        "hidden": "Out of the players' view until it is revealed.",
        "surprised": "It is surprised in round 1.",
        "arrives": 'A round, { down = "NAME" } or { half = "NAME" }.',
        "routine": 'A turn\'s attacks, such as "2 claw and 1 bite or 1 tail".',
        "specials": "What it can use, and what goes off by itself.",
        "items": "What it holds: names, or tables with a count and the keys of a special.",
        "loot": "What it leaves when it is beaten, written as items are.",
        "uses_spent": "The uses that are already gone, by the name of the special or the item.",
        **dict.fromkeys(("xp", "experience"), "What it has earned, or what beating an enemy is worth."),
        "immune": "Damage types and conditions that do nothing to it.",
        "resist": "Damage types that do less to it.",
        "vulnerable": "Damage types that do more to it.",
        "only_damaged_by": "No other kind of damage harms it.",
        "spells": "What it can `cast`.",
        "lost_spells": "The spells that it can't cast until it rests.",
        "penance": "The spells that stay lost until it has done penance.",
        "spell_dc": "The least DC of a foe's spell that is cast on it.",
        "backstab": "true for a thief's, or a number of extra dice.",
        "shield": "The dice that come off a blow when it defends with its shield.",
        "armor_critical_range": "What its armor adds to the critical range.",
        "unarmed_prowess": "Its Martial Proficiency, if it is proficient unarmed.",
        "overheal": "Health above the maximum.",
    },
    Cue: {
        "every": "It comes again after this many rounds.",
        "half": "When this combatant reaches half its wounds.",
    },
    ConditionSchema: {"ends_when_hurt": "Damage ends it."},
    Arrival: {"half": "When this combatant reaches half its wounds."},
    WithEffectsSchema: {
        "effects": "What it does, in order. A bare name is a condition.",
        "text": "Shown in the stat block, and put before the GM when it comes into play.",
        "tier": "A spell's DC is 10 and this.",
        "focus": "The spell lasts while its caster keeps focus.",
        "action_points": "The Action Points that it costs.",
        "energy": "The Energy that it costs.",
        "recovery": "Which recovery gives its uses back.",
        "power": "It is a power, which is rolled once for all its targets.",
        "area": "It is a power that meets Reflexes in place of Evasion.",
        "block": "It can be used to block a blow.",
    },
    SpecialSchema: {
        "on": 'When it goes off. "use" is by choice, and "attacked" is a reaction before the wound.',
        "uses": "How often, until a rest.",
        "recharge": "One use, which comes back on a d6 of this or more as its turn begins.",
    },
    ItemSchema: {"count": "How many it holds."},
    EffectSchema: {
        "to": "target, self, attacker, allies or foes. For the encounter's own: party, enemies or a name.",
        "damage": "A number or dice; in ShadowRealms, boxes or a damage code.",
        "type": "The kind of its damage, for immunity and resistance.",
        "heal": "A number or dice.",
        "overheal": "The healing may pass the maximum.",
        "fatigue": "A number or dice.",
        "condition": "It lasts until cleared, unless turns, rounds or until is given.",
        "level": "Of a condition that has levels.",
        "turns": "How many of the bearer's turns the condition lasts.",
        "rounds": "How many rounds the condition lasts.",
        "until": "Whose next turn ends the condition.",
        "tied": "The condition ends when its bearer or its cause is down or gone.",
        "clear": "One or more conditions to end.",
        "push": "The squares that it is pushed, straight away from the owner.",
        "block": 'In a reaction, what is taken off the wound: a number, dice, "half" or "all".',
        "add": "A creature that joins the owner's side.",
        "count": "How many are added: a number or dice.",
        "say": "A line for everyone.",
        "ask": "A question for the GM alone.",
        "save": "The roll by which a target avoids it. In Paths to Eternity, the name of a rating.",
        "dc": "What the save must reach.",
        "half": "A successful save halves the damage.",
        "success": "Further effects, if the save succeeds.",
        "failure": "Further effects, if the save fails.",
        "unless": "It passes over whoever is immune to this.",
        "instead": "The effects on one whom it passes over.",
    },
}
"""By the form that has the key, or that form's heirs."""


def _described(form: type[Schema], keys: dict[str, Any]) -> dict[str, Any]:
    about = {
        key: text for base, texts in _ABOUT.items() if issubclass(form, base) for key, text in texts.items()
    }
    return {key: made | {"description": about[key]} if key in about else made for key, made in keys.items()}


def _forms(form: type[Schema] = Schema) -> Iterator[type[Schema]]:
    yield form
    for heir in form.__subclasses__():
        yield from _forms(heir)


class _Generator(GenerateJsonSchema):
    """Adds what the models' own validators allow and forbid."""

    partial: frozenset[type[Schema]]
    """The forms whose keys may come from a template."""

    def nullable_schema(self, schema: core_schema.NullableSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])  # TOML has no null.

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        made = super().default_schema(schema)
        for empty in (no_items, no_keys):
            made |= {"default": empty()} if schema.get("default_factory") is empty else {}
        return {key: value for key, value in made.items() if key != "default" or value is not None}

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def function_after_schema(self, schema: core_schema.AfterValidatorFunctionSchema) -> JsonSchemaValue:
        made, check = super().function_after_schema(schema), schema["function"]["function"]
        return made | {"minimum": check.low, "maximum": check.high} if isinstance(check, Range) else made

    def function_before_schema(self, schema: core_schema.BeforeValidatorFunctionSchema) -> JsonSchemaValue:
        made = super().function_before_schema(schema)
        if "enum" not in made:
            return made
        others = {word: meant for form in _forms() for word, meant in form.synonyms.items()}
        return made | {
            "enum": made["enum"] + [word for word, meant in others.items() if meant in made["enum"]]
        }

    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        made, form = super().model_schema(schema), schema["cls"]
        if not issubclass(form, Schema):
            return made
        # A docstring is for those who work on srtui.
        made = {key: value for key, value in made.items() if key not in ("description", "title")}
        keys = made["properties"] = _described(form, made["properties"])
        if issubclass(form, EffectSchema) and not form.has_fatigue:
            del keys["fatigue"]
        keys |= {word: keys[meant] for word, meant in form.synonyms.items() if meant in keys}
        if form in self.partial:
            made.pop("required", None)
        return {"anyOf": [made, keys[form.shorthand]]} if form.shorthand else made


def schema(game: str) -> dict[str, Any]:
    system = systems.get(game)
    book, block = system.schemas()

    class Generator(_Generator):
        partial = merged_schemas(block)

    names, found = models_json_schema(
        [(book, "validation"), (block, "validation")], schema_generator=Generator
    )
    definitions, stat_block = found["$defs"], names[block, "validation"]
    top: dict[str, Any] = definitions.pop(names[book, "validation"]["$ref"].rpartition("/")[2])
    own = definitions[stat_block["$ref"].rpartition("/")[2]]["properties"]
    own |= _described(block, {"from": {"type": "string"}})
    required = [field.alias or name for name, field in block.model_fields.items() if field.is_required()]
    spellings = [[key, *(word for word, meant in block.synonyms.items() if meant == key)] for key in required]
    whole = {"allOf": [{"anyOf": [{"required": [word]} for word in words]} for words in spellings]}
    entry = {"allOf": [stat_block], "anyOf": [{"required": ["from"]}, whole]}
    top["properties"] |= {
        "system": {"enum": [game]},
        "include": {"type": ["array", "string"], "items": {"type": "string"}},
        "scenes": {"type": ["array", "string"], "items": {"type": "string"}},
        "creatures": {"type": "object", "additionalProperties": stat_block},
        "party": {"type": "array", "items": entry},
        "enemies": {"type": "array", "items": entry},
    }
    top["properties"] = _described(book, top["properties"])
    heading = {"$schema": Generator.schema_dialect, "title": f"An srtui encounter for {system.title}"}
    return heading | top | {"$defs": definitions}
