"""The Discord front end. It needs the `discord` extra, so nothing imports its modules until the bot is run."""
