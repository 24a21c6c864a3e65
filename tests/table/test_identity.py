"""The right campaign, the right character and the right horror, whatever they have been called."""

import shutil

import pytest

from tests.table.looking import counters, everything
from witsend import SCREEN, Amendment, Campaign, InvalidInput, OutOfDate, Refused, UnknownName, Viewer, stability
from witsend.table import NameTaken


def test_a_copy_that_went_another_way_has_another_revision(campaign, tmp_path):
    copy, shared = Campaign.open(shutil.copy(campaign.path, tmp_path / "copy.witsend")), campaign.revision()
    assert (copy.id, copy.revision()) == (campaign.id, shared)
    campaign.do("battle", "Ada")
    copy.do("battle", "Bram")
    page = campaign.used_by(last_seen=(seen := campaign.revision()))
    shutil.copy(copy.path, campaign.path)
    assert (campaign.has_revision(shared), campaign.has_revision(seen)) == (True, False)
    with pytest.raises(OutOfDate):
        page.undo()


def test_a_page_of_one_campaign_cannot_reach_another(campaign, tmp_path):
    other = Campaign.create(tmp_path / "other.witsend", "stability")
    other.add("Ada")
    with pytest.raises(OutOfDate, match="another campaign"):
        other.used_by(campaign_id=campaign.id).do("battle", "Ada")


@pytest.mark.parametrize(
    "call",
    [
        lambda page: page.do("battle", "Ada"),
        lambda page: page.do("fear", "Adam", exceptions={"Ada": {"alone": True}}),
        lambda page: page.do("fear", "Adam", dice={"Ada": 9}),
        lambda page: page.do("Ghoul"),
        lambda page: page.set("Ada", sp=1),
        lambda page: page.remove("Ada"),
        lambda page: page.rename("Ada", "Eve"),
        lambda page: page.status("Ada"),
    ],
)
def test_a_posted_name_is_never_the_start_of_another(campaign, call):
    campaign.add("Adam")
    campaign.remove("Ada")
    campaign.save_horror("Ghoul pack", "fear")
    with pytest.raises(UnknownName):
        call(campaign.used_by(exact_names=True))


@pytest.mark.parametrize("name", ["all", "Screen"])
def test_a_name_that_means_something_else_is_refused(campaign, name):
    for call in (lambda: campaign.add(name), lambda: campaign.rename("Ada", name)):
        with pytest.raises(InvalidInput, match="stands for"):
            call()


def test_a_renamed_character_keeps_their_history_and_a_new_namesake_gets_none_of_it(campaign):
    campaign.start_night()
    campaign.save_horror("The body", "fear", exceptions={"Ada": {"victim": "loved"}})
    campaign.do("battle", "Ada")
    was = campaign.state().member("Ada").profile
    campaign.rename("ad", "Eve")
    campaign.add("Ada")
    now, status = campaign.state().member("Eve").profile, campaign.status()
    assert (now.joined_as, now.joined, list(status.characters)) == ("Ada", was.joined, ["Eve", "Bram", "Ada"])
    assert (status.characters["Eve"].tonight, list(status.horrors["The body"].exceptions)) == ({"sp": -1}, ["Eve"])
    assert [report.title for report in campaign.used_by(Viewer.player("Eve")).log("Eve")] == ["Battle"]
    assert campaign.used_by(SCREEN).log("Ada") == []
    assert campaign.departed() == []
    with pytest.raises(InvalidInput, match="Ada was not in the party then"):
        campaign.amend(6, Amendment(who=["Ada", "Bram"]))


def test_entries_from_before_a_rename_are_amended_and_answered_under_the_new_name(campaign):
    campaign.set("Ada", sp=2)
    entry = campaign.do("fear", dice="5,5").entry
    campaign.rename("Ada", "Eve")
    campaign.do(stability.Lose(sp=1), "Eve", dice=[])
    campaign.amend(entry, Amendment(rolls={"Eve": 17}))
    assert [one.character for one in campaign.status().pending] == ["Eve"]
    campaign.answer("Eve", dice=3)
    assert "Held back" not in str(campaign.log("Eve"))
    assert campaign.check() == []


def test_a_rename_is_refused_if_the_name_is_taken_or_a_roll_is_owed(campaign):
    with pytest.raises(Refused, match="already a character called Bram"):
        campaign.rename("Ada", "bram")
    campaign.rename("Ada", "ADA")
    campaign.do("fear", "Bram", ask=True)
    with pytest.raises(Refused, match="something pending"):
        campaign.rename("Bram", "Abe")


def test_a_horror_keeps_its_audience_exceptions_and_choices(campaign):
    kept = {"exceptions": {"Ada": {"victim": "loved"}}, "choose": {"breakdown": "lsp"}, "audience": "gm"}
    campaign.save_horror("The body", "fear", {"dark": True}, **kept)
    do = campaign.amendable(campaign.do("body", seed=1).entry).command
    assert (do.audience, do.exceptions, do.choices) == ("gm", kept["exceptions"], kept["choose"])
    emptied = {"exceptions": {"Ada": {"victim": ""}}, "choose": {"breakdown": ""}, "audience": "table"}
    do = campaign.amendable(campaign.do("body", dice="5,5", **emptied).entry).command
    assert (do.audience, do.exceptions, do.choices) == ("table", {}, {})
    assert campaign.amendable(campaign.do("body", "Bram", dice=5).entry).command.exceptions == {}


def test_a_horror_is_not_replaced_without_asking(campaign):
    bestiary = ("bestiary.yaml", b"rules: stability\nhorrors:\n  ghoul: {do: fear, modifier: -4}\n")
    campaign.save_horror("Ghoul", stability.Fear(modifier=-2))
    campaign.save_horror("Ghoul", stability.Fear(modifier=-2))
    campaign.save_horror("Rats", "fear")
    before = everything(campaign)
    for call in (
        lambda: campaign.save_horror("GHOUL", "battle"),
        lambda: campaign.import_files(bestiary),
        lambda: campaign.rename_horror("Rats", "Ghoul"),
    ):
        with pytest.raises(NameTaken, match="called Ghoul"):
            call()
    assert everything(campaign) == before
    campaign.import_files(bestiary, replace=True)
    assert campaign.status().horrors["ghoul"].fields == {"modifier": -4}


def test_renaming_a_horror_leaves_one_and_forgetting_it_says_so(campaign):
    campaign.save_horror("Ghoul", "fear", audience="gm")
    campaign.rename_horror("gho", "Ghast")
    assert {name: horror.audience for name, horror in campaign.status().horrors.items()} == {"Ghast": "gm"}
    assert "Ghast is no longer among the saved horrors" in str(campaign.forget_horror("Ghast"))


@pytest.mark.parametrize(("edit", "back"), [({"iq": 1}, {"iq": 12}), ({"iq": 20}, {"iq": 12})])
def test_an_edit_and_its_reverse_change_nothing_and_each_names_the_counter(campaign, edit, back):
    campaign.do(stability.Lose(sp=3), "Ada")
    assert all("SP: " in str(campaign.set("Ada", values)) for values in (edit, back))
    assert counters(campaign, "Ada") == (9, 0)
