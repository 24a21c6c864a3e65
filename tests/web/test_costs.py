import pytest
from playwright.sync_api import expect

from tests.web.browsing import assert_accessible, panel, tap
from tests.web.serving import GM
from witsend import Campaign
from witsend.core.names import public_name
from witsend.rules import PACKAGES
from witsend.table.state.current import Horror


def test_the_price_follows_each_edit_and_the_purchase_becomes_a_horror(table, campaign, visit):
    gm = visit(table.link(GM), phone=True)
    gm.get_by_role("link", name="Costs").click()
    tap(gm, "Dread")
    points, form = gm.locator("#points"), panel(gm)
    expect(points).to_have_text("No price yet")
    form.get_by_label("Level", exact=True).fill("14")
    expect(points).to_have_text("40 points")
    form.get_by_label("Maddening").check()
    expect(points).to_have_text("60 points")
    assert_accessible(gm)
    form.get_by_label("Name of the horror").fill("The well")
    form.get_by_label("Monster will", exact=True).fill("13")
    tap(gm, "Save as a horror")
    expect(form).to_be_hidden()
    assert campaign.state().horrors["The well"] == Horror("dread", {"level": 14, "monster_will": 13, "maddening": True})


@pytest.mark.parametrize(
    ("item", "typed", "horror"),
    [
        ("terror", {"f.penalty": "3"}, Horror("fear", {"modifier": -3})),
        (
            "stability-attack",
            {"f.damage": "2d", "f.mental_only": "true", "f.sanity_blasting": "true", "f.costs_sp": "1"},
            Horror("attack", {"damage": "2d6", "mental_only": True, "sanity_blasting": True}),
        ),
        ("healing", {}, None),
    ],
)
def test_what_each_purchase_becomes(table, campaign, item, typed, horror):
    response = table.client(GM).post(f"/costs/{item}", data=typed | {"called": "It"})
    assert (campaign.state().horrors.get("It"), response.status_code) == (horror, 200 if horror else 422)


@pytest.mark.parametrize("rules", PACKAGES)
def test_all_that_the_rules_sell_can_be_built(serve, tmp_path, rules):
    campaign = Campaign.create(tmp_path / "shop.witsend", rules)
    gm, names = serve(campaign).client(GM), list(map(public_name, campaign.rules.purchases))
    assert ('href="/costs"' in gm.get("/").text) == bool(names)
    for name in names:
        assert f'data-panel="/costs/{name}"' in gm.get("/costs").text
        assert gm.get(f"/costs/{name}").status_code == gm.post(f"/costs/{name}/price").status_code == 200
