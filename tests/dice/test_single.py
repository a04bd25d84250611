"""The one die that a seed names, such as a roller's initiative."""

from random import Random

import pytest

from srtui.dice.source import Answers, Dice, TableDice

SEEDS = [f"7:@{number}" for number in range(200)]


@pytest.mark.parametrize("dice", [Dice("1"), TableDice("1", Answers())])
def test_each_seed_keeps_its_face(dice):
    faces = {seed: dice.single(seed, 20) for seed in SEEDS}
    assert {seed: dice.single(seed, 20) for seed in reversed(SEEDS)} == faces
    assert set(faces.values()) == set(range(1, 21))


def test_at_the_table_it_comes_from_its_seed_alone_and_moves_no_other_die():
    dice = TableDice("1", Answers())
    expected = [int(Random(seed).random() * 20) + 1 for seed in SEEDS]
    assert [dice.single(seed, 20) for seed in SEEDS] == expected
    assert dice.roll("pool", 9, 20) == TableDice("1", Answers()).roll("pool", 9, 20)
