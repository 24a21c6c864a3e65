"""One adventure under several rule sets, or under one with several sets of options."""

from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec import Struct, json

from witsend.core.errors import InvalidInput
from witsend.core.fields import given_values
from witsend.core.names import find_name
from witsend.core.rule_set import AnyRuleSet
from witsend.core.values import show_values
from witsend.formats.files import naming
from witsend.formats.yaml_files import key_for, load_yaml_file
from witsend.odds.progress import Progress, Watcher
from witsend.planning.comparing.findings import findings_of
from witsend.planning.comparing.mappings import MappingSource, load_mappings
from witsend.planning.comparing.neutral import NEUTRAL, NeutralScenario, read_neutral
from witsend.planning.comparing.variants import MENDING_TIMES, Side, neutral_side, ordinary_side
from witsend.planning.forecasting.findings import Findings
from witsend.planning.forecasting.forecast import Forecast, forecast
from witsend.planning.scenario.files import read_options, read_scenario
from witsend.planning.scenario.yaml_mapping import at
from witsend.rules import PACKAGES, rule_set

if TYPE_CHECKING:
    from witsend.table import Campaign

MAX_OPTION_SETS = 6
_NO_HARM = 0.005

Options = Mapping[str, object]


class Onset(Struct, frozen=True):
    """How soon one character reaches one measure."""

    chance: float
    """By the end."""
    likely_by: int | None
    """The first point at which it is more likely than not."""
    by_point: list[float]
    """From the start."""


class Mending(Struct, frozen=True):
    """How one character's counter comes back in the downtime after the adventure."""

    counter: str
    harm: float
    """How far it is from where a fresh character has it when the adventure ends, on average."""
    left: dict[str, float]
    """The share of that which is left after each time. Empty if there is no harm to speak of."""

    def time_until(self, share_left: float) -> str | None:
        return next((time for time, left in self.left.items() if left <= share_left), None)


class Fate(Struct, frozen=True):
    reaches: dict[str, Onset | None]
    """By measure. None for one that the rules do not have."""
    mending: Mending | None


class Result:
    """What one side does to each character."""

    def __init__(self, side: Side, forecast: Forecast) -> None:
        self.side = side
        self.forecast = forecast
        self.characters = {
            member.name: Fate(
                {name: self._onset(member.name, one) if one else None for name, one in side.milestones.items()},
                self._mending(member.name, member.sheet, side.mapping.mends) if side.mapping else None,
            )
            for member in side.scenario.party
        }

    def _onset(self, name: str, milestone: str) -> Onset:
        chances = [self.forecast.courses[name].standings[point].ever[milestone] for point in self.side.points]
        return Onset(chances[-1], next((point for point, chance in enumerate(chances) if chance > 0.5), None), chances)

    def _mending(self, name: str, sheet: Any, counter: str) -> Mending:
        scenario, standings = self.side.scenario, self.forecast.courses[name].standings
        fresh, direction = getattr(scenario.rules.fresh_mind(sheet), counter), scenario.harm_direction(counter)
        harm, *later = (
            max(0.0, direction * (standings[point].counters[counter].mean - fresh))
            for point in self.side.mending_points
        )
        left = {time: one / harm for time, one in zip(MENDING_TIMES, later, strict=True)} if harm > _NO_HARM else {}
        return Mending(counter, harm, left)


class Comparison:
    def __init__(self, results: Sequence[Result], *, neutral: bool) -> None:
        self.results = {result.side.name: result for result in results}
        self.neutral = neutral
        self.point = "scene" if neutral else "step"
        """What the sides have in common."""
        first = results[0].side
        self.title, self.length = first.scenario.title, len(first.points) - 1
        self.characters, self.measures = list(results[0].characters), list(first.milestones)

    @cached_property
    def findings(self) -> Findings:
        """The result in words, with the mapping."""
        return findings_of(self)

    def to_json(self) -> bytes:
        mappings = [result.side.mapping for result in self.results.values()]
        sides = {
            name: {"rules": result.side.scenario.rules.name, "options": given_values(result.side.scenario.options)}
            | {"method": result.forecast.method, "error_bound": result.forecast.error_bound}
            | {"runs": result.forecast.runs, "characters": result.characters}
            for name, result in self.results.items()
        }
        return json.encode(
            {"title": self.title, "point": self.point, "answer": self.findings.answer}
            | {"details": self.findings.details, "sides": sides}
            | {"mapping": {mapping.rules.name: mapping.written for mapping in mappings if mapping}}
        )

    def chart(self, image_format: str = "svg") -> bytes:
        """A row of charts for each character, with a line for each side, as an `svg` or `png` picture."""
        from witsend.planning.comparing.chart import comparison_chart  # brings in matplotlib

        return comparison_chart(self, image_format)

    def __str__(self) -> str:
        return str(self.findings)


