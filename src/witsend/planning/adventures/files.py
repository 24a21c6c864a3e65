"""A campaign's adventure as a scenario file, and a scenario file as an adventure."""

import io
from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import structs, to_builtins
from ruamel.yaml import comments

from witsend.adventure.model import Adventure, AdventureStep, as_written
from witsend.core.errors import InvalidInput
from witsend.core.events import Event
from witsend.core.fields import given_values
from witsend.core.names import find_name, folded, public_name, tidy_name
from witsend.core.values import read_text, read_value
from witsend.formats.horrors import check_rules
from witsend.formats.yaml_files import load_yaml, yaml_writer
from witsend.planning.scenario.examples import example_adventure
from witsend.planning.scenario.files import read_scenario
from witsend.planning.scenario.model import PlannedStep
from witsend.planning.scenario.step_reader import REPEAT
from witsend.planning.scenario.yaml_mapping import by_key, each, read_title
from witsend.table import Campaign
from witsend.table.state.current import State


def step_for(state: State, event: Event, horror: str = "") -> AdventureStep:
    """It uses the saved horror if it can. A scenario has no way to take one of a horror's values away."""
    if horror in state.horrors and type(saved := state.horror(horror)[1]) is type(event):
        own = _differences(event, saved)
        if None not in own.values():
            return AdventureStep(use=horror, fields=own)
    return AdventureStep(do=public_name(type(event)), label=horror, fields=to_builtins(given_values(event)))


def written_step(step: AdventureStep) -> dict[str, Any]:
    if step.is_group:
        return _given(label=step.label) | {"repeat": step.repeat, "steps": list(map(written_step, step.steps))}
    odds = {name: value for name, value in (("chance", step.chance_each), ("repeat", step.repeat)) if value != 1}
    before, after = _given(do=step.do, use=step.use, label=step.label), _given(who=step.who, when=step.when)
    return before | step.fields | after | odds | _given(**{"for": step.exceptions})


def written_adventure(adventure: Adventure, state: State) -> dict[str, Any]:
    """What its scenario file holds. It has no party, and so is for the campaign's."""
    used = dict.fromkeys(step.use for step in as_written(adventure.steps) if step.use in state.horrors)
    return _given(
        title=adventure.title,
        rules=state.rules.name,
        options=to_builtins(given_values(state.options)),
        choices=adventure.choices,
        gap=adventure.gap,
        stop_at=adventure.stop_at,
        horrors={name: {"do": state.horrors[name].event, **state.horrors[name].fields} for name in used},
        steps=list(map(written_step, adventure.steps)),
    )


def adventure_as_yaml(adventure: Adventure, state: State) -> bytes:
    text = io.BytesIO()
    yaml_writer().dump(_laid_out(written_adventure(adventure, state)), text)
    return text.getvalue()


def read_adventure(content: bytes, campaign: Campaign, title: str) -> Adventure:
    """The file's party and options give way to the campaign's. No other file is opened."""
    document, state = load_yaml(content), campaign.state()
    if not isinstance(document, dict):
        raise InvalidInput("This is not a scenario, which has keys such as 'rules:' and 'steps:'.")
    check_rules(document, state.rules)
    parts = by_key(document)
    for key in [key for key in document if folded(key) == "party"]:
        del document[key]
    # The file's own characters are read too, so that a step for one of them is kept for the GM to mend.
    document["party"] = [*state.characters, *_strangers(parts.get("party", []), state)] or ["all"]
    scenario = read_scenario(document, campaign)
    return Adventure(
        title=tidy_name("adventure", scenario.title or title),
        steps=_steps(parts["steps"], iter(scenario.steps), state),
        choices=dict(scenario.choices),
        gap=read_text(parts.get("gap", "")),
        stop_at=scenario.stop_at or "",
    )


def add_sample_adventure(campaign: Campaign) -> Campaign:
    if path := example_adventure(campaign.rules):
        campaign.adventures.save(read_adventure(path.read_bytes(), campaign, path.stem))
    return campaign


def _strangers(party: object, state: State) -> Iterator[Mapping[str, Any]]:
    known = {"", *map(folded, state.characters)}
    for member in party if isinstance(party, list) else [party]:
        if isinstance(member, Mapping) and folded(str(by_key(member).get("name", ""))) not in known:
            yield {key: value for key, value in member.items() if folded(key) != "file"}


def _steps(written: object, planned: Iterator[PlannedStep], state: State) -> tuple[AdventureStep, ...]:
    """`planned` holds the same steps, already read, and without their groups."""

    def read(item: Mapping[str, Any]) -> AdventureStep:
        given = by_key(item)
        repeat, label = read_value(REPEAT, given.get("repeat", 1)), read_title(given.get("label", ""))
        if "do" not in given and "use" not in given:
            return AdventureStep(label=label, repeat=repeat, steps=_steps(given["steps"], planned, state))
        one, horror = next(planned), str(given.get("use", ""))
        step = step_for(state, one.event, next((name for name in state.horrors if folded(name) == folded(horror)), ""))
        return structs.replace(
            step,
            label=label or (one.label if horror and not step.use else ""),
            who=one.who or (),
            exceptions={name: _differences(own, one.event) for name, own in one.exceptions.items()},
            when={
                find_name("counter", counter, state.rules.counters): read_text(test)
                for counter, test in by_key(given.get("when", {})).items()
            },
            chance_each=one.chance,
            repeat=repeat,
        )

    return tuple(each(written, read))


def _differences(event: Event, usual: Event) -> dict[str, Any]:
    return {name: to_builtins(value) for name, value in structs.asdict(event).items() if value != getattr(usual, name)}


def _given(**values: object) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value}


def _laid_out(value: Any) -> Any:
    """One line for each step and each horror, as people write them."""
    if isinstance(value, list | tuple):
        return list(map(_laid_out, value))
    if not isinstance(value, dict):
        return value
    mapping = comments.CommentedMap({key: _laid_out(item) for key, item in value.items()})
    if "do" in value or "use" in value:
        mapping.fa.set_flow_style()
    return mapping
