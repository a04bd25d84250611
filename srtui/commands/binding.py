"""From a call's words to the things that they mean in a fight."""

from collections.abc import Callable, Iterable, Mapping
from itertools import product
from keyword import iskeyword

from srtui import limits
from srtui.commands import arguments
from srtui.commands.grammar import Args, Call
from srtui.engine.state import AnyState
from srtui.errors import Refusal

NAMING = (arguments.WHO, arguments.ONE, arguments.SEVERAL, arguments.GROUP)


def keyword_for(option: str) -> str:
    return f"{option}_" if iskeyword(option) else option


def bind(call: Call, state: AnyState) -> Args:
    command, args = call.command, Args()
    for param in (*command.params, *command.versus):
        if param.name in call.words:
            args[param.name] = param.kind.read(call.words[param.name], state, args)
    for name, kind in command.options.items():
        if name in call.options:
            try:
                args[keyword_for(name)] = kind.read(call.options[name], state, args)
            except Refusal as refusal:
                raise Refusal(refusal.code, f"{name.removeprefix('vs_')}=: {refusal}") from None
    return args


def singles(call: Call, state: AnyState) -> list[Call] | None:
    """One call for each member, if the call names a group."""
    for name, kind in call.command.options.items():
        if kind.vet and name in call.options:
            kind.vet(call.options[name], call, state)
    apart = call.command.one_by_one(call, state) if call.command.one_by_one else ()
    groups = {
        param.name: [who.id for who in arguments.members(call.words[param.name], state)]
        for param in call.command.params
        if (param.kind.group or param.name in apart)
        and param.name in call.words
        and arguments.is_group(call.words[param.name], state)
    }
    if not groups:
        return None
    calls = []
    for ids in product(*groups.values()):
        calls.append(call.but(dict(zip(groups, ids, strict=True))))
        if len(calls) > limits.COMBATANTS:
            raise Refusal("limit", f"The limit is {limits.COMBATANTS:,} actions in one command.")
    return calls


def each_of(calls: Iterable[Call], state: AnyState) -> list[Call]:
    """The calls, with `singles` in place of any that names a group."""
    return [single for call in calls for single in singles(call, state) or [call]]


def check(calls: Iterable[Call], state: AnyState) -> None:
    """Refuse a wrong word in any of them, before one is carried out."""
    for single in each_of(calls, state):
        bind(single, state)


def pinned(call: Call, state: AnyState) -> Call:
    """The call with ids for names, so that it means the same if a correction has it given again."""

    def ids(word: str, several: bool) -> str:
        word = ",".join(word.split()) if several else word
        found = ",".join(who.id for who in arguments.members(word, state))
        # The comma keeps a group of one a group.
        return f"{found}," if arguments.is_group(word, state) and "," not in found else found

    return _naming(call, ids)


def renamed(call: Call, ids: Mapping[str, str]) -> Call:
    """A pinned call, with other ids for its own."""
    return _naming(call, lambda word, several: ",".join(name and ids[name] for name in word.split(",")))


def named(call: Call) -> list[str]:
    """The ids in a pinned call."""
    found: list[str] = []

    def note(word: str, several: bool) -> str:
        found.extend(filter(None, word.split(",")))
        return word

    _naming(call, note)
    return found


def _naming(call: Call, change: Callable[[str, bool], str]) -> Call:
    """`change` gets each word that names combatants, and whether spaces may part them."""
    command = call.command
    words = {
        param.name: change(call.words[param.name], param.kind is arguments.SEVERAL)
        for param in (*command.params, *command.versus)
        if param.kind in NAMING and param.name in call.words
    }
    options = {
        name: change(word, command.options[name] is arguments.SEVERAL)
        for name, word in call.options.items()
        if command.options.get(name) in NAMING
    }
    return call.but(words, **options)
