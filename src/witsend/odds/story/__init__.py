"""The odds of an adventure for the whole party, built on those of each character. See docs/story-engine.md."""
