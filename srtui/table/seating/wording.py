"""Commands in plain words: for the GM who is asked, and for the player who asks or owes a roll."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from string import Formatter

from srtui.commands import binding, grammar, routines
from srtui.commands.grammar import Args, Call
from srtui.engine.events import Move
from srtui.engine.state import AnyState, Combatant
from srtui.errors import Refusal
from srtui.table import autoplay
from srtui.table.seating.waiting import TURN_ONLY, Item, Throw
from srtui.text.phrases import plain
from srtui.text.words import listed, matches, signed, slug, spaced, whole
from srtui.views import log
from srtui.views.players.filter import for_players, public_moves

Namer = Callable[[Combatant], str]
_COMMANDS = {
    "damage": "take {amount} damage",
    "attack": "attack {target}| with {with}",
    "use": "use {special}| on {targets}",
    "give": "hand| {count}| {item}| to {who}",
    "aid": "first aid for {target}",
    "grapple": "grapple {target}",
    "escape": "escape the grapple",
    "roll": "roll {what}",
    "hold": "hold the turn|: {trigger}",
    "act": "take the held turn",
    "next": "end the turn",
}
_OPTIONS = {"mod": "modifier {}", "help": "helped by {}", "approach=yes": "after closing in"}
_STAGES = {
    "effect rounds": "how many rounds it lasts",
    "effect turns": "how many turns it lasts",
    "effect level": "the condition's level",
    "effect count": "how many come",
    "effect block": "how much is blocked",
    "effect damage": "damage",
    "effect healing": "healing",
    "effect fatigue": "Fatigue",
    "effect save": "save",
    "effect save reroll": "save, rerolled",
    "effect save added": "save, one more for each 20",
    "save reroll": "save, rerolled",
    "save added": "save, one more for each 20",
    "bleed": "bleeding",
}
_AGAINST = re.compile(r"(?P<figure>.+) (?P<roll>check|save)|(?P<before>save|test) (?P<after>.+)")
"""A stage that names the figure which is rolled, such as "con check"."""
_MOST_LEAD_UP = 3
_PAYERS = ("from", "by")
"""The options that name who acts, in a command whose first word names who gains by it."""


def actor_of(call: Call, otherwise: str = "") -> str:
    """Of a pinned call. Empty if it hands over something that comes from nobody."""
    if "from" in call.command.options:
        return call.options.get("from", "")
    return (call.options.get("by") or call.words.get("who", otherwise)).rstrip(",")


def in_words(state: AnyState, call: Call, name_of: Namer = lambda who: who.name) -> str:
    """A pinned call, less who acts. No other word of it is left out, so a yes is never given blind."""
    templates, left = {**_COMMANDS, **state.system.words.commands}, _spelled(state, call, name_of)
    deed = ""
    for part in templates.get(call.command.name, call.command.name).split("|"):
        fields = [name for _, name, _, _ in Formatter().parse(part) if name]
        if all(name in left for name in fields):
            deed += part.format_map({name: left.pop(name) for name in fields})
    rest = [
        _option(state, name, call.options[name], word) if name in call.options else word
        for name, word in left.items()
        if name not in ("who", *_PAYERS)
    ]
    return ", ".join([deed, *rest])


def _option(state: AnyState, name: str, typed: str, word: str) -> str:
    if name.startswith("vs_"):
        return f"their {_option(state, name.removeprefix('vs_'), typed, word)}"
    known = {**_OPTIONS, **state.system.words.options}
    bare = {"yes": name, "no": f"no {name}"}.get(typed.lower(), f"{name} {{}}")
    return known.get(f"{name}={typed.lower()}", known.get(name, bare)).format(word)


def _spelled(state: AnyState, call: Call, name_of: Namer) -> dict[str, str]:
    """Each word and option. One that has lost its meaning, such as a spent item, stays as typed."""
    command, args, found = call.command, Args(), {**call.words, **call.options}
    kinds = {param.name: param.kind for param in (*command.params, *command.versus)}
    for name, kind in (*kinds.items(), *command.options.items()):
        if name not in found:
            continue
        word = call.words[name] if name in kinds and name in call.words else found[name]
        if kind in binding.NAMING:
            named = [state.combatants.get(each) for each in word.split(",") if each]
            args[name] = named[0]
            found[name] = listed((name_of(who) if who else "someone gone" for who in named), "and")
        elif name != "with" and args.get("who", True):
            with suppress(Refusal):
                args[name] = kind.read(word, state, args)
                found[name] = _thing(state, args[name], word, kind.label, name_of)
    if "with" in found and (who := args.get("who")):
        _spell_attacks(found, {key: attack.name for key, attack in who.sheet.attacks.items()})
    return found


def _thing(state: AnyState, meant: object, word: str, label: str, name_of: Namer) -> str:
    whose, dot, figure = word.rpartition(".")
    if dot and whose in state.combatants:
        return f"{name_of(state.combatants[whose])}'s {state.system.word_for(state, figure)}"
    if isinstance(meant, int) and not isinstance(meant, bool):
        return signed(meant) if label == "±N" else str(meant)
    if isinstance(meant, str):
        return meant if label == "TEXT" else state.system.word_for(state, slug(meant))
    if whole(word) is not None:
        return word
    return word.upper() if label == "SQUARE" else getattr(meant, "name", "") or spaced(word)


def _spell_attacks(found: dict[str, str], attacks: dict[str, str]) -> None:
    blows = [next(iter(matches(word, list(attacks))), word) for word in found.pop("with").split(",")]
    if blows[1:] or len(attacks) > 1:
        found["with"] = routines.in_words(blows, {blow: blow for blow in blows} | attacks)


def for_gm(state: AnyState, item: Item) -> str:
    """What waits, with who acts unless that is the seat which it is listed under."""
    if item.verb in autoplay.COMMANDS and state.active:
        return f"{state.active.name}'s turn"
    if item.verb == "next" and item.kind != "request":
        return "passing the turn"
    try:
        call = grammar.parse(item.line, state)
    except Refusal:
        return item.line
    actors = [name for name in actor_of(call, item.author).split(",") if name in state.combatants]
    listed_under = item.author if item.kind == "request" else item.owed_by
    names = listed((state.combatants[name].name for name in actors), "and")
    return in_words(state, call) if actors in ([], [listed_under]) else f"{names}, {in_words(state, call)}"


def called_for(state: AnyState, call: Call, roller: str) -> str:
    """What a player is told of the GM's command: its own part, with no option, such as the difficulty."""
    first = call.command.params[0].name if call.command.params else ""
    if roller not in call.words.get(first, "").split(",") or not (call.command.rolls or call.command.revises):
        return ""
    if first != "who" or call.command.name not in (*_COMMANDS, *state.system.words.commands):
        return call.command.name
    own = {name: word for name, word in call.words.items() if name not in ("vs_attribute", "vs_skill")}
    return in_words(state, Call(call.command, own | {"who": roller}, {}), lambda who: who.seen_as)


