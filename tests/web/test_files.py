"""Pasting a table, and dropping any file on any page."""

from playwright.sync_api import expect

from tests.web.serving import GM
from witsend import Campaign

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


def test_a_secret_horror_is_still_secret_in_the_campaign_that_it_is_taken_to(gm, campaign, tmp_path):
    campaign.save_horror("The mirror", "lose", {"sp": 2}, audience="gm", choose={"breakdown": "lsp"})
    other = Campaign.create(tmp_path / "other.witsend", "stability")
    other.import_files(("horrors.yaml", gm.get("/download/horrors").content))
    assert other.state().horrors == campaign.state().horrors


def drop(gm, **files):
    return gm.post("/import", files=[("files", (name.replace("_", "."), content)) for name, content in files.items()])


def test_a_dropped_backup_or_export_opens_as_a_campaign_of_its_own(gm, campaign, tmp_path):
    assert "Drop it by itself" in drop(gm, old_witsend=campaign.path.read_bytes(), party_csv=b"name\nCleo").text
    assert drop(gm, old_witsend=campaign.path.read_bytes()).headers["Location"] == "/"
    assert drop(gm, older_json=campaign.dump().decode().encode("utf-16")).headers["Location"] == "/"
    assert {path.stem for path in tmp_path.glob("*.witsend")} == {"nightfall", "old", "older"}


def scenario(title, who="Ada"):
    return f"title: {title}\nsteps: [{{do: fear, who: [{who}]}}]".encode()


def titles(campaign):
    return sorted(one.title for one in campaign.state().adventures.values())


def test_every_dropped_scenario_becomes_an_adventure(gm, campaign):
    assert drop(gm, a_yaml=scenario("Attic"), b_yaml=scenario("Barn")).headers["Location"].startswith("/plans/")
    assert titles(campaign) == ["Attic", "Barn"]


def test_a_scenario_can_come_with_the_characters_that_it_names(gm, campaign):
    files = [("files", ("a.yaml", scenario("Attic", "Cleo"))), ("files", ("party.csv", b"name,iq\nCleo,9"))]
    assert "Attic" in gm.post("/import", files=files, data={"request": "once"}).text
    assert (titles(campaign), "Cleo" in campaign.state().characters) == (["Attic"], True)
    assert "No adventure came in" in drop(gm, b_yaml=b"steps: [{do: faer}]", party_csv=b"name,iq\nDov,9").text


def test_a_table_of_the_gms_own_is_replaced_only_when_they_agree(gm, campaign):
    def paste(text, **more):
        return gm.post("/paste", data={"text": text, "table": "omens", **more}).status_code

    assert [paste("1 A\n2 B"), paste("1 A\n2 B"), paste("1 C\n2 D")] == [200, 200, 428]
    assert paste("1 C\n2 D", replace="true") == 200
    assert campaign.state().tables["omens"].rows[0].name == "C"
