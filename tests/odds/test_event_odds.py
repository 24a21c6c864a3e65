import pytest

from tests.odds.oracle import furthest_apart
from tests.subject import Subject
from witsend.core.errors import Refused
from witsend.odds import event_odds
from witsend.odds.oracle import slow_odds
from witsend.odds.subject import Subject as OddsSubject


def odds_of(subject, event, choices=None, **fields):
    steps = subject.rules.event(event, fields).chain()
    return event_odds(subject.rules, subject.setting, subject.mind, steps, choices or {})


@pytest.mark.parametrize(
    ("rules", "sheet", "event", "fields", "choices"),
    [
        ("stability", {"iq": 14, "sp": 3}, "fear", {"modifier": -2}, {}),
        ("stability", {"iq": 20, "will": 9, "sp": 1}, "battle", {}, {"breakdown": "lsp"}),
        ("stability", {"iq": 20, "will": 9, "sp": -19, "lsp": 5}, "battle", {}, {}),
        ("stability", {"iq": 10, "sp": -11, "lsp": 8}, "rest", {"duration": "1 day"}, {}),
        ("stability", {"iq": 12, "grounded": 2, "will": 12}, "attack", {"damage": "2d"}, {}),
        ("stability", {"iq": 12}, "strain", {"duration": "2 days"}, {}),
        ("fearfulness", {"iq": 12, "mythos": 15}, "fright", {"kind": "cosmic", "modifier": 4}, {}),
        ("fearfulness", {"iq": 12, "fearfulness": 3}, "treatment", {"months": 2}, {}),
        ("demonlord", {"will": 9, "insanity": 8}, "gain", {"amount": "1d3"}, {}),
        ("demonlord", {"will": 9, "insanity": 4}, "rest", {"ask_players": True}, {"shake_off": "yes"}),
        ("cypher", {"intellect": 12, "edge": 1}, "attack", {"damage": 7, "level": 5, "effort": 1}, {}),
        ("cypher", {"intellect": 12, "pool": 2, "track": 2}, "recovery", {}, {}),
    ],
)
def test_the_odds_are_those_of_playing_every_path(rules, sheet, event, fields, choices):
    subject = Subject(rules, **sheet)
    odds = odds_of(subject, event, choices, **fields)
    steps = subject.rules.event(event, fields).chain()
    slow = slow_odds(OddsSubject(subject.rules, subject.setting, choices), subject.mind, [steps], least=1e-7)
    assert slow.error_bound < 1e-3
    slack = slow.error_bound + odds.error_bound + 1e-12
    assert all(furthest_apart(odds.final[name], slow.final[name]) <= slack for name in slow.final)
    assert furthest_apart(odds.ever, slow.ever) <= slack
    assert furthest_apart(odds.tallies, slow.tallies) <= 20 * slack


def test_every_milestone_is_listed_and_those_held_at_the_start_count():
    odds = odds_of(Subject("stability", iq=12, sp=2), "rest", duration="1 day")
    assert odds.ever == {"shock": 1, "breaking": 0, "collapse": 0, "scarred": 0, "lost": 0}
    assert odds.final == {"sp": {12: 1}, "lsp": {0: 1}}


def test_only_a_choice_that_comes_up_and_was_not_given_is_assumed():
    shaky = Subject("stability", iq=12, sp=1)
    assert odds_of(shaky, "battle").assumed == {"breakdown": "disadvantage"}
    assert odds_of(shaky, "battle", {"breakdown": "lsp"}).assumed == {}
    assert odds_of(Subject("stability", iq=12), "battle").assumed == {}


def test_what_play_refuses_is_refused():
    with pytest.raises(Refused, match="Effort"):
        odds_of(Subject("cypher", intellect=10), "attack", damage=3, level=4, effort=3)


def test_a_row_that_is_ruled_out_gives_its_chance_to_the_others():
    options = {"fate_roll": False}
    table = Subject("demonlord").rules.tables["short_term"]
    topic = next(row.topics[0] for row in table.rows if row.topics and row.topics[0] not in table.rows[0].topics)
    allowed = sum(topic not in table.row_at(total).topics for total in table.dice.totals)
    odds = odds_of(Subject("demonlord", options, ruled_out=[topic], will=9, insanity=8), "gain")
    assert allowed < 20
    assert odds.ever["dead"] == pytest.approx(1 / allowed)


def test_someone_out_of_play_is_left_alone():
    odds = odds_of(Subject("stability", iq=10, sp=-200, lsp=210), "rest", duration="1 year")
    assert odds.final == {"sp": {-200: 1}, "lsp": {210: 1}}
