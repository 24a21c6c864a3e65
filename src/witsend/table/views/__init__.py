"""What each viewer may see of the party and of the log, and the sentences for it."""
