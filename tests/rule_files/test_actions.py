import pytest

from tests.rule_files.small_files import HEAD, NERVES, Player, with_actions
from witsend.core.actions.writing import write_actions
from witsend.core.errors import Refused, RuleSetError
from witsend.core.facts import Changed, Noted, PassedOn, Reached
from witsend.core.rule_set.row_actions import read_actions
from witsend.rule_files import example_files, find_rules


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1 + 2 * 3", 7),
        ("-7 // 2 + 8", 4),
        ("-1 % 3", 2),
        ("max(1, min(grit, 5, 9))", 5),
        ("(GRIT > 7) + (1 < luck <= 4) + (grit != luck)", 3),
        ("(grit and 5) + (0 or 3) + (not brave)", 3),
        ("highest(cost) - lowest(cost)", 5),
        ("(mood == grim) + (mood != 'very glad') + dark", 2),
        ("highest(loss_failure) + lowest(loss_success)", 5),
    ],
)
def test_an_expression_has_its_value(text, value):
    fields = "{cost: 1d6+1, mood: {choices: [grim, very glad], default: grim}, dark: false, loss: 1/1d4}"
    assert Player(with_actions(f'[{{set: {{stress: "{text}"}}}}]', fields=fields)).do()["stress"] == value


@pytest.mark.parametrize(
    ("amount", "dice", "luck"),
    [("1d3", [2], 6), ("-1d3", [2], 2), ("+d6", [6], 8), ("-1d3+1", [2], 1), ("-cost", [4], 0), ("1d-3", [1], 4)],
)
def test_an_amount_can_be_dice_with_a_sign_and_stays_within_bounds(amount, dice, luck):
    player = Player(with_actions(f"[{{change: {{luck: {amount}}}}}]", fields="{cost: 1d6}"))
    assert player.do(dice=dice)["luck"] == luck


def test_a_name_that_starts_like_dice_is_still_a_name():
    assert Player(with_actions("[{roll: d6, as: d6_roll}, {set: {stress: d6_roll + 1}}]")).do(dice=[4])["stress"] == 5


def test_the_amounts_of_one_action_are_all_worked_out_before_it():
    player = Player(with_actions("[{set: {stress: luck, luck: stress}}]"), stress=1).do()
    assert (player["stress"], player["luck"]) == (4, 1)


def test_a_pool_takes_its_faces_or_its_count_and_an_empty_one_is_not_rolled():
    text = with_actions("[{pool: luck, of: d10, count: 8+, as: hits}, {set: {stress: hits}}]")
    assert Player(text).do(dice=["8 7 10 1"])["stress"] == 2
    assert Player(text).do(dice=[3])["stress"] == 3
    assert Player(text, luck=0, stress=5).do()["stress"] == 0


def test_a_row_starts_its_condition_which_counts_until_it_runs_out():
    ada = Player(NERVES, stress=2).do("push", dice=["1 2 3", 4])
    assert (ada["stress"], [one.name for one in ada.mind.modifying]) == (4, ["Shakes"])
    assert ada.do("scare", dice=[8, 1])["stress"] == 5
    assert ada.do("wait", duration="5m").do("scare", dice=[8])["stress"] == 5


def test_a_result_says_what_a_roll_was_measured_against():
    (note,) = Player(NERVES).do("scare", modifier=-2, dice=[6]).told(Noted)
    assert note.text == "Is nerve > grit + modifier + conditions? No: 6 against 6."


def test_so_does_that_of_a_roll_with_many_totals():
    player = Player(with_actions("[{roll: d100, as: r}, {if: r <= grit * 5, then: {change: {luck: 1}}}]")).do(dice=[40])
    assert (player.told(Noted)[0].text, player["luck"]) == ("Is r <= grit * 5? Yes: 40 against 40.", 5)


def test_the_same_condition_twice_does_not_stack_and_the_longer_time_holds():
    starts = (
        "{start: Cold, lasts: 2h, modifier: -2}, {start: Cold, lasts: 1h, modifier: -2}, {start: Wet, modifier: -1}"
    )
    player = Player(with_actions(f"[{starts}, {{set: {{stress: -conditions}}}}]")).do()
    assert player["stress"] == 3
    assert [(one.name, one.seconds) for one in player.mind.modifying] == [("Cold", 7200), ("Wet", None)]


def test_a_milestone_is_noted_before_a_threshold_takes_the_counter_back():
    ada = Player(NERVES, stress=6).do("scare", cost=4, dice=[12])
    assert Reached("frayed") in ada.facts
    assert ada.told(Changed) == [
        Changed("scare", "stress", 6, 10),
        Changed("threshold-1", "resolve", 4, 3),
        Changed("threshold-1", "stress", 10, 5),
    ]


def test_nothing_follows_the_change_that_puts_a_character_out_of_play():
    ada = Player(NERVES, stress=9, resolve=1).do("push")
    assert (ada["stress"], ada["resolve"]) == (10, 0)


