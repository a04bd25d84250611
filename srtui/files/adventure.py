"""An adventure's file: its list of scenes. The rest of it lies beneath each scene, as an include would."""

import os
from pathlib import Path

from srtui.engine.encounter import Adventure, scene_name
from srtui.files import includes
from srtui.files.document import Document, Findings, real
from srtui.text.words import clean, clean_lines, quoted, slug

NEXT = "next"
MOST_SCENES = 1_000
OWN_KEYS = ("title", "notes")
"""Those that aren't handed down to its scenes."""
_OF_A_SCENE = ("enemies", "cues", "map", "read-aloud", "specials", "loot", "xp")


def is_adventure(document: Document) -> bool:
    return includes.setting(document, "scenes")[1] is not None


def read(document: Document, findings: Findings) -> Adventure:
    """Its scenes needn't have been written yet."""
    for key in document.data:
        if slug(key) in _OF_A_SCENE:
            message = f"{clean(key)} belongs in a scene's own file. Here it would be in every scene."
            findings.add(document, (key,), message)
    title, notes = (includes.setting(document, key)[1] or "" for key in OWN_KEYS)
    scenes = tuple(_scenes(document, findings).values())
    title = clean(str(title)) or clean(document.path.stem)
    public_title = clean(str(includes.setting(document, "public-title")[1] or ""))
    return Adventure(str(document.path), title, clean_lines(str(notes)), scenes, public_title)


def _scenes(document: Document, findings: Findings) -> dict[str, str]:
    key, given = includes.setting(document, "scenes")
    names, found = given if isinstance(given, list) else [given], dict[str, str]()
    if not 1 <= len(names) <= MOST_SCENES:
        findings.add(document, (key,), f"scenes: expected from 1 to the limit of {MOST_SCENES:,} files.")
        return found
    for at, name in enumerate(names):
        if not isinstance(name, str) or not slug(Path(name).stem) or "\0" in name:
            findings.add(document, (key, at), 'scenes: expected names of files, such as ["gate.toml"].')
            continue
        path = scene_file(name.strip(), document.path.parent)
        called = slug(scene_name(str(path)))
        if path == document.path:
            findings.add(document, (key, at), "An adventure can't be one of its own scenes.")
        elif called in (*found, NEXT):
            why = "is listed already" if called in found else 'would be taken for "scene next"'
            findings.add(document, (key, at), f"A scene called {quoted(called)} {why}. Rename its file.")
        else:
            found[called] = str(path)
    return found


def scene_file(name: str, folder: Path) -> Path:
    whole = name if name.lower().endswith(".toml") else f"{name}.toml"
    return real(includes.beside(whole, folder) or folder / os.path.expanduser(whole))
