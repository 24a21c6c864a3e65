import pytest

from tests.subject import Subject
from witsend.core.answers import TableAnswers
from witsend.core.dice import D6
from witsend.core.facts import Noted
from witsend.core.play import play
from witsend.core.roll_tables import RollTable, Row
from witsend.core.steps import Chance

OMENS = RollTable(
    "omens",
    D6,
    (
        Row(1, 2, "Rats", topics=("vermin",)),
        Row(3, 6, "Blood", topics=("gore",)),
        Row(7, 9, "Cold", topics=("ghosts",)),
        Row(10, 12, "Silence", topics=("ghosts",)),
    ),
)


class Omen(Chance, frozen=True):
    bonus: int = 0

    def resolve(self, turn):
        turn.note("", turn.roll_on("omens", self.bonus).name)
        return ()


def omen(typed=(), bonus=0, ruled_out=(), choices=None):
    ada = Subject("demonlord", tables=[OMENS], ruled_out=ruled_out)
    return play(ada.rules, ada.setting, ada.mind, (Omen(bonus),), TableAnswers(typed, choices or {}, None))


@pytest.mark.parametrize(
    ("die", "bonus", "name"), [(2, 0, "Rats"), (3, 0, "Blood"), (6, 1, "Cold"), (1, -5, "Rats"), (6, 50, "Silence")]
)
def test_the_total_picks_the_row_and_the_ends_take_all_beyond(die, bonus, name):
    assert omen([die], bonus).facts[-1].text == name


def test_a_ruled_out_row_is_rolled_again_and_only_the_gm_is_told():
    played = omen([3, 6, 1], ruled_out=["gore"])
    assert [fact.text for fact in played.facts if isinstance(fact, Noted) and not fact.gm_only] == ["Rats"]
    assert len(played.answers) == 3


def test_the_gm_picks_an_allowed_row_if_none_can_come_up():
    choice = omen(ruled_out=["vermin", "gore"]).pause.question.choice
    assert (choice.options, choice.assumed) == ((("7", "Cold"), ("10", "Silence")), "7")
    assert omen(ruled_out=["vermin", "gore"], choices={"omens_row": "10"}).facts[-1].text == "Silence"


def test_with_every_row_ruled_out_the_gm_picks_from_them_all():
    assert len(omen(ruled_out=["vermin", "gore", "ghosts"]).pause.question.choice.options) == 4
