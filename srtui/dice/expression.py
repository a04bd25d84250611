"""Dice expressions such as `2d6+1d4-1`, `2d20kh1` and `(2d6!+1)*10`."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, lru_cache, reduce
from typing import cast

from srtui import limits
from srtui.dice.distribution import Distribution, certain, mixed
from srtui.dice.source import Dice, Roller
from srtui.dice.throw import ODDS_WORK, Selector, Throw, too_many_totals
from srtui.errors import Refusal
from srtui.memo import Memo
from srtui.records import frozen
from srtui.text.words import quoted

_TOKEN = re.compile(r"([0-9]*)d([0-9]+|%)(!?)(?:(k[hl]?|d[hl])([0-9]*))?(!?)|[0-9]+|\S")

_SIGNS = str.maketrans("−–×÷", "--*/")

_DEEPEST = 20


@frozen
class Product:
    left: "Expression"
    sign: str
    """`*`, or `/`, which rounds down."""
    right: "Expression"

    def __str__(self) -> str:
        left, right = (f"({side})" if side.is_sum else str(side) for side in (self.left, self.right))
        grouped = not self.right.is_sum and any(isinstance(term, Product) for _, term in self.right.terms)
        return f"{left}{self.sign}({right})" if grouped else f"{left}{self.sign}{right}"

    @property
    def throws(self) -> list[Throw]:
        return [*self.left.throws, *self.right.throws]

    def of(self, left: int, right: int) -> int:
        return left * right if self.sign == "*" else left // right

    @cached_property
    def _corners(self) -> list[int]:
        lefts, rights = ((side.lowest, side.highest) for side in (self.left, self.right))
        return [self.of(left, right) for left in lefts for right in rights]

    @property
    def lowest(self) -> int:
        return min(self._corners)

    @property
    def highest(self) -> int:
        return max(self._corners)

    def times(self, factor: int) -> "Product":
        """Only one side's dice, or the product would grow by the square."""
        if self.left.terms or self.sign == "/":
            return replace(self, left=self.left.times(factor))
        return replace(self, right=self.right.times(factor))

    def roll(self, dice: Dice, stage: str, by: Roller | None, what: str) -> tuple[int, list[int]]:
        (left, first), (right, second) = (
            side.roll(dice, stage, by, what) for side in (self.left, self.right)
        )
        return self.of(left, right), first + second

    def chances(self) -> Distribution:
        lefts, rights = list(self.left.chances().items()), list(self.right.chances().items())
        widest = max(
            abs(self.of(left, right))
            for left, _ in (lefts[0], lefts[-1])
            for right, _ in (rights[0], rights[-1])
        )
        if len(lefts) * len(rights) > ODDS_WORK // 20 or widest > limits.TOTAL:
            raise too_many_totals(self)
        return mixed(
            (one * other, certain(self.of(left, right))) for left, one in lefts for right, other in rights
        )


@frozen
class Expression:
    terms: tuple[tuple[int, Throw | Product], ...] = ()
    """Each with 1 if it is added, and -1 if it is subtracted."""
    bonus: int = 0

    @classmethod
    def of(cls, *dice: tuple[int, int], bonus: int = 0) -> "Expression":
        """From the count and the sides of each term."""
        return cls(tuple((1, Throw(count, sides)) for count, sides in dice), bonus)

    def __str__(self) -> str:
        return self._text

    @cached_property
    def _text(self) -> str:
        text = "".join(f"{'+' if sign > 0 else '-'}{term}" for sign, term in self.terms)
        return (text + (f"{self.bonus:+d}" if self.bonus or not text else "")).removeprefix("+")

    def __add__(self, other: "Expression") -> "Expression":
        return Expression(self.terms + other.terms, self.bonus + other.bonus)

    def __neg__(self) -> "Expression":
        return Expression(tuple((-sign, term) for sign, term in self.terms), -self.bonus)

    @property
    def is_sum(self) -> bool:
        """Whether it needs brackets to be multiplied or subtracted."""
        if not self.terms:
            return self.bonus < 0
        return len(self.terms) > 1 or self.bonus != 0 or self.terms[0][0] < 0

    @property
    def throws(self) -> list[Throw]:
        return [throw for _, term in self.terms for throw in term.throws]

    @property
    def explodes(self) -> bool:
        return any(throw.explodes for throw in self.throws)

    @cached_property
    def lowest(self) -> int:
        return self.bonus + sum(term.lowest if sign > 0 else -term.highest for sign, term in self.terms)

    @cached_property
    def highest(self) -> int:
        """Without the dice that exploding adds."""
        return self.bonus + sum(term.highest if sign > 0 else -term.lowest for sign, term in self.terms)

    def times(self, factor: int) -> "Expression":
        """With that many times the dice, as for a critical hit."""
        return self._multiples[factor]

    @cached_property
    def _multiples(self) -> Memo[int, "Expression"]:
        return Memo(self._multiplied)

    def _multiplied(self, factor: int) -> "Expression":
        return Expression(tuple((sign, term.times(factor)) for sign, term in self.terms), self.bonus)

    def chances(self) -> Distribution:
        if sum(throw.count for throw in self.throws) * (self.highest - self.lowest) > 2 * ODDS_WORK:
            raise too_many_totals(self)
        totals = certain(self.bonus)
        for sign, term in self.terms:
            if isinstance(term, Throw) and term == Throw(term.count, term.sides):
                # A die that is subtracted has the same shape as one that is added.
                totals = reduce(Distribution.plus_die, [term.sides] * term.count, totals)
                totals = totals if sign > 0 else totals.plus(-term.count * (term.sides + 1))
                continue
            part = term.chances() if sign > 0 else term.chances().mapped(lambda total: -total)
            if len(part.chances) * len(totals.chances) > ODDS_WORK:
                raise too_many_totals(self)
            totals = mixed((chance, part.plus(total)) for total, chance in totals.items())
        return totals

    def roll(self, dice: Dice, stage: str, by: Roller | None = None, what: str = "") -> tuple[int, list[int]]:
        """The total, and the faces in order."""
        total, faces = self.bonus, []
        for sign, term in self.terms:
            part, thrown = term.roll(dice, stage, by, what)
            total += sign * part
            faces += thrown
        return total, faces


