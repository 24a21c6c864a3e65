"""Who gets in: the tokens in the links, the seat that each opens, and the checks on every request."""
