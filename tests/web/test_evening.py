"""A whole game night in Chromium: a GM on a laptop, two players on phones, and the shared display."""

import json

from playwright.sync_api import expect

from tests.formats.making import gcs_sheet
from tests.web.browsing import assert_accessible, card, follow, latest, owed, panel, tap
from tests.web.serving import GM

CELLAR = "The body in the cellar"
BREAKDOWNS = b"""\
table: breakdown
dice: 1d6
rows:
  - {roll: 1-3, name: Lashes out, topics: [harm to allies]}
  - {roll: 4-6, name: Flees}
"""


def upload(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


class Evening:
    def __init__(self, table, visit):
        self.table, self.visit, self.gm = table, visit, visit(table.link(GM))

    @property
    def campaign(self):
        return self.table.site.campaign

    def sp(self):
        return {name: view.counters["sp"] for name, view in self.campaign.status().characters.items()}

    def go(self, page):
        follow(self.gm.get_by_role("navigation", name="Pages"), page)

    def open_event(self, name, *who):
        tap(self.gm, name)
        if who:
            tap(panel(self.gm), "All or none")
        for one in who:
            panel(self.gm).get_by_role("checkbox", name=one).check()
        return panel(self.gm)

    def call_out(self, name, dice):
        owed(self.gm, name).get_by_role("textbox").fill(dice)
        self.gm.keyboard.press("Enter")

    def prepare(self):
        gm = self.gm
        assert_accessible(gm)
        gm.get_by_label("Its name").fill("Nightfall")
        with gm.expect_navigation():
            tap(gm, "Begin")
        sheets = [json.dumps(gcs_sheet(profile={"name": name})).encode() for name in ("Ada", "Bram")]
        gm.get_by_label("Drop in files").set_input_files([upload("sheet.gcs", sheet) for sheet in sheets])
        tap(gm, "Done")
        for name in ("Cleo", "Dov", "Esme"):
            tap(gm, "Add a character")
            panel(gm).get_by_label("Name", exact=True).fill(name)
            panel(gm).get_by_label("IQ", exact=True).fill("12")
            gm.keyboard.press("Enter")
            expect(card(gm, name)).to_contain_text("12 / 12")
        form = self.open_event("Fear")
        form.get_by_role("radio", name="Mutilated").check()
        form.get_by_role("checkbox", name="Dark").check()
        form.get_by_text("Save as a horror").click()
        form.get_by_label("Name", exact=True).fill(CELLAR)
        assert_accessible(gm)
        gm.keyboard.press("Enter")
        expect(gm.get_by_role("button", name=CELLAR)).to_be_visible()

        self.go("Campaign")
        gm.get_by_label("Drop in files").set_input_files(upload("breakdowns.yaml", BREAKDOWNS))
        tap(gm, "Done")
        gm.get_by_role("checkbox", name="Harm to allies").check()
        gm.get_by_role("radio", name="Numbers").check()
        tap(gm, "Save the options")
        expect(gm.locator("#notice")).to_contain_text("harm to allies")
        assert_accessible(gm)

    def seat_everyone(self):
        self.go("Players")
        links = {}
        for name in ("Ada", "Bram", "Shared display"):
            tap(self.gm, f"Show the code: {name}")
            expect(panel(self.gm).locator(".qr")).to_be_visible()
            links[name] = panel(self.gm).get_by_role("textbox").input_value()
            self.gm.keyboard.press("Escape")
        assert_accessible(self.gm)
        self.ada, self.bram = (self.visit(links[name], phone=True) for name in ("Ada", "Bram"))
        self.display = self.visit(links["Shared display"])
        expect(self.ada.get_by_role("heading", level=1)).to_have_text("Ada")
        self.go("Table")
        tap(self.gm, "New game night")
        tap(self.gm, "Begin the night")

    def the_body_in_the_cellar(self):
        gm, form = self.gm, self.open_event(CELLAR)
        form.get_by_role("checkbox", name="Esme").uncheck()
        form.get_by_label("Adjust Cleo").click()
        form.get_by_role("group", name="For Cleo alone").get_by_label("Victim").select_option("loved")
        expect(form).to_contain_text("Victim: loved")
        expect(form.locator("#odds-anyone")).to_contain_text("Breaking")
        assert_accessible(gm)
        tap(form, "Ask for rolls")
        expect(gm.locator(".owed")).to_have_count(4)
        expect(owed(gm, "Cleo")).to_contain_text("Target 6")
        assert_accessible(gm), assert_accessible(self.ada)

        self.call_out("Cleo", "19")
        expect(gm.locator("#notice")).to_contain_text("19 cannot be rolled on 3d6")
        self.call_out("Cleo", "4+5+6")
        expect(owed(gm, "Dov").get_by_role("textbox")).to_be_focused()
        gm.keyboard.type("1")
        self.ada.get_by_role("textbox").fill("9")
        tap(self.ada, "Enter")
        expect(gm.locator(".owed")).to_have_count(2)
        gm.keyboard.type("6\n")  # Ada's answer came in the middle of Dov's 16
        expect(latest(gm).locator("summary")).to_contain_text(["Success", "Pending", "Failure", "Failure"])
        tap(self.bram, "Roll")
        expect(gm.locator("#queue")).to_have_count(0)
        assert self.sp() | {"Bram": None} == {"Ada": 11, "Bram": None, "Cleo": 9, "Dov": 10, "Esme": 12}
        expect(card(self.display, "Cleo")).to_contain_text("9 / 12")
        assert_accessible(self.display)

    def luck(self):
        before = self.sp()
        tap(self.gm, "Reroll Bram's")
        expect(latest(self.gm)).to_contain_text("by Luck")
        assert self.sp() | {"Bram": None} == before | {"Bram": None}

    def a_secret(self):
        unaware = [page.locator("#page").inner_html() for page in (self.bram, self.display)]
        form = self.open_event("Disturbance", "Ada")
        form.get_by_role("radio", name="That player").check()
        form.get_by_label("Ada's real dice").fill("8")
        tap(form, "Roll for them")
        expect(latest(self.ada)).to_contain_text("Disturbance")
        expect(card(self.gm, "Ada")).to_contain_text("Secret kept")
        assert [page.locator("#page").inner_html() for page in (self.bram, self.display)] == unaware

    def a_mistake(self):
        wrong = self.campaign.do("fear", "Dov", dice=16).entry
        self.campaign.do("battle", "Cleo"), self.campaign.do("battle", "Cleo")
        before = self.sp()
        tap(self.gm, f"Amend entry {wrong}")
        panel(self.gm).get_by_role("checkbox", name="Dov").uncheck()
        panel(self.gm).get_by_role("checkbox", name="Esme").check()
        expect(self.gm.locator("#amended")).to_contain_text("Esme SP 12 to 10")
        assert self.sp() == before
        assert_accessible(self.gm)
        tap(self.gm, "Confirm")
        expect(card(self.gm, "Esme")).to_contain_text("10 / 12")
        assert self.sp() == before | {"Dov": 10, "Esme": 10}

    def a_breakdown(self):
        form = self.open_event("Lose", "Ada")
        form.get_by_label("SP", exact=True).first.fill("11")
        tap(form, "Ask for rolls")
        self.call_out("Ada", "15")
        owed(self.gm, "Ada").get_by_text("More").click()
        assert_accessible(self.gm)
        expect(self.ada.locator(".owed")).to_have_count(0)
        tap(self.gm, "Roll on your own table")
        expect(owed(self.gm, "Ada")).to_contain_text("Roll 1d6")
        self.call_out("Ada", "2")
        expect(owed(self.gm, "Ada").get_by_role("textbox")).to_be_empty()
        self.call_out("Ada", "5")
        expect(latest(self.gm)).to_contain_text("Flees")
        expect(latest(self.gm)).not_to_contain_text("Lashes out")

        tap(self.bram, "Ask for a pause")
        expect(self.gm.locator("#pause")).to_contain_text("Someone has asked for a pause")
        expect(self.display.locator(".pause")).to_be_visible()
        assert_accessible(self.gm)
        tap(self.gm, "Carry on")
        expect(self.bram.get_by_role("button", name="Ask for a pause")).to_be_visible()

    def downtime(self):
        form = self.open_event("Wait")
        tap(form, "8h")
        tap(form, "Roll for them")
        expect(self.gm.locator(".clock")).to_contain_text("Day 1, 08:00")
        tap(self.gm, "All events")
        form = self.open_event("Therapy", "Cleo")
        form.get_by_label("Duration").fill("3 weeks")
        form.get_by_label("Skill", exact=True).fill("14")
        tap(form, "Roll for them")
        expect(self.gm.locator(".clock")).to_contain_text("Day 22, 08:00")
        tap(self.open_event(CELLAR, "Bram"), "Ask for rolls")

    def next_week(self):
        self.bram.get_by_role("textbox").fill("10")
        self.table.stop()
        expect(self.bram.locator("#offline")).to_contain_text("Out of touch")
        self.campaign.set("Esme", sp=5)
        self.table.start(self.table.site.addresses.port)
        expect(card(self.gm, "Esme")).to_contain_text("\u22127 tonight")
        expect(self.bram.locator("#offline")).to_be_empty()
        tap(self.bram, "Enter")
        expect(self.gm.locator("#queue")).to_have_count(0)
        assert not self.campaign.status().pending

        follow(self.gm, "Ada")
        expect(self.gm.locator(".chart")).to_have_js_property("complete", True)
        assert self.gm.locator(".chart").evaluate("chart => chart.naturalWidth") > 0
        expect(self.gm.locator("#history")).to_contain_text(CELLAR)
        assert_accessible(self.gm)


def test_an_evening(serve, visit):
    evening = Evening(serve(), visit)
    evening.prepare()
    evening.seat_everyone()
    evening.the_body_in_the_cellar()
    evening.luck()
    evening.a_secret()
    evening.a_mistake()
    evening.a_breakdown()
    evening.downtime()
    evening.next_week()
    assert evening.campaign.check() == []
