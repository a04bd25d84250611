"""Dataclasses that are quick to define.

`dataclass` compiles up to six methods for each class, which for all of ours took a fifth of a launch.
These compile only `__init__`, when it is first called, and share the rest.
"""

from collections.abc import Callable
from dataclasses import MISSING, dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform, overload

T = TypeVar("T")


@overload
def frozen(cls: type[T], /) -> type[T]: ...
@overload
def frozen(*, kw_only: bool = ..., slots: bool = ..., eq: bool = ...) -> Callable[[type[T]], type[T]]: ...
@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(cls: Any = None, /, *, kw_only: bool = False, slots: bool = False, eq: bool = True) -> Any:
    """Equal and hashed by its fields. It is mypy that keeps them from being set."""
    define = _definer(kw_only, slots, eq, hashed=True)
    return define(cls) if cls else define


@overload
def mutable(cls: type[T], /) -> type[T]: ...
@overload
def mutable(*, kw_only: bool = ..., slots: bool = ..., eq: bool = ...) -> Callable[[type[T]], type[T]]: ...
@dataclass_transform(field_specifiers=(field,))
def mutable(cls: Any = None, /, *, kw_only: bool = False, slots: bool = False, eq: bool = True) -> Any:
    """Equal by its fields, and so without a hash."""
    define = _definer(kw_only, slots, eq, hashed=False)
    return define(cls) if cls else define


def _definer(kw_only: bool, slots: bool, eq: bool, hashed: bool) -> Callable[[Any], Any]:
    def define(cls: Any) -> Any:
        own = set(vars(cls))
        # Or `dataclass` would make one up, from the signature.
        cls.__doc__ = cls.__doc__ or cls.__name__
        cls = dataclass(kw_only=kw_only, slots=slots, init=False, repr=False, eq=False)(cls)
        comparisons = _comparisons(cls, hashed) if eq else {}
        for name, method in {"__init__": _first_init(cls, slots), "__repr__": _shown, **comparisons}.items():
            if name not in own:
                setattr(cls, name, method)
        return cls

    return define


def _first_init(cls: Any, slots: bool) -> Callable[..., None]:
    def init(self: object, /, *args: object, **named: object) -> None:
        cls.__init__ = _compiled_init(cls, slots)
        cls.__init__(self, *args, **named)

    return init


def _compiled_init(cls: Any, slots: bool) -> Any:
    """The method that `dataclass` would write, which it can't be asked for later."""
    scope: dict[str, Any] = {"_MISSING": MISSING}
    placed, named, body = ["_self"], list[str](), list[str]()
    for each in fields(cls):
        name = parameter = value = each.name
        if each.default_factory is not MISSING:
            scope[f"_make_{name}"], parameter = each.default_factory, f"{name}=_MISSING"
            value = f"_make_{name}() if {name} is _MISSING else {name}" if each.init else f"_make_{name}()"
        elif each.default is not MISSING and (each.init or slots):
            scope[f"_usual_{name}"], parameter = each.default, f"{name}=_usual_{name}"
            value = name if each.init else f"_usual_{name}"
        elif not each.init:
            continue
        if each.init:
            (named if each.kw_only else placed).append(parameter)
        body.append(f"_self.{name} = {value}")
    body.append("_self.__post_init__()" if hasattr(cls, "__post_init__") else "return")
    parameters = [*placed, "*", *named] if named else placed
    exec(f"def __init__({', '.join(parameters)}): {'; '.join(body)}", scope)
    return scope["__init__"]


def _comparisons(cls: Any, hashed: bool) -> dict[str, object]:
    names = [each.name for each in fields(cls) if each.compare]
    values = attrgetter(*names) if names else type

    def equal(self: object, other: object) -> bool:
        return type(other) is type(self) and values(self) == values(other)

    def hash_of(self: object) -> int:
        return hash(values(self))

    return {"__eq__": equal, "__hash__": hash_of if hashed else None}


def _shown(self: Any) -> str:
    shown = (f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr)
    return f"{type(self).__name__}({', '.join(shown)})"
