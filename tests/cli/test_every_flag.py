"""Every flag of every command makes a difference. A new flag fails here until it is given a use."""

import json
import re
import shlex
import shutil
from contextlib import chdir
from random import Random
from unittest.mock import MagicMock

import click
import pytest
from click.testing import CliRunner

from tests.formats.making import gcs_sheet
from tests.table.looking import everything
from witsend import Campaign
from witsend.bot.bindings import BindingFile
from witsend.cli import witsend
from witsend.cli.declared import DeclaredCommand
from witsend.cli.events import EventGroup
from witsend.core.fields import fields_of
from witsend.rule_files import example_files
from witsend.rules import PACKAGES
from witsend.table.costs import purchases

# Each line is run with none of its [flags], and then with each by itself. `[a|b]` has a in place of none, and what
# comes before a semicolon only prepares. Entry 5 is a fright for Ada, who has 2 SP left.
USES = """
[--campaign other] [--version] status
demo [--rules cypher] [--port 1] [--lan] [--public-url https://table.example] [--no-browser]
demo --lan [--no-serve]
serve [--port 1] [--lan] [--public-url https://table.example] [--no-browser]
bot [--unbind]
new third [--rules stability|--rules cypher] [--option players_see=numbers]
add Cleo [--npc]
import ada.gcs [--name Cleo]
import rows.csv [--table omens|--table breakdown]
horror save battle Ghoul; import bestiary.yaml [--replace]
do fear Ada [--for Ada:victim=loved] [--dice 3] [--ask] [--seed 5] [--secret] [--private] [--title Boo] [--note Why]
do lose Ada --sp 5 --dice 17 [--choose breakdown=lsp]
horror save fear Ghoul --secret; do ghoul Ada [--public]
do wait Ada --duration 2d; catch-up Bram [--dice 3] [--ask] [--seed 5]
set B sp=1 lsp=9; begin strain B; do wait Ada --duration 1d; catch-up Bram --dice 16,16,16 [--choose breakdown=lsp]
do fear Ada --ask; answer --roll [--dice 3] [--seed 5]
do lose Ada --sp 5 --ask; answer --dice 17 [--choose breakdown=lsp]
do lose Ada --sp 5 --dice 17 --ask; answer --choose breakdown=lsp [--roll]
status [--as screen]
log [--last 1] [--as Bram]
do strain Bram --duration 40d --dice {forty_threes}; log --last 1 [--full]
{twenty_nights} log [--all]
night Dusk
story Dawn
(by someone else) undo [--yes]
undo; redo
amend 5 --yes --seed 1 modifier=1 [--strike] [--who Bram] [--for Ada:victim=loved] [--roll Ada=9] [--why Slip]
amend 5 --yes --seed 1 modifier=1 [--secret] [--private] [--title Boo]
amend 5 --secret --yes; amend 5 --yes modifier=1 [--public]
amend 5 --yes --who Bram [--keep-dice] [--dice 9] [--roll-missing]
amend 5 --yes --roll Ada [--seed 1|--seed 2] [--luck]
amend 5 --yes --roll Ada=18 --dice 17 [--choose breakdown=lsp]
amend 5 --strike [--yes]
set Ada sp=1 [--start shaky] [--absent] [--npc] [--secret] [--private] [--why Amulet]
set Ada --start shaky [--modifier -2]
set Ada --start shaky --absent --npc; set Ada sp=1 [--end shaky] [--call shaky=Tremor] [--present] [--pc]
set Ada sp=1 --secret; set Ada --start shaky [--reveal]
rename Ada Eve
remove Ada
odds fear Ada [--for Ada:victim=loved] [--choose breakdown=lsp|--choose breakdown=dazed]
forecast night.yaml [--html out.html] [--chart out.svg] [--simulate 100]
forecast night.yaml --simulate 100 [--seed 1|--seed 2]
forecast [--example cypher|--example stability]
forecast [--example cypher|--schema]
tune night.yaml {tuning} [--label Porch] [--for Ada] [--by everyone] [--chart out.svg]
tune night.yaml [--vary modifier|--vary count] [--range 1..2|--range 1..3] [--target shock=10%|--target shock=90%]
matters night.yaml shock [--chart out.svg]
compare neutral.yaml [--rules cypher|--rules fearfulness] [--mapping mapping.yaml] [--chart out.svg]
compare night.yaml [--options harsh_penalties=true|--options margin_per_point=1]
compare [--example|--print-mapping]
compare [--print-mapping|--example]
horror
horror save fear Ghoul [--for Ada:victim=loved] [--choose breakdown=lsp] [--secret] [--private] [--file out.yaml]
horror save fear Ghoul --secret; horror save ghoul Ghast [--public]
horror save battle Ghoul; horror save fear Ghoul [--replace]
horror save fear Ghoul; horror rename Ghoul Ghast
horror save fear Ghoul; horror forget Ghoul
import rows.csv --table breakdown; table breakdown [--reset]
options
rules [--rules cypher] [--example stress] [--schema]
--campaign other rules [--file]
adventure
adventure load night.yaml; adventure load fork.yaml [--replace]
adventure load night.yaml; adventure show
adventure load night.yaml; adventure next [--with modifier=-2] [--for Ada:victim=loved] [--dice 3,3] [--ask] [--seed 5]
adventure load night.yaml; adventure next [--secret] [--private] [--title Boo] [--note Why]
adventure load night.yaml; adventure next Ada --with modifier=-9 --dice 17,17 [--choose breakdown=lsp]
horror save fear Ghoul --secret; adventure load ghoul.yaml; adventure next [--public]
adventure load night.yaml; adventure load ghoul.yaml; adventure next --seed 1 [--adventure Night]
adventure load fork.yaml; adventure load ghoul.yaml; adventure take left [--adventure Night]
adventure load night.yaml; adventure load ghoul.yaml; adventure skip [--adventure Night]
adventure load night.yaml; adventure load ghoul.yaml; adventure wait [--adventure Night]
(at a terminal) adventure load night.yaml; adventure play [--seed 1|--seed 2]
adventure load night.yaml; adventure restart
adventure load night.yaml; adventure forget Night
adventure load night.yaml; adventure end
adventure load night.yaml; adventure odds
adventure load night.yaml; adventure load ghoul.yaml; adventure save out.yaml [--adventure Night]
cost sheet Ada
export backup out.bak
export gcs Ada ada.gcs [--output out.gcs]
export gcs Ada ada.gcs -o taken.txt [--force]
export json [--output out.json]
export json -o taken.txt [--force]
export log [--output out.csv]
export log -o taken.txt [--force]
do battle Bram --private; night Dusk; do battle Ada; export recap [--as Bram] [--last-night] [--html] [--output out.md]
export recap -o taken.txt [--force]
export sheet [--players] [--output out.html]
export sheet -o taken.txt [--force]
check
export backup out.bak; restore out.bak third
""".format(
    forty_threes=",".join("3" * 40),
    twenty_nights="night; " * 20,
    tuning="--vary modifier --range 1..2 --target shock=10%",
)
LINES = USES.strip().splitlines()
FILES = {
    "ada.gcs": json.dumps(gcs_sheet()),
    "rows.csv": "d6,Result\n1-3,Shakes\n4-6,Runs\n",
    "bestiary.yaml": "rules: stability\nhorrors: {Ghoul: {do: fear}}\n",
    "night.yaml": "title: Night\nrules: stability\ngap: 1h\nsteps: [{do: fear, label: Porch}, {do: fear}]\n",
    "fork.yaml": "title: Night\nrules: stability\nsteps: [{one_of: [{label: Left, do: fear}, {do: battle}]}]\n",
    "ghoul.yaml": "title: Ghouls\nrules: stability\nhorrors: {Ghoul: {do: fear}}\nsteps: [{use: Ghoul}]\n",
    "neutral.yaml": "rules: neutral\nparty: [{name: Ada}]\nsteps: [{do: scene, intensity: major}]\n",
    "mapping.yaml": "cypher: {scenes: {major: {do: attack, level: 9, damage: 9}}}\n",
    "taken.txt": "Already here",
}
OPTIONAL = re.compile(r"\[(?:([^|\]]*)\|)?([^\]]*)\]")


