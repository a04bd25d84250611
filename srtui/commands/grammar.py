"""The shape of a command. One table of these drives parsing, completion, help and the manual."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import field, replace
from typing import Any, ClassVar, Generic, Literal, NamedTuple, Protocol, TypeVar

from srtui import limits
from srtui.engine.state import AnyState
from srtui.errors import Refusal
from srtui.records import frozen
from srtui.text.display import Odds
from srtui.text.words import is_skipped, listed, nearest, printable, quoted, slug

Args = dict[str, Any]
"""What a command's words have been read as so far, by parameter."""
Result = dict[str, object]
T_co = TypeVar("T_co", covariant=True)


class WordType(NamedTuple, Generic[T_co]):
    """A kind of word. Both functions get the game's state, and the arguments that were read before it."""

    label: str
    read: Callable[[str, Any, Args], T_co]
    suggest: Callable[[Any, Args], Iterable[str]] = lambda state, args: ()
    group: bool = False
    """Whether a group may stand here, to have the command carried out once for each member."""
    vet: Callable[[str, "Call", Any], None] | None = None
    """For an option that is shared out among a group's rolls: refuses a part that is for none of them."""
    least_rolled: int | None = None
    """For an amount that may be dice: what a lower total counts as."""


class Param(NamedTuple):
    name: str
    """The keyword under which the command's function gets it."""
    kind: WordType[object]
    optional: bool = False
    takes: Literal["word", "words", "value", "text"] = "word"
    """One word; all the words left, which the kind reads as one; or the rest of the line as typed.

    A value is words too, but a list or a table in it keeps its quotes and its `=`.
    """
    label: str = ""

    @property
    def usage(self) -> str:
        label = self.label or self.kind.label
        return f"[{label}]" if self.optional else label


@frozen
class Command:
    name: str
    summary: str
    run: Callable[..., Any]
    """Gets a `Step` and the arguments as keywords (`with` as `with_`), and may return a `Result`."""
    params: tuple[Param, ...] = ()
    options: Mapping[str, WordType[object]] = field(default_factory=dict)
    required: tuple[str, ...] = ()
    """Options that must be given."""
    rolls_dice: bool = False
    """For a roll that has no `odds`."""
    odds: Callable[..., Odds] | None = None
    """Gets the state, and the same arguments as `run`."""
    versus: tuple[Param, ...] = ()
    """Words that follow `vs`. An option given there gets the prefix `vs_`, if the command has that too."""
    revises: bool = False
    """If so, `run` gets the state and the last roll's `Call` too, and returns the call to replace it with."""
    example: str = ""
    tidy: "Callable[[Call, AnyState], Call] | None" = None
    """Sorts out words that only the fight can tell apart."""
    one_by_one: "Callable[[Call, AnyState], Sequence[str]] | None" = None
    """Those parameters that take several, for each of whom this call is carried out all the same."""

    @property
    def rolls(self) -> bool:
        """A roll can be amended, and takes `secret=`."""
        return self.rolls_dice or self.odds is not None

    @property
    def strikes(self) -> bool:
        """An attack may be several blows, takes `react=` and `approach=`, and uses up a group's turns."""
        return self.name == "attack"

    @property
    def all_options(self) -> list[str]:
        given = {"dice": True, "secret": self.rolls, "react": self.strikes, "back": self.revises}
        given["approach"] = self.strikes
        return [*self.options, *(name for name, taken in given.items() if taken)]

    @property
    def usage(self) -> str:
        words = [self.name, *(param.usage for param in self.params)]
        words += ["vs", *(param.usage for param in self.versus)] if self.versus else []
        for name, kind in self.options.items():
            if not name.startswith("vs_"):
                words.append(f"{name}={kind.label}" if name in self.required else f"[{name}={kind.label}]")
        return " ".join(words)


@frozen
class Call:
    """A command's words, sorted into its parameters and options but not yet understood."""

    command: Command
    words: Mapping[str, str]
    options: Mapping[str, str]

    def but(self, words: Mapping[str, str] | None = None, /, **options: str | None) -> "Call":
        """The same call with some words changed. An option of None is dropped."""
        merged = {name: value for name, value in {**self.options, **options}.items() if value is not None}
        return replace(self, words={**self.words, **(words or {})}, options=merged)

    def __str__(self) -> str:
        def spell(params: tuple[Param, ...]) -> list[str]:
            given = [(param, self.words[param.name]) for param in params if param.name in self.words]
            return [word if _as_typed(param, word) else quote(word) for param, word in given]

        options = [f"{name}={quote(value)}" for name, value in self.options.items()]
        versus = ["vs", *spell(self.command.versus)] if self.command.versus else []
        return " ".join([self.command.name, *spell(self.command.params), *options, *versus])


class CalledResult(NamedTuple):
    """The option by which a game takes a roll's finished result from a player, in place of its dice."""

    option: str
    idle: tuple[str, ...]
    """Options that shape the dice, and so mean nothing beside it."""
    too_late: tuple[str, ...]
    """Those too that only change what the dice needed, so that they can't correct it."""


