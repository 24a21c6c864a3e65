"""Bringing a character's stored mind and paused steps from format 1 of the campaign file to format 2."""

from typing import Any

Json = dict[str, Any]

# The names and numbers are those of format 2, and so are not imported from rules that may change.
_ORDEAL_PERIODS = {"isolation": 86_400, "strain": 86_400, "withdrawal": 86_400, "culture-shock": 604_800}


def upgrade_standing(rules: str, standing: Json) -> Json:
    """Format 1 held the progress of the last event alone, as its name and settings (`streak`) and `leftover`."""
    mind = dict(standing["mind"])
    event, leftover = mind.pop("streak", "").partition("{")[0], mind.pop("leftover", [])
    if leftover and event in _ORDEAL_PERIODS:
        mind["ordeals"] = [{"name": event, "seconds": leftover[0], "lapses_in": _ORDEAL_PERIODS[event]}]
    elif leftover and event in ("rest", "therapy"):
        mind["progress"] = _rest_progress(*leftover)
    elif leftover:
        mind["progress"] = [{"name": event, "seconds": leftover[0], "outlasts_waits": event == "downtime"}]
    upgraded = standing | {"mind": mind}
    if pause := standing.get("pause"):
        steps = _steps(pause["steps"], during=event if event in _ORDEAL_PERIODS else "")
        upgraded["pause"] = pause | {"steps": steps}
    return upgraded


def _rest_progress(period_left: int, by_roll: int, into_day: int, since_session: int, indulged: int) -> list[Json]:
    parts: list[Json] = [
        {"name": "SP recovery by roll" if by_roll else "SP recovery", "seconds": 0, "period": period_left},
        {"name": "indulgence", "seconds": indulged},
        {"name": "rest", "seconds": into_day, "outlasts_waits": True},
        {"name": "therapy", "seconds": since_session, "outlasts_waits": True},
        {"name": "unbroken rest", "seconds": min(into_day, 600)},
    ]
    return [part for part in parts if part["seconds"] or part.get("period")]


def _steps(steps: list[Json], during: str) -> list[Json]:
    """Without the `begin` that came before each event, and with an ordeal's time marked as its own."""
    upgraded = []
    for step in steps:
        fields = step["fields"]
        if step["step"] == "elapse" and during:
            fields = fields | {"during": during}
        elif step["step"] == "repeat":
            fields = fields | {"steps": _steps(fields["steps"], during)}
        if step["step"] != "begin":
            upgraded.append(step | {"fields": fields})
    return upgraded
