"""Pasting a table, and dropping any file on any page."""

from playwright.sync_api import expect

from tests.web.serving import GM

PASTED = "d6 Panic\n1-3 You freeze, and\ncannot <b>speak</b>.\n4-6 You run."


def test_a_pasted_table_is_shown_before_it_is_kept(table, visit, campaign):
    page = visit(table.link(GM))
    page.get_by_role("link", name="Campaign").click()
    page.get_by_role("button", name="Paste a table").click()
    page.get_by_label("The table").fill(PASTED.replace("4-6", "5-6"))
    expect(page.locator("#pasted")).to_contain_text("no row covers 4")
    page.get_by_label("The table").fill(PASTED)
    expect(page.locator("#pasted")).to_contain_text("You freeze, and cannot <b>speak</b>")
    assert campaign.state().tables == {}
    page.get_by_role("button", name="Keep the table").click()
    expect(page.locator("#notice")).to_contain_text("2 rows on 1d6")
    assert [row.low for row in campaign.state().tables["breakdown"].rows] == [1, 4]
