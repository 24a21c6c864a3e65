"""The core book's conditions (G10). They are shown while they last, and the GM applies them through `modifier`."""

from witsend.core.facts import Condition

EFFECTS = {
    "stunned": "no actions, and defenses at -4",
    "dazed": "no actions until shaken or hit",
    "hallucinating": "roll Will before each other roll: -2 to it on a success, -5 on a failure",
    "paralysed": "no actions",
    "unconscious": "no actions",
    "drunk": "-2 to DX and IQ, -4 to self-control",
    "nauseated": "-2 to attribute and skill rolls",
    "moderate pain": "-2 to DX, IQ, skills and self-control",
    "severe pain": "-4 to DX, IQ, skills and self-control",
    "terrible pain": "-6 to DX, IQ, skills and self-control",
}


def condition(name: str, seconds: int | None, source: str = "") -> Condition:
    return Condition(name, EFFECTS[name], seconds, source)
