import pytest

from tests.rules.stability.helpers import character, points, sturdy, targets
from witsend.core.errors import InvalidInput, Refused


@pytest.mark.parametrize(("roll", "after"), [(13, (99, 0)), (14, (99, 0)), (17, (99, 0)), (18, (99, 1))])
def test_s8_fourteen_fails_but_the_target_is_not_capped(roll, after):
    subject = sturdy(will=20).do("disturbance", dice=[roll])
    (check,) = subject.checks
    assert (points(subject), check.succeeded, check.margin) == (after, roll == 13, 7 if roll == 13 else 1)
    assert bool(check.remark) == (roll > 13)


@pytest.mark.parametrize(
    ("sheet", "plain", "fear"),
    [
        ({"fearlessness": 3}, 12, 13),
        ({"fearfulness": 3}, 9, 9),
        ({"combat_reflexes": True}, 11, 12),
        ({"combat_paralysis": True}, 9, 9),
        ({"resistant": 3}, 13, 13),
        ({"resistant": 3, "unfazeable": True}, 18, 18),
        ({"traits": "Cowardice (9)"}, 7, 7),
    ],
)
def test_s9_s16_traits(sheet, plain, fear):
    assert targets(sturdy(**sheet).do("disturbance", danger=True, dice=[5])) == [plain]
    assert targets(sturdy(**sheet).do("strain", duration="24h", danger=True, dice=[5])) == [plain]
    assert targets(sturdy(**sheet).do("fear", danger=True, dice=[5])) == [fear]


def test_s9_immunity():
    subject = character(resistant="immune").do("fear").do("disturbance").do("dread", level=20, monster_will=20)
    subject.do("strain", duration="100 years").do("isolation", duration="1 week").do("abyss-stares-back")
    assert points(subject) == (10, 0)
    assert points(subject.do("lose", sp=17, dice=[6])) == (-12, 5)


@pytest.mark.parametrize(
    ("sp", "grounded", "penalty"),
    [
        (4, 0, 0),
        (3, 0, -3),
        (1, 0, -3),
        (0, 0, -8),
        (-11, 0, -8),
        (-12, 0, -10),
        (-24, 0, -12),
        (3, 1, -2),
        (0, 2, -6),
        (12, 2, 0),
    ],
)
def test_s10_the_low_sp_penalty(sp, grounded, penalty):
    subject = character(iq=12, sp=sp, grounded=grounded, resilience=9)
    assert any(f"{penalty} to" in held.effect for held in subject.conditions.values()) == bool(penalty)
    assert targets(subject.do("fear", dice=[3])) == [12 + penalty]


def test_s11_where_the_penalty_counts():
    subject = character(will=11, sp=3, resilience=9)
    assert targets(subject.do("self-control", number=12, dice=[3])) == [9]
    assert targets(subject.do("withdrawal", duration="1 day", dice=[3])) == [6 - 3]
    assert targets(subject.do("disturbance", dice=[3])) == [11]
    assert targets(subject.do("give-in", dice=[15])) == [11]


@pytest.mark.parametrize(("roll", "after"), [(3, (98, 0)), (13, (98, 0)), (14, (96, 0)), (16, (96, 0)), (17, (94, 6))])
def test_s15_disturbance_at_severity_2(roll, after):
    assert points(sturdy().do("disturbance", severity=2, dice=[roll])) == after


def test_s16_terror_and_growing_used_to_a_threat():
    subject = sturdy().do("fear", modifier=-2, maddening=True, threat="Ghouls", dice=[12])
    assert points(subject) == (96, 0)
    assert points(subject.do("fear", sanity_blasting=True, threat="ghouls", dice=[9])) == (95, 1)
    assert targets(subject) == [11]
    assert targets(subject.do("rest", duration="24h", dice=[9]).do("fear", threat="ghouls", dice=[9])) == [10]


@pytest.mark.parametrize(("roll", "after"), [(9, (99, 0)), (12, (97, 0)), (14, (96, 0)), (17, (95, 5))])
def test_s17_g4_self_control(roll, after):
    subject = sturdy(traits="Bad Temper (9) destabilizing 2")
    assert points(subject.do("self-control", trait="bad temper", dice=[roll])) == after


def test_s17_free_restraint():
    subject = sturdy(options={"free_restraint": True})
    assert [subject.do("self-control", number=15, dice=[roll]).mind.sp for roll in (15, 16)] == [100, 99]


def test_s17_what_cannot_be_rolled_is_refused():
    subject = sturdy(traits="Pyromania (no roll)")
    with pytest.raises(InvalidInput, match="Pick a trait"):
        subject.do("self-control")
    with pytest.raises(Refused, match="Pyromania"):
        subject.do("self-control", trait="Greed")
    with pytest.raises(Refused, match="only give in"):
        subject.do("self-control", trait="Pyromania")


@pytest.mark.parametrize(
    ("trait", "roll", "after"),
    [
        ("Greed", 12, (81, 5)),
        ("Greed", 7, (81, 5)),
        ("Greed", 6, (82, 5)),
        ("Greed", 3, (83, 2)),
        ("Greed", 16, (80, 5)),
        ("Greed", 17, (78, 5)),
        ("Greed destabilizing 2", 12, (81, 5)),
        ("Greed destabilizing 2 two-way", 3, (85, 2)),
    ],
)
def test_s18_give_in(trait, roll, after):
    assert points(sturdy(will=12, sp=80, lsp=5, traits=trait).do("give-in", trait="Greed", dice=[roll])) == after


def test_s18_lsp_are_shed_first():
    assert points(character(lsp=2).do("give-in", dice=[4])) == (10, 0)


@pytest.mark.parametrize(
    ("flags", "cost"),
    {
        "": 1,
        "injured": 2,
        "major_wound": 3,
        "injured major_wound intense": 4,
        "horrific": 2,
        "known_victim": 3,
        "bystander": 0,
    }.items(),
)
def test_s19_battle(flags, cost):
    assert points(sturdy().do("battle", **dict.fromkeys(flags.split(), True))) == (100 - cost, 0)


def test_s19_below_zero_the_gm_is_prompted():
    assert "PTSD" not in character(sp=2).do("battle").notes
    assert "PTSD" in character(sp=2).do("battle", injured=True, dice=[9]).notes
