from cuetrade.jobs.runner import Job, script
from cuetrade.report.drawing import draw_from_tables
from cuetrade.report.figures import cues


@script
def main(job: Job) -> None:
    readers, synthetic = cues.readers(job.params.categories), job.params.synthetic
    draw_from_tables(cues.FIGURES, job.input, job.output, synthetic=synthetic, readers=readers)
