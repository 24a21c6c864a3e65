"""Bringing the adventures of a format 1 campaign to format 2."""

from typing import Any


def upgrade_adventure(adventure: dict[str, Any]) -> dict[str, Any]:
    """In format 1, `chance` was rolled for each character."""

    def upgraded(holder: dict[str, Any]) -> dict[str, Any]:
        renamed = {"chance_each" if name == "chance" else name: value for name, value in holder.items()}
        return renamed | ({"steps": list(map(upgraded, holder["steps"]))} if "steps" in holder else {})

    return upgraded(adventure)


def upgrade_played(played: dict[str, int]) -> dict[str, Any]:
    """Format 1 kept only how often each step had been played."""
    return {"played": played, "moves": sum(played.values())}
