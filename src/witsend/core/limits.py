"""The most that we take of anything. Each is far above what people bring, and docs/limits.md lists them all."""

MAX_DICE = 100
MAX_SIDES = 100
MAX_TABLE_ROLL = 1_000
MAX_LASTS_ROLL = 200
"""The odds follow each total of a row's length under each total of its table."""
MAX_NUMBER = 10_000
MAX_YEARS = 100
MAX_NAME_LENGTH = 100
MAX_TEXT_LENGTH = 2_000
MAX_LIST_LENGTH = 1_000
MAX_PARTY = 200
MAX_HORRORS = 1_000
MAX_FILE_BYTES = 20_000_000
MAX_ARCHIVE_BYTES = 500_000_000
MAX_MILESTONES = 16
"""The odds hold a set of them as the bits of a number."""
MAX_EXPRESSION_LENGTH = 500
MAX_EXPRESSION_DEPTH = 50
MAX_NAMES = 300
MAX_PRODUCT = 1_000_000_000
MAX_OPTIONS = 25
"""Of a choice in a rule file. Discord has room for no more buttons."""
MAX_ACTIONS = 1_000
"""In one list, and that one event leads to through rows, thresholds and other events."""
MAX_PASSING_ROUNDS = 50
"""Of one event passing from character to character."""
MAX_WORK = 500_000
"""Of steps run and dice rolled in one command."""
