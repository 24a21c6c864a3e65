"""Running a scene: the GM's screen, events, pending rolls and corrections."""
