"""Whatever listens on the socket may have made its messages up."""

import pytest

from srtui.ui.seat.link import answer_in
from srtui.views.players import reading

EVIL = "\x1b]0;x\x07[/]"
QUESTION = {
    "title": EVIL,
    "choices": [{"value": "a", "label": EVIL, "detail": [[EVIL, ""]], "key": ""}],
    "default": None,
    "free": True,
    "hint": EVIL,
    "several": False,
    "dials": [],
    "preview": [],
    "squares": None,
    "start": "",
}


def test_a_made_up_view_and_question_are_drawn_as_text(seat):
    ann = seat(size=(120, 40))
    view = ann.link._client.view
    view["you"] |= {"answer": EVIL, "waiting": [EVIL], "actions": [{"id": "a", "key": EVIL, "label": EVIL}]}
    view["you"]["owed"] = {"title": EVIL, "count": 10**99, "sides": -1, "takes_faces": True}
    ann.link._changed()
    assert "\x1b" not in ann.do(lambda: None).text and ann.text.count("[/]") == 5
    ann.do(lambda: ann.page.acting._follow(answer_in({"ok": True, "ask": QUESTION})))
    assert "\x1b" not in ann.text and ann.text.count("[/]") > 5


@pytest.mark.parametrize(
    "reply",
    [
        {},
        {"ok": True, "completions": [[]]},
        {"ok": True, "ask": QUESTION | {"dials": [{"label": "", "keys": "x", "settings": [], "at": 0}]}},
    ],
)
def test_a_reply_of_the_wrong_shape_is_a_refusal(reply):
    answer = answer_in(reply)
    assert not answer.ok and "can't read" in answer.error


def test_a_view_of_the_wrong_shape_or_a_later_format_is_refused():
    with pytest.raises(reading.NoView, match="can't read"):
        reading.seat_view({"srtui_view": 1})
    with pytest.raises(reading.NoView, match="newer"):
        reading.seat_view({"srtui_view": 2})
