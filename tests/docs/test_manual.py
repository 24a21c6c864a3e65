"""The manual's reference pages are fresh, its examples print what it says, and its links lead somewhere."""

import doctest
import re
from pathlib import Path

import pytest

from docs.generate import pages
from tests.terminal import Terminal

ROOT = Path(__file__).parents[2]
MANUAL = {
    page.relative_to(ROOT).as_posix(): page.read_text(encoding="utf-8")
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]
}
FORGIVING = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def pages_with(language):
    return [name for name, text in MANUAL.items() if blocks(text, language)]


def test_the_reference_pages_are_fresh():
    stale = [path.name for path, text in pages().items() if path.read_text(encoding="utf-8") != text]
    assert not stale, "run `python docs/generate.py`"


@pytest.mark.parametrize("page", pages_with("console"))
def test_terminal_examples(page, tmp_path):
    """A page's `console` blocks are one sitting in an empty folder. Where no output is shown, any will do."""
    terminal = Terminal(tmp_path)
    for example in re.split(r"^\$ witsend ", "".join(blocks(MANUAL[page], "console")), flags=re.MULTILINE)[1:]:
        line, _, shown = example.partition("\n")
        command, _, file = line.partition(" > ")
        printed = terminal(command)
        if file:
            (tmp_path / file).write_text(printed, encoding="utf-8")
        assert not shown or doctest.OutputChecker().check_output(shown, printed, FORGIVING), f"{line}\n{printed}"


@pytest.mark.parametrize("page", pages_with("pycon"))
def test_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks(MANUAL[page], "pycon")), {}, page, page, 0)
    assert doctest.DocTestRunner(optionflags=FORGIVING).run(examples).failed == 0


def test_links_lead_somewhere():
    links = [(page, link) for page, text in MANUAL.items() for link in re.findall(r"\]\((?!http)([^)#]+)", text)]
    assert [(page, link) for page, link in links if not (ROOT / page).parent.joinpath(link).exists()] == []
