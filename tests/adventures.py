"""A folder of scenes in each game."""

from srtui.files.loader import load
from tests.games import BLOCKS
from tests.support import Game


def entry(system, side, name, speed=5, own=""):
    return f'[[{side}]]\nname = "{name}"\n{BLOCKS[system].format(speed=speed)}\n{own}\n'


def party(system, ann="", bo=""):
    rules = '[rules]\ncrit_effects = "describe"\n' if system == "shadowrealms" else ""
    members = entry(system, "party", "Ann", 6, ann) + entry(system, "party", "Bo", 4, bo)
    return f'system = "{system}"\n{rules}{members}'


def scene(system, title, foe, top="", own="", rest="", include='include = ["party.toml"]'):
    """`top` goes above the first heading, `own` in the foe's entry, and `rest` after it."""
    head = f'system = "{system}"\ntitle = "{title}"\n{include}\n{top}\n'
    return head + entry(system, "enemies", foe, own=own) + rest


def write(folder, system, **files):
    """Ann and Bo meet an Orc at the gate, an Ogre in the hall and an Orc in the vault. Returns its path.

    `files` stand in for those, or add to them, by their names without `.toml`.
    """
    usual = {
        "tale": f'system = "{system}"\ntitle = "The Long Tale"\ninclude = ["party.toml"]\n'
        'scenes = ["gate.toml", "hall.toml", "vault.toml"]\n',
        "party": party(system),
        "gate": scene(system, "Ambush at the Gate", "Orc"),
        "hall": scene(system, "The Traitor's Hall", "Ogre"),
        "vault": scene(system, "The Empty Vault", "Orc"),
    }
    for name, text in (usual | files).items():
        (folder / f"{name}.toml").write_text(text, encoding="utf-8")
    return folder / "tale.toml"


def adventure(folder, system, seed=1, save=None, **files):
    return Game(load(write(folder, system, **files)), seed, save)
