"""The two madness tables (D12, D13), and how a GM's own rows borrow their mechanics."""

from msgspec import Struct

from witsend.core.dice import D20
from witsend.core.game_time import HOUR, MINUTE
from witsend.core.names import find_name, folded
from witsend.core.roll_tables import RollTable, Row

ROUND = 10

SELF_HARM, HARM_TO_ALLIES, LOSS_OF_CONTROL = "self-harm", "harm to allies", "loss of control"
DELUSIONS, IDENTITY = "delusions", "identity"

# The rows that rules single out by name.
DEATH, REVELATION, BERSERK = "Death", "Revelation", "Berserk"
GLOOMS, CONFIDENCE, CRAVEN, PARANOIA = "Glooms", "Staggering Confidence", "Craven", "Paranoia"
HOPE_AND_DESPAIR, MEMORY_LOSS = "Hope and Despair", "Memory Loss"
SHATTERED_INTELLECT, FRACTURED_PERSONALITY = "Shattered Intellect", "Fractured Personality"

CONTRADICTIONS = ({"Ennui", "Boundless Energy"}, {GLOOMS, CONFIDENCE})


class ShortTerm(Struct, frozen=True):
    """What a short-term madness does, and how it ends."""

    effect: str
    period: int = 0
    """The seconds between end rolls or, if there are none, until it is over."""
    ends_on: int = 0
    """The least that the d6 must show."""
    leaves: str = ""
    """The condition that the character is under meanwhile (D2)."""
    boons: int = 0

    @property
    def ending(self) -> str:
        if not self.period:
            return ""
        period = {ROUND: "round", MINUTE: "minute", HOUR: "hour"}[self.period]
        return f"Ends on a d6 of {self.ends_on}+, rolled each {period}." if self.ends_on else f"Ends after a {period}."

    @property
    def text(self) -> str:
        return f"{self.effect} {self.ending}".strip()


SHORT_TERM = {
    DEATH: ShortTerm("The shock kills them."),
    "Catatonia": ShortTerm("They fall prone and are defenseless.", HOUR, 4, "defenseless"),
    "Self-mutilation": ShortTerm("They blind themselves on their next turn unless someone stops them.", MINUTE),
    "Stricken": ShortTerm("They are stunned.", MINUTE, 5, "stunned"),
    "Sickened": ShortTerm("Nausea leaves them dazed.", ROUND, 5, "dazed"),
    "Hallucinations": ShortTerm("Each action they take deals 1 damage to themselves, unless stopped.", ROUND, 5),
    "Violence": ShortTerm("They take fast turns and attack whoever is nearest.", ROUND, 5),
    "Panic": ShortTerm("They are frightened, and run from the source.", ROUND, 5, "frightened"),
    "Confusion": ShortTerm("Nothing makes sense, and they are dazed.", ROUND, 5, "dazed"),
    "Rage": ShortTerm("1 boon on weapon attacks, and 1d6 more damage in melee.", ROUND, 4),
    "Resolute": ShortTerm("1 boon on attack and challenge rolls.", ROUND, boons=1),
    REVELATION: ShortTerm("Insanity drops by 1d6, and they roll against horrors with 1 boon from now on."),
    BERSERK: ShortTerm("The GM controls them. Afterwards they are fatigued for a minute.", ROUND, 5),
}


def _short_term_row(low: int, high: int, name: str, *topics: str) -> Row:
    """Every built-in row acts as itself, so that one renamed in a GM's copy of the table keeps its mechanics."""
    return Row(low, high, name, SHORT_TERM[name].text, topics, acts_as=name)


SHORT_TERM_TABLE = RollTable(
    "short_term",
    D20,
    (
        _short_term_row(1, 1, DEATH, "death"),
        _short_term_row(2, 2, "Catatonia", "catatonia"),
        _short_term_row(3, 3, "Self-mutilation", SELF_HARM),
        _short_term_row(4, 5, "Stricken"),
        _short_term_row(6, 7, "Sickened"),
        _short_term_row(8, 9, "Hallucinations", SELF_HARM, DELUSIONS),
        _short_term_row(10, 11, "Violence", HARM_TO_ALLIES, LOSS_OF_CONTROL),
        _short_term_row(12, 13, "Panic", "panic"),
        _short_term_row(14, 15, "Confusion"),
        _short_term_row(16, 17, "Rage"),
        _short_term_row(18, 19, "Resolute"),
        _short_term_row(20, 20, REVELATION),
    ),
)

_LONG_TERM = (
    ("Strangers Everywhere", "They can tell people apart only by voice and dress."),
    ("Sticky Fingers", "They take any loose one-handed item they see, unless they succeed on a Will challenge."),
    ("Blank Slate", "They mirror those around them, and are dazed when they can see and hear no one.", IDENTITY),
    ("Liar, Liar", "They cannot say anything that is true."),
    ("Obsession", "They must finish every task they begin, and are impaired while kept from it."),
    ("Ennui", "They cannot take fast turns."),
    (GLOOMS, "1 bane on attack and challenge rolls.", "depression"),
    (CONFIDENCE, "1 boon on attack and challenge rolls, but a failure dazes them for a minute."),
    (CRAVEN, "3 banes on rolls to avoid or end a fright, and their frights last twice as long."),
    ("Strange Beliefs", "1 bane on social attack rolls.", DELUSIONS),
    ("Boundless Energy", "They can take only fast turns."),
    (PARANOIA, "1 bane on social attack rolls. They take no help, and no spell from the group willingly.", DELUSIONS),
    (
        HOPE_AND_DESPAIR,
        "Hope gives 1 boon on attack and challenge rolls, despair 1 bane. A failure swaps them.",
        "depression",
    ),
    ("Untrustworthy Senses", "3 banes on Perception rolls.", DELUSIONS),
    (
        "Pain is Pleasure",
        "Hurting or being hurt earns 1 boon, once a round, for their next roll before the following round ends.",
        SELF_HARM,
    ),
    (
        "Murderous Impulses",
        "1d3 more weapon damage. They must take every free attack, even on an ally.",
        HARM_TO_ALLIES,
        LOSS_OF_CONTROL,
    ),
    (MEMORY_LOSS, "They lose all their professions.", "memory loss"),
    (
        "Death Wish",
        "All damage to them is 1d6 higher. While incapacitated, they make fate rolls twice and keep the lower.",
        SELF_HARM,
        "suicide",
    ),
    (SHATTERED_INTELLECT, "They are catatonic and defenseless.", "catatonia"),
    (
        FRACTURED_PERSONALITY,
        "They have several personalities, and each gain of Insanity brings out another.",
        IDENTITY,
        LOSS_OF_CONTROL,
    ),
)
LONG_TERM_TABLE = RollTable(
    "long_term",
    D20,
    tuple(
        Row(roll, roll, name, text, tuple(topics), acts_as=name)
        for roll, (name, text, *topics) in enumerate(_LONG_TERM, 1)
    ),
)
LONG_TERM = {row.name: row.text for row in LONG_TERM_TABLE.rows}


def built_in_model(row: Row, built_in: RollTable) -> tuple[str, str]:
    """The name of the built-in row that this one acts as, if any, and its text if that is the GM's own."""
    texts = {model.name: model.text for model in built_in.rows}
    if row.acts_as:
        acts_as = find_name("row", row.acts_as, texts, f"in the built-in {built_in.name} table")
    else:
        acts_as = next((name for name in texts if folded(name) == folded(row.name)), "")
    return acts_as, "" if row.text == texts.get(acts_as) else row.text