@lru_cache(maxsize=512)
def parse(text: str) -> Expression:
    return _Parser(text).whole()


class _Parser:
    def __init__(self, text: str) -> None:
        self._text = text
        self._left = list(reversed(list(_TOKEN.finditer(text.lower().translate(_SIGNS)))))

    def whole(self) -> Expression:
        if re.search("[0-9]{7}", self._text) or sum(map(self._text.lower().count, "(*/×÷")) > _DEEPEST:
            raise self._too_large()
        found = self._sum()
        if self._left:
            raise self._bad("isn't dice")
        if sum(throw.count for throw in found.throws) > limits.DICE:
            raise self._too_large()
        return self._within_limits(found)

    def _next_is(self, *signs: str) -> str:
        """Takes the next sign, if it is one of these."""
        return self._left.pop()[0] if self._left and self._left[-1][0] in signs else ""

    def _sum(self) -> Expression:
        total = self._product()
        while sign := self._next_is("+", "-"):
            total += self._product() if sign == "+" else -self._product()
        return total

    def _product(self) -> Expression:
        left = self._signed()
        while sign := self._next_is("*", "/"):
            right = self._signed()
            if sign == "/" and (right.lowest < 1 or right.explodes):
                raise self._bad("divides by what could be less than 1")
            product = Product(left, sign, right)
            left = Expression(((1, product),)) if product.throws else Expression(bonus=product.lowest)
            self._within_limits(left)
        return left

    def _signed(self) -> Expression:
        return -self._part() if self._next_is("+", "-") == "-" else self._part()

    def _part(self) -> Expression:
        if self._next_is("("):
            inner = self._sum()
            if not self._next_is(")"):
                raise self._bad("has a bracket that isn't closed")
            return inner
        token = self._left.pop() if self._left else None
        if token and token[2]:
            return Expression(((1, self._throw(token)),))
        if token and re.fullmatch("[0-9]+", token[0]):
            return Expression(bonus=int(token[0]))
        raise self._bad("isn't dice")

    def _throw(self, token: re.Match[str]) -> Throw:
        count, sides = int(token[1] or 1), 100 if token[2] == "%" else int(token[2])
        selector = cast(Selector, "kh" if token[4] == "k" else token[4] or "")
        throw = Throw(
            count, sides, bool(token[3] or token[6]), selector, int(token[5] or 1) if selector else 0
        )
        if not sides or not throw.lowest:
            raise self._bad("has no die to roll" if not selector else "keeps no die")
        if throw.selected > count:
            raise self._bad("keeps more dice than it rolls")
        if throw.explodes and sides == 1:
            raise self._bad("would never stop exploding")
        if sides > limits.SIDES:
            raise self._too_large()
        return throw

    def _within_limits(self, part: Expression) -> Expression:
        if abs(part.bonus) > limits.NUMBER or max(-part.lowest, part.highest) > limits.TOTAL:
            raise self._too_large()
        return part

    def _bad(self, why: str) -> Refusal:
        return Refusal("bad-dice", f"{quoted(self._text)} {why}. Expected something like 3d6+2.")

    def _too_large(self) -> Refusal:
        dice = f"{limits.DICE:,} dice of {limits.SIDES:,} sides, plus {limits.NUMBER:,}"
        rest = f"a total of {limits.TOTAL:,}, and {_DEEPEST} brackets and products"
        return Refusal("limit", f"{quoted(self._text)} is too large: the limit is {dice}; {rest}.")


def thrown(dice: str, faces: Sequence[int]) -> str:
    """Faces in words: as a sum only if these dice are simply added up."""
    return (", " if re.search(r"[-−][0-9]*d|[*×/kp]|d[hl]|[<>]", dice) else " + ").join(map(str, faces))
