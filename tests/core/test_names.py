import pytest

from witsend.core.errors import AmbiguousName, InvalidInput, UnknownName, quoted
from witsend.core.limits import MAX_NAME_LENGTH
from witsend.core.names import find_name, public_name, tidy_name

PARTY = ["Ada", "Adam", "Bram Stone", "Zo\u00eb"]


@pytest.mark.parametrize(
    ("typed", "name"), [("ADA", "Ada"), ("bram_stone", "Bram Stone"), ("b", "Bram Stone"), ("zoe\u0308", "Zo\u00eb")]
)
def test_a_name_or_its_start_is_found_however_it_is_typed(typed, name):
    assert find_name("character", typed, PARTY, prefix=True) == name


def test_a_start_that_fits_two_is_ambiguous():
    with pytest.raises(AmbiguousName, match="Ada or Adam"):
        find_name("character", "ad", PARTY, prefix=True)


@pytest.mark.parametrize(("typed", "prefix"), [("Bram", False), ("", True)])
def test_a_start_counts_only_if_allowed_and_not_empty(typed, prefix):
    with pytest.raises(UnknownName):
        find_name("character", typed, PARTY, prefix=prefix)


def test_an_unknown_name_gets_the_nearest_and_the_list():
    with pytest.raises(UnknownName, match=r"no character 'Adma' here\. Did you mean 'Ada'\? Choose from: Ada, Adam"):
        find_name("character", "Adma", PARTY, "here")


def test_a_new_name_is_one_line():
    assert tidy_name("character", " Zoe\u0308\n Stone ") == "Zo\u00eb Stone"


@pytest.mark.parametrize("typed", ["", " - ", "Ada\x1b[31m", "Ada\ud800"], ids=ascii)
def test_an_empty_or_unprintable_name_is_refused(typed):
    with pytest.raises(InvalidInput):
        tidy_name("character", typed)


def test_the_longest_name():
    assert len(tidy_name("character", "x" * MAX_NAME_LENGTH)) == MAX_NAME_LENGTH
    with pytest.raises(InvalidInput, match="at most"):
        tidy_name("character", "x" * (MAX_NAME_LENGTH + 1))


def test_a_class_is_called_by_its_kebab_case_name():
    assert public_name(UnknownName) == "unknown-name"


def test_a_quoted_value_is_short_and_on_one_line():
    assert quoted("a\n" + "b" * 500) == f"'a\\n{'b' * 55}...'"


@pytest.mark.parametrize(
    ("typed", "name"),
    [("o\u2019neil", "O'Neil"), ("joao", "João"), ("jo", "João"), ("soren", "Søren"), ("rene", "Rene")],
)
def test_apostrophes_and_accents_do_not_hide_a_name(typed, name):
    assert find_name("character", typed, ["O'Neil", "João", "Søren", "René", "Rene"], prefix=True) == name


def test_two_old_names_that_now_fold_alike_are_each_found_by_their_own_spelling():
    names = ["O'Neil", "O\u2019Neil"]
    assert [find_name("character", name, names) for name in names] == names


def test_a_start_without_its_accent_fits_both_spellings():
    assert find_name("character", "joã", ["João", "Joan"], prefix=True) == "João"
    with pytest.raises(AmbiguousName):
        find_name("character", "joa", ["João", "Joan"], prefix=True)
