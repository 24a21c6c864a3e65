"""One adventure under several rule sets or house rules, or several drafts of an adventure, side by side."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import json, structs

from witsend.core.errors import InvalidInput
from witsend.core.fields import given_values
from witsend.core.rule_set import AnyRuleSet
from witsend.odds.progress import Progress, Watcher
from witsend.odds.story.methods import odds_of, rough_odds_of
from witsend.odds.story.work import Work
from witsend.planning.comparing.findings import findings_of
from witsend.planning.comparing.mappings import MappingSource
from witsend.planning.comparing.results import Result, Results
from witsend.planning.comparing.selection import Options, ScenarioFile, Selection, Source
from witsend.planning.comparing.variants import Variant
from witsend.planning.forecasting.results import Figures
from witsend.planning.reports.findings import Findings

if TYPE_CHECKING:
    from witsend.table import Campaign

MAX_OPTION_SETS = 6
MAX_DRAFTS = 6


class Comparison(Results):
    @cached_property
    def findings(self) -> Findings:
        """The result in words, with the mapping."""
        return findings_of(self)

    def to_json(self) -> bytes:
        mappings = [result.variant.mapping for result in self.results.values()]
        sides = {
            name: {"rules": result.forecast.scenario.rules.name}
            | {"options": given_values(result.forecast.scenario.options)}
            | {"method": result.forecast.method, "error_bound": result.forecast.error_bound}
            | {"runs": result.forecast.runs, "mending_runs": result.with_downtime.runs}
            | {"characters": result.characters, "anyone": result.anyone}
            for name, result in self.results.items()
        }
        return json.encode(
            {"title": self.title, "point": self.point, "answer": self.findings.answer}
            | {"details": self.findings.details, "sides": sides}
            | {"mapping": {mapping.rules.name: mapping.written for mapping in mappings if mapping}}
        )

    def chart(self, image_format: str = "svg") -> bytes:
        """A row of charts for each character, with a line for each variant, as an `svg` or `png` picture."""
        from witsend.planning.comparing.chart import comparison_chart  # brings in matplotlib

        return comparison_chart(self, self.findings.title, image_format)

    def __str__(self) -> str:
        return str(self.findings)


def compare(
    scenario: Source | Sequence[Source],
    campaign: "Campaign | None" = None,
    *,
    rules: Sequence[str | Path | AnyRuleSet] = (),
    options: Sequence[Options] = (),
    mapping: MappingSource | None = None,
    cores: int = 1,
    progress: Watcher | None = None,
) -> Comparison:
    """Play a scenario, which is a file or what one holds, several ways side by side; or play several drafts.

    A neutral scenario is played under these `rules`, which may be rule files, or under all; `mapping` changes how.
    With sets of `options`, a scenario of either kind is played with each, and if there is only one, also without. An
    ordinary scenario is also played under any other `rules` that have its events. Given nothing else, one with house
    rules is set against the book.
    """
    files = [ScenarioFile.of(one) for one in ([scenario] if isinstance(scenario, str | Path | Mapping) else scenario)]
    if len(options) > MAX_OPTION_SETS or not 0 < len(files) <= MAX_DRAFTS:
        raise InvalidInput(f"At most {MAX_OPTION_SETS} sets of options, or {MAX_DRAFTS} drafts, can be compared.")
    selection = Selection(campaign, [rules] if isinstance(rules, str) else rules, options, mapping)
    variants = selection.of_drafts(files) if len(files) > 1 else selection.of_one(files[0])
    work = Work(cores=cores)
    results = [
        _result_of(variant, structs.replace(work, watcher=_part_of(progress, place, len(variants))))
        for place, variant in enumerate(variants)
    ]
    return Comparison(results, neutral=selection.is_neutral(files[0]))


def _result_of(variant: Variant, work: Work) -> Result:
    """Years of downtime can multiply the states, and only averages are read from them. So they are then simulated."""
    scenario, with_downtime = variant.scenario, None
    if variant.mending_points:
        with_downtime = Figures(scenario, rough_odds_of(scenario.story, scenario.program, work), seed=0)
        if with_downtime.method == "exact":
            return Result(variant, with_downtime, with_downtime)
        scenario = structs.replace(scenario, epilogue=())
    figures = Figures(scenario, odds_of(scenario.story, scenario.program, work), seed=0)
    return Result(variant, figures, with_downtime or figures)


def _part_of(watcher: Watcher | None, place: int, parts: int) -> Watcher | None:
    return watcher and (lambda progress: watcher(Progress(progress.method, (place + progress.done) / parts)))