def compare(
    scenario: Mapping[str, object] | str | Path,
    campaign: "Campaign | None" = None,
    *,
    rules: Sequence[str] = (),
    options: Sequence[Options] = (),
    mapping: MappingSource | None = None,
    progress: Watcher | None = None,
) -> Comparison:
    """Play a scenario, which is a file or what one holds, several ways side by side.

    A neutral scenario is played under these `rules`, or under all; `mapping` changes how. With sets of `options`, a
    scenario of either kind is played under one rule set with each. If there is only one, it is compared with none.
    """
    if len(options) > MAX_OPTION_SETS:
        raise InvalidInput(f"At most {MAX_OPTION_SETS} sets of options can be compared.")
    names = list(dict.fromkeys(rule_set(name).name for name in ([rules] if isinstance(rules, str) else rules)))
    path = Path(scenario) if isinstance(scenario, str | Path) else None
    document = load_yaml_file(path) if path else scenario
    with naming(str(path)) if path else nullcontext():
        if not isinstance(document, Mapping):
            raise InvalidInput("This is not a scenario. `witsend compare --example` prints one.")
        with at(document, key := key_for("rules", document) or "rules"):
            kind = document.get(key) and find_name("rule set", document[key], [NEUTRAL, *PACKAGES])
        is_neutral = kind == NEUTRAL if kind else bool(names or not options)
        read = partial(read_scenario, campaign=campaign, folder=path.parent if path else Path())
        written = read_neutral(document) if is_neutral else read(document)
    if isinstance(written, NeutralScenario):
        sides = _neutral_sides(written, names, options, mapping)
    elif options and names in ([], [written.rules.name]):
        own = load_mappings(mapping, [written.rules.name]).get(written.rules.name)
        sides = [
            ordinary_side(name, read(_with_options(document, written.rules, one)), own)
            for name, one in _named(written.rules, options).items()
        ]
    else:
        raise InvalidInput(
            f"This scenario is for the {written.rules.name} rules alone. Give options to compare, as in --options "
            "NAME=VALUE, or write a neutral scenario: `witsend compare --example` prints one."
        )
    return Comparison(
        [
            Result(side, forecast(side.scenario, progress=_part_of(progress, place, len(sides))))
            for place, side in enumerate(sides)
        ],
        neutral=is_neutral,
    )


def _neutral_sides(
    neutral: NeutralScenario, names: list[str], options: Sequence[Options], own: MappingSource | None
) -> list[Side]:
    if options and len(names) != 1:
        raise InvalidInput("Options belong to one rule set. Say which, as in --rules stability.")
    mappings = load_mappings(own, names)
    if unmapped := [name for name in names if name not in mappings]:
        raise InvalidInput(f"The {unmapped[0]} rules come with no mapping. Write one, and pass it with --mapping.")
    if options:
        mapping = mappings[names[0]]
        return [neutral_side(name, neutral, mapping, one) for name, one in _named(mapping.rules, options).items()]
    return [neutral_side(name, neutral, mapping, {}) for name, mapping in mappings.items()]


def _named(rules: AnyRuleSet, options: Sequence[Options]) -> dict[str, Options]:
    read = [read_options(rules, one) for one in ([{}, *options] if len(options) == 1 else options)]
    named: dict[str, Options] = {show_values(one) or "as written": one for one in read}
    if len(named) < len(read):
        raise InvalidInput("Two of the sets of options are the same. Change one, or leave it out.")
    return named


def _with_options(document: Mapping[str, Any], rules: AnyRuleSet, options: Options) -> dict[str, Any]:
    """Laid over the scenario's own. It is then read afresh, since options can change what follows from a sheet."""
    key = key_for("options", document) or "options"
    return {**document, key: read_options(rules, document.get(key) or {}) | dict(options)}


def _part_of(watcher: Watcher | None, place: int, parts: int) -> Watcher | None:
    return watcher and (lambda progress: watcher(Progress(progress.method, (place + progress.done) / parts)))
