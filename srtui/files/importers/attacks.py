"""An ATK text, such as "2 bite +3 (1d6 + ague) or 1 howl", clause by clause."""

import re

from srtui.files.importers.damage import STATED
from srtui.files.importers.printed import RANGE, Unclear
from srtui.records import frozen
from srtui.systems.shadowdark.terms import ABILITIES, ABILITY_NAMES
from srtui.text.words import quoted

_JOINT = re.compile(r"\([^()]*+\)|(?:, ?| )(and|or) |(,) ?")
_COUNT = re.compile(r"([0-9]{1,3}(?:d[0-9]{1,3})?)(?: ?[x×])? ")
_RANGES = re.compile(rf" ?\(({RANGE}(?:/{RANGE})*)\)")
_CLAUSE = re.compile(r"(.+?)(?: ?([+-]) ?([0-9]{1,3}))?(?: ?\(([^()]++)\))?")
_TYPE = re.compile(rf" ({'|'.join(STATED)})(?: damage)?(?= ?[+,]|$)")
_AMOUNT = r"(?:[0-9]*+d[0-9]++|[0-9]++)"
_DAMAGE = re.compile(rf"({_AMOUNT}(?: ?[+-] ?{_AMOUNT}(?= ?[+,-]|$))*)(?![\w/])(.*)")
_QUALIFIED = re.compile(rf" ?(?:[x×*] ?[0-9]|(?:or|per|each|if|{'|'.join([*ABILITIES, *ABILITY_NAMES])})\b)")
"""What makes the amount before it something other than the Health that a hit takes, as in "1d4 CON"."""


@frozen
class Clause:
    words: str
    count: str
    name: str
    ranges: tuple[str, ...]
    bonus: int | None
    damage: str
    type: str
    """As in "1d6 fire". In "1d6 + poison" the word is a rider."""
    riders: tuple[str, ...]

    @property
    def is_spell(self) -> bool:
        return self.name in ("spell", "spells") and not self.damage

    @property
    def is_roll(self) -> bool:
        """Whether it is an attack roll. Any other clause stands for a special, or for the spells."""
        return self.bonus is not None and not self.is_spell


def tidy(text: str) -> str:
    text = re.sub(r"(?<=[(/]) | (?=[)/,])", "", text.lower())
    return re.sub(r"(?<=[\w)])\(|(?<=\))(?=[\w+-])", lambda found: f" {found[0]}", text)


def choices(text: str) -> list[list[Clause]]:
    """What it may do with a turn. `and` binds more tightly than `or`."""
    text = tidy(text)
    if text in ("none", "-", "0"):
        return []
    if not re.fullmatch(r"(?:[^()]|\([^()]*+\))*+", text):
        raise Unclear(f"the brackets of ATK don't pair up in {quoted(text)}")
    parts, joints, start = [], [], 0
    for joint in _JOINT.finditer(text):
        # Neither a count nor a figure stands beside the "and" of a ball and chain.
        between = _COUNT.match(text, joint.end()) or re.match(r"[0-9)]", text[joint.start() - 1 :])
        if (word := joint[1] or joint[2]) and (between or word == "or"):
            parts.append(text[start : joint.start()])
            joints.append(word)
            start = joint.end()
    found = [[_clause(parts[0] if parts else text)]]
    for at, part in enumerate([*parts, text[start:]][1:]):
        # A comma means what the list that it is in ends with.
        if next((word for word in joints[at:] if word != ","), "and") == "or":
            found.append([])
        found[-1].append(_clause(part))
    return found


def _clause(words: str) -> Clause:
    count = _COUNT.match(words)
    rest = words[count.end() :] if count else words
    ranges = _RANGES.search(rest)
    found = _CLAUSE.fullmatch(_RANGES.sub("", rest, count=1).strip())
    # A figure in the name would be a bonus or a damage that has gone astray.
    if not found or not re.fullmatch(r"(?:\+ ?[0-9] )?[^\W\d][^()+0-9]*+", found[1]):
        raise Unclear(f"expected an attack such as 2 bite +3 (1d6), not {quoted(words)}")
    name, sign, bonus, within = found.groups("")
    kind, damage = "", _DAMAGE.fullmatch(within)
    if damage and _QUALIFIED.match(damage[2]):
        damage = None
    elif damage:
        within = damage[2]
        if stated := _TYPE.match(within):
            kind, within = STATED[stated[1]], within[stated.end() :]
    elif re.match(r"[0-9]", within):
        raise Unclear(f"expected damage such as 1d6 + 1, not {quoted(within)}")
    return Clause(
        words=re.sub(r"(?<=[+-]) (?=[0-9])", "", words),
        count=count[1] if count else "1",
        name=name.replace("+ ", "+").strip(),
        ranges=tuple(ranges[1].split("/")) if ranges else (),
        bonus=int(sign + bonus) if bonus else None,
        damage=damage[1].replace(" ", "") if damage else "",
        type=kind,
        riders=tuple(filter(None, map(str.strip, re.split(r"[+,]", within)))),
    )
