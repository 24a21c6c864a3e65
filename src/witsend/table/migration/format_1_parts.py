"""What format 2 changed in each stored part. These take and give plain JSON."""

from collections.abc import Callable
from functools import partial
from typing import Any

from witsend.rules.format_1 import upgrade_standing
from witsend.table.migration.format_1_adventures import upgrade_adventure, upgrade_played

Json = dict[str, Any]


def upgraded_document(rules: str, key: str, document: Json) -> dict[str, Json]:
    """The documents that take its place, by key."""
    if key == "campaign":  # the game night is now apart, since no event depends on it
        night = document.pop("night")
        return {key: document, "night": night} if night else {key: document}
    upgrades: dict[str, Callable[[Json], Json]] = {
        "profile": _profile,
        "play": partial(_play, rules),
        "adventure": upgrade_adventure,
        "played": upgrade_played,
    }
    upgrade = upgrades.get(key.partition("/")[0])
    return {key: upgrade(document) if upgrade else document}


def upgraded_action(action: Json) -> Json:
    """All but its changes."""
    command = action["command"]
    if command["command"] == "save-adventure":
        command["adventure"] = upgrade_adventure(command["adventure"])
    plays = {change["key"]: change["after"] for change in action.get("changes", ())}
    for result in action.get("results", ()):
        if (play := plays.get(f"play/{result['character']}")) and "account" in result:
            _add_times(result, play)
    return action


def _add_times(result: Json, play: Json) -> None:
    """An account now says what the character's time was afterwards."""
    for audience, account in {"gm": result["account"], **result.get("believed", {})}.items():
        account["time"] = play.get("believed", {}).get(audience, play["standing"])["record"].get("time", 0)


def _profile(profile: Json) -> Json:
    """Format 1 knew which fields came from a file, but not which items of a list, so those now count as the GM's."""
    imported = {name: profile["sheet"][name] for name in profile.pop("imported", ()) if name in profile["sheet"]}
    from_file = {name: value for name, value in imported.items() if not isinstance(value, list)}
    return profile | {"from_file": from_file} if from_file else profile


def _play(rules: str, play: Json) -> Json:
    believed = {audience: upgrade_standing(rules, belief) for audience, belief in play.get("believed", {}).items()}
    return play | {"standing": upgrade_standing(rules, play["standing"])} | ({"believed": believed} if believed else {})
