"""The adventures that a campaign keeps: editing them and playing them step by step."""
