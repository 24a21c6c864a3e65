"""The commands that set a campaign up: its party, options, horrors and adventures."""