def test_thresholds_fire_in_order_and_only_as_they_become_true():
    notes = "{when: stress > 1, do: {note: first}}, {when: stress > 0, do: {note: second}}"
    player = Player(with_actions("[{change: {stress: 2}}, {note: last}]", f"thresholds: [{notes}]"))
    assert [note.text for note in player.do().told(Noted)] == ["first", "second", "last"]
    assert [note.text for note in player.do().told(Noted)] == ["last"]


def test_a_named_roll_lasts_through_branches_rows_and_other_events():
    actions = "[{if: true, then: {roll: d6, as: x}}, {event: {do: other, by: x + 1}}, {table: t}, {change: {luck: -x}}]"
    more = """\
  other: {fields: {by: 0}, do: [{roll: d4, as: x}, {change: {stress: by + x}}]}
tables: {t: {dice: d2, rows: [{roll: 1-2, name: Row, do: {change: {stress: x}}}]}}
"""
    player = Player(with_actions(actions, more)).do(dice=[2, 4, 1])
    assert (player["stress"], player["luck"]) == (9, 2)
    assert [change.rule for change in player.told(Changed)] == ["other", "t-table", "go"]


@pytest.mark.parametrize(
    ("actions", "answer"),
    [
        ("[{choose: [fight, flee], as: way}, {if: way == flee, then: {set: {stress: 2}}}]", "Flee"),
        ("[{choose: {fight: Stand, flee: [{set: {stress: 2}}]}, as: way}]", "flee"),
        ("[{choose: [0, 2], as: way}, {set: {stress: way}}]", 2),
        ("[{choose: [no, yes], as: way}, {if: way, then: {set: {stress: 2}}}]", True),
    ],
)
def test_a_choice_is_a_word_a_number_or_a_yes(actions, answer):
    assert Player(with_actions(actions)).do(choose={"way": answer})["stress"] == 2


def test_others_passes_an_event_on_with_its_fields_worked_out():
    player = Player(with_actions("[{if: by, then: {others: {do: go, by: by - 1}}}]", fields="{by: 2}")).do()
    assert player.told(PassedOn) == [PassedOn("", "go", {"by": 1})]


def test_periods_add_up_from_one_event_to_the_next():
    ada = Player(NERVES, stress=5)
    assert ada.do("rest", duration="9h")["stress"] == 3
    assert ada.do("rest", duration="3h")["stress"] == 2


def test_a_counter_for_each_name_can_be_set_and_chosen_by_name_or_by_policy():
    text = example_files()["lucidity"].read_text("utf-8")
    ada = Player(text, anchors="Sister, Dog, Dog", anchor_sister=1)
    ada.do("lose", amount=6, choose={"lean_on": "highest"}).do("lose", amount=6, choose={"lean_on": "sister"})
    assert ada.rules.grouped_counters(ada.mind) == {"anchor Sister": 0, "anchor Dog": 2, "anchor Dog 2": 3}
    assert ada.do("lose", amount=6, choose={"lean_on": "none"})["lucidity"] == 55 - 3 - 3 - 6


def test_a_bound_can_move_with_another_counter():
    text = """\
rule_set: trial
counters: {sanity: {start: 90, min: 0, max: 99 - lore}, lore: {min: 0, max: 99}}
events: {read: [{change: {lore: 20}}]}
"""
    assert Player(text).do("read")["sanity"] == 79
    with pytest.raises(Refused, match="Sanity can be 0 to 89"):
        Player(text, lore=10, sanity=90)


@pytest.mark.parametrize("bands", ["{fine: stress < 5, bad: true}", "{bad: stress >= 5, fine: true}"])
def test_bands_can_be_written_in_either_order(bands):
    text = f"{HEAD}bands: {bands}\nevents: {{go: }}"
    seen = [(one := Player(text, stress=stress)).rules.band(one.sheet, one.mind) for stress in (0, 9)]
    assert [(band.name, band.severity) for band in seen] == [("Fine", 0), ("Bad", 3)]


@pytest.mark.parametrize(
    ("actions", "fault"),
    [
        ("[{set: {luck: 1 // stress}}]", "divides by 0"),
        ("[{if: brave, then: {roll: d6, as: x}}, {set: {luck: x}}]", "'x' when nothing has given it a value"),
        ("[{set: {luck: 9999 * 9999 * 9999}}]", "comes to more than"),
        ("[{if: grit, then: {event: go}}]", "endless chain"),
    ],
)
def test_what_has_no_value_is_an_error_and_never_a_number(actions, fault):
    with pytest.raises(RuleSetError, match=fault):
        Player(with_actions(actions)).do()


@pytest.mark.parametrize("path", example_files().values(), ids=example_files())
def test_actions_are_written_as_they_are_read(path):
    rules = find_rules(path)
    lists = [row.do for table in rules.tables.values() for row in table.rows]
    for actions in lists + [getattr(event, "actions", ()) for event in rules.events]:
        assert read_actions(write_actions(actions), rules) == actions