def commands(group=witsend, path=()):
    """Each command's words and its flags. `begin` and `end` are `do` under other names."""
    options = [option for option in group.params if isinstance(option, click.Option) and not option.hidden]
    yield path, {flag for one in options for flag in (*one.opts, *one.secondary_opts) if flag.startswith("--")}
    if isinstance(group, EventGroup) and not group.verb:
        yield from commands(group.each, path)
    elif isinstance(group, click.Group) and not isinstance(group, EventGroup):
        context = click.Context(group)
        for name in group.list_commands(context):
            if not isinstance(command := group.get_command(context, name), DeclaredCommand):
                yield from commands(command, (*path, name))


FLAGS = dict(commands())


def command_of(line):
    words = OPTIONAL.sub("", line.rpartition(";")[2].rpartition(")")[2]).replace("--campaign other", "").split()
    return next(path for path in (tuple(words[:2]), tuple(words[:1])) if path in FLAGS)


def with_flag(line, chosen=None):
    return OPTIONAL.sub(lambda flag: flag[2] if flag.start() == chosen else flag[1] or "", line)


@pytest.fixture(scope="module")
def prepared(tmp_path_factory):
    folder = tmp_path_factory.mktemp("prepared")
    for name, text in FILES.items():
        (folder / name).write_text(text, encoding="utf-8")
    Campaign.create(folder / "other.witsend", next(iter(example_files().values())))
    campaign = Campaign.create(folder / "night.witsend", "stability")
    campaign.add("Ada", iq=12, will=11)
    campaign.add("Bram", iq=10, lsp=1)
    campaign.set("Ada", sp=3)
    campaign.do("fear", "Ada", dice=12)
    return folder


