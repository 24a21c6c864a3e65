"""Reading a GM's roll tables, in whatever form they were written or copied."""
