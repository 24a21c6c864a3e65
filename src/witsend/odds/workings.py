"""What forecasts have worked out, kept for the next."""

from collections.abc import Hashable, Iterable

from witsend.core.rule_set import AnyRuleSet
from witsend.odds.markov.chain import Chain
from witsend.odds.markov.edges import Edges
from witsend.odds.markov.transitions import Transitions
from witsend.odds.memory import keep_freed_arrays
from witsend.odds.subject import Optimisations, Subject

_CHAINS_KEPT = 60_000_000
_SHARED_KEPT = 140_000_000
"""In bytes."""


class Workings:
    """Pass one object to several forecasts, one after another, and they share the work.

    What was used longest ago is forgotten first.
    """

    def __init__(self, optimisations: Optimisations | None = None) -> None:
        keep_freed_arrays()
        self._optimisations = optimisations
        self.forget()

    def forget(self) -> None:
        self._transitions: dict[Hashable, Transitions] = {}
        self._edges: dict[Hashable, Edges] = {}
        self._chains: dict[Hashable, Chain] = {}

    def forget_if_refused(self) -> None:
        """A refusal is noticed only when its step is first run, so one that is kept may not be the next story's."""
        if any(transitions.assumptions.refusal for transitions in self._transitions.values()):
            self.forget()

    def optimisations(self, rules: AnyRuleSet) -> Optimisations:
        return self._optimisations or Optimisations.suited_to(rules)

    def chain(self, subject: Subject, until: str = "", keep: Iterable[str] = ()) -> Chain:
        """The character's chain. With `until`, it is absorbed at that milestone, and records only those to `keep`."""
        party, kept = subject.apart_from_sheet, frozenset(keep if until else ())
        shared: list[Transitions | Edges] = [*self._transitions.values(), *self._edges.values()]
        if sum(one.size for one in shared) > _SHARED_KEPT:
            self.forget()
        if party not in self._transitions:
            self._transitions[party] = Transitions(subject, self.optimisations(subject.rules))
        if (party, until) not in self._edges:
            bit = 1 << [*subject.rules.milestones].index(until) if until else 0
            self._edges[party, until] = Edges(self._transitions[party], bit)
        while sum(chain.size for chain in self._chains.values()) > _CHAINS_KEPT:
            del self._chains[next(iter(self._chains))]
        known_as = subject.identity, until, kept
        chain = self._chains.pop(known_as, None) or Chain(subject, self._edges[party, until], kept)
        self._chains[known_as] = chain
        return chain
