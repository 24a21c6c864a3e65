"""How the values of a `tune` are divided among methods and cores."""

from itertools import pairwise

import pytest

from witsend.odds import parallel
from witsend.odds.story.program import Program
from witsend.odds.story.work import Work
from witsend.planning import Cancelled, forecast, tune

PARTY = [{"name": "Ada", "will": 9, "insanity": 4}, {"name": "Bram", "will": 11}]
SCARE = {"do": "horror", "intensity": "severe"}


def nights(times=3, chance=0.5):
    night = [SCARE | {"chance": chance}, {"do": "rest", "recover": True}]
    return {"rules": "demonlord", "party": PARTY, "steps": [{"repeat": times, "steps": night}]}


def swept(scenario, vary, values, **more):
    return tune(scenario, vary=vary, values=values, target="long_term=25%", **more).risks


@pytest.mark.parametrize(
    ("scenario", "vary", "values", "is_exact"),
    [
        (nights(), "repeat", [*range(1, 11)], True),
        (nights(), "repeat", [1, 8, 14], False),
        (nights(10), "chance", [percent / 100 for percent in range(100)], True),
    ],
)
def test_the_order_of_the_values_changes_neither_method_nor_figures(scenario, vary, values, is_exact):
    rising, falling = swept(scenario, vary, values), swept(scenario, vary, values[::-1])
    assert (rising.runs is None, falling.runs is None) == (is_exact, is_exact)
    assert rising.chances == pytest.approx(falling.chances[::-1], abs=2e-6)
    assert rising.chances == sorted(set(rising.chances))


@pytest.mark.usefixtures("memory_cap")
def test_a_sweep_that_starts_with_few_ways_does_not_try_to_follow_millions():
    risks = swept(nights(), "repeat", "1..30")
    assert risks.runs
    assert risks.chances[7] == pytest.approx(forecast(nights(8)).party.anyone["long_term"], abs=0.02)


@pytest.mark.parametrize("forks", [True, False], ids=["forked", "started afresh"])
@pytest.mark.parametrize("is_exact", [True, False], ids=["exact", "simulated"])
@pytest.mark.parametrize("character", [None, "Ada"])
def test_sheets_give_the_same_figures_on_any_number_of_cores(character, is_exact, forks, monkeypatch):
    monkeypatch.setattr(Program, "can_be_exact", is_exact)
    monkeypatch.setattr(parallel, "_is_worth_help", lambda *_: True)
    if not forks:
        monkeypatch.setattr("witsend.processes.can_fork", lambda: False)
    together = swept(nights(), "party.will", "6..11", character=character, cores=2)
    assert (together.runs is None) == is_exact
    assert together.chances == pytest.approx(
        [swept(nights(), "party.will", [will], character=character).chances[0] for will in range(6, 12)], abs=2e-6
    )


@pytest.mark.parametrize(
    ("scenario", "is_exact"),
    [
        (nights(), True),
        (nights(9), True),
        (nights() | {"steps": [SCARE | {"who": {"random": 1}}]}, True),
        (nights(), False),
    ],
    ids=["forwards", "from both ends", "with a random victim", "simulated"],
)
def test_those_whose_sheets_stay_the_same_are_worked_out_once(scenario, is_exact, monkeypatch):
    monkeypatch.setattr(Program, "can_be_exact", is_exact)
    jobs, real_map = [], Work.map

    def counting(work, function, some):
        jobs.extend(one for one in some if not callable(one))
        return real_map(work, function, some)

    monkeypatch.setattr(Work, "map", counting)
    swept(scenario, "party.will", "6..10", character="Ada")
    assert len(jobs) == 5 + 1


@pytest.mark.parametrize("order", [1, -1], ids=["rising", "falling"])
@pytest.mark.parametrize("is_exact", [True, False], ids=["exact", "simulated"])
@pytest.mark.parametrize(
    "steps",
    [nights(9)["steps"], [SCARE, SCARE | {"if": {"reached": "mad", "by": "Ada"}}, SCARE | {"who": {"random": 1}}]],
    ids=["independent", "Bram's fate hangs on Ada's"],
)
def test_one_sheet_swept_gives_everyone_the_figures_of_each_value_alone(steps, is_exact, order, monkeypatch):
    monkeypatch.setattr(Program, "can_be_exact", is_exact)
    scenario, values = nights() | {"steps": steps}, [5, 8, 11][::order]  # at 11 she has Bram's sheet
    together = swept(scenario, "party.will", values, character="Ada")
    for value, characters in zip(values, together.characters, strict=True):
        alone = swept(scenario, "party.will", [value], character="Ada")
        assert characters == pytest.approx(alone.characters[0], abs=2e-6)


@pytest.mark.parametrize(("values", "how"), [("6..11", {}), ("6..11", {"character": "Ada"}), ("6..8", {"cores": 2})])
def test_progress_goes_once_from_start_to_end_over_all_sheets(values, how, monkeypatch):
    monkeypatch.setattr("witsend.odds.progress.REPORT_INTERVAL", 0)
    heard = []
    swept(nights(), "party.will", values, progress=lambda progress: heard.append(progress.done), **how)
    assert heard[-1] > 0.9
    assert all(later >= earlier - 1e-9 for earlier, later in pairwise(heard))


def test_a_sweep_of_sheets_can_be_called_off():
    def give_up(progress):
        raise Cancelled

    with pytest.raises(Cancelled):
        swept(nights(), "party.will", "6..11", cores=2, progress=give_up)
