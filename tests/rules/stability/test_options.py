import pytest

from tests.rules.stability.helpers import character, points, sturdy, targets


@pytest.mark.parametrize(("sheet", "target"), [({"sp": 8}, 8), ({"sp": 8, "grounded": 1}, 9), ({"grit": 2}, 10)])
def test_s36_harsh_penalties(sheet, target):
    assert targets(character(options={"harsh_penalties": True}, **sheet).do("fear", dice=[3])) == [target]


def test_s37_sanity_attribute():
    on = {"sanity_attribute": True}
    assert [character(iq=14, options=on).mind.sp, character(iq=14, sanity=12).mind.sp] == [10, 14]
    subject = character(iq=14, sanity=12, lsp=1, options=on)
    assert points(subject) == (11, 1)
    assert targets(subject.do("fear", dice=[9])) == targets(subject.do("rest", duration="24h", dice=[9])) == [12]


@pytest.mark.parametrize(
    ("trait", "target"),
    {
        "Greed (15)": 18,
        "Greed (12)": 13,
        "Greed (9)": 8,
        "Greed (6)": 3,
        "Greed (no roll)": -2,
        "Nightmares (9)": 9,
    }.items(),
)
def test_s38_will_self_control(trait, target):
    subject = sturdy(will=12, combat_reflexes=True, traits=trait, options={"will_self_control": True})
    subject.do("self-control", trait=trait.split()[0], dice=[14])
    assert (targets(subject), subject.checks[0].succeeded) == ([target], False)


def test_s39_zone():
    subject = sturdy(options={"combat_stress": "zone"}).do("battle", injured=True).do("lose", sp=2)
    assert subject.do("rest", duration="2 days", combat_zone=True, indulgence=True).mind.sp == 98
    assert subject.do("rest", duration="20m").mind.sp == 100
    assert not subject.conditions


@pytest.mark.parametrize(
    ("unhinged", "duration", "sp"), [(0, "20m", 98), (0, "79m", 98), (0, "80m", 99), (0, "140m", 100), (2, "71h", 98)]
)
def test_s39_slow(unhinged, duration, sp):
    subject = sturdy(unhinged=unhinged, options={"combat_stress": "slow"}).do("battle", injured=True).do("lose", sp=2)
    assert subject.do("rest", duration=duration).mind.sp == sp


@pytest.mark.parametrize(
    ("veterans", "reflexes", "dice", "sp"),
    [
        ("off", True, [], 98),
        ("reduce", True, [], 99),
        ("reduce", False, [], 98),
        ("roll", True, [11], 100),
        ("roll", True, [12], 98),
        ("roll", False, [], 98),
    ],
)
def test_s40_veterans(veterans, reflexes, dice, sp):
    subject = sturdy(combat_reflexes=reflexes, options={"veterans": veterans})
    assert subject.do("battle", injured=True, dice=dice).mind.sp == sp


@pytest.mark.parametrize(
    ("on", "traits", "dice", "sp"), [(True, "Bloodlust", [9], 81), (True, "", [], 79), (False, "Bloodlust", [], 79)]
)
def test_s41_battle_lovers(on, traits, dice, sp):
    assert sturdy(sp=80, traits=traits, options={"battle_lovers": on}).do("battle", dice=dice).mind.sp == sp


@pytest.mark.parametrize(("on", "held_back", "rested"), [(True, 78, 80), (False, 79, 80)])
def test_s42_compulsions(on, held_back, rested):
    subject = sturdy(sp=80, traits="Compulsive Gambling (12)", options={"compulsions": on})
    assert subject.do("self-control", trait="Compulsive Gambling", dice=[9]).mind.sp == held_back
    assert subject.do("rest", duration="10m", compulsion=True).mind.sp == rested
