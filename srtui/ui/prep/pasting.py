"""Stat blocks that are pasted into the builder."""

from srtui import systems
from srtui.engine.encounter import ENEMIES
from srtui.errors import SrtuiError
from srtui.files.draft import Draft
from srtui.files.outline import KeyPath
from srtui.text.phrases import Line, dim
from srtui.text.words import plural
from srtui.ui.prep.choosing import said

_GAME = "shadowdark"
_MOST_ENTRIES = 12
"""More at once are a bestiary to choose from, and not one fight's enemies."""


def advice(system: str) -> list[Line]:
    return [dim("Paste a stat block to add it.")] if system == _GAME else []


def add(draft: Draft, text: str) -> tuple[KeyPath, list[Line]]:
    """Returns the last new entry, and what to tell the GM."""
    from srtui.files.importers import reading, writing

    if draft.system != _GAME:
        raise SrtuiError(
            f"Only Shadowdark stat blocks can be pasted, and this is {systems.get(draft.system).title}."
        )
    creatures, problems = reading.read(text, taken=draft.sketch().templates)
    wrong = "\n".join(f"Line {each.line}: {each.message}" for each in problems if not each.warning)
    if not creatures:
        raise SrtuiError(wrong)
    draft.add_sections("\n".join(map(writing.section, creatures)))
    key_path: KeyPath = ()
    if len(creatures) > _MOST_ENTRIES:
        return key_path, [
            *said(f"Read {plural(len(creatures), 'creature')}; a adds them."),
            *said(wrong, "bad"),
        ]
    for creature in creatures:
        key_path = draft.append(ENEMIES, {"from": creature.id})
    added = (f"Added {each.name}. {reading.left_as_text(each)}" for each in creatures)
    return key_path, [*said(wrong, "bad"), *said("\n".join(added))]
