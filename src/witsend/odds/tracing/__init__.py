"""Running one step along every branch of its dice, and finding out what its result depends on."""
