from tests.subject import Subject


def agent(**values):
    """POW and CHA 10, so SAN 50 and a Breaking Point of 40, unless given."""
    return Subject("bonds", **values)


def bonds(subject):
    return {bond.name: bond.score for bond in subject.mind.bonds.held}


def scores(subject):
    return subject.mind.san, subject.mind.wp
