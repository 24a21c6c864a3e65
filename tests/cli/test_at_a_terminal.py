"""What only happens with a person at a real terminal: questions and colour."""

import pytest

from tests.terminal import WITSEND

pexpect = pytest.importorskip("pexpect", reason="needs a pseudo-terminal")
CTRL_C = "\x03"


def converse(terminal, line, *exchanges, **environment):
    child = pexpect.spawn(
        WITSEND,
        line.split(),
        cwd=terminal.folder,
        env=terminal.environment | environment,
        encoding="utf-8",
        dimensions=(50, 200),
    )
    child.delaybeforesend = 0.3  # a signal that comes between the prompt and its read goes unnoticed
    for question, reply in exchanges:
        child.expect_exact(question)
        child.send(CTRL_C if reply is None else f"{reply}\n")
    rest = child.read()
    child.close()
    return child.exitstatus, rest


def test_each_roll_is_asked_for_and_a_slip_is_asked_again(terminal, campaign):
    exchanges = [("Ada, fear roll", "19"), ("cannot be rolled", "6+5+5"), ("Bram, fear roll", "later")]
    assert converse(terminal, "do fear all --ask", *exchanges)[0] == 0
    assert terminal.counters("Ada")["sp"] == 10
    assert [pending.character for pending in campaign.status().pending] == ["Bram"]


def test_people_are_asked_in_the_order_named_and_a_seed_does_not_repeat_itself(terminal, campaign):
    converse(terminal, "do fear Bram Ada --ask --seed 1", ("Bram, fear roll", ""), ("Ada, fear roll", ""))
    assert len({report.results[0].facts[0].faces for report in campaign.log(limit=2)}) == 2


def test_the_gms_choice_is_asked_for(terminal, campaign):
    converse(terminal, "do lose Bram --sp 9 --dice 15", ("Choose, or", "naus"))
    assert "nauseated" in [condition.name for condition in campaign.status().characters["Bram"].conditions]


def test_ctrl_c_leaves_the_question_pending(terminal, campaign):
    status, rest = converse(terminal, "do fear Ada --ask", ("Ada, fear roll", None))
    assert (status, "stays pending" in rest, len(campaign.status().pending)) == (0, True, 1)


@pytest.mark.parametrize(("reply", "sp"), [("y", 12), ("n", 11)])
def test_amend_asks_first(terminal, campaign, reply, sp):
    campaign.do("battle", "Ada")
    converse(terminal, "amend 4 --strike", ("Go ahead?", reply))
    assert terminal.counters("Ada")["sp"] == sp


def test_no_color_turns_colour_off(terminal, campaign):
    assert "\x1b[" in converse(terminal, "status")[1]
    assert "\x1b[" not in converse(terminal, "status", NO_COLOR="1")[1]
