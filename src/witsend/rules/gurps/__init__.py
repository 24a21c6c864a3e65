"""What the two GURPS rule sets share: the sheet, success rolls, the scene of a fright, and core-book tables."""
