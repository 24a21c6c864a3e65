"""Random adventures under the oracle's rules."""

from itertools import count
from random import Random

from tests.odds.story.oracle import MILESTONES, RULES, SCREAM
from witsend.rule_files import rules_from_text

NAMES = ["Ada", "Bram", "Cleo", "Dov"]
OWN_DICE, PARTY_TESTS, EVERYTHING = range(3)


def random_story(seed, kind):
    """`kind` says how much the story may look at the party."""
    return _Author(seed, kind).story()


class _Author(Random):
    def __init__(self, seed, kind):
        super().__init__(seed)
        self.kind, self.labels = kind, count()
        self.names = NAMES[: self.choice([1, 2, 3, 3, 4] if kind == OWN_DICE else [2, 3])]

    def story(self):
        return {
            "rules": rules_from_text(RULES + SCREAM * (self.kind == EVERYTHING)),
            "party": [
                {"name": name, "grit": self.randint(0, 2), "stress": self.choice([0, 0, 1, 2])} for name in self.names
            ],
            "steps": [{"do": "scare", "label": "First"}, *self.steps(2, most=3)],
            **self.sometimes(0.4, "stop_at", lambda: "frantic"),
            **self.sometimes(0.3, "gap", lambda: 0),
            **self.sometimes(0.5 * (self.kind != OWN_DICE), "end_when", self.test),
            **self.sometimes(0.6 * (self.kind == EVERYTHING), "reactions", self.reactions),
        }

    def sometimes(self, share, key, value):
        return {key: value()} if self.random() < share else {}

    def test(self):
        by = self.choice(["anyone", "everyone", "nobody", 2, self.choice(self.names)])
        return {"reached": self.choice(["tense", "frantic"]), "by": by}

    def who(self):
        picks = [{"lowest": "stress"}, {"highest": "stress"}] * (self.kind == EVERYTHING)
        return self.choice([{"random": 1}, {"random": 2}, "all", [self.choice(self.names)], *picks])

    def reactions(self):
        return [{"reached": name, "others": {"do": "scare"}} for name in self.sample(list(MILESTONES), 2)]

    def event(self):
        if self.kind == EVERYTHING and self.random() < 0.15:
            return {"do": "scream"}
        step = self.choice([{"do": "calm"}, *[{"do": "scare", "amount": amount} for amount in (1, 1, 2)]])
        step |= self.sometimes(0.2, "chance_each", lambda: 0.3)
        return step | self.sometimes(0.15, "when", lambda: {"stress": ">= 1"})

    def steps(self, depth, most=2):
        return [self.step(depth) for _ in range(self.randint(1, most))]

    def step(self, depth, way=False):
        shape = self.random() if depth else 1
        if shape < 0.2:
            made = {"one_of": [self.step(depth - 1, way=True) | {"chance": 0.3}, self.step(depth - 1, way=True)]}
        else:
            made = {"steps": self.steps(depth - 1)} if shape < 0.45 else self.event()
        made |= {"label": f"Step {next(self.labels)}"} | self.sometimes(0.3, "who", self.who)
        if made.get("do") == "scare" and (made.get("who") == "all" or (depth == 2 and "who" not in made)):
            made |= self.sometimes(0.4, "for", lambda: {self.names[0]: {"amount": 3}})
        made |= self.sometimes(0.15, "repeat", lambda: self.choice([0, 2, "1d2", "1d3-1"]))
        if not way:
            made |= self.sometimes(0.3, "chance", lambda: self.choice([0.0, 0.4, 0.4, 0.75, 1.0]))
            made |= self.sometimes(0.3 * (self.kind != OWN_DICE), "if", self.test)
            can_fail = bool(depth and {"chance", "if"} & made.keys())
            made |= self.sometimes(0.4 * can_fail, "else", lambda: self.steps(depth - 1))
        return made
