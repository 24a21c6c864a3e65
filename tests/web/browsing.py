"""Using the pages as a person would."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from witsend.web.access.seats import slug

expect.set_options(timeout=15_000)


def tap(scope, name):
    """Checks that a finger could reach it, then uses the keyboard: at a test's speed, two taps make a double tap."""
    button = scope.get_by_role("button", name=name).first
    button.click(trial=True)
    button.press("Enter")


def follow(scope, name):
    link = scope.get_by_role("link", name=name, exact=True)
    with link.page.expect_navigation():
        link.click()


def panel(page):
    return page.locator("#panel")


def card(page, name):
    return page.locator(f"#card-{slug(name)}")


def owed(page, name):
    return page.locator(".owed", has=page.locator("strong", has_text=name))


def latest(page):
    return page.locator(".feed > li").first


def assert_accessible(page):
    found = Axe().run(page).response["violations"]
    serious = [one for one in found if one["impact"] in ("serious", "critical")]
    assert not [(one["id"], [node["html"] for node in one["nodes"]]) for one in serious]
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
