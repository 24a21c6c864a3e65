"""The odds of a whole adventure, and their report."""
