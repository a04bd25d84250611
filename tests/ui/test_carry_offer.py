"""The offer to carry the party on waits for a real key."""

import pytest

from tests.ui.test_keyboard import ESC, Typist


@pytest.mark.parametrize("key", ["57441;2u", "57443;3u", "57358;65;65u"], ids=["shift", "alt", "caps-lock"])
def test_a_modifier_alone_leaves_it_open(key):
    typist = Typist().burst(":damage kara 2\r").burst("E").burst("E")
    offer = typist.screen.text
    assert "boxes damage 0 → 2" in offer
    assert typist.burst(f"{ESC}[{key}").screen.text == offer
