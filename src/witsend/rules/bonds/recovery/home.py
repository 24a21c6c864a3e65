"""A scene at home between missions (B16)."""

from typing import Annotated, Literal

from msgspec import Struct
from msgspec.structs import replace

from witsend.core.dice import parse_dice
from witsend.core.errors import quoted
from witsend.core.events import Event
from witsend.core.facts import Choice, Modifier, Relieved, Target
from witsend.core.fields import About
from witsend.core.names import folded, names_starting, tidy_name
from witsend.core.steps import Step, Steps
from witsend.rules.bonds.character.bonds import Scores, highest, lowest
from witsend.rules.bonds.character.mind import DISORDER, Mind, Outcome, charisma, listed_disorders, most_san, power
from witsend.rules.bonds.character.sheet import Turn, check_bond_name
from witsend.rules.bonds.losses.consequences import with_disorder, with_san_lowered
from witsend.rules.bonds.losses.paying import with_bonds_lowered
from witsend.rules.bonds.losses.rolls import SUCCESSES, FreeModifier, Result, percentile_roll, san_roll

Pursuit = Literal["responsibilities", "nature", "motivation", "therapy", "guarded-therapy", "new-bond"]

HOME_BOND = Choice(
    "bond",
    "Which Bond does the scene at home touch?",
    (
        ("usual", "Look after the lowest Bond, and neglect the highest"),
        ("highest", "The highest"),
        ("lowest", "The lowest"),
    ),
    assumed="usual",
    by="player",
    open=True,
)


class _Changes(Struct, frozen=True):
    """What each result does, as dice or a number with its sign."""

    fumble: str
    failure: str
    success: str
    critical: str

    def after(self, result: Result) -> str:
        return str(getattr(self, result))


_SAN = {
    "responsibilities": _Changes("-1", "0", "0", "1"),
    "nature": _Changes("-1d4", "1", "1d4", "4"),
    "motivation": _Changes("-1", "0", "1", "1d4"),
    "therapy": _Changes("-1", "0", "1d6", "6"),
    "guarded-therapy": _Changes("-1", "0", "1d4", "4"),
}
_TENDED_BOND = _Changes("-1d4", "1", "1d6", "1d6")
_NEGLECT = "-1"
_THERAPIES = ("therapy", "guarded-therapy")


class Home(Event, frozen=True, kw_only=True):
    """A scene between missions, which can mend SAN or a Bond. Most pursuits cost another Bond 1."""

    rule = "B16"
    common = True

    pursuit: Annotated[Pursuit, About("What they do with their time", common=True)]
    bond: Annotated[
        str,
        About(
            "The Bond that they look after, or else the one that pays; left out, the player picks",
            common=True,
            picks_from="bonds",
        ),
    ] = ""
    called: Annotated[str, About("The name of the new Bond, or of the therapist")] = ""
    skill: Annotated[int, About("The therapist's skill", 0, 99)] = 50
    modifier: FreeModifier = 0

    def validate(self) -> None:
        for name in filter(None, (self.called, self.bond)):
            check_bond_name(tidy_name("Bond", name))

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        living = dict(mind.bonds.living())
        if self.pursuit == "new-bond":
            return Outcome(
                mind, self._seek_new_bond(turn, mind, _bond_meant(self.bond, living, prefix=bool(self.called)))
            )
        bond = _bond_meant(self.bond, living, prefix=True)
        if self.bond and not bond:
            _refuse_bond(turn, self.bond, living)
        if self.pursuit == "responsibilities" and not living:
            turn.refuse("They have no Bond left to look after.")
            return Outcome(mind)
        result = self._roll(turn, mind)
        san = ChangeSan(_SAN[self.pursuit].after(result))
        if self.pursuit == "responsibilities":
            return Outcome(mind, (ChangeBond(bond, _TENDED_BOND.after(result), tended=True), san))
        breakthrough = self.pursuit in _THERAPIES and result == "critical"
        therapy = (Remission(), GainBond(self.called or "Therapist", only_once=True)) if breakthrough else ()
        return Outcome(mind, (san, ChangeBond(bond, _NEGLECT), *therapy))

    def _roll(self, turn: Turn, mind: Mind) -> Result:
        modifier = Modifier(self.modifier, "modifier")
        if self.pursuit in _THERAPIES:
            target = Target("the therapist's skill", self.skill).plus(modifier)
            return percentile_roll(turn, "B16", "therapist's roll", target)
        return san_roll(turn, mind, "B16", "SAN roll", modifier)

    def _seek_new_bond(self, turn: Turn, mind: Mind, paying: str) -> Steps:
        """A `bond` that they do not have can only be the new one's name."""
        if self.bond and self.called and not paying:
            _refuse_bond(turn, self.bond, dict(mind.bonds.living()))
        target = Target("5 times CHA", 5 * charisma(turn.sheet, mind)).plus(Modifier(self.modifier, "modifier"))
        if percentile_roll(turn, "B16", "CHA roll", target) not in SUCCESSES:
            turn.note("B16", "Nothing comes of it.")
            return ()
        name = self.called or ("" if paying else self.bond) or "New friend"
        return (ChangeBond(paying, _NEGLECT), GainBond(name))


