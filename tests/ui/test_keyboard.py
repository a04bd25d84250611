"""From a terminal's bytes, through Textual's parser, to the page."""

import pytest
from textual._xterm_parser import XTermParser

from srtui.ui.page import PAUSE
from srtui.ui.terminal import KeyDecoder
from tests.ui.driver import gm

ESC = "\x1b"
PRINTABLE = [chr(code) for code in range(32, 127)]


class Typist:
    def __init__(self):
        self.screen, self._time = gm(), 0.0

    def burst(self, *reads):
        """After a pause, bytes that come in these reads, each close behind the last."""
        waiting = [read.encode() for read in reads]
        decoder, parser = KeyDecoder(lambda: waiting.pop(0) if waiting else b""), XTermParser()
        self._time += 2 * PAUSE
        while waiting:
            for event in parser.feed(decoder.decode(waiting.pop(0))):
                self._time += PAUSE / 2
                event.time = self._time
                self.screen.send(event)
        return self

    @property
    def line(self):
        editor = self.screen.page.editor
        return editor and f"{editor.value[: editor.cursor_position]}|{editor.value[editor.cursor_position :]}"

    @property
    def commands(self):
        return self.screen.page.table.journal.done


@pytest.mark.parametrize("opening", ["?", "g", ":say"])
def test_no_modifier_lock_or_media_key_is_a_key(opening):
    typist = Typist().burst(opening)
    before = typist.screen.text
    for code in [*range(57358, 57364), *range(57428, 57455)]:
        typist.burst(f"{ESC}[{code}u{ESC}[{code};2u{ESC}[{code};3u{ESC}[{code};65;65u")
    assert typist.screen.page.modal or typist.screen.app.pages[1:]
    assert typist.screen.text == before


@pytest.mark.parametrize(
    ("keys", "line"),
    [
        (f"{ESC}\x7f", "hit zoë adv=|"),
        (f"{ESC}[127;3u" * 2, "hit zoë |"),
        (f"{ESC}\x08", "hit zoë adv=|"),
        (f"{ESC}\x7f" * 9 + "n", "n|"),
        (f"{ESC}b" * 3, "hit |zoë adv=12"),
        (f"\x01{ESC}f{ESC}f", "hit zoë |adv=12"),
        (f"{ESC}b{ESC}f{ESC}f3", "hit zoë adv=123|"),
        (f"{ESC}[102;3u3", "hit zoë adv=123|"),
        (f"\x01{ESC}d", "|zoë adv=12"),
        (f"\x01{ESC}[3;3~", "|zoë adv=12"),
        (f"{ESC}[1;3D{ESC}[1;5D{ESC}{ESC}[D{ESC}[1;3C", "hit zoë |adv=12"),
        (f"{ESC}[127;2u", "hit zoë adv=1|"),
        (f"{ESC}[108;3;64u", "hit zoë adv=12@|"),
    ],
)
def test_a_line_is_edited_by_words(keys, line):
    assert Typist().burst(":hit zoë adv=12" + keys).line == line


@pytest.mark.parametrize(("opening", "line"), [("", None), (":damage kara 3", "damage kara 3|")])
def test_no_chord_with_alt_runs_an_action_or_changes_the_line(opening, line):
    typist = Typist().burst(opening or "1")
    commands = typist.commands
    for key in {*PRINTABLE, "\r", "\t", "é"} - {"b"}:
        for chord in (ESC + key, f"{ESC}[{ord(key)};3u", f"{ESC}[{ord(key.lower())};3;{ord(key)}u"):
            if key != "B":
                typist.burst(chord)
            assert (typist.line, typist.commands, typist.screen.page.farewell) == (line, commands, None), key
            assert bool(typist.screen.page.modal) == bool(opening), key


@pytest.mark.parametrize("following", ["d5\r", "f2\r", "\r", ":note undo\r", "O2\r", "[A\r"])
@pytest.mark.parametrize(("opening", "line"), [("a", None), ("d9", "9|")])
def test_keys_joined_to_esc_are_ignored_up_to_a_pause(opening, line, following):
    typist = Typist()
    commands = typist.commands
    typist.burst(opening + ESC + following.replace("[A", f"{ESC}[A"))
    assert (typist.line, bool(typist.screen.page.modal), typist.commands) == (line, bool(line), commands)
    assert "Keys ignored" in typist.screen.text
    assert typist.burst("\r" if line else "d9\r").screen["kara"]["damage"] == 9


@pytest.mark.parametrize(
    "reads",
    [[f"d9{ESC}", "d2\r"], [f"d9{ESC}[27ud2\r"], [f"d9{ESC}n\x03d2\r"], [f"d29{ESC}", "[", "D\x0b\r"]],
)
def test_keys_that_are_in_no_doubt_all_count(reads):
    assert Typist().burst(*reads).screen["kara"]["damage"] == 2
