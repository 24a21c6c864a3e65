"""Reading the adventure in a scenario file, and checking one that was built another way."""

from witsend.adventure.events import Vocabulary
from witsend.adventure.model import MAX_REACTIONS, Adventure, AdventureStep, PartyTest, Reaction
from witsend.core.errors import InvalidInput
from witsend.core.fields import About, Field
from witsend.core.game_time import parse_duration
from witsend.core.values import read_text, read_value
from witsend.core.values.documents import MappingReader, each, read_title
from witsend.planning.adventure_yaml.keys import ADVENTURE_KEYS
from witsend.planning.adventure_yaml.step_reader import StepReader
from witsend.planning.adventure_yaml.writer import written_reaction, written_step, written_test

_WHOLE_NAMES = Field("whole_names", "flag", About(ADVENTURE_KEYS["whole_names"]), False, required=False)


def read_adventure(given: MappingReader, vocabulary: Vocabulary) -> tuple[Adventure, dict[str, int]]:
    """The adventure but for its choices, and the line of each step by its key."""
    rules = vocabulary.rules
    whole_names = given.read("whole_names", lambda typed: read_value(_WHOLE_NAMES, typed), False)
    reader = StepReader(vocabulary, whole_names=whole_names)

    def read_gap(typed: object) -> str:
        parse_duration(read_text(typed), rules.round_length)
        return read_text(typed)

    def read_reactions(typed: object) -> tuple[Reaction, ...]:
        if len(reactions := tuple(each(typed, reader.reaction))) > MAX_REACTIONS:
            raise InvalidInput(f"An adventure can have at most {MAX_REACTIONS} reactions.")
        return reactions

    adventure = Adventure(
        steps=given.read("steps", reader.steps, ()),
        title=given.read("title", read_title, ""),
        gap=given.read("gap", read_gap, ""),
        stop_at=given.read("stop_at", reader.milestone, ""),
        end_when=given.read("end_when", reader.party_test, None),
        reactions=given.read("reactions", read_reactions, ()),
    )
    return adventure, reader.lines


def check_part(part: AdventureStep | Reaction | PartyTest, vocabulary: Vocabulary) -> None:
    """Raise InvalidInput if a file could not hold this part of an adventure, or it names what has gone.

    Names must be whole. The steps within a step are not looked at, except for the chances of a `one_of`.
    """
    reader = StepReader(vocabulary, whole_names=True)
    if isinstance(part, PartyTest):
        reader.party_test(written_test(part))
    elif isinstance(part, Reaction):
        reader.reaction(written_reaction(part))
    else:
        ways = [{"chance": way.chance} for way in part.one_of]
        within = {"one_of": ways} if ways else {} if part.is_event else {"steps": []}
        reader.step(written_step(part) | within | ({"else": []} if part.otherwise else {}))
