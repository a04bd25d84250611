"""The errors that srtui raises on purpose. Anything else that escapes is a bug."""

from collections.abc import Iterable

from srtui.records import frozen


class SrtuiError(Exception):
    """Something that the user can put right. Its text says what."""


class Refusal(SrtuiError):
    """A command that was not carried out, and changed nothing. `code` is stable; the wording is not."""

    def __init__(self, code: str, message: str, remedy: str = "") -> None:
        """`remedy` is a way round it that only the GM has."""
        super().__init__(f"{message} {remedy}" if remedy else message)
        self.code, self.reason = code, message

    def __reduce__(self) -> tuple[type["Refusal"], tuple[str, str]]:
        return Refusal, (self.code, str(self))


@frozen
class Problem:
    """One thing wrong in a file. A warning doesn't stop the file from being played."""

    file: str
    line: int
    message: str
    warning: bool = False

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {'warning: ' if self.warning else ''}{self.message}"


class BadFile(SrtuiError):
    """An encounter that can't be played, with all that is wrong with it."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        super().__init__("\n".join(map(str, self.problems)))
