"""A simulated server with the real bot in it, a GM, two players and a stranger."""

import re

from witsend import Campaign
from witsend.bot.client import Bot


def text(*messages):
    """What people read: without the escapes that Discord hides."""
    return re.sub(r"\\(.)", r"\1", "\n".join(one.content for one in messages))


def replies(result):
    """The new messages that only this person sees."""
    first = [result.response] if result.ephemeral else []
    return [message for message in (*first, *result.followups) if message.ephemeral]


def said(result):
    return text(*replies(result))


def controls(message):
    """The id of each button or menu, with its label."""
    message = getattr(message, "message", message)
    items = (item for row in message.components for item in row.children)
    return {item.custom_id: getattr(item, "label", None) or item.placeholder for item in items}


def control(messages, label):
    """The latest message that has a button or menu with this label, and that control's id."""
    found = [(one, custom_id) for one in messages for custom_id, its in controls(one).items() if its == label]
    assert found, f"nothing is labelled {label}"
    return found[-1]


def undo_elsewhere(campaign):
    Campaign.open(campaign.path).undo()


class Server:
    def __init__(self, campaigns, folder):
        self.campaigns, self.folder, self.printed = campaigns, folder, []

    def new_bot(self):
        return Bot(self.campaigns, self.folder, self.printed.append)

    def enter(self, env):
        self.env, self.guild = env, env.create_guild()
        self.channel = self.guild.create_text_channel("table")
        people = (self.guild.add_member(env.create_user(name)) for name in ("gm", "alice", "bob", "stranger"))
        self.gm, self.alice, self.bob, self.stranger = people

    def code(self, campaign):
        return [line.split("code:")[1] for line in self.printed if f"To play {campaign.path.stem}," in line][-1]

    async def bind(self, campaign):
        return await self.say(self.gm, "bind", code=self.code(campaign))

    async def seat(self, player, character):
        await player.slash(self.channel, "claim", character=character)
        await self.press(self.gm, "Confirm")

    async def slash(self, person, name, /, **options):
        return await person.slash(self.channel, name, **options)

    async def say(self, person, name, /, **options):
        return said(await self.slash(person, name, **options))

    async def press(self, person, label, among=None):
        message, custom_id = control(self.posts() if among is None else among, label)
        return await person.click(message, custom_id=custom_id)

    async def open_form(self, person, character):
        message, roll = control(self.posts(), f"Roll: {character}")
        return await person.click(message, custom_id=roll.replace("roll:", "type:"))

    async def type_dice(self, person, character, dice):
        return await person.submit_modal(await self.open_form(person, character), {"answer": dice})

    async def poll(self, seconds=1):
        await self.env.advance_time(seconds)

    async def restart(self, *campaigns):
        self.campaigns = campaigns or self.campaigns
        await self.env.restart_bot(self.new_bot())

    def posts(self):
        return [message for message in self.channel.history() if not message.flags.ephemeral]

    def labels(self):
        return [label for message in self.posts() for label in controls(message).values()]

    def dms(self, person):
        return person.user.dm_channel.history()

    def refuse_dms(self, person):
        self.env.inject_error(
            "POST", f"/channels/{person.user.dm_channel.id}/messages", status=403, code=50007, times=None
        )
