"""What could come next on a command line, and what the command takes."""

from srtui.commands import arguments, grammar
from srtui.commands.grammar import Args, Command, WordType
from srtui.engine.state import AnyState
from srtui.errors import Refusal
from srtui.text.words import matches, slug


def usage(line: str, state: AnyState) -> Command | None:
    """The command that is being typed; for `odds`, the one that it is about."""
    words = line.lower().strip().removeprefix("odds ").split()
    return state.system.commands.get(words[0]) if words else None


def complete(line: str, state: AnyState) -> list[str]:
    """Words to put in place of the last one, which is empty after a space."""
    *before, last = line.split(" ")
    before = [word for word in before if word]
    commands = state.system.commands
    if before and before[0].lower() == "odds":
        before, commands = before[1:], {name: c for name, c in commands.items() if c.odds}
    if not before:
        return [name for name in commands if name.startswith(last.lower())]
    if not (command := commands.get(before[0].lower())):
        return []
    if command.name == "amend":
        return _starting(last, [example.partition("=")[0] + "=" for example in state.system.corrections])
    try:
        args, kind = _read_so_far(command, before[1:], state)
        name, equals, start = last.partition("=")
        if equals:
            known = arguments.YES_NO if name in ("secret", "approach") else command.options.get(name)
            return [f"{name}={word}" for word in _offered(known, start, state, args)]
        given = {word.partition("=")[0] for word in before}
        options = [o for o in command.all_options if o not in given and not o.startswith("vs_")]
        options = options if command.rolls else [o for o in options if o != "dice"]
        # A word that is still to come is likelier than an option that starts alike.
        words = _offered(kind, last, state, args)
        return words or _starting(last, [f"{o}=" for o in options if last or not kind])
    except (Refusal, KeyError):
        # An earlier word is wrong or missing, and what this one may be depends on it.
        return []


def _read_so_far(
    command: grammar.Command, given: list[str], state: AnyState
) -> tuple[Args, WordType[object] | None]:
    params, args = list(command.params), Args()
    for word in given:
        if command.versus and word.lower() == "vs":
            params = list(command.versus)
        elif "=" not in word and params and params[0].takes == "word":
            param = params.pop(0)
            one = arguments.members(word, state)[0].id if param.kind.group else word
            args[param.name] = param.kind.read(one, state, args)
    return args, params[0].kind if params else None


def _offered(kind: WordType[object] | None, start: str, state: AnyState, args: Args) -> list[str]:
    head, comma, tail = start.rpartition(",")
    words = list(kind.suggest(state, args)) if kind else []
    found = _starting(tail, words) or (matches(tail, words) if slug(tail) else [])
    return [head + comma + word for word in found]


def _starting(start: str, words: list[str]) -> list[str]:
    return [word for word in words if word.startswith(start.lower())]
