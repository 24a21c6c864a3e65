import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.web.serving import GM, Table
from witsend import Campaign

LAPTOP = {"viewport": {"width": 1366, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}


@pytest.fixture
def campaign(tmp_path):
    campaign = Campaign.create(tmp_path / "nightfall.witsend", "stability", {"players_see": "numbers"})
    campaign.add("Ada", iq=12, will=11)
    campaign.add("Bram", iq=10)
    campaign.save_horror("Ghoul pack", "fear", {"count": 6})
    return campaign


@pytest.fixture
def serve(tmp_path):
    tables = []

    def serve(campaign=None, **options):
        tables.append(Table(campaign.path.parent if campaign else tmp_path, campaign, **options))
        return tables[-1]

    yield serve
    for table in tables:
        table.stop()


@pytest.fixture
def table(serve, campaign):
    return serve(campaign)


@pytest.fixture
def gm(table):
    return table.client(GM)


@pytest.fixture(scope="module")  # Playwright holds the thread's event loop, which other tests need back
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not chromium:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("There is no Chromium on the PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser):
    """Opens a link in a browser of its own. A script's error, or anything that the CSP blocks, fails the test."""
    contexts, errors = [], []

    def visit(link, phone=False):
        contexts.append(browser.new_context(reduced_motion="reduce", **(PHONE if phone else LAPTOP)))
        page = contexts[-1].new_page()
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda message: "Content Security Policy" in message.text and errors.append(message.text))
        page.goto(link)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not errors
