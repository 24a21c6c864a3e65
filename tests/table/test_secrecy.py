import pytest

from tests.table.looking import counters, seen
from witsend import SCREEN, Amendment, Campaign, UnknownName, Viewer, stability

ADA, BRAM = Viewer.player("Ada"), Viewer.player("Bram")


@pytest.fixture
def twin(campaign, tmp_path):
    campaign.backup(tmp_path / "twin.witsend")
    return Campaign.open(tmp_path / "twin.witsend")


SECRETS = {
    "a loss": lambda campaign, audience: campaign.do(stability.Lose(sp=7), "Ada", audience=audience),
    "time": lambda campaign, audience: campaign.do(stability.Wait(duration="3 days"), "Ada", audience=audience),
    "an override": lambda campaign, audience: campaign.set("Ada", sp=2, start={"possessed": ""}, audience=audience),
}


@pytest.mark.parametrize("players_see", ["numbers", "bands", "nothing"])
@pytest.mark.parametrize(("audience", "viewers"), [("gm", [ADA, BRAM, SCREEN]), ("player", [BRAM, SCREEN])])
@pytest.mark.parametrize("secret", SECRETS)
def test_campaigns_that_differ_only_in_a_secret_look_the_same(campaign, twin, secret, audience, viewers, players_see):
    for each in (campaign, twin):
        each.configure(players_see=players_see)
    SECRETS[secret](campaign, audience)
    for each in (campaign, twin):
        each.do("fear", dice=[4, 12])
        each.do(stability.Rest(duration="10m"))
        each.do("disturbance", ask=True)
    for viewer in viewers:
        assert seen(campaign, viewer) == seen(twin, viewer)


@pytest.mark.parametrize("players_see", ["bands", "nothing"])
def test_hidden_numbers_do_not_show_through(campaign, twin, players_see):
    for each, will, roll in ((campaign, 11, 9), (twin, 8, 12)):
        each.configure(players_see=players_see)
        each.set("Ada", will=will)
        each.do("fear", "Ada", dice=roll, note=f"Will {will}")
        each.set("Ada", start={"dazed": f"{will}m"})
        each.do("disturbance", "Ada", ask=True)
    assert counters(campaign, "Ada") != counters(twin, "Ada")
    assert seen(campaign, ADA) == seen(twin, ADA)


def test_players_are_shown_words_only_unless_the_gm_allows_more(campaign):
    assert campaign.used_by(ADA).status().characters["Ada"].counters == {}
    campaign.configure(players_see="numbers")
    assert campaign.used_by(ADA).status().characters["Ada"].counters == {"sp": 12, "lsp": 0}


def test_a_private_event_reaches_only_its_player(campaign):
    campaign.do("battle", "Ada", audience="player")
    assert [len(campaign.used_by(viewer).log()) for viewer in (ADA, BRAM, SCREEN)] == [1, 0, 0]


def test_a_secret_roll_costs_the_same_as_an_open_one(campaign, twin):
    campaign.do("fear", dice=[16, 17], audience="gm")
    twin.do("fear", dice=[16, 17])
    assert counters(campaign, "Bram") == counters(twin, "Bram") == (7, 3)


def test_a_secret_roll_is_never_put_to_a_player(campaign):
    campaign.do("fear", "Ada", ask=True, audience="gm")
    assert campaign.used_by(ADA).status().pending == []


def test_the_gm_sees_what_players_believe_and_can_reveal_the_truth(campaign):
    campaign.configure(players_see="numbers")
    campaign.do(stability.Lose(sp=3), "Ada", audience="gm")
    assert campaign.status().characters["Ada"].believed["player"]["sp"] == 12
    campaign.set("Ada", reveal=True)
    assert campaign.used_by(SCREEN).status().characters["Ada"].counters["sp"] == 9


def test_players_are_never_told_that_a_failed_roll_succeeded(campaign):
    campaign.configure(players_see="numbers")
    campaign.set("Ada", sp=3, audience="gm")
    campaign.do("fear", "Ada", dice=10)
    assert campaign.used_by(ADA).log()[-1].results[0].summary.startswith("Failure")


