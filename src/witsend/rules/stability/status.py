"""How a character stands, in words: their band and the conditions that their mind implies."""

from collections.abc import Iterator

from msgspec import structs

from witsend.core.facts import Condition
from witsend.core.names import folded
from witsend.core.ordeals import standing_ordeals, without_standing
from witsend.core.rule_set import Band
from witsend.rules.stability.mind import DAYS_OF_WITHDRAWAL, Mind, in_shock, lost_at, low_sp_penalty
from witsend.rules.stability.sheet import Options, Sheet
from witsend.rules.stability.shocks.attacks import mended

_STEADY = Band("steady", 0, "You are yourself. Whatever you have seen, you can put it aside for now.")
_RATTLED = Band("rattled", 1, "It is getting to you. You start at noises, and are short with your friends.")
_IN_SHOCK = Band("in shock", 2, "Your hands shake and your thoughts slide away. Old habits are hard to resist.")
_BREAKING = Band("breaking", 3, "You are barely holding on. Anything more could be too much; look for a way out.")
_COLLAPSED = Band("collapsed", 3, "The world hardly reaches you. You need safety, time and other people's care.")
_LOST = Band("lost", 4, "This character's story has left your hands. Talk with the GM about what becomes of them.")

_GRIP_LOST, _BATTLE_STRESS, _CLEAN_DAYS = "grip lost", "battle stress", "days clean"
_PENALISED = "fear, self-control, withdrawal, skills and rolls that need focus or calm"


def band(sheet: Sheet, mind: Mind) -> Band:
    if mind.sp <= -sheet.base_sp:
        return _LOST if mind.sp <= lost_at(sheet) else _COLLAPSED
    if in_shock(sheet, mind):
        return _BREAKING if mind.sp <= 0 else _IN_SHOCK
    return _RATTLED if 2 * mind.sp <= sheet.base_sp else _STEADY


def conditions(sheet: Sheet, options: Options, mind: Mind) -> Iterator[Condition]:
    if mind.sp <= lost_at(sheet):
        yield Condition("lost", "nothing changes them but the GM")
        return
    yield from _low_stability(sheet, options, mind)
    for hazard, held in mind.hazards:
        yield Condition(_hazard_name(hazard), f"{held} SP return only once it is mended")
    if mind.battle_sp and options.combat_stress != "off":
        how = "do not return in a combat zone" if options.combat_stress == "zone" else "return slowly"
        yield Condition(_BATTLE_STRESS, f"the last {mind.battle_sp} SP {how}")
    if 0 < mind.clean_days < DAYS_OF_WITHDRAWAL:
        yield Condition(_CLEAN_DAYS, f"{mind.clean_days} of the {DAYS_OF_WITHDRAWAL} that end withdrawal")
    for trait, seconds in mind.suppressed:
        yield Condition(_suppression_name(trait), "it has no effect", seconds, "healing")
    yield from standing_ordeals(mind)


def _low_stability(sheet: Sheet, options: Options, mind: Mind) -> Iterator[Condition]:
    penalty, shock = low_sp_penalty(sheet, options, mind), in_shock(sheet, mind)
    if penalty or shock:
        effects = [f"{penalty} to {_PENALISED}"] if penalty else []
        effects += ["half Will against intrusion and withdrawal"] if shock else []
        yield Condition("mental shock" if shock and mind.sp > 0 else "low stability", "; ".join(effects))
    if mind.without_grip:
        yield Condition(_GRIP_LOST, "a breakdown roll for each second of stressful action, until a fugue or any SP")
    elif mind.sp <= 0:
        yield Condition("fragile grip", f"lost again to any one loss of more than {sheet.base_sp // 2} SP")
    if mind.lsp >= sheet.base_sp:
        effect = f"unconscious, or under one effect of a breakdown, until LSP is below {sheet.base_sp}"
        yield Condition("overwhelmed", effect)


def without_condition(mind: Mind, name: str) -> Mind | None:
    """The mind once the GM has ended a condition, or None for one that follows from the counters."""
    endings = {
        _GRIP_LOST: structs.replace(mind, grip_lost=False),
        _BATTLE_STRESS: structs.replace(mind, battle_sp=0),
        _CLEAN_DAYS: structs.replace(mind, clean_days=0),
        **{folded(ordeal.name): without_standing(mind, ordeal.name) for ordeal in standing_ordeals(mind)},
        **{_hazard_name(hazard): mended(mind, hazard) for hazard, _ in mind.hazards},
        **{folded(_suppression_name(trait)): _in_force_again(mind, trait) for trait in mind.suppressed_traits},
    }
    return endings.get(folded(name))


def _in_force_again(mind: Mind, trait: str) -> Mind:
    return structs.replace(mind, suppressed=tuple(held for held in mind.suppressed if held[0] != trait))


def _suppression_name(trait: str) -> str:
    return f"{trait} suppressed"


def _hazard_name(hazard: str) -> str:
    return f"hazard: {hazard}"
