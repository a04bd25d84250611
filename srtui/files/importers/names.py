"""A name from an index, such as "Rat, Giant", as it is said. In a list it would read as two creatures."""

import re

_SAID_LAST = re.compile(
    "acolyte|archer|assassin|berserker|boss|brute|captain|champion|chief|chieftain|cultist|druid|guard|hunter|"
    "king|knight|leader|lord|mage|matriarch|necromancer|priest|priestess|prince|princess|queen|raider|scout|"
    "shaman|soldier|sorcerer|swarm|thief|warlock|warlord|warrior|witch|wizard"
)
_SAID_FIRST = ("lesser", "greater")
_IN_AN_EPITHET = {"the", "of"}


def as_spoken(name: str) -> str:
    head, *qualifiers = (part.split() for part in name.split(", "))
    for words in filter(None, qualifiers):
        lower = [word.lower() for word in words]
        if _SAID_LAST.fullmatch(lower[-1]) or _IN_AN_EPITHET & set(lower):
            head = [*head, *words]
        else:
            at = 1 if len(head) > 1 and head[0].lower() in _SAID_FIRST else 0
            head = [*head[:at], *words, *head[at:]]
    return " ".join(head)
