import shlex
from pathlib import Path

import pytest
import yaml

CASES = yaml.safe_load((Path(__file__).parents[1] / "cases" / "play.yaml").read_text(encoding="utf-8"))


def command_for(step):
    verb = next(verb for verb in ("do", "begin", "end") if verb in step)
    words = [verb, step[verb], "Ada"]
    for name, value in step.items():
        if name == "dice":
            words += ["--dice", ",".join(map(str, value))]
        elif name == "choose":
            words += [word for choice, answer in value.items() for word in ("--choose", f"{choice}={answer}")]
        elif name != verb:
            words += [f"--{name.replace('_', '-')}", *([] if value is True else [str(value)])]
    return shlex.join(words)


@pytest.mark.parametrize(
    ("rules", "case"), [pytest.param(rules, case, id=case["rule"]) for rules in CASES for case in CASES[rules]]
)
def test_a_worked_case_through_the_installed_command(terminal, rules, case):
    terminal(f"new case.witsend --rules {rules}")
    terminal(shlex.join(["add", "Ada", *(f"{name}={value}" for name, value in case["sheet"].items())]))
    for step in case["steps"]:
        terminal(command_for(step))
    counters = terminal.counters("Ada")
    assert {name: counters[name] for name in case["expect"]} == case["expect"]
