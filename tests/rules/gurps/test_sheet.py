import pytest

from witsend.core.errors import InvalidInput
from witsend.core.values import build
from witsend.rules.gurps.sheet import GurpsSheet
from witsend.rules.gurps.traits import Skill, Trait


@pytest.mark.parametrize(
    ("text", "trait"),
    [
        ("Daredevil", Trait("Daredevil")),
        ("Magery 2", Trait("Magery", level=2)),
        ("Cowardice (CR: 9)", Trait("Cowardice", self_control=9)),
        ("Pyromania (no roll)", Trait("Pyromania", self_control="no roll")),
        ("Phobia (Spiders) (6)", Trait("Phobia (Spiders)", self_control=6)),
        ("Bad Temper (12) destabilizing 2", Trait("Bad Temper", 0, 12, 2)),
        ("Greed two-way destabilizing", Trait("Greed", 0, None, 1, two_way=True)),
    ],
)
def test_a_trait_reads_as_typed_and_as_shown(text, trait):
    assert Trait.parse(text) == trait == Trait.parse(str(trait))


@pytest.mark.parametrize("text", ["Meditation 14", "Meditation-14", "Meditation: 14"])
def test_a_skill_reads_as_typed(text):
    assert Skill.parse(text) == Skill("Meditation", 14)


@pytest.mark.parametrize(
    ("written", "wanted", "found"),
    [
        ("bad-temper", "Bad Temper", True),
        ("Quirk: Broad-Minded", "Broadminded", True),
        ("Addiction (Opium; highly addictive)", "Addiction", True),
        ("Compulsive Gambling", "Compulsive Behaviour", True),
        ("Compulsive Behavior (Gambling)", "Compulsive Gambling", True),
        ("Compulsive Gambling", "Compulsive Behavior (Gambling)", True),
        ("Compulsive Gambling", "Compulsive Lying", False),
        ("Phobia (Spiders)", "Phobia (Heights)", False),
        ("Inattentive", "Attentive", False),
    ],
)
def test_lookup_is_forgiving(written, wanted, found):
    assert bool(build(GurpsSheet, {"traits": written}).trait(wanted)) == found


@pytest.mark.parametrize(
    ("values", "fix"),
    [
        ({"traits": "Fearlessness 2"}, "fearlessness=2"),
        ({"traits": "combat-reflexes"}, "combat_reflexes=true"),
        ({"traits": "Cowardice (10)"}, r"\(6\), \(9\)"),
        ({"skills": "Meditation"}, "Meditation 14"),
    ],
)
def test_a_slip_is_refused_with_the_fix(values, fix):
    with pytest.raises(InvalidInput, match=fix):
        build(GurpsSheet, values)
