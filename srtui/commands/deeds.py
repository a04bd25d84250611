"""A command that has been decided on, with its arguments as its rule takes them."""

from collections.abc import Generator, Mapping
from typing import NamedTuple

from srtui.commands.binding import keyword_for
from srtui.commands.grammar import Call, Result
from srtui.engine.state import AnyState, Combatant
from srtui.engine.step import AnyStep
from srtui.text.display import square_name
from srtui.text.words import slug

MOST_DEEDS = 40
"""In a turn. Free actions could otherwise go on for ever."""


class Deed(NamedTuple):
    """The simulator carries it out directly. A live fight gives its `call`, as if the GM had typed that."""

    command: str
    args: Mapping[str, object]

    def carry_out(self, step: AnyStep) -> Result | None:
        result: Result | None = step.state.system.commands[self.command].run(step, **self.args)
        return result

    def call(self, state: AnyState) -> Call:
        command = state.system.commands[self.command]
        given = {name: word for name, value in self.args.items() if (word := _word(value))}
        words = {param.name: given[param.name] for param in command.params if param.name in given}
        options = {name: given[keyword_for(name)] for name in command.options if keyword_for(name) in given}
        return Call(command, words, options)


Deeds = Generator[Deed, Result | None, None]
"""Each is carried out before the next is decided, and its result is sent back."""


def _word(value: object) -> str:
    match value:
        case Combatant():
            return value.id
        case (int(column), int(row)):
            return square_name((column, row))
        case [*several]:
            return ",".join(map(_word, several))
        case _:
            name = getattr(value, "name", None)
            return slug(name) if name else str(value)
