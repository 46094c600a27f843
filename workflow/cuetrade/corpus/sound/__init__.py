"""Whether a recording's audio can be used, and which channel of it."""
