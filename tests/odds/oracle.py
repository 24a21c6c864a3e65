"""The odds worked out the slow and obvious way: `play` is run along every path of dice."""

from collections import Counter

from witsend.core.dice import chances
from witsend.core.facts import Chosen, Reached, Rolled, Tallied
from witsend.core.play import ChoiceWanted, play


def every_path(subject, steps, choices=None, least=1e-7):
    """The counters, milestones and tallies that the paths come to, and the chance of the paths that were left out."""
    rules, choices = subject.rules, choices or {}
    final = {name: Counter() for name in rules.counters}
    ever, tallies, left_out = Counter(), Counter(), 0.0
    paths = [((), 1.0)]
    while paths:
        answers, chance = paths.pop()
        script = iter(answers)
        played = play(rules, subject.setting, subject.mind, steps, lambda _, script=script: next(script, None))
        if played.pause and chance < least:
            left_out += chance
        elif played.pause:
            paths += [((*answers, answer), chance * its) for answer, its in _answers(played.pause.question, choices)]
        else:
            for name, value in rules.counters_of(played.mind).items():
                final[name][value] += chance
            reached = {fact.milestone for fact in played.facts if isinstance(fact, Reached)}
            ever.update(dict.fromkeys(reached.union(rules.milestones_at(subject.sheet, subject.mind)), chance))
            for fact in played.facts:
                if isinstance(fact, Tallied):
                    tallies[fact.tally] += chance * fact.amount
    return final, ever, tallies, left_out


def _answers(question, choices):
    if isinstance(question, ChoiceWanted):
        return [(Chosen(question.purpose, choices.get(question.purpose, question.choice.assumed)), 1.0)]
    return [(Rolled(question.purpose, question.dice, total), chance) for total, chance in chances(question.dice)]


def furthest_apart(one, other):
    return max((abs(one.get(key, 0) - other.get(key, 0)) for key in {*one, *other}), default=0)
