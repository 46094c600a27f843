# The user's corrections, and the inputs that exist only once there are some.

from cuetrade.review.files import correction_files, keys_and_clips
from cuetrade.review.missing import require_corrections

try:
    if workflow.is_main_process:
        require_corrections(STUDY)
except CuetradeError as error:
    sys.exit(str(error))

CORRECTIONS, RATERS = correction_files(STUDY)
DETECTOR = [STUDY.cues.detector] if STUDY.cues.detector else []
SPEAKERS = STUDY.cues.speakers_table(STUDY.corpus.path)


def adapted_detector(wildcards):
    """Nothing unless adapting paid, so that other corrections have no shard measured again."""
    if not CORRECTIONS:
        return []
    output = checkpoints.adapt_detector.get().output
    kept = any(trial["kept"] for trial in json.loads(Path(output.trials).read_bytes()))
    return [output.detector] if kept else []
