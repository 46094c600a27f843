"""Each stimulus's cues, by the same measurement as the corpus's tokens."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import soundfile

from cuetrade.audio import Samples, resample
from cuetrade.continua.rough_vowel import rough_vowel
from cuetrade.cues.cue import STOP
from cuetrade.cues.detector.landmarks import Hint
from cuetrade.cues.edges import Stretch
from cuetrade.cues.kinds import with_stop_span
from cuetrade.cues.measurer import Measurer
from cuetrade.cues.stops import locate_stop
from cuetrade.cues.values import with_cues
from cuetrade.cues.voices import Voice, choose_voice
from cuetrade.frontend import SAMPLE_RATE
from cuetrade.phones.ipa import manner
from cuetrade.progress import progress

_CLOSURE_S = 0.07
_TYPICAL_LAG_S = 0.03


def read_stimulus(path: Path) -> Samples:
    samples, rate = soundfile.read(path, dtype="float32")
    return resample(samples, rate, SAMPLE_RATE)


def measure_stimuli(
    stimuli: pd.DataFrame, folder: Path, measurer: Measurer, voices: Mapping[str, Voice]
) -> pd.DataFrame:
    """A row for each of `stimuli`, which have their pairs' columns too."""
    rows = []
    for stimulus in progress(list(stimuli.itertuples()), "Measuring stimuli"):
        samples = read_stimulus(folder / stimulus.file)
        audio = Stretch(samples, 0)
        found = locate_stop(audio, _hint(stimulus, samples), measurer.weights)
        found = found._replace(landmarks=with_stop_span(found.landmarks))
        voice = voices.get(stimulus.speaker) or choose_voice([samples])
        cues = with_cues(found, STOP, measurer.cues, audio, voice).cues
        rows.append({"file": stimulus.file, "status": found.status, **cues})
    names = [cue.name for cue in measurer.cues if STOP in cue.kinds]
    return pd.DataFrame(rows, stimuli.index, columns=["file", "status", *names])


def _hint(stimulus: Any, samples: Samples) -> Hint:
    """Rough times, as an aligner would give. They do not give a made stimulus's VOT away."""
    burst_s, start_s = stimulus.burst_s, stimulus.burst_s + _TYPICAL_LAG_S
    end_s = stimulus.burst_s + (max(stimulus.vot_ms, 0) + stimulus.vowel_ms) / 1000
    if np.isnan(end_s):
        start_s, end_s, _ = rough_vowel(samples, SAMPLE_RATE)
        burst_s = start_s - max(stimulus.vot_ms / 1000, _TYPICAL_LAG_S)
    after = stimulus.first_phones.split()[2:3]
    glides_on = any(manner(phone) in ("vowel", "glide", "liquid") for phone in after)
    return Hint(max(burst_s - _CLOSURE_S, 0), start_s, end_s, glides_on=glides_on)
