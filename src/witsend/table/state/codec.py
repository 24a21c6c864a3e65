"""Turning a campaign's state into the documents that the file holds, and back."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec import Struct, ValidationError, convert, json, structs

from witsend.adventure.model import Adventure
from witsend.adventure.progress import Progress
from witsend.core.facts import Answer
from witsend.core.limits import MAX_PARTY
from witsend.core.play import Pause, Question
from witsend.core.record import Record
from witsend.core.roll_tables import RollTable
from witsend.core.rule_set import AnyRuleSet
from witsend.core.rule_set.stored_steps import StoredStep, load_steps, store_steps
from witsend.rule_files import stored_rules
from witsend.table.state.current import (
    Audience,
    Character,
    Horror,
    Night,
    Profile,
    Standing,
    State,
    TableOptions,
    Underway,
)
from witsend.table.state.documents import Documents, encode, folder_of, play_key


class _Campaign(Struct, frozen=True):
    rules: str
    options: Any
    table_options: TableOptions


class _Play(NamedTuple):
    standing: Standing
    underway: Underway | None
    believed: dict[Audience, Standing]


class _StoredPause(Struct):
    question: Question
    steps: list[StoredStep]
    answered: tuple[Answer, ...]


class _StoredStanding(Struct, omit_defaults=True):
    mind: Any
    record: Record
    pause: _StoredPause | None = None


class _StoredPlay(Struct, omit_defaults=True):
    standing: _StoredStanding
    underway: Underway | None = None
    believed: dict[Audience, _StoredStanding] = {}


class StateCodec:
    """Remembers the last form of each document, so that it decodes and encodes only those that have changed."""

    def __init__(self) -> None:
        self._rules: Any = None
        self._last: dict[str, tuple[bytes, Any]] = {}

    def state(self, documents: Documents) -> State:
        name = json.decode(documents.get("campaign", b""), type=_Campaign).rules
        self._use(stored_rules(name, json.decode(documents.get("rule-file", b'""'), type=str)))
        folders: dict[str, dict[str, Any]] = {folder: {} for folder in _READERS}
        for key in sorted(documents, key=str.casefold):
            folder, _, name = key.partition("/")
            if folder in folders:
                folders[folder][name] = self._decoded(key, documents[key])
        party = {}
        for profile in sorted(folders["profile"].values(), key=lambda profile: (profile.seat, profile.joined)):
            play = self._decoded(play_key(profile.name), documents.get(play_key(profile.name), b""))
            party[profile.name] = Character(profile, play.standing, play.underway, dict(play.believed))
        campaign = folders["campaign"][""]
        return State(
            self._rules,
            campaign.options,
            campaign.table_options,
            folders["night"].get(""),
            party,
            folders["horror"],
            folders["table"],
            folders["adventure"],
            folders["played"],
        )

    def documents(self, state: State) -> dict[str, bytes]:
        self._use(state.rules)
        parts: dict[str, object] = {"campaign": _Campaign(state.rules.name, state.options, state.table_options)}
        if state.rules.rule_file:
            parts["rule-file"] = state.rules.rule_file
        if state.night:
            parts["night"] = state.night
        for name, character in state.characters.items():
            parts[f"profile/{name}"] = character.profile
            parts[play_key(name)] = _Play(character.standing, character.underway, dict(character.believed))
        parts |= {f"horror/{name}": horror for name, horror in state.horrors.items()}
        parts |= {f"table/{name}": table for name, table in state.tables.items()}
        parts |= {f"adventure/{key}": adventure for key, adventure in state.adventures.items()}
        parts |= {f"played/{key}": progress for key, progress in state.progress.items()}
        return {key: self._encoded(key, part) for key, part in parts.items()}

    def mean_the_same(self, key: str, one: bytes | None, other: bytes | None) -> bool:
        """An older release may have written a document in other bytes, such as without a default."""
        if one == other or one is None or other is None:
            return one == other
        try:
            return bool(_READERS[folder_of(key)](self._rules, one) == self._decoded(key, other))
        except ValidationError:  # it was written under another version of the rule file
            return False

    def _use(self, rules: AnyRuleSet) -> None:
        if rules is not self._rules:
            self._rules, self._last = rules, {}

    def _decoded(self, key: str, document: bytes) -> Any:
        if (last := self._last.get(key)) and last[0] == document and not isinstance(last[1], Progress):  # it is mutable
            return last[1]
        part = _READERS[folder_of(key)](self._rules, document)
        self._last[key] = document, part
        return part

    def _encoded(self, key: str, part: object) -> bytes:
        if (last := self._last.get(key)) and last[1] == part and not isinstance(part, Progress):
            return last[0]
        document = encode(_stored_play(self._rules, part) if isinstance(part, _Play) else part)
        self._last[key] = document, part
        return document


def state_of(documents: Documents) -> State:
    return StateCodec().state(documents)


def documents_of(state: State) -> dict[str, bytes]:
    return StateCodec().documents(state)


def underway_in(documents: Documents, character: str) -> Underway | None:
    document = documents.get(play_key(character))
    return json.decode(document, type=_StoredPlay).underway if document else None


def times_in(documents: Documents, character: str) -> tuple[int, ...]:
    """A character's time as it is and as each audience believes it, or nothing if there is no such character."""
    document = documents.get(play_key(character))
    return _times(document) if document else ()


@lru_cache(maxsize=2 * MAX_PARTY)  # a replay asks after every entry, and most characters were not in it
def _times(document: bytes) -> tuple[int, ...]:
    play = json.decode(document, type=_StoredPlay)
    audiences: tuple[Audience, ...] = ("gm", "player", "table")
    return tuple(play.believed.get(audience, play.standing).record.time for audience in audiences)


def _read_campaign(rules: AnyRuleSet, document: bytes) -> _Campaign:
    campaign = json.decode(document, type=_Campaign)
    return structs.replace(campaign, options=convert(campaign.options, rules.options_type))


def _read_profile(rules: AnyRuleSet, document: bytes) -> Profile:
    profile = json.decode(document, type=Profile)
    return structs.replace(profile, sheet=convert(profile.sheet, rules.sheet_type))


def _read_play(rules: AnyRuleSet, document: bytes) -> _Play:
    def standing(stored: _StoredStanding) -> Standing:
        held = stored.pause
        pause = Pause(held.question, load_steps(rules, held.steps), held.answered) if held else None
        return Standing(convert(stored.mind, rules.mind_type), stored.record, pause)

    play = json.decode(document, type=_StoredPlay)
    believed = {audience: standing(belief) for audience, belief in play.believed.items()}
    return _Play(standing(play.standing), play.underway, believed)


def _stored_play(rules: AnyRuleSet, play: _Play) -> _StoredPlay:
    def stored(standing: Standing) -> _StoredStanding:
        pause = standing.pause
        held = _StoredPause(pause.question, store_steps(rules, pause.steps), pause.answered) if pause else None
        return _StoredStanding(standing.mind, standing.record, held)

    believed = {audience: stored(belief) for audience, belief in play.believed.items()}
    return _StoredPlay(stored(play.standing), play.underway, believed)


def _as(kind: type) -> Callable[[AnyRuleSet, bytes], Any]:
    return lambda rules, document: json.decode(document, type=kind)


_READERS: dict[str, Callable[[AnyRuleSet, bytes], Any]] = {
    "campaign": _read_campaign,
    "rule-file": _as(str),
    "night": _as(Night),
    "profile": _read_profile,
    "play": _read_play,
    "horror": _as(Horror),
    "table": _as(RollTable),
    "adventure": _as(Adventure),
    "played": _as(Progress),
}
