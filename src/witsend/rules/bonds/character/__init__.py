"""A character's sheet, Bonds and mind."""
