import json

import pytest

from tests.formats.making import bonus, character_in, gcs_sheet
from witsend.core.errors import InvalidInput
from witsend.formats.characters.gcs.scores import scores_of
from witsend.formats.characters.gcs.writing import with_stability
from witsend.formats.documents import Node


def written(sheet, **values):
    return json.loads(
        with_stability(json.dumps(sheet).encode(), **{"base_sp": 12, "grit": 0, "sp": 4, "lsp": 2} | values)
    )


@pytest.mark.parametrize("version", [2, 4, 5])
@pytest.mark.parametrize(("grit", "sp", "lsp"), [(0, 4, 2), (0, 14, 0), (2, 15, -1), (1, -9, 5)])
def test_what_is_stored_gives_the_counters_with_or_without_calc(version, grit, sp, lsp):
    bought = {"name": "Increased Stability Points", "levels": 1, "features": bonus("sp", 1, per_level=True)}
    copy = written(written(gcs_sheet(bought, version=version), lsp=7), base_sp=14, grit=grit, sp=sp, lsp=lsp)
    with_calc = character_in(copy)
    for row in copy["attributes"]:
        row.pop("calc", None)
    for found in (with_calc, character_in(copy)):
        assert (found.sheet["base_sp"], found.sheet["grit"], found.counters) == (14, grit, {"sp": sp, "lsp": lsp})


def test_everything_else_is_kept_and_a_second_copy_adds_nothing():
    sheet = gcs_sheet({"name": "Lück"}, third_party={"weight": 1.25}, unknown=[None])
    copy = written(sheet)
    assert written(copy) == copy
    *_, lsp, sp = copy["attributes"]
    assert (lsp["adj"], sp["damage"], sp["calc"]["value"], sp["calc"]["current"]) == (0, 6, 10, 4)
    assert copy["traits"].pop()["levels"] == 2
    del copy["attributes"][-2:], copy["settings"]["attributes"][-2:]
    assert copy == sheet


@pytest.mark.parametrize(
    ("version", "base", "bound", "levels"),
    [(2, "attribute_base", "multiplier", "2"), (4, "attribute_base", "expression", 2), (5, "base", "value", 2)],
)
def test_additions_are_spelt_as_the_file_spells_them(version, base, bound, levels):
    sheet = gcs_sheet(version=version)
    sheet["settings"]["attributes"].append({"id": "hp", "thresholds": [{bound: "0"}]})
    copy = written(sheet)
    sp = copy["settings"]["attributes"][-1]
    assert (sp["id"], sp[base], bound in sp["thresholds"][0]) == ("sp", "$iq-$lsp", True)
    assert copy["traits" if version > 2 else "advantages"][0]["levels"] == levels


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ({"version": 1, "profile": {"name": "Ada"}, "IQ": 12}, "save it again in GCS"),
        (gcs_sheet(settings={}), "save it again in GCS"),
        (gcs_sheet(version=6), "newer"),
        (gcs_sheet(settings={"attributes": [{"id": "iq"}, {"id": "sp", "full_name": "Spell Points"}]}), "another id"),
    ],
)
def test_sheets_that_cannot_take_it_are_refused(sheet, message):
    with pytest.raises(InvalidInput, match=message):
        written(sheet)


@pytest.mark.parametrize("base", ["$iq", "$will", "10", "$iq-$lsp"])
def test_a_pool_of_the_gms_own_making_shows_the_right_points(base):
    sheet = gcs_sheet()
    sheet["settings"]["attributes"].append({"id": "sp", "base": base})
    copy = written(sheet, base_sp=16, sp=4, lsp=3)
    for row in copy["attributes"]:
        row.pop("calc", None)
    scores = scores_of(Node(copy))
    assert (scores["current_sp"], scores["sp"], scores["base_sp"]) == (4, 13, 16)
