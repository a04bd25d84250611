"""Commands in plain words: for the GM who is asked, and for the player who asks or owes a roll."""

from collections.abc import Callable
from contextlib import suppress
from string import Formatter

from srtui.commands import binding, grammar, routines
from srtui.commands.grammar import Args, Call
from srtui.engine.state import AnyState, Combatant
from srtui.errors import Refusal
from srtui.table.seating.waiting import Item
from srtui.text.words import listed, matches, signed, slug, spaced, whole

Namer = Callable[[Combatant], str]
_COMMANDS = {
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
    plain = {"yes": name, "no": f"no {name}"}.get(typed.lower(), f"{name} {{}}")
    return known.get(f"{name}={typed.lower()}", known.get(name, plain)).format(word)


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
    if roller not in call.words.get(first, "").split(","):
        return ""
    if first != "who" or call.command.name not in (*_COMMANDS, *state.system.words.commands):
        return call.command.name
    own = {name: word for name, word in call.words.items() if name not in ("vs_attribute", "vs_skill")}
    return in_words(state, Call(call.command, own | {"who": roller}, {}), lambda who: who.seen_as)


def owed_title(state: AnyState, item: Item) -> str:
    # A helper or a target is told only what its own dice are for.
    deed = item.public if item.author in ("", item.owed_by) else ""
    stage = item.throw.what if item.throw else ""
    stage = state.system.words.stages.get(stage, stage) or ("" if deed else stage)
    parts = [deed] if stage.lower() in deed.lower().replace(",", "").split() else [deed, stage]
    title = ": ".join(filter(None, parts)) or "a roll"
    return title[0].upper() + title[1:]
