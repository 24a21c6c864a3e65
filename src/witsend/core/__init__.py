"""What every rule set is made of: dice, game time, steps, events, facts, roll tables and errors."""
