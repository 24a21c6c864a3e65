"""A forecast as one web page that needs no other file, no script and no network."""

from base64 import b64encode
from html import escape

from witsend.core.percent import percent
from witsend.planning.forecasting.charts import decline_chart, milestone_chart
from witsend.planning.forecasting.results import Figures
from witsend.planning.reports.drawing import MOST_CHARACTERS
from witsend.planning.reports.findings import Findings, Table, milestone_label

_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #1c2430; background: #fff; max-width: 56rem; margin: 2rem auto;
       padding: 0 1rem; overflow-wrap: break-word }
h1 { font-size: 1.1rem; color: #55606e }
h2 { font-size: 1.1rem; margin-top: 2rem }
.answer { font-size: 1.5rem; font-weight: 600; line-height: 1.3 }
.notes { color: #55606e; font-size: .875rem; list-style: none; padding: 0 }
.wide { overflow-x: auto }
img { width: 100%; margin-top: 1.5rem }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .25rem .75rem; text-align: right; border-bottom: 1px solid #dfe3e8 }
th:first-child { text-align: left; padding-left: 0 }
td { white-space: nowrap }
"""


def page_of(forecast: Figures, findings: Findings) -> str:
    whose = "Each character's" if len(forecast.scenario.party) <= MOST_CHARACTERS else "The most endangered characters'"
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(findings.title)}</title>
<style>{_STYLE}</style>
</head>
<body>
<h1>{escape(findings.title)}</h1>
<p class="answer">{escape(findings.answer)}</p>
{_each("p", findings.details)}
{_picture(milestone_chart(forecast, "svg"), "The chance of each milestone after each step, as listed further down")}
{"".join(map(_table, findings.tables))}
{_picture(decline_chart(forecast, "svg"), f"{whose} counters after each step, as a median with bands")}
{_table(_step_table(forecast))}
<h2>Assumptions</h2>
<ul>{_each("li", findings.assumptions)}</ul>
</body>
</html>
"""


def _step_table(forecast: Figures) -> Table:
    scenario, milestones = forecast.scenario, forecast.scenario.rules.milestones
    rows = tuple(
        (f"{number}. {scenario.step(number).title}", *(percent(forecast.newly(name, number)) for name in milestones))
        for number in range(1, forecast.length + 1)
    )
    return Table("Step by step: the chance that anyone has reached it", ("", *map(milestone_label, milestones)), rows)


def _table(table: Table) -> str:
    rows = "\n".join(
        f'<tr><th scope="row">{escape(name)}</th>{_each("td", tuple(cells))}</tr>' for name, *cells in table.rows
    )
    return (
        f'<h2>{escape(table.title)}</h2>\n<div class="wide"><table>\n<tr>{_each("th", table.headings)}</tr>\n{rows}\n'
        f'</table></div>\n<ul class="notes">{_each("li", table.notes)}</ul>'
    )


def _picture(svg: bytes, description: str) -> str:
    return f'<img alt="{escape(description)}" src="data:image/svg+xml;base64,{b64encode(svg).decode()}">'


def _each(tag: str, texts: tuple[str, ...]) -> str:
    return "".join(f"<{tag}>{escape(text)}</{tag}>" for text in texts)
