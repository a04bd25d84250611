import textwrap

import pytest
from click.testing import CliRunner

from srtui.cli import program
from srtui.files import loader


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes files in the test's own folder, which is the current one."""
    monkeypatch.chdir(tmp_path)

    def write(text, name="scene.toml"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else textwrap.dedent(text).encode())
        return path.relative_to(tmp_path)

    return write


@pytest.fixture
def problems(write):
    """All that is wrong with a text, as `check` prints it."""
    return lambda text: [str(problem) for problem in loader.read(write(text)).problems]


@pytest.fixture
def cli(write):
    """Runs a subcommand in this process."""
    return lambda *args: CliRunner().invoke(program, list(map(str, args)), catch_exceptions=False)