class Vocabulary(Protocol):
    """A game's commands."""

    title: ClassVar[str]
    own_commands: ClassVar[Sequence[Command]]
    called_result: ClassVar[CalledResult | None] = None
    corrections: ClassVar[Sequence[str]]
    """The options that `amend` most often takes, each with an example: `mod=-2`."""


_WORD = re.compile(r'(?:[^\s"]|"[^"]*")+')
_OPTION = re.compile(r"([\w-]+)=(.*)")
_LIST_OR_TABLE = re.compile(r"[\[{].*[\]}](?!\S)")


def _as_typed(param: Param, word: str) -> bool:
    return param.takes == "text" or (param.takes == "value" and bool(_LIST_OR_TABLE.fullmatch(word)))


def _words_for(command: Command, rest: str) -> list[str]:
    words, at = list(_WORD.finditer(rest)), len(command.params) - 1
    has_value = command.params and command.params[at].takes == "value" and words[at:]
    if has_value and (whole := _LIST_OR_TABLE.match(rest, words[at].start())):
        return [*split(rest[: whole.start()]), whole[0], *split(rest[whole.end() :])]
    return split(rest)


def quote(word: str) -> str:
    return word if re.fullmatch(r'[^\s"=]+', word) else '"{}"'.format(word.replace('"', "'"))


def split(line: str) -> list[str]:
    """The words of a line, with their quotes still on."""
    if line.count('"') % 2:
        raise Refusal("usage", 'A " is not closed.')
    return _WORD.findall(line)


def typed(line: str) -> str:
    """A line as it enters: within the limit, and safe to show."""
    if len(line) > limits.COMMAND_LENGTH:
        raise Refusal("limit", f"The limit is {limits.COMMAND_LENGTH:,} characters in a command.")
    return printable(line).strip()


def verb_of(line: str) -> str:
    """The name of the command that `parse` would look for. A comment has none."""
    line = printable(line).strip()
    return "" if is_skipped(line) else slug(line.partition(" ")[0])


def parse(line: str, state: AnyState) -> Call:
    verb, _, rest = line.strip().partition(" ")
    command = find(verb, state)
    if command.params and command.params[0].takes == "text":
        text = [rest.strip()] if rest.strip() else []
        return Call(command, _fill(command, command.params, text), {})
    halves: list[list[str]] = [[]]
    options: dict[str, str] = {}
    for word in _words_for(command, rest):
        if len(halves[0]) == len(command.params) - 1 and _as_typed(command.params[-1], word):
            halves[0].append(word)
        elif option := _OPTION.fullmatch(word):
            name = _option_name(command, option[1], after_vs=len(halves) > 1)
            if name in options:
                raise Refusal("usage", f"{option[1]}= is given twice.")
            options[name] = option[2].replace('"', "")
        elif command.versus and word.lower() == "vs" and len(halves) == 1:
            halves.append([])
        else:
            halves[-1].append(word.replace('"', ""))
    if command.versus and len(halves) == 1:
        raise wrong_usage(command, '"vs" is missing.')
    words = _fill(command, command.params, halves[0])
    words |= _fill(command, command.versus, halves[1]) if command.versus else {}
    called = state.system.called_result
    if called and called.option in options and (idle := [name for name in called.idle if name in options]):
        why = f"{called.option}= is the finished result, so {idle[0]}= would do nothing."
        raise Refusal("usage", f"{why} Leave one out.")
    for name in command.required:
        if name not in options:
            raise wrong_usage(command, f"{name}= is missing.")
    call = Call(command, words, options)
    return command.tidy(call, state) if command.tidy else call


def find(verb: str, state: AnyState) -> Command:
    commands = state.system.commands
    if command := commands.get(slug(verb)):
        return command
    if games := state.system.elsewhere(slug(verb)):
        message = (
            f"{quoted(verb)} is a command of {listed(games, 'and')}. This fight is {state.system.title}."
        )
        raise Refusal("other-game", message)
    hint = nearest(slug(verb), commands) or f" Expected {listed(commands, most=8)}."
    raise Refusal("unknown-command", f"There is no command {quoted(verb)}.{hint}")


def wrong_usage(command: Command, what: str) -> Refusal:
    return Refusal("usage", f"{what} Expected: {command.usage}")


def _option_name(command: Command, typed: str, after_vs: bool) -> str:
    name = slug(typed).replace("-", "_")
    if after_vs and f"vs_{name}" in command.options:
        return f"vs_{name}"
    if name not in command.all_options:
        hint = nearest(name, command.all_options) or f" Expected: {command.usage}"
        raise Refusal("unknown-option", f"{command.name} has no option {quoted(typed)} in this game.{hint}")
    return name


def _fill(command: Command, params: tuple[Param, ...], given: list[str]) -> dict[str, str]:
    words, left = {}, list(given)
    for param in params:
        if not left:
            if not param.optional:
                raise wrong_usage(command, f"{param.usage} is missing.")
        elif param.takes == "word":
            words[param.name] = left.pop(0)
        else:
            words[param.name], left = " ".join(left), []
    if left:
        raise wrong_usage(command, f"{quoted(left[0])} is one word too many.")
    return words