@pytest.fixture
def outcome(prepared, tmp_path, monkeypatch):
    """Runs a line in a fresh folder, and gives all that came of it. Servers and the bot are started only in name."""
    outside = MagicMock()
    outside.server.return_value = MagicMock(**{"site.gm_link": "LINK", "site.addresses.for_others": []})
    for target, stand_in in {
        "witsend.web.server.TableServer": outside.server,
        "witsend.desktop.background_bot.bot_if_installed": lambda _: None,
        "witsend.desktop.launcher.open_in_browser": outside.browser,
        "witsend.bot.startup.run": lambda *_: None,
        "witsend.table.play.dice_sources.SystemRandom": lambda: Random(0),
        "witsend.table.session.back_up_if_due": lambda *_: None,
    }.items():
        monkeypatch.setattr(target, stand_in)
    monkeypatch.setattr(BindingFile, "forget", outside.forget)
    folder = tmp_path / "table"

    def run(line):
        how, _, line = line.rpartition(")")
        shutil.rmtree(folder, ignore_errors=True)
        campaign = Campaign.open(shutil.copytree(prepared, folder) / "night.witsend")
        if "someone else" in how:
            campaign.used_by(author="Bram's player").do("battle", "Bram")
        monkeypatch.setattr("witsend.cli.adventure.is_interactive", lambda: "terminal" in how)
        outside.reset_mock()
        named = {} if "demo" in line else {"WITSEND_CAMPAIGN": "night"}
        environment = named | {"WITSEND_DISCORD_TOKEN": "a" * 24 + "." + "b" * 6 + "." + "c" * 38}
        with chdir(folder):
            *preparing, last = (
                CliRunner(env=environment).invoke(witsend, shlex.split(part), "\n" * 20, catch_exceptions=False)
                for part in line.split(";")
            )
        assert [result.output for result in preparing if result.exit_code] == []
        files = {
            path.name: path.suffix in (".witsend", ".bak", ".json") or len(path.read_bytes())
            for path in folder.glob("*.*")
            if path.is_file()
        }
        started = [(name, how) for name, _, how in outside.mock_calls]
        stored = sorted(re.sub(rb'"[0-9a-f]{12,}"', b"", document) for document in everything(campaign).values())
        return last, (last.output, files, started, stored, str(campaign.log(limit=1)[0]))

    return run


def test_every_flag_has_a_use():
    used = {path: {"--json"} for path in map(command_of, LINES)} | {(): {"--campaign", "--version"}}
    for line in LINES:
        used[command_of(line)].update(flag for _, words in OPTIONAL.findall(line) for flag in words.split())
    assert {path: unused for path, flags in FLAGS.items() if (unused := flags - used.get(path, set()))} == {}


@pytest.mark.parametrize("line", [line for line in LINES if "[" in line], ids=lambda line: line[-70:])
def test_each_flag_makes_a_difference(outcome, line):
    _, without = outcome(with_flag(line))
    assert outcome(with_flag(line))[1] == without, "it differs from run to run, so nothing can be told from it"
    for flag in OPTIONAL.finditer(line):
        result, effect = outcome(with_flag(line, flag.start()))
        assert result.exit_code == 0, result.output
        assert effect != without, flag[2]


@pytest.mark.parametrize("path", [path for path, flags in FLAGS.items() if "--json" in flags], ids=" ".join)
def test_json_is_json(outcome, path):
    line = next(line for line in LINES if command_of(line) == path)
    needed = [
        flag.start() for flag in OPTIONAL.finditer(line) if flag[2] in ("--yes", "--replace", "--adventure Night")
    ]
    result, _ = outcome(f"{with_flag(line, *needed)} --json")
    assert isinstance(json.loads(result.stdout), dict | list)


@pytest.mark.parametrize("rules", PACKAGES)
def test_every_field_of_every_event_and_purchase_reaches_the_library(rules, tmp_path):
    kinds = [*Campaign.create(tmp_path / "any.witsend", rules).rules.events, *purchases().values()]
    for kind in kinds:
        fields = fields_of(kind)
        command = DeclaredCommand(click.Command(None), "any", "", fields, {})
        for name, field in fields.items():
            typed = [f"--{name.replace('_', '-')}", *([] if field.kind == "flag" else ["7"])]
            assert command.make_context("any", typed).params["fields"] == {name: field.kind == "flag" or "7"}


@pytest.mark.parametrize(
    "line",
    [
        "set Ada --absent --present",
        "set Ada --npc --pc",
        "set Ada sp=1 --modifier -2",
        "do fear Ada --secret --public",
        "log --all --last 2",
        "amend 5 modifier=1 --keep-dice --yes",
        "amend 5 modifier=1 --luck --yes",
        "horror save fear Ghoul --for Ada:alone --file out.yaml",
        "horror --json save fear Ghoul",
        "import ada.gcs --table breakdown",
        "forecast --schema --html out.html",
    ],
)
def test_a_flag_that_could_have_no_effect_is_refused(outcome, line):
    assert outcome(line)[0].exit_code != 0
