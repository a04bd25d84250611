from dataclasses import asdict, dataclass, field, replace

import pytest

from srtui.records import frozen, mutable


@frozen
class Square:
    file: int
    rank: int = 1
    note: str = field(default="", compare=False, repr=False)


@frozen
class Pit(Square):
    pass


@mutable(slots=True)
class Counter:
    square: Square


def test_records_are_equal_by_their_class_and_their_compared_fields():
    assert Square(1, 2, "a") == Square(1, 2, "b") == replace(Square(1), rank=2)
    assert Square(1, 2) not in (Square(2, 1), Pit(1, 2), (1, 2))
    assert Counter(Square(1)) == Counter(Square(1)) != Counter(Square(2))


def test_only_a_frozen_one_has_a_hash():
    assert len({Square(1, 2, "a"), Square(1, 2, "b"), Square(2, 1)}) == 2
    with pytest.raises(TypeError):
        hash(Counter(Square(1)))


def test_one_is_shown_as_it_is_made():
    assert repr(Counter(Pit(3, note="deep"))) == "Counter(square=Pit(file=3, rank=1))"


def test_the_first_to_be_made_is_like_the_rest():
    @mutable(kw_only=True)
    class Route(Counter):
        steps: list[int] = field(default_factory=list)
        cost: int = field(default=0, init=False)

        def __post_init__(self):
            self.cost += len(self.steps)

    for _ in range(2):
        assert (Route(Square(1), steps=[1, 2]).cost, Route(Square(1)).steps) == (2, [])
        with pytest.raises(TypeError):
            Route(Square(1), [1, 2])


@pytest.mark.parametrize("slots", [False, True])
def test_one_is_made_as_a_dataclass_would_be(slots):
    def made(define, *args, **named):
        @define(slots=slots)
        class Torch:
            bearer: str
            self: int = 1
            lit: bool = field(default=True, kw_only=True)
            spares: list[str] = field(default_factory=list)
            burned: int = field(default=0, init=False)
            passed_to: list[str] = field(default_factory=list, init=False)

        return asdict(Torch(*args, **named))

    for args, named in [
        (["Kara"], {}),
        (["Kara", 2, ["a"]], {"lit": False}),
        ([], {"bearer": "", "spares": []}),
    ]:
        assert made(mutable, *args, **named) == made(dataclass, *args, **named)
    for args, named in [([], {}), (["Kara", 2, [], False], {}), (["Kara"], {"burned": 1})]:
        with pytest.raises(TypeError):
            made(mutable, *args, **named)
