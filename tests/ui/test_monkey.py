import pytest

from tests.games import ONE_OF_EACH_GAME
from tests.ui.monkey import builder, fight, paws


@pytest.mark.parametrize("name", paws.encounters())
def test_random_input_never_crashes_and_the_saved_fight_is_the_one_on_screen(name, tmp_path):
    assert fight.alone(name, 80, 1, tmp_path) > 1


@pytest.mark.parametrize("name", ONE_OF_EACH_GAME)
def test_nor_does_it_from_two_seats_and_the_gm_at_once(name, tmp_path):
    assert fight.seated(name, 80, 1, tmp_path) > 1


@pytest.mark.parametrize("name", ONE_OF_EACH_GAME)
def test_random_input_to_the_builder_leaves_only_toml(name, tmp_path):
    assert builder.run(name, 80, 1, tmp_path) > 1
