"""Random adventures under the oracle's rules."""

from itertools import count
from random import Random

from tests.odds.story.oracle import MILESTONES, RULES, SCREAM
from witsend.rule_files import rules_from_text

NAMES = ["Ada", "Bram", "Cleo", "Dov"]
OWN_DICE, PARTY_TESTS, EVERYTHING = range(3)


def random_story(seed, kind):
    """`kind` says how much the story may look at the party."""
    random, labels = Random(seed), count()
    names = NAMES[: random.choice([1, 2, 3, 3, 4] if kind == OWN_DICE else [2, 3])]

    def sometimes(share, **keys):
        return {key.rstrip("_"): value() for key, value in keys.items()} if random.random() < share else {}

    def test():
        by = random.choice(["anyone", "everyone", "nobody", 2, random.choice(names)])
        return {"reached": random.choice(["tense", "frantic"]), "by": by}

    def who():
        picks = [{"lowest": "stress"}, {"highest": "stress"}] * (kind == EVERYTHING)
        return random.choice([{"random": 1}, {"random": 2}, "all", [random.choice(names)], *picks])

    def event():
        if kind == EVERYTHING and random.random() < 0.15:
            return {"do": "scream"}
        step = random.choice([{"do": "calm"}, *[{"do": "scare", "amount": amount} for amount in (1, 1, 2)]])
        return step | sometimes(0.2, chance_each=lambda: 0.3) | sometimes(0.15, when=lambda: {"stress": ">= 1"})

    def steps(depth, most=2):
        return [step(depth) for _ in range(random.randint(1, most))]

    def step(depth, way=False):
        shape = random.random() if depth else 1
        if shape < 0.2:
            made = {"one_of": [step(depth - 1, way=True) | {"chance": 0.3}, step(depth - 1, way=True)]}
        else:
            made = {"steps": steps(depth - 1)} if shape < 0.45 else event()
        made |= {"label": f"Step {next(labels)}"} | sometimes(0.3, who=who)
        if made.get("do") == "scare" and "who" not in made:
            made |= sometimes(0.2, for_=lambda: {names[0]: {"amount": 3}})
        made |= sometimes(0.15, repeat=lambda: random.choice([0, 2, "1d2", "1d3-1"]))
        if not way:
            made |= sometimes(0.3, chance=lambda: random.choice([0.0, 0.4, 0.4, 0.75, 1.0]))
            made |= sometimes(0.3 * (kind != OWN_DICE), if_=test)
            made |= sometimes(0.4 * bool(depth and {"chance", "if"} & made.keys()), else_=lambda: steps(depth - 1))
        return made

    def reactions():
        return [{"reached": name, "others": {"do": "scare"}} for name in random.sample(list(MILESTONES), 2)]

    return {
        "rules": rules_from_text(RULES + SCREAM * (kind == EVERYTHING)),
        "party": [
            {"name": name, "grit": random.randint(0, 2), "stress": random.choice([0, 0, 1, 2])} for name in names
        ],
        "steps": [{"do": "scare", "label": "First"}, *steps(2, most=3)],
        **sometimes(0.4, stop_at=lambda: "frantic"),
        **sometimes(0.3, gap=lambda: 0),
        **sometimes(0.5 * (kind != OWN_DICE), end_when=test),
        **sometimes(0.6 * (kind == EVERYTHING), reactions=reactions),
    }
