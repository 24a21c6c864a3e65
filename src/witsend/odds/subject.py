"""Whose odds are wanted, and what is taken for granted about them."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Any

from msgspec import Struct

from witsend.core.rule_set import AnyRuleSet
from witsend.core.turn import Setting


class Subject(Struct, frozen=True):
    """All that decides what a step does to a mind."""

    rules: AnyRuleSet
    setting: Setting[Any, Any]
    choices: Mapping[str, str]
    refuses: bool = False
    """Turn down what play would turn down, instead of letting the rule make do."""
    passes_on: bool = False
    """Keep what steps pass on to other characters in the state, until it is collected."""
    side_milestone: str = ""
    """A roll's branches are not told apart by this. It has a second set of chances instead, for not reaching it."""

    @property
    def apart_from_sheet(self) -> Hashable:
        """What the members of a party have in common."""
        setting = self.setting
        tables, choices = frozenset(setting.tables.items()), frozenset(self.choices.items())
        how = self.refuses, self.passes_on, self.side_milestone
        return self.rules, setting.options, tables, setting.ruled_out, choices, how

    @property
    def identity(self) -> Hashable:
        return self.apart_from_sheet, self.setting.sheet


class Assumptions(Struct):
    """What was taken for granted because nobody could be asked."""

    choices: dict[str, str] = {}
    refusal: str = ""
    """The first thing that play would have turned down."""

    @classmethod
    def of_all(cls, several: Iterable["Assumptions"]) -> "Assumptions":
        joined = cls()
        for one in several:
            joined.choices |= one.choices
            joined.refusal = joined.refusal or one.refusal
        return joined


class Optimisations(Struct, frozen=True, kw_only=True):
    """None of them changes a result. Each can be switched off, so that the conformance checks can show that."""

    traced_reads: bool = True
    """A step's result serves every mind and sheet that agree on the fields that it read."""
    symbolic_numbers: bool = True
    """It serves every value of a number for which its comparisons come out the same."""
    symbolic_structs: bool = True
    """It serves every value of a struct whose methods give the same answers."""
    merged_rolls: bool = True
    """Rolls that follow each other, and do not see the mind, make one transition."""
    shared_edges: bool = True
    """A state's edges serve every state that agrees with it on the fields that their steps read."""
    looped_repeats: bool = True
    """The rounds of a repeat share their states."""
    reused_matrices: bool = True
    """Steps that come round again use the same transition matrix or, if they roll no dice, the same table of minds."""

    @classmethod
    def suited_to(cls, rules: AnyRuleSet) -> "Optimisations":
        """`type(x)` and `is` can tell a stand-in from a real value unseen, so only our own code is given any."""
        return cls(symbolic_numbers=runs_our_code(rules), symbolic_structs=runs_our_code(rules))


def runs_our_code(rules: AnyRuleSet) -> bool:
    """Whether its steps are this package's, which the conformance checks have been through. A rule file's are."""
    return bool(rules.rule_file) or type(rules).__module__.startswith("witsend.")
