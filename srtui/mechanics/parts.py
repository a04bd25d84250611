"""The fields that a mechanic adds to a game's state, combatant or sheet."""

from dataclasses import dataclass, field
from typing import TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(kw_only_default=True, field_specifiers=(field,))
def part(cls: type[T]) -> type[T]:
    """For a class that a game must extend as a dataclass. Only the game's is ever made, so this one
    goes without the methods that `dataclass` would otherwise write at every launch."""
    cls.__doc__ = cls.__doc__ or cls.__name__
    return dataclass(kw_only=True, init=False, repr=False, eq=False)(cls)
