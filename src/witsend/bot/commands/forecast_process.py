"""The process that works a forecast out: a campaign's path as its argument, a scenario in, and an Answer out.

A thread would share the interpreter with the event loop for minutes, and could not be stopped.
"""

import sys

from msgspec import Struct, msgpack

from witsend.core.errors import CampaignFileError, WitsEndError
from witsend.table import Campaign


class Answer(Struct, frozen=True):
    """A refusal, or the rest."""

    refusal: str = ""
    title: str = ""
    findings: tuple[str, ...] = ()
    ever: dict[str, dict[str, float]] = {}
    """For each character, the chance of reaching each milestone."""
    assumptions: tuple[str, ...] = ()
    chart: bytes = b""


def answer(campaign_path: str, written: bytes) -> Answer:
    from witsend.formats.yaml_files import load_yaml
    from witsend.planning import forecast, read_scenario  # NumPy and matplotlib stay out of the bot's own process

    try:
        # Given no folder, a scenario cannot open the files of this machine.
        result = forecast(read_scenario(load_yaml(written), Campaign.open(campaign_path), folder=None))
    except CampaignFileError:
        return Answer(refusal="The campaign file cannot be used just now.")
    except WitsEndError as error:
        return Answer(refusal=str(error))
    findings = result.findings
    return Answer(
        title=findings.title,
        findings=(findings.answer, *findings.details),
        ever={name: odds.ever for name, odds in result.characters.items()},
        assumptions=findings.assumptions,
        chart=result.chart("png"),
    )


if __name__ == "__main__":
    sys.stdout.buffer.write(msgpack.encode(answer(sys.argv[1], sys.stdin.buffer.read())))
