"""The program as a GM without a terminal meets it. With $WITSEND_BUNDLE set, it is that bundled program."""

import os
import re
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import pytest

from witsend.web.addresses import DEFAULT_PORT

BUNDLE = os.environ.get("WITSEND_BUNDLE")
PROGRAM = BUNDLE and str(Path(BUNDLE).absolute())
DOUBLE_CLICK = [PROGRAM] if BUNDLE else [sys.executable, "-m", "witsend", "app"]


@pytest.fixture
def user(tmp_path):
    """The environment of a user who has no files yet, and whose browser is a program that does nothing."""
    homes = ("HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA")
    documents = ("XDG_DOCUMENTS_DIR", "WIN_PD_OVERRIDE_PERSONAL")
    inherited = {name: value for name, value in os.environ.items() if not (BUNDLE and name.startswith("PYTHON"))}
    return {
        **inherited,
        **dict.fromkeys(homes, str(tmp_path)),
        **dict.fromkeys(documents, str(tmp_path / "Documents")),
        "BROWSER": "cmd /c rem %s" if os.name == "nt" else "true",
    }


@contextmanager
def double_clicked(user):
    """A browser that has followed the link, the page that it came to, and the process."""
    with subprocess.Popen(DOUBLE_CLICK, env=user, stdout=subprocess.PIPE, encoding="utf-8") as program:
        try:
            link = re.search(r"(http://[^/]+)\S+", program.stdout.readline())
            options = {"follow_redirects": True, "trust_env": False, "timeout": 60}
            with httpx.Client(base_url=link[1], headers={"Origin": link[1]}, **options) as browser:
                yield browser, browser.get(link[0]), program
        finally:
            program.kill()


def eventually(look):
    for _ in range(600):
        if found := look():
            return found
        time.sleep(0.1)
    pytest.fail("It did not happen within a minute.")


def test_an_evening_from_the_start_page_to_quit(user, tmp_path):
    with double_clicked(user) as (browser, page, program):
        assert page.url.path == "/start"
        browser.post("/start/demo", data={"rules": "stability"}).raise_for_status()
        assert (tmp_path / "Documents" / "Wit's End" / "demo-stability.witsend").is_file()
        assert "Ada" in browser.get("/").text
        assert browser.get("/static/icons.svg").headers["content-type"].startswith("image/svg+xml")
        assert "<table>" in browser.get("/manual").text
        assert "Make your bot" in browser.get("/discord").text

        # The forecast and its chart come from a worker process.
        chart = eventually(lambda: re.search(r'<img[^>]* src="(/plans/[^"]+)"', browser.get("/plans").text))
        assert b"<svg" in browser.get(chart[1].replace("&amp;", "&")).content

        with double_clicked(user) as (second_browser, second_page, second):
            assert (second_browser.base_url, second_page.url.path) == (browser.base_url, "/")
            assert second.wait(60) == 0

        assert "Good night" in browser.post("/quit").text
        assert program.wait(60) == 0


def test_it_starts_beside_another_program_on_its_port_and_after_a_crash(user):
    with socket.socket() as rival:
        with suppress(OSError):  # something has the port already, which serves as well
            rival.bind(("127.0.0.1", DEFAULT_PORT))
            rival.listen()
        with double_clicked(user) as (browser, _, _):
            browser.post("/start", data={"name": "Dunwich", "rules": "cypher"}).raise_for_status()
        with double_clicked(user) as (_, page, _):
            assert 'value="Dunwich"' in page.text


@pytest.mark.skipif(not BUNDLE, reason="$WITSEND_BUNDLE names no bundled program.")
@pytest.mark.parametrize("rules", ["stability", "fearfulness", "demonlord", "cypher", "bonds"])
def test_the_bundle_is_the_command_too(user, tmp_path, rules):
    def run(*words):
        return subprocess.run([PROGRAM, *words], env=user, cwd=tmp_path, capture_output=True, check=True).stdout

    assert b"Ada" in run("demo", "--rules", rules, "--no-serve")
    (tmp_path / "example.yaml").write_bytes(run("forecast", "--example", rules))
    run("forecast", "example.yaml", "--simulate", "500", "--html", "report.html")
    assert "image/svg" in (tmp_path / "report.html").read_text("utf-8")
