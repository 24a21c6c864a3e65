"""The house-rules page, in a browser."""

from playwright.sync_api import expect

from tests.web.browsing import assert_accessible, panel, tap
from tests.web.serving import GM
from witsend import Campaign
from witsend.rule_files import example_files


def test_a_row_is_given_an_effect_and_a_slip_is_named_by_its_row(visit, table, campaign):
    page = visit(table.link(GM))
    page.goto(f"{table.origin}/house-rules")
    tap(page, "Edit Breakdown")
    for row, name in enumerate(("Catharsis", "Jitters", "Blank")):
        panel(page).get_by_label("Name").nth(row).fill(name)
    panel(page).get_by_text("Length and effects").nth(1).click()
    effects = panel(page).get_by_label("Effects, one on each line").nth(1)
    effects.fill("change: {spp: 1}")
    expect(page.locator("#as-read")).to_contain_text("Row 2: There is no counter 'spp'. Did you mean 'sp'?")

    effects.fill("start: Shaken, lasts: 1h, modifier: -2")
    panel(page).get_by_label("Add an effect").nth(1).select_option(label="Lower SP")
    expect(page.locator("#as-read")).to_contain_text("sp falls by 1")
    assert_accessible(page)
    tap(page, "Save the table")
    expect(page.locator(".table-name")).to_contain_text("your own")
    report = campaign.do("roll-on-table", "Ada", fields={"table": "breakdown"}, dice=[4])
    assert "Shaken" in str(report)
    assert campaign.status().characters["Ada"].counters["sp"] == 11


def test_the_rule_file_is_edited_with_its_faults_at_their_lines(visit, serve, tmp_path):
    campaign = Campaign.create(tmp_path / "station.witsend", example_files()["contagion"])
    text, table = campaign.rules.rule_file, serve(campaign)
    page = visit(table.link(GM))
    page.goto(f"{table.origin}/house-rules")
    tap(page, "Edit the rules")
    box = panel(page).get_by_label("The rule file")
    box.fill(text.replace("sixes > 0", "sixs > 0"))
    tap(page, "Go to line")
    assert box.evaluate("box => box.value.slice(box.selectionStart, box.selectionEnd)").strip() == "- if: sixs > 0"

    box.fill(text.replace("sixes > 0", "sixes > 1"))
    tap(page, "Save the rules")
    expect(panel(page)).to_be_hidden()
    assert campaign.rules.rule_file == text.replace("sixes > 0", "sixes > 1")

    tap(page, "Edit Panic")
    tap(page, "Save the table")
    expect(page.locator(".table-name")).to_contain_text("your own")
    assert campaign.state().tables == campaign.rules.tables


def test_an_editor_left_open_cannot_put_old_rows_back(visit, table, campaign):
    written = "table: breakdown\ndice: d2\nrows: [{roll: 1-2, name: %s}]"
    campaign.import_files(("old.yaml", (written % "Old").encode()))
    page = visit(table.link(GM))
    page.goto(f"{table.origin}/house-rules")
    tap(page, "Edit Breakdown")
    expect(page.locator("#as-read")).to_contain_text("Old")
    campaign.import_files(("new.yaml", (written % "New").encode()))
    tap(page, "Save the table")
    expect(panel(page)).to_contain_text("has been changed since")
    assert campaign.state().tables["breakdown"].rows[0].name == "New"


def test_an_editor_left_open_cannot_put_old_rules_back(serve, tmp_path):
    campaign = Campaign.create(tmp_path / "station.witsend", example_files()["stress"])
    gm = serve(campaign).client(GM)
    response = gm.post(
        "/house-rules/file", data={"text": f"{campaign.rules.rule_file}# new", "version": "an older one"}
    )
    assert "has been changed since" in response.text
    assert "# new" not in campaign.rules.rule_file
