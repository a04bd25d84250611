"""The torch and the crawl, on the GM's screen."""

from tests.systems.shadowdark.scene import OGRE, PARTY, Watch
from tests.ui.driver import gm


def wait(screen, watch, seconds):
    watch.now += seconds
    screen.do(screen.app._poll)


def test_a_torch_is_lit_burns_down_with_no_key_and_goes_out_in_an_alarm():
    screen = gm(PARTY + OGRE)
    watch = Watch(screen.page.table)
    assert "Torch ■■■■■■■■■■ 60 minutes" in screen.press("T", "enter").text
    watch.now += 59
    assert not screen.page.poll()
    wait(screen, watch, 30 * 60 - 59)
    assert "Torch ■■■■■····· 30 minutes" in screen.text
    assert "30 minutes, paused" in screen.press("T", "enter").text
    screen.press("T", "s", "2", "enter", "T", "p")
    wait(screen, watch, 120)
    assert screen.text.count("The torch has gone out.") == 2
    assert "The torch has gone out." in screen.press("down").text


def test_the_danger_is_set_and_a_round_of_crawling_is_one_key():
    screen = gm('start = { mode = "narrative" }' + PARTY)
    assert "Unsafe: check in 3 rounds" in screen.press("D", "u").text
    assert "Unsafe: check in 2 rounds" in screen.press("R").text
