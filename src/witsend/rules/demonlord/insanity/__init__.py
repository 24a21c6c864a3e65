"""Will challenges, gaining Insanity and going mad."""
