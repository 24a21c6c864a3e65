"""Keeping an adventure in a campaign, and making moves in it."""

from witsend.planning.adventures.files import load_adventures
from witsend.planning.adventures.plans import Plan


class Game:
    def __init__(self, campaign, written):
        (adventure,), _ = load_adventures(campaign, [("Test.yaml", written.encode())], replace=True)
        self.campaign, self.adventures, self.key = campaign, campaign.adventures, adventure.key

    @property
    def now(self):
        return self.adventures.get(self.key)

    @property
    def up(self):
        return self.now.up_next

    @property
    def plan(self):
        return Plan(self.now)

    def play(self, *who, **how):
        return self.adventures.play(self.up.cue, *who, **how)

    def take(self, *answer):
        return self.adventures.decide(self.up.cue, *answer)

    def skip(self):
        return self.adventures.skip(self.up.cue)

    def titles_to_the_end(self):
        titles = []
        while self.up:
            titles.append(self.up.title)
            self.play()
        return titles

    def sp(self):
        return {name: one.counters["sp"] for name, one in self.campaign.status().characters.items()}
