"""Every error that a user can cause. Each message names the cause and, where there is one, the fix."""

from collections.abc import Iterable


class WitsEndError(Exception):
    """Something was asked that cannot be done. Nothing has changed."""


class InvalidInput(WitsEndError):
    """A value or a file cannot be understood, or is past a limit."""


class UnknownName(InvalidInput):
    """No character, event, field or the like goes by this name."""

    def __init__(self, kind: str, name: object, known: Iterable[str], where: str = "") -> None:
        from difflib import get_close_matches  # only a mistake should pay for this import

        by_folded = {candidate.casefold(): candidate for candidate in known}
        nearest = get_close_matches(str(name).casefold()[:100], by_folded, n=1)
        super().__init__(
            f"There is no {kind} {quoted(name)}{f' {where}' if where else ''}."
            + (f" Did you mean '{by_folded[nearest[0]]}'?" if nearest else "")
            + (f" Choose from: {', '.join(by_folded.values())}." if by_folded else " There are none yet.")
        )


class AmbiguousName(InvalidInput):
    """The start of a name fits more than one."""


class Refused(WitsEndError):
    """The request is understood, but the rules or the state of the campaign do not allow it."""


class OutOfDate(Refused):
    """Someone else wrote to the campaign since the caller last looked."""


class RuleSetError(WitsEndError):
    """A rule set breaks one of the rules that play and the odds rely on. Only its author can mend that."""

    def __init__(self, rule_set: str, fault: str, rule: str) -> None:
        super().__init__(rule_set, fault, rule)

    def __str__(self) -> str:
        rule_set, fault, rule = self.args
        return f"The {rule_set} rules have a fault: {fault}. {rule}."


class CampaignFileError(WitsEndError):
    """The campaign file is missing, foreign, damaged, too new or cannot be written."""


def quoted(value: object) -> str:
    """Show a user's value in a message: short, on one line, and with control characters escaped."""
    text = str(value)
    return repr(text if len(text) <= 60 else text[:57] + "...")
