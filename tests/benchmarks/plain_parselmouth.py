"""What a phonetician might write: Praat's analyses of each whole file, looked up at the vowels.

`python plain_parselmouth.py FOLDER` takes WAVs whose TextGrids have phones as the second tier.
"""

import sys
from itertools import pairwise
from pathlib import Path

import numpy as np
import parselmouth
from parselmouth.praat import call


def onset_cues(sound, vowel_starts_s):
    """The time, F1 and f0 of each vowel's first pulse."""
    pitch, formants = sound.to_pitch(), sound.to_formant_burg()
    pulses = call([sound, pitch], "To PointProcess (cc)")
    for start_s in vowel_starts_s:
        first = call(pulses, "Get high index", start_s - 0.02)
        onset_s = np.nan_to_num(call(pulses, "Get time from index", max(first, 1)))
        yield onset_s, formants.get_value_at_time(1, onset_s), pitch.get_value_at_time(onset_s)


if __name__ == "__main__":
    for path in sorted(Path(sys.argv[1]).rglob("*.wav")):
        phones = parselmouth.read(str(path.with_suffix(".TextGrid"))).to_tgt().tiers[1]
        starts_s = [vowel.start_time for stop, vowel in pairwise(phones) if stop.text in ("B", "P")]
        print(path.stem, *onset_cues(parselmouth.Sound(str(path)), starts_s))
