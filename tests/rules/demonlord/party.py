from tests.subject import Subject


def character(*madnesses, stage=1, **values):
    """A character with Will 10, unless told otherwise, and these long-term madnesses."""
    subject = Subject("demonlord", **values)
    for madness in madnesses:
        subject.do("add-madness", madness=madness, stage=stage, seed=0)
    return subject


def gone_mad(*dice, will=10, **values):
    """A character whose Insanity has just reached Will. The dice start with the fate roll."""
    return character(will=will, insanity=will - 1, **values).do("gain", dice)


def insanity(subject):
    return subject.counters["insanity"]


def stages(subject):
    return {madness.name: madness.stage for madness in subject.mind.madnesses.held}


def net_boons(subject, event="challenge", **fields):
    """The boons less the banes of an event's first challenge, judged by the dice that it rolls and their sign."""
    subject.do(event, [15], seed=0, **fields)
    check = subject.checks[0]
    dice = subject.facts[subject.facts.index(check) - 1].dice
    return dice.count * (1 if check.adds[-1].amount > 0 else -1) if dice.highest else 0
