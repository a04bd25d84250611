import re

import pytest

from srtui.cli import program
from tests.support import srtui
from tools import reference

ROOT = reference.DOCS.parent
PAGES = sorted([*ROOT.glob("*.md"), *reference.DOCS.glob("*.md")])


@pytest.mark.parametrize("page", reference.PAGES)
def test_the_generated_references_are_current(page):
    assert (reference.DOCS / page).read_text("utf-8") == reference.fresh(page), "run `make docs`"


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.S | re.M)


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.+)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(page, link):
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_page_and_its_heading(page):
    links = re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page))
    assert [link for link in links if not leads_somewhere(page, link)] == []


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [page.name for page in reference.DOCS.glob("*.md") if f"(docs/{page.name})" not in readme] == []


@pytest.mark.parametrize("name", program.commands)
def test_each_subcommand_has_an_example_in_its_help(name):
    assert f"srtui {name}" in program.commands[name].epilog


def test_the_version_is_printed():
    assert re.fullmatch(r"srtui \d+\.\d+\.\d+\n", srtui("--version").stdout)


@pytest.mark.parametrize(
    ("words", "offer"), [("srtui wat", "plain,watch"), ("srtui play amb", "plain,ambush")]
)
def test_the_shell_completes(words, offer, monkeypatch, tmp_path):
    monkeypatch.setenv("_SRTUI_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", words)
    monkeypatch.setenv("COMP_CWORD", str(words.count(" ")))
    assert offer in srtui(cwd=tmp_path).stdout.split()
