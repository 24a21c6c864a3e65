"""An adventure as data, and its small rules. Scenario files, campaigns, forecasts and play all share it."""
