"""The manual's reference pages are fresh, its examples print what it says, and its links lead somewhere."""

import doctest
import re
import runpy
import shlex
from importlib.metadata import metadata
from pathlib import Path
from unittest.mock import patch

import pytest
from click.testing import CliRunner

from docs.generate import pages
from tests.terminal import Terminal
from witsend.cli import witsend
from witsend.cli.bot import bot
from witsend.cli.serve import app, serve

ROOT = Path(__file__).parents[2]
MANUAL = {
    page.relative_to(ROOT).as_posix(): page.read_text(encoding="utf-8")
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]
}
FORGIVING = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(text, language):
    return re.findall(rf"^ *```{language}\n(.*?)^ *```", text, re.MULTILINE | re.DOTALL)


def pages_with(language):
    return [name for name, text in MANUAL.items() if blocks(text, language)]


def run_with_redirect(terminal, line):
    command, _, file = line.partition(" > ")
    printed = terminal(command)
    if file:
        (terminal.folder / file).write_text(printed, encoding="utf-8")
    return printed


def test_the_reference_pages_are_fresh():
    stale = [path.name for path, text in pages().items() if path.read_text(encoding="utf-8") != text]
    assert not stale, "run `python docs/generate.py`"


@pytest.mark.parametrize("page", pages_with("console"))
def test_terminal_examples(page, tmp_path):
    """A page's `console` blocks are one sitting in an empty folder. Where no output is shown, any will do."""
    terminal = Terminal(tmp_path)
    for example in re.split(r"^\$ witsend ", "".join(blocks(MANUAL[page], "console")), flags=re.MULTILINE)[1:]:
        line, _, shown = example.partition("\n")
        printed = run_with_redirect(terminal, line)
        assert not shown or doctest.OutputChecker().check_output(shown, printed, FORGIVING), f"{line}\n{printed}"


@pytest.mark.parametrize("page", pages_with("sh"))
def test_shell_examples(page, tmp_path, monkeypatch):
    """A page's `sh` blocks are one sitting too. What would never end, or would install something, is only parsed."""
    terminal, endless = Terminal(tmp_path), {"app": app, "serve": serve, "bot": bot}
    for command in endless.values():
        monkeypatch.setattr(command, "callback", None)
    for line in "".join(blocks(MANUAL[page], "sh")).splitlines():
        match shlex.split(line, comments=True):
            case ["witsend", *words] if endless.keys() & words:
                parsed = CliRunner().invoke(witsend, words)
                assert parsed.exit_code == 0, f"{line}\n{parsed.output}"
            case ["witsend", *_]:
                run_with_redirect(terminal, line.partition(" #")[0].strip().removeprefix("witsend "))
            case ["python3", "dev.py", *words]:
                with (
                    patch("sys.argv", ["dev.py", *words]),
                    patch("venv.create"),
                    patch("subprocess.call", return_value=0),
                ):
                    runpy.run_path(str(ROOT / "dev.py"), run_name="__main__")
            case ["pipx", "install", "--force", requirement]:
                assert requirement in [f".[{extra}]" for extra in metadata("witsend").get_all("Provides-Extra")]
            case ["export", setting]:
                assert f"${setting.partition('=')[0]}." in bot.help
            case _:
                pytest.fail(f"There is no check for: {line}")


@pytest.mark.parametrize("page", pages_with("pycon"))
def test_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks(MANUAL[page], "pycon")), {}, page, page, 0)
    assert doctest.DocTestRunner(optionflags=FORGIVING).run(examples).failed == 0


def test_links_lead_somewhere():
    links = [(page, link) for page, text in MANUAL.items() for link in re.findall(r"\]\((?!http)([^)#]+)", text)]
    assert [(page, link) for page, link in links if not (ROOT / page).parent.joinpath(link).exists()] == []
