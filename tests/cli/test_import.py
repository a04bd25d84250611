import subprocess
import sys
import tomllib

from tests.files.importers.samples import DEVIL, HOUND, HOUND_NOTE, HOUND_TABLE, WITCH
from tests.support import srtui


def test_standard_input_becomes_a_bestiary_and_the_rest_goes_to_standard_error():
    done = srtui("import", "-", stdin=HOUND + WITCH)
    assert done.returncode == 0
    assert tomllib.loads(done.stdout)["creatures"]["bog-lurcher"] == HOUND_TABLE
    assert done.stderr.splitlines() == [
        "standard input:6: Witch of the Weir. Left as text: Cloak of Eels.",
        "Read 2 creatures with 6 specials: 5 as effects, 0 partly, and 1 as text.",
    ]


def test_it_writes_what_it_can_read_and_never_overwrites(tmp_path):
    note, page, old, out = (tmp_path / name for name in ("a.md", "b.txt", "c.txt", "out.toml"))
    note.write_text(HOUND_NOTE)
    page.write_text(WITCH + DEVIL)
    old.write_bytes(b"RAT\n\xe9")
    done = srtui("import", note, tmp_path / "gone", old, page, "-o", out)
    assert (done.returncode, done.stdout) == (1, "")
    assert "gone can't be read: No such file" in done.stderr
    assert "c.txt:2: This isn't UTF-8" in done.stderr
    written = out.read_text()
    assert len(tomllib.loads(written)["creatures"]) == 4
    checked = srtui("check", out)
    assert (checked.returncode, "warning" in checked.stdout) == (0, False)
    again = srtui("import", note, "-o", out)
    assert (again.returncode, out.read_text()) == (1, written)
    assert "never overwrites" in again.stderr


def test_with_nothing_read_nothing_is_written(tmp_path):
    done = srtui("import", "-", "-o", tmp_path / "out.toml", stdin="x" * 1_000_001)
    assert (done.returncode, list(tmp_path.iterdir())) == (1, [])
    assert "the limit is 1 MB" in done.stderr


def test_it_needs_no_screen_and_no_server():
    command = [sys.executable, "-X", "importtime", "-m", "srtui", "import", "-"]
    done = subprocess.run(command, input=HOUND_NOTE, capture_output=True, text=True, check=True)
    modules = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert modules & {"yaml", "textual", "aiohttp"} == {"yaml"}


def test_it_ends_by_saying_how_to_use_the_bestiary(tmp_path):
    alone = srtui("import", "-", "-o", tmp_path / "a.toml", stdin=HOUND).stderr
    assert alone.endswith('add "a.toml" to include in the encounter or adventure.\n')
    (tmp_path / "tale.toml").write_text('scenes = ["gate.toml"]\n')
    beside = srtui("import", "-", "-o", tmp_path / "b.toml", stdin=HOUND).stderr
    assert beside.endswith(f'add "b.toml" to include in {tmp_path / "tale.toml"}, for every scene.\n')
