from tests.subject import Subject


def character(**values):
    """IQ and Will 10 unless given."""
    return Subject("stability", **values)


def sturdy(**values):
    """Will 10 with so many SP (100) that no mark gets in the way."""
    return character(base_sp=100, **values)


def points(subject):
    return subject.mind.sp, subject.mind.lsp


def targets(subject):
    return [check.target.total for check in subject.checks]
