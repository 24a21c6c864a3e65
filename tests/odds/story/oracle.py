"""A brute-force model of adventures, which follows every state of the whole party.

It reads a scenario's own keys, and has its own copy of the tiny rules in `RULES`, so it shares nothing with the engine.
"""

from collections import defaultdict
from itertools import combinations
from typing import NamedTuple

RULES = """
rule_set: jitters
sheet: {grit: {default: 2, min: 0, max: 3}}
counters: {stress: {start: 0, min: 0, max: 4, worse: high}}
milestones: {tense: stress >= 2, frantic: stress >= 3, gone: stress == 4}
out_of_play: stress == 4
events:
  scare:
    fields: {amount: {default: 1}}
    do:
      - {roll: 1d4, as: nerve}
      - {if: nerve > grit, then: [{change: {stress: amount}}]}
  calm:
    do: [{change: {stress: -1}}]
"""
SCREAM = """
  scream:
    do: [{if: stress >= 2, then: [{others: {do: scare}}]}]
"""
MILESTONES = {"tense": 2, "frantic": 3, "gone": 4}


class Party(NamedTuple):
    stress: tuple
    peaks: tuple
    """The highest stress that each has had, which tells their milestones."""
    taken: frozenset = frozenset()
    over: bool = False


def bind(parties, outcomes):
    """`outcomes` gives a distribution for each party."""
    result = defaultdict(float)
    for party, chance in parties.items():
        for after, share in outcomes(party).items():
            result[after] += chance * share
    return result


def mix(*weighted):
    return bind(
        {place: share for place, (share, _) in enumerate(weighted) if share}, lambda place: weighted[place][1]()
    )


class Oracle:
    def __init__(self, scenario):
        self.scenario = scenario
        self.names = [member["name"] for member in scenario["party"]]
        self.seats = range(len(self.names))
        start = tuple(member.get("stress", 0) for member in scenario["party"])
        self.end = self.steps(Party(start, start), scenario["steps"], self.seats)

    def chance(self, holds):
        return sum(chance for party, chance in self.end.items() if holds(party))

    def count(self, party, milestone, seats=None):
        return sum(party.peaks[seat] >= MILESTONES[milestone] for seat in (self.seats if seats is None else seats))

    def holds(self, party, test):
        by, count = test.get("by", "anyone"), self.count(party, test["reached"])
        if by in self.names:
            return self.count(party, test["reached"], [self.names.index(by)]) == 1
        return count == 0 if by == "nobody" else count >= {"anyone": 1, "everyone": len(self.names)}.get(by, by)

    def in_play(self, party):
        limit = MILESTONES[self.scenario.get("stop_at", "gone")]
        return [seat for seat in self.seats if party.peaks[seat] < limit]

    def steps(self, party, steps, who):
        parties = {party: 1.0}
        for step in steps:
            parties = bind(parties, lambda party, step=step: self.repeated(party, step, who))
        return parties

    def repeated(self, party, step, who):
        repeat = step.get("repeat", 1)
        times = {"1d2": [1, 2], "1d3-1": [0, 1, 2]}.get(repeat, [repeat])

        def so_often(count):
            parties = {party: 1.0}
            for _ in range(count):
                parties = bind(parties, lambda party: self.attempt(party, step, who))
            return parties

        return bind({count: 1 / len(times) for count in times}, so_often)

    def attempt(self, party, step, who):
        if party.over:
            return {party: 1.0}
        chance = step.get("chance", 1.0) * ("if" not in step or self.holds(party, step["if"]))
        marked = party._replace(taken=party.taken | {step["label"]}) if "chance" in step or "if" in step else party
        return mix(
            (chance, lambda: bind(self.whom(marked, step, who), lambda who: self.body(marked, step, who))),
            (1 - chance, lambda: self.steps(party, step.get("else", []), who)),
        )

    def whom(self, party, step, inherited):
        who, playing = step.get("who"), self.in_play(party)
        if not isinstance(who, dict):
            return {tuple(inherited if who is None else self.seats if who == "all" else map(self.names.index, who)): 1}
        if "random" in who:
            sets = list(combinations(playing, min(who["random"], len(playing))))
            return dict.fromkeys(sets, 1 / len(sets))
        sign = 1 if "lowest" in who else -1
        return {tuple(sorted(playing, key=lambda seat: sign * party.stress[seat])[:1]): 1}

    def body(self, party, step, who):
        if "steps" in step:
            return self.steps(party, step["steps"], who)
        if "one_of" not in step:
            return bind(self.event(party, step, who), lambda after: self.settle(party, after))
        ways = step["one_of"]
        rest = (1 - sum(way.get("chance", 0) for way in ways)) / max(1, sum("chance" not in way for way in ways))

        def take(place):
            way = {key: value for key, value in ways[place].items() if key != "chance"}
            return self.repeated(party._replace(taken=party.taken | {way["label"]}), way, who)

        return bind({place: way.get("chance", rest) for place, way in enumerate(ways)}, take)

    def event(self, party, step, who):
        playing = self.in_play(party)
        takers = [seat for seat in who if seat in playing and ("when" not in step or party.stress[seat] >= 1)]
        each, parties = step.get("chance_each", 1.0), {party: 1.0}
        for seat in takers:
            if step["do"] != "scream":
                amount = step.get("for", {}).get(self.names[seat], step).get("amount", 1)
                parties = bind(parties, lambda p, s=seat, a=amount: self.own_part(p, s, step["do"], a, each))
            elif party.stress[seat] >= 2:
                for other in set(playing) - {seat}:
                    parties = bind(parties, lambda party, other=other: self.own_part(party, other, "scare", 1, 1.0))
        return parties

    def own_part(self, party, seat, do, amount, chance):
        if party.stress[seat] == 4:
            return {party: 1.0}
        if do == "scare":
            chance *= (4 - self.scenario["party"][seat]["grit"]) / 4
        stress = list(party.stress)
        stress[seat] = min(4, max(0, stress[seat] + (amount if do == "scare" else -1)))
        moved = party._replace(stress=tuple(stress), peaks=tuple(map(max, stress, party.peaks)))
        return mix((chance, lambda: {moved: 1.0}), (1 - chance, lambda: {party: 1.0}))

    def settle(self, before, after):
        due = [
            (reaction["others"], seat)
            for reaction in self.scenario.get("reactions", [])
            for seat in self.seats
            if before.peaks[seat] < MILESTONES[reaction["reached"]] <= after.peaks[seat]
        ]
        if not due:
            return {
                after._replace(over="end_when" in self.scenario and self.holds(after, self.scenario["end_when"])): 1
            }
        parties = {after: 1.0}
        for step, cause in due:
            parties = bind(
                parties, lambda party, step=step, cause=cause: self.event(party, step, set(self.seats) - {cause})
            )
        return bind(parties, lambda later: self.settle(after, later))