def lead_up(moves: Sequence[Move]) -> tuple[str, ...]:
    """The last that players may hear of these."""
    told = (each for move in public_moves(iter(moves)) for each in log.paragraphs(move.events, for_players))
    return tuple(plain(each.line).replace("\xa0", " ") for each in told)[-_MOST_LEAD_UP:]


def _own_deed(item: Item) -> str:
    """A helper or a target is told only what its own dice are for. So is one who ends a turn."""
    return item.public if item.author in ("", item.owed_by) and item.verb not in TURN_ONLY else ""


def _stage(state: AnyState, item: Item) -> str:
    stage, known = item.throw.what if item.throw else "", {**_STAGES, **state.system.words.stages}
    if item.throw and item.throw.save:
        further = known.get(stage, stage).removeprefix("save").strip(", ")
        return ", ".join(filter(None, [f"{item.throw.save} save", further]))
    if stage in known:
        return known[stage] or ("" if _own_deed(item) else stage)
    if found := _AGAINST.fullmatch(stage):
        figure, roll = found["figure"] or found["after"], found["roll"] or found["before"]
        return f"{state.system.word_for(state, slug(figure))} {roll}"
    return stage


def owed_words(state: AnyState, item: Item, throw: Throw) -> tuple[str, list[str]]:
    """Its title, and what has led to it. What changes from one stage to the next comes first."""
    deed, stage = _own_deed(item), _stage(state, item)
    command = state.system.commands.get(item.verb)
    revises = bool(command and command.revises)
    if revises and throw.lead_up[1:]:
        # After what was spent comes the new roll, and these dice are for what followed from it.
        deed = ""
    if not stage or f" {stage.lower()} " in f" {deed.lower().replace(',', '')} ":
        return _capital(deed or "a roll"), list(throw.lead_up)
    if deed and (revises or not throw.further):
        return _capital(f"{deed}: {stage}"), list(throw.lead_up)
    title = f"{throw.target}: {stage}" if throw.target else _capital(stage)
    return title, list(throw.lead_up) or ([f"{_capital(deed)}."] if deed else [])


def _capital(words: str) -> str:
    return words[0].upper() + words[1:]


def owed_for_gm(state: AnyState, item: Item) -> str:
    """The command, if the roll is its own; otherwise the roll, and the command that waits for it."""
    command, stage = for_gm(state, item), _stage(state, item)
    if _own_deed(item) or not stage:
        return command
    if item.verb in (*TURN_ONLY, "turn"):
        return f"{stage}, before the turn passes"
    return f"{stage}, in {command}" if item.verb in autoplay.COMMANDS else f"{stage} ({command})"
