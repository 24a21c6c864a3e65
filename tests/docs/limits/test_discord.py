from tests.docs.limits.stated import MB, missing_from
from witsend.bot.channel import feed, game
from witsend.bot.commands import events as bot_events
from witsend.bot.commands import forecast as bot_forecasts
from witsend.bot.messages import pages


def test_the_limits_in_discord_md_are_those_in_the_code():
    stated = [
        f"every {game._RETRY_SECONDS} seconds",
        f"away | The latest {game._MOST_NEWS}.",
        f"delete | The latest {feed._MOST_TOPICS} |",
        f"| {pages._MOST_PAGES} messages",
        f"first {pages._FILE_BYTES // MB} MB",
        f"| Suggestions | {pages.MOST_OPTIONS}.",
        f"| {bot_events.SECONDS_FOR_ODDS} seconds",
        f"up to {bot_forecasts._MOST_MINUTES} minutes",
    ]
    assert missing_from("discord.md", stated) == []
