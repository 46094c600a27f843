"""What became of a candidate: the values of `status` in `tokens.csv`."""

MEASURED = "measured"
CARRIED_OVER = "carried_over"  # voicing runs on from the sound before: VOT is burst to vowel
UNRELEASED = "unreleased"  # a stop that no vowel follows has no burst
CORRECTED = "corrected"
CLIPPED = "clipped"
TOO_SHORT = "too_short"
CUT_OFF = "cut_off"
NO_BURST = "no_burst"
NO_VOICING = "no_voicing"
NO_SOUND = "no_sound"
UNCLEAR_VOICING = "unclear_voicing"  # the sound before the burst may or may not be prevoicing
UNCLEAR_EDGE = "unclear_edge"  # neither the aligner nor the signal shows where it starts or ends
TOO_LONG = "too_long"
REJECTED = "rejected"
MISMATCHED = "mismatched"
UNALIGNED = "unaligned"

# Tokens to model with.
USABLE = (MEASURED, CARRIED_OVER, UNRELEASED, CORRECTED)
# Tokens that have landmarks and durations. Only the usable ones have their other cues.
TIMED = (*USABLE, CLIPPED, TOO_SHORT, CUT_OFF)
