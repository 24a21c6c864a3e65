"""The characters, their players' links and phones, and the shared display."""
