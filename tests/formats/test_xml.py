from tests.formats.making import character_in, contents_of, refusal_of

OLD_GCS = """<?xml version="1.0" encoding="US-ASCII" ?>
<character version="5">
  <profile><name>Ada</name><tech_level>6</tech_level></profile>
  <IQ>12</IQ><HT>10</HT><will>-1</will><perception>2</perception>
  <advantage_list>
    <advantage_container><name>Changeling</name>
      <advantage><name>Keen Mind</name><levels>2</levels>
        <attribute_bonus><attribute>iq</attribute><amount per_level="yes">1</amount></attribute_bonus>
      </advantage>
    </advantage_container>
    <advantage enabled="no"><name>Unfazeable</name></advantage>
    <advantage><name>Greed</name><cr>9</cr><modifier enabled="no"><name>Destabilizing</name></modifier></advantage>
  </advantage_list>
  <skill_list><skill><name>Meditation</name><difficulty>Will/H</difficulty><points>4</points></skill></skill_list>
</character>"""

GCA_CHARACTER = """<character>
  <author><name>The program</name></author><name>{name}</name>
  <traits>
    <attributes>
      <trait><name>IQ</name><score>12</score><level>2</level></trait>
      <trait><name>Will</name><score>13</score></trait>
      <trait><name>Perception</name><score>11</score></trait>
      <trait><name>HT</name><score>10</score></trait>
      <trait><name>Fright Check</name><score>15</score></trait>
    </attributes>
    <advantages><trait><name>Fearlessness</name><level>2</level></trait></advantages>
    <disadvantages><trait><name>Phobia</name><nameext>Fire</nameext><level>1</level><modifiers>
      <modifier><group>Self-Control</group><shortname>9 or less</shortname><level>2</level></modifier>
    </modifiers></trait></disadvantages>
    <skills><trait><name>Hidden Lore</name><nameext>Ghosts</nameext><level>14</level></trait></skills>
  </traits>
  <groups><trait><name>Unfazeable</name></trait></groups>
  <campaign><basetl>5</basetl></campaign>
</character>"""


def summary(found):
    numbers = [found.sheet.get(name) for name in ("iq", "will", "per", "tl", "fearlessness", "unfazeable")]
    return [found.name, *numbers, *map(str, found.sheet["traits"] + found.sheet["skills"])]


def test_old_gcs():
    ada = character_in(OLD_GCS)
    assert summary(ada) == ["Ada", 14, 13, 16, 6, None, None, "Keen Mind 2", "Greed (9)", "Meditation 13"]


def test_gca5_with_several_characters():
    characters = "".join(GCA_CHARACTER.format(name=name) for name in ("Zoë", "Bram"))
    zoe, bram = contents_of(f'\ufeff<?xml version="1.0"?><gca5 xmlns="gca5">{characters}</gca5>').characters
    assert summary(zoe) == ["Zoë", 12, 13, 11, 5, 2, None, "Phobia (Fire) (9)", "Hidden Lore (Ghosts) 14"]
    assert (bram.name, bram.remarks) == ("Bram", ())


def test_another_game_is_named():
    assert "for GURPS, but the cypher rules are for Cypher System" in refusal_of(OLD_GCS, "cypher")


def test_gca5_names_levels_and_counts_dr_under_any_name():
    traits = """<advantages>
      <trait><name>Stone Skin</name><level>2</level>
        <bonuses><bonus><targetname>me</targetname><targettag>dr</targettag><value>2</value></bonus></bonuses></trait>
      <trait><name>Wealth</name><level>1</level>
        <calcs><levelnames>[Average], Struggling, Poor</levelnames></calcs></trait>
      <trait><name>Enhanced Move</name><level>3</level><calcs><levelnames>"1/2",1,1.5</levelnames></calcs></trait>"""
    sheet = character_in(f"<gca5>{GCA_CHARACTER.replace('<advantages>', traits)}</gca5>").sheet
    assert sheet["dr"] == 2
    assert list(map(str, sheet["traits"]))[1:3] == ["Wealth (Struggling)", "Enhanced Move 3"]
