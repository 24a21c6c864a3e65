"""Whatever Python passes, the campaign stays sound."""

import inspect
from contextlib import suppress

import pytest

from witsend import Amendment, Campaign, InvalidInput, Viewer, WitsEndError, stability

ODD = [None, True, -1, 10**30, 1.5, "", "\0", "\udcff", b"x", [None], {1: 2}, {"sp": {(): 2}}, {"": ""}, object()]
REFUSALS = (WitsEndError, TypeError, ValueError, AttributeError, OverflowError)
CALLS = {
    "add": ("Cleo", {}),
    "amend": (4, Amendment(strike=True)),
    "amendable": (4,),
    "answer": ("Bram",),
    "backup": ("copy.witsend",),
    "cost": ("Ada",),
    "do": ("fear", "Ada"),
    "forget_horror": ("Ghouls",),
    "forget_table": ("breakdown",),
    "import_files": ("nothing.gcs",),
    "log": ("Ada",),
    "odds": ("battle", "Ada"),
    "remove": ("Ada",),
    "save_horror": ("Ghouls", "fear", {}),
    "set": ("Ada", {"sp": 5}),
    "start_night": ("The cellar",),
    "status": ("Ada",),
}


@pytest.fixture
def evening(campaign, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    campaign.do("fear", "Bram", ask=True)
    return campaign


@pytest.mark.parametrize("name", CALLS)
def test_odd_arguments(evening, name):
    method, usual = getattr(evening, name), CALLS[name]
    keywords = [one.name for one in inspect.signature(method).parameters.values() if one.kind is one.KEYWORD_ONLY]
    for odd in ODD:
        calls = [((*usual[:place], odd, *usual[place + 1 :]), {}) for place in range(len(usual))]
        for args, kwargs in calls + [(usual, {keyword: odd}) for keyword in keywords]:
            with suppress(*REFUSALS):
                str(method(*args, **kwargs))
    assert evening.check() == []


def test_odd_values_inside_arguments(evening):
    for odd in ODD:
        attempts = [
            *(
                lambda odd=odd, part=part: evening.amend(4, Amendment(**{part: odd}))
                for part in Amendment.__struct_fields__
            ),
            *(lambda odd=odd, field=field: evening.set("Ada", {field: odd}) for field in ("sp", "traits", "traits+")),
            lambda odd=odd: evening.do(stability.Fear(modifier=odd, body=odd), "Ada"),
            lambda odd=odd: evening.configure(self=odd, ruled_out=odd),
            lambda odd=odd: evening.used_by(Viewer.player(odd)).status(),
            lambda odd=odd: evening.used_by(author=odd, request_id=odd).start_night(),
            lambda odd=odd: Campaign.open(odd),
            lambda odd=odd: Campaign.restore(odd, "again.witsend"),
            lambda odd=odd: Campaign.create("other.witsend", odd),
        ]
        for attempt in attempts:
            with suppress(*REFUSALS):
                attempt()
    assert evening.check() == []


def test_a_value_of_the_wrong_type_is_kept_out_of_the_log(evening):
    with pytest.raises(InvalidInput, match=r"wrong type: Expected `bool`.*npc"):
        evening.add("Cleo", npc="no")