def _bond_meant(typed: str, living: dict[str, int], prefix: bool) -> str:
    """The name of the one Bond that fits, or ''."""
    matches = [name for name in living if folded(name) == folded(typed)]
    matches = matches or (names_starting(typed, living) if prefix else [])
    return matches[0] if len(matches) == 1 else ""


def _refuse_bond(turn: Turn, typed: str, living: dict[str, int]) -> None:
    turn.refuse(f"{quoted(typed)} does not name one of their Bonds ({', '.join(living) or 'they have none'}).")


def _rolled(turn: Turn, what: str, change: str) -> int:
    if change.startswith("-"):
        return -turn.roll(f"{what} lost", parse_dice(change[1:]))
    return turn.roll(f"{what} regained", parse_dice(change))


class ChangeSan(Step, frozen=True):
    """SAN lost at home can bring a disorder or the end, and nothing else."""

    rule = "B16"

    change: str

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        points = _rolled(turn, "SAN", self.change)
        if points < 0:
            mind = with_san_lowered(turn, mind, -points)
            return Outcome(with_disorder(turn, mind) if 0 < mind.san <= mind.breaking_point else mind)
        cap = min(5 * power(turn.sheet, mind), most_san(turn.sheet, mind))
        if points and mind.san + points > cap:
            turn.note("B16", "SAN regained at home stops at 5 times POW, or at the most that they can have.")
        return Outcome(replace(mind, san=max(mind.san, min(mind.san + points, cap))))


class ChangeBond(Step, frozen=True):
    rule = "B16"

    bond: str
    """Empty if the player has yet to pick one."""
    change: str
    tended: bool = False

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        if not (living := mind.bonds.living()):
            return Outcome(mind)
        bond = self.bond or self._picked(turn, living)
        points = _rolled(turn, "Bond", self.change)
        if points < 0:
            turn.note("B16", f"Their Bond with {bond} suffers{'' if self.tended else ' from neglect'}.")
            return Outcome(with_bonds_lowered(turn, mind, -points, bond))
        cap = charisma(turn.sheet, mind)
        if mind.bonds.score(bond) + points > cap:
            turn.note("B16", "A Bond grows no further than CHA.")
        return Outcome(replace(mind, bonds=mind.bonds.raised(points, bond, cap)))

    def _picked(self, turn: Turn, living: Scores) -> str:
        if len(living) == 1:
            return living[0][0]
        policies = {"highest": highest(living), "lowest": lowest(living)}
        choice = replace(
            HOME_BOND,
            question="Which Bond did they give their time to?" if self.tended else "Which Bond loses 1 for it?",
            options=tuple((name, f"Now {score}") for name, score in living),
            open=False,
            policies=(*policies.items(), ("usual", policies["lowest" if self.tended else "highest"])),
        )
        return turn.choose(choice)


class GainBond(Step, frozen=True):
    rule = "B16"

    name: str
    only_once: bool = False

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        name = tidy_name("Bond", self.name)
        if self.only_once and _bond_meant(name, dict(mind.bonds.living()), prefix=False):
            return Outcome(mind)
        turn.note("B16", f"They gain a Bond with {name}.")
        return Outcome(replace(mind, bonds=mind.bonds.with_new(name, (charisma(turn.sheet, mind) + 1) // 2)))


class Remission(Step, frozen=True):
    """The oldest disorder goes, and those on the sheet are older than any gained in play."""

    def run(self, turn: Turn, mind: Mind) -> Outcome:
        if listed := listed_disorders(turn.sheet, mind):
            turn.note("B16", f"A breakthrough: {listed[0]} goes into remission.")
            return Outcome(replace(mind, in_remission=(*mind.in_remission, listed[0])))
        turn.note("B16", "A breakthrough, which puts one disorder into remission.")
        turn.tell(Relieved(DISORDER, count=1))
        return Outcome(mind)
