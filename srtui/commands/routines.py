"""A turn's attacks, as a stat block gives them: "2 claw and 1 bite or 1 tail"."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import cycle

from srtui.commands import arguments
from srtui.commands.grammar import Call
from srtui.engine.state import AnyState
from srtui.errors import Refusal
from srtui.text.words import counted, pick, slug

MOST_BLOWS = 20
_BLOWS = re.compile(r"(?:([0-9]{1,6}) ?[x×]? )?(.+)")


def read(text: str, attacks: Collection[str]) -> list[tuple[str, ...]]:
    """The choices, each with the id of an attack for every blow. `and` binds more tightly than `or`."""
    choices = []
    for choice in re.split(r",? or ", text.lower()) if text else ():
        blows: list[str] = []
        for part in [choice] if slug(choice) in attacks else re.split(r",? and |, ", choice):
            found = _BLOWS.fullmatch(part.strip())
            count, name = (int(found[1] or 1), slug(found[2])) if found else (1, "")
            named = next(
                (
                    one
                    for one in (name, name[:-1], name[:-2])
                    if one in attacks and name.startswith(one) and name[len(one) :] in ("", "s", "es")
                ),
                None,
            )
            if not 1 <= count <= MOST_BLOWS - len(blows):
                raise Refusal("limit", f"Expected from 1 to {MOST_BLOWS} blows in a turn.")
            blows += [named or pick(name, attacks, "attack")] * count
        choices.append(tuple(blows))
    return choices


def choices(routine: str, per_turn: Mapping[str, int]) -> list[tuple[str, ...]]:
    """What it may do with a turn: its routine's choices, or else each attack as often as that may be made."""
    return read(routine, per_turn) or [(attack,) * times for attack, times in per_turn.items()]


def in_words(blows: Sequence[str], names: Mapping[str, str]) -> str:
    return " + ".join(counted(names[attack], times) for attack, times in Counter(blows).items())


def blows(call: Call, state: AnyState) -> list[Call]:
    """A call for each blow of `with=claw,claw,bite`. Several targets get them in turn."""
    attacks = call.options.get("with", "").split(",")
    if not call.command.strikes or len(attacks) < 2:
        return [call]
    if len(attacks) > MOST_BLOWS:
        raise Refusal("limit", f"The limit is {MOST_BLOWS} blows in a turn.")
    aimed = call.command.params[1].name
    targets = arguments.members(",".join(call.words[aimed].split()), state)
    return [
        call.but({aimed: target.id}, **{"with": attack}) for attack, target in zip(attacks, cycle(targets))
    ]
