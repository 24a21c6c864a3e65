"""The program that a GM double-clicks: one web table for their Documents folder, with the bot beside it."""
