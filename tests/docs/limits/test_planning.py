from tests.docs.limits.stated import missing_from
from witsend.adventure import model
from witsend.odds.story import methods
from witsend.planning.comparing import compare as comparing
from witsend.planning.comparing import neutral
from witsend.planning.forecasting import forecast as forecasts
from witsend.planning.scenario import model as scenario
from witsend.planning.tuning import ranges


def test_the_limits_in_scenario_files_md_are_those_in_the_code():
    stated = [f"at most {model.MAX_STEPS:,} steps", f"at most {scenario.MAX_CHARACTER_STEPS:,}."]
    stated += [f"{model.MAX_REACTIONS} reactions"]
    assert missing_from("scenario-files.md", stated) == []


def test_the_limits_in_forecasts_md_are_those_in_the_code():
    stated = [f"up to {forecasts.MAX_RUNS:,},"]
    assert missing_from("forecasts.md", stated) == []


def test_the_limits_in_tuning_md_are_those_in_the_code():
    stated = [f"at most {ranges.MAX_VALUES} values", f"at most {methods.MAX_SIMULATED_STEPS:,}."]
    assert missing_from("tuning.md", stated) == []


def test_the_limits_in_comparing_md_are_those_in_the_code():
    stated = [
        f"at most {neutral.MAX_COMPARED_CHARACTERS} characters",
        f"at most {comparing.MAX_OPTION_SETS} sets",
    ]
    assert missing_from("comparing.md", stated) == []
