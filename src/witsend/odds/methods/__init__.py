"""The two ways to move a character along their chain: exactly, and by simulation."""
