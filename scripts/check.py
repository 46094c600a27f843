from datetime import datetime
from pathlib import Path

from cuetrade.corpus.check import tables
from cuetrade.corpus.check.findings import Findings
from cuetrade.jobs.runner import Job, script
from cuetrade.progress import NOTICE, logger
from cuetrade.settings.cues import ContrastSettings
from cuetrade.storage.results import write_table


@script
def main(job: Job) -> None:
    files = map(Path, [job.input.scan, *job.input.findings])
    findings = Findings.total(map(Findings.load, files))
    problems = tables.problem_table(findings, ContrastSettings(**job.params.contrast))
    write_table(job.log.problems, problems)
    tables.require_usable(findings, problems, job.log.problems)
    write_table(job.output.counts, tables.count_table(findings))
    write_table(job.output.unknown_words, tables.unknown_word_table(findings))
    write_table(job.output.stops, tables.stop_table(findings))
    Path(job.output.checked).write_text(datetime.now().isoformat(), "utf-8")
    logger.log(NOTICE, "%s", tables.summary(findings, problems, job.log.problems))
