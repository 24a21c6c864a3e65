"""A character as a Markov chain, whose states and transitions are worked out only as far as a forecast goes."""
