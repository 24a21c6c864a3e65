from io import BytesIO

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.web.browsing import panel, tap
from tests.web.serving import DISPLAY, GM, seat_of


def test_each_code_as_drawn_scans_to_its_own_link(serve, campaign, visit):
    table = serve(campaign, public_url="https://table.example.org")
    gm = visit(table.link(GM))
    gm.goto(f"{table.origin}/players")
    tap(gm, "Show the code: Ada")
    for who, heading in (("Ada", "Ada"), ("Bram", "Bram"), (DISPLAY, "Shared display")):
        expect(panel(gm).get_by_role("heading")).to_have_text(heading)
        (code,) = zxingcpp.read_barcodes(Image.open(BytesIO(gm.screenshot())))
        assert code.text == "https://table.example.org" + table.site.link(seat_of(who))
        tap(gm, "Next")
