"""The slash commands, by who uses them."""
