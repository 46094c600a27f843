"""Which tokens and cues are weighed."""
