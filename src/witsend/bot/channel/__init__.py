"""A campaign that is bound to a channel, and what is sent there unasked."""
