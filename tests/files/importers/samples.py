"""Creatures of our own, in the forms that `import` reads."""

HOUND = """\
BOG LURCHER
It hunts the reed beds by ear.
AC 13 (caked mud), HP 14, ATK 2 bite +3 (1d6 + ague) or 1 howl, MV near (swim), \
S +0, D +1, C +2, I -4, W +3, Ch -1, AL N, LV 2
Ague. DC 12 CON or 1d4 damage.
Howl. All enemies in near DC 9 WIS or paralyzed 1d4 rounds.
"""

HOUND_TABLE = {
    "name": "Bog Lurcher",
    "notes": "It hunts the reed beds by ear. Armor: caked mud.",
    "level": 2,
    "alignment": "neutral",
    "health": 14,
    "ac": 13,
    "speed": "near (swim)",
    "mods": {"str": 0, "dex": 1, "con": 2, "int": -4, "wis": 3, "cha": -1},
    "attacks": [
        {
            "name": "Bite",
            "bonus": 3,
            "damage": "1d6",
            "type": "piercing",
            "per_turn": 2,
            "effects": [{"save": "con", "dc": 12, "damage": "1d4"}],
        }
    ],
    "specials": [
        {
            "name": "Howl",
            "effects": [{"to": "target", "save": "wis", "dc": 9, "condition": "paralyzed", "rounds": "1d4"}],
            "text": "All enemies in near DC 9 WIS or paralyzed 1d4 rounds.",
        }
    ],
}

HOUND_RECORD = {
    "name": "Bog Lurcher",
    "description": "It hunts the reed beds by ear.",
    "level": 2,
    "alignment": "Neutral",
    "ac": 13,
    "armor_type": "caked mud",
    "hp": 14,
    "movement": "near (swim",
    "attack": "2 bite + 3 (1d6 +  ague) or 1 howl",
    "stats": {"str": "+0", "dex": "+1", "con": "+2", "int": "-4", "wis": "+3", "cha": "-1"},
    "actions": [
        {"name": "Ague", "description": "DC 12 CON or 1d4 damage."},
        {"name": "Howl", "description": " All enemies in near DC 9 WIS or paralyzed 1d4 rounds."},
    ],
}

HOUND_NOTE = """\
---
name: "Bog Lurcher"
statblock: true
Description: "It hunts the reed beds by ear."
ac: 13 (caked mud)
hp: 14
ATK: "2 bite +3 (1d6 + ague) or 1 howl"
MV: "near (swim)"
Stats: [+0, +1, +2, -4, +3, -1]
AL: N
LV: 2
Abilities:
  - name: "Ague"
    desc: "DC 12 CON or 1d4 damage."
  - name: "Howl"
    desc: "All enemies in near DC 9 WIS or paralyzed 1d4 rounds."
---

### Bog Lurcher

**AC** 13, **HP** 14, **MV** near (swim)
"""

WITCH = """\
WITCH OF THE WEIR
She keeps the sluices, and what washes into them. Eels follow her.
AC 12, HP 20, ATK 1 gaff (close/near) +2 (1d6 + 1) and 2 spell +4, MV near, \
S -1, D +2, C +0, I +3, W +1, Ch +1, AL C, LV 5
Oilskin. Cold immune. Half damage from stabbing weapons.
Cloak of Eels. Each eel is LV 1, AC 11, HP 2, and bites whoever grabs her. They scatter at dawn.
Brine (INT Spell). DC 12. Far, one target. 2d6 damage.
Still Water (INT Spell). DC 13. Focus. One target in near paralyzed for duration.
"""

DEVIL = """\
DUST DERVISH
A column of grit with a grudge.
AC 15, HP 18/33, ATK 2 scour +4/+6 (1d6/2d6) or 1 sandblast, MV double near (fly), \
S +1, D +4, C +1, I -2, W +0, Ch -2, AL N, LV 4/7
Sandblast. Fills a near-sized cube extending from dervish. DC 12 DEX or 2d4/3d4 damage.
"""


def block(attack="1 bite +1 (1d4)", *specials):
    figures = "MV near, S +0, D +0, C +0, I +0, W +0, Ch +0, AL N, LV 1"
    return "\n".join(["THING", f"AC 10, HP 5, ATK {attack}, {figures}", *specials])
