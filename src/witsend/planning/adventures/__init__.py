"""What planning does with the adventures that a campaign keeps: their files, and the odds of what is left."""