def test_npcs_and_the_gms_bookkeeping_are_not_shown(campaign, twin):
    campaign.add("The traitor", npc=True)
    campaign.do("fear", "The traitor")
    campaign.save_horror("The finale", "fear")
    campaign.do("battle")
    campaign.undo()
    struck = campaign.do("battle").entry
    campaign.amend(struck, Amendment(strike=True))
    assert seen(campaign, ADA) == seen(twin, ADA)
    for look in (campaign.used_by(ADA).status, campaign.used_by(ADA).log):
        with pytest.raises(UnknownName, match=r"Choose from: Ada, Bram\.$"):
            look("The")


def test_time_that_passed_in_secret_does_not_show_in_anyones_conditions(campaign, twin):
    for each in (campaign, twin):
        each.configure(players_see="numbers")
        each.set("all", start={"shaky": "10h"})
    campaign.do(stability.Wait(duration="3h"), "Ada", audience="gm")
    for each in (campaign, twin):
        each.add("Cleo")
        each.do("battle")
        each.do(stability.Wait(duration="1h"), "Bram")
        each.do("battle")
    assert campaign.status().characters["Bram"].conditions[0].seconds == 6 * 3600
    for viewer in (ADA, BRAM, SCREEN):
        assert seen(campaign, viewer) == seen(twin, viewer)


def test_a_player_does_not_inherit_the_history_of_a_namesake(campaign):
    campaign.do("battle", "Ada", audience="player")
    campaign.remove("Ada")
    campaign.add("Ada")
    assert campaign.used_by(ADA).log() == []


def test_a_secret_that_gets_out_is_announced_and_names_no_cause(campaign):
    campaign.configure(players_see="numbers")
    campaign.do(stability.Fear(threat="ghouls"), "Ada", dice=10, audience="gm")
    campaign.set("Ada", start={"possessed": ""}, audience="gm")
    assert "may give it away" in campaign.status().characters["Ada"].secret_warning
    assert "may give it away" in campaign.odds("fear", "Ada").warnings[0]
    (telling,) = campaign.do(stability.Fear(threat="ghouls"), "Ada", dice=12).results  # it succeeds by the secret +1
    assert (telling.secret_out, telling.lines[0].tone) == (True, "secret")
    assert "+1 unexplained" in seen(campaign, ADA)
    assert campaign.used_by(ADA).status().characters["Ada"].counters["sp"] == counters(campaign, "Ada")[0]
    assert not any(word in seen(campaign, ADA) for word in ("ghouls", "possessed"))


def test_revealing_the_numbers_names_no_cause(campaign):
    campaign.configure(players_see="numbers")
    campaign.do(stability.Fear(threat="ghouls"), "Ada", dice=14, audience="gm")
    campaign.set("Ada", reveal=True)
    assert campaign.status().characters["Ada"].believed == {}
    campaign.do(stability.Fear(threat="ghouls"), "Ada", dice=5)
    assert "ghouls" not in seen(campaign, ADA)


@pytest.mark.parametrize("audiences", [("table", "gm"), ("gm", "table")])
def test_a_name_goes_only_to_the_scar_that_it_was_given_to(campaign, audiences):
    campaign.import_files(("omens.csv", b"d2,name,lasts\n1-2,Scar,for good"), table="omens")
    for audience in audiences:
        campaign.do("roll-on-table", "Ada", fields={"table": "omens"}, audience=audience)
    for audience in audiences:
        campaign.set("Ada", call={"scar": f"known to the {audience}"})
    assert [scar.called for scar in campaign.used_by(ADA).status().characters["Ada"].scars] == ["known to the table"]
    assert "known to the gm" not in seen(campaign, ADA)


def test_secret_conditions_stay_unnamed_when_the_numbers_come_out(campaign):
    campaign.configure(players_see="numbers")
    campaign.begin("withdrawal", "Ada", audience="gm")
    campaign.set("Ada", start={"cursed": "3 days"}, start_modifier=-3, audience="gm")
    campaign.do(stability.Wait(duration="1 day"), seed=4)
    assert campaign.do("fear", "Ada", dice=11).results[0].secret_out
    campaign.do(stability.Wait(duration="1 day"), seed=4)
    assert not any(word in seen(campaign, ADA).lower() for word in ("cursed", "withdrawal", "clean"))
