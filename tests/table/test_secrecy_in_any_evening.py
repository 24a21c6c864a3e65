"""Two campaigns play the same random evening, and one of them has secrets too.

Until the GM is told that a secret is out, a viewer gets the same bytes from both. After that they still never get a
word that was only said in secret.
"""

import os
import re
from contextlib import suppress
from random import Random

import pytest

from tests.table.looking import seen
from witsend import SCREEN, Amendment, Campaign, Viewer, WitsEndError
from witsend.conformance.inputs import some_choices, some_values
from witsend.core.facts import Rolled
from witsend.core.fields import fields_of
from witsend.core.names import public_name
from witsend.core.play import ChoiceWanted
from witsend.rule_files import example_files, find_rules
from witsend.rules import PACKAGES
from witsend.store import CampaignFile
from witsend.table import exports
from witsend.table.log.history import past_at

EVENINGS = int(os.environ.get("EVENINGS", "3"))
RULE_SETS = {name: name for name in PACKAGES} | {name: str(path) for name, path in example_files().items()}
COMMANDS = 30
SECRET_WORD = "zzyzx"
LASTING_TABLE = ("omens.yaml", b"table: omens\ndice: d2\nrows: [{roll: 1-2, name: Omen, lasts: for good}]")


class Evening:
    """`kept` has the secrets, and `plain` only what is done openly."""

    def __init__(self, rules, seed, folder):
        self.rules, self.random = rules, Random(seed)
        self.kept = Campaign.create(folder / "kept" / "ours.witsend", rules, {"players_see": "numbers"})
        for name, values in list(rules.demo.party.items())[:2]:
            self.kept.add(name, values)
        self.kept.import_files(LASTING_TABLE)
        self.kept.backup(folder / "plain" / "ours.witsend")
        self.plain = Campaign.open(folder / "plain" / "ours.witsend")
        self.audience, self.is_a_player = self.random.choice([("gm", True), ("gm", False), ("player", False)])
        self.secret_entries, self.open_entries = set(), []

    @property
    def viewer(self):
        return Viewer.player(self.party[0]) if self.is_a_player else SCREEN

    @property
    def party(self):
        return list(self.kept.state().characters)

    def seed(self):
        return self.random.randrange(2**32)

    def someone(self):
        return self.random.choice(self.party)

    def in_both(self, command):
        report = command(self.kept)
        with suppress(WitsEndError):  # it may make sense only with a secret, and then must show nothing
            self.open_entries.append((report.entry, command(self.plain).entry))

    def in_secret(self, command):
        """Unless it would leave someone out of open events, which the manual says cannot be hidden."""
        self.secret_entries.add(command().entry)
        status = self.kept.status()
        waiting_in_secret = any(one.entry in self.secret_entries for one in status.pending)
        if waiting_in_secret or any(view.out_of_play for view in status.characters.values()):
            self.kept.undo()

    def some_event(self):
        kind = self.random.choice([*self.rules.events, *(one for one in self.rules.events * 4 if one.common)])
        fields = {"table": "omens"} if "table" in fields_of(kind) else some_values(self.rules, kind, self.random)
        return public_name(kind), fields | ({"threat": "ghouls"} if "threat" in fields_of(kind) else {})

    def some_override(self, word):
        who = self.someone()
        counter, value = self.random.choice(list(self.kept.status().characters[who].counters.items()))
        return who, self.random.choice(
            [
                {counter: value + self.random.randint(-3, 3)},
                {f"{counter}-": 1},
                {"start": {word: "3h"}},
                {"start": {word: ""}},
                {"start": {word: "2 days"}, "start_modifier": -3},
            ]
        )

    def do_in_secret(self):
        event, fields = self.random.choice(
            [self.some_event(), self.some_event(), ("roll-on-table", {"table": "omens"})]
        )
        if "threat" in fields and self.random.random() < 0.5:
            fields["threat"] = SECRET_WORD
        how = {"choose": some_choices(self.rules, self.random), "title": SECRET_WORD, "seed": self.seed()}
        self.in_secret(lambda: self.kept.do(event, self.someone(), fields=fields, audience=self.audience, **how))

    def set_in_secret(self):
        who, values = self.some_override(SECRET_WORD)
        self.in_secret(lambda: self.kept.set(who, audience=self.audience, **values))

    def do(self):
        """The plain campaign gets the dice that the viewer was told of."""
        event, fields = self.random.choice(
            [self.some_event(), self.some_event(), ("roll-on-table", {"table": "omens"})]
        )
        who, choose = self.random.choice([self.someone(), "all"]), some_choices(self.rules, self.random)
        # A policy such as 'always' picks by the true numbers, and to players the pick is only someone's choice.
        choose |= {choice.name: choice.options[0][0] for choice in self.rules.choices if choice.open}
        report = self.kept.do(event, who, fields=fields, choose=choose, seed=self.seed(), note=SECRET_WORD)
        with CampaignFile(self.kept.path).reading() as transaction:
            results = past_at(transaction, report.entry).results
        dice = {}
        for result in results:
            account = result.believed.get(self.viewer.audience_for(result.character), result.account)
            rolls = [fact.typed for fact in account.facts if isinstance(fact, Rolled)] if account else []
            if rolls:
                dice[result.character] = dice.get(result.character, []) + rolls
        if any(fact.purpose in self.rules.monster_rolls for one in results for fact in one.answers):
            dice = [roll for rolls in dice.values() for roll in rolls]  # a monster's dice cannot be given by name
        with suppress(WitsEndError):
            self.open_entries.append(
                (report.entry, self.plain.do(event, who, fields=fields, choose=choose, dice=dice).entry)
            )

    def ask_and_answer(self):
        (event, fields), who = self.some_event(), self.someone()
        self.in_both(lambda campaign: campaign.do(event, who, fields=fields, ask=True))
        for _ in range(20):
            self.check()
            if not (pending := self.kept.status(who).pending):
                return
            question = pending[0].question
            if isinstance(question, ChoiceWanted):
                answer = {"choose": {question.purpose: self.random.choice(question.choice.options)[0]}}
            else:
                answer = {"roll": "one", "seed": self.seed()}
            self.in_both(lambda campaign, answer=answer: campaign.answer(who, **answer))

    def set(self):
        who, values = self.some_override("hexed")
        self.in_both(lambda campaign: campaign.set(who, why=SECRET_WORD, **values))

    def name_or_end(self):
        """Openly, whether or not the players know of the condition."""
        who = self.someone()
        view = self.kept.status().characters[who]
        if not (held := view.scars + tuple(one for one in view.conditions if one.name in ("hexed", SECRET_WORD))):
            return
        condition = self.random.choice(held)
        is_secret = condition.since in self.secret_entries or condition.name == SECRET_WORD
        called = SECRET_WORD if is_secret else "the crow"
        naming = condition.lasting and self.random.random() < 0.7

        def change(campaign, since):
            key = f"{condition.name}#{since}"
            return campaign.set(who, call={key: called}) if naming else campaign.set(who, end=[key])

        change(self.kept, condition.since)
        if not is_secret:
            with suppress(WitsEndError):
                change(self.plain, dict(self.open_entries).get(condition.since, 0))

    def keep_the_books(self):
        who, word = self.someone(), f"Name {self.random.randint(1, 99)}"
        newcomer = self.party[-1] if len(self.party) > 2 else "nobody"
        values = next(iter(self.rules.demo.party.values()))
        players_see = self.random.choice(["numbers", "numbers", "bands", "nothing"])
        sheet_field = next(name for name, field in fields_of(self.rules.sheet_type).items() if field.kind == "number")
        commands = [
            lambda campaign: campaign.rename(who, word),
            lambda campaign: campaign.add(word, values),
            lambda campaign: campaign.remove(newcomer),
            lambda campaign: campaign.set(who, {f"{sheet_field}+": 1}),
            lambda campaign: campaign.import_files(("party.csv", f"name,{sheet_field}\n{who},12".encode())),
            lambda campaign: campaign.set(who, absent=len(word) % 2 == 0),
            lambda campaign: campaign.configure(players_see=players_see),
            lambda campaign: campaign.start_night(word),
            lambda campaign: campaign.narrate(word),
            lambda campaign: campaign.save_horror(SECRET_WORD, "wait", {"duration": "1h"}),
        ]
        self.in_both(self.random.choice(commands))

    def undo_and_redo(self):
        self.kept.undo()
        self.kept.redo()

    def amend(self):
        """Both replay what came after the entry."""
        if self.secret_entries and self.random.random() < 0.5:
            changes = [{"title": SECRET_WORD * 2}, {"strike": True}, {"rolls": {self.someone(): None}}]
            amendment = Amendment(**self.random.choice(changes), why=SECRET_WORD, seed=self.seed(), roll_missing=True)
            self.in_secret(lambda: self.kept.amend(self.random.choice(sorted(self.secret_entries)), amendment))
        elif self.open_entries:
            for campaign, entry in zip((self.kept, self.plain), self.random.choice(self.open_entries), strict=True):
                campaign.amend(entry, Amendment(title="The door"))

    def play(self):
        commands = [self.do_in_secret, self.set_in_secret, self.do, self.do, self.ask_and_answer, self.set]
        commands += [self.name_or_end, self.name_or_end, self.keep_the_books, self.undo_and_redo, self.amend]
        for _ in range(COMMANDS):
            with suppress(WitsEndError):
                self.random.choice(commands)()
            self.check()

    def given_to_the_viewer(self, campaign):
        recap = exports.recap(campaign, *self.viewer.characters).content.decode()
        return re.sub(r',"faces":\[\d+\]', "", seen(campaign, self.viewer)) + recap  # one typed die is only a total

    def check(self):
        given = self.given_to_the_viewer(self.kept)
        assert SECRET_WORD not in given.lower()
        if not any(telling.secret_out for report in self.kept.log(limit=None) for telling in report.results):
            assert given == self.given_to_the_viewer(self.plain)


@pytest.mark.parametrize("seed", range(EVENINGS))
@pytest.mark.parametrize("rules", RULE_SETS)
def test_secrets_show_only_when_the_gm_is_told_so(rules, seed, tmp_path):
    for folder in ("kept", "plain"):
        (tmp_path / folder).mkdir()
    Evening(find_rules(RULE_SETS[rules]), seed, tmp_path).play()
