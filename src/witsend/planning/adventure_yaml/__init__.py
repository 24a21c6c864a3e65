"""An adventure as a scenario file writes it: reading with line numbers, and writing."""
