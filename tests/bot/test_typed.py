import pytest

from witsend import InvalidInput
from witsend.bot.interactions.option_text import read_names, read_pairs, read_party, read_settings, suggest_settings
from witsend.core.fields import fields_of
from witsend.rules.stability import Fear


@pytest.mark.parametrize(
    ("typed", "shared", "exceptions"),
    [
        ("", {}, {}),
        ("dark modifier=-2, will+=1; iq=", {"dark": True, "modifier": "-2", "will+": "1", "iq": ""}, {}),
        ('duration="3 days" trait=\u201cFear, of: rats\u201d', {"duration": "3 days", "trait": "Fear, of: rats"}, {}),
        ("O'Neil:alone O'Neil:victim=loved", {}, {"O'Neil": {"alone": True, "victim": "loved"}}),
        ('"Ada: the Elder":dark=no', {}, {"Ada: the Elder": {"dark": "no"}}),
        ("modifier = -2 Ada: alone", {"modifier": "-2"}, {"Ada": {"alone": True}}),
    ],
)
def test_settings_are_read_as_people_type_them(typed, shared, exceptions):
    assert read_settings(typed) == (shared, exceptions)


@pytest.mark.parametrize("typed", ['trait="unclosed', "=3", "dark dark", "Ada:", "Ada:dark"])
def test_what_is_not_a_plain_setting_is_refused(typed):
    with pytest.raises(InvalidInput):
        read_pairs(typed)


def test_a_comma_separates_names_unless_it_is_part_of_one():
    assert read_names(" Ada,smith, john , Bram,", ["Ada", "Smith, John"]) == ["Ada", "smith, john", "Bram"]


def test_a_minus_leaves_someone_out(campaign):
    campaign.add("Smith, John")
    assert read_party("-Br", campaign.state()) == ["Ada", "Smith, John"]
    assert read_party("all, -Smith, John", campaign.state()) == ["Ada", "Bram"]


def test_a_field_is_completed_and_then_its_choices():
    fields = fields_of(Fear)
    assert list(suggest_settings("dark vic", fields)) == ["dark victim="]
    assert list(suggest_settings("Ada:victim=lo", fields)) == ["Ada:victim=loved"]


def test_a_name_with_a_comma_can_be_left_out():
    assert read_names("all, -Arendt, George", ["Arendt, George", "George"]) == ["all", "-Arendt, George"]
