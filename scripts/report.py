from pathlib import Path

import yaml
from parselmouth import PRAAT_VERSION, PRAAT_VERSION_DATE

from cuetrade.jobs.runner import Job, script
from cuetrade.report.page import render_report


@script
def main(job: Job) -> None:
    study, settings = job.params.study, Path(job.output.settings)
    settings.write_text(yaml.safe_dump(study, allow_unicode=True, sort_keys=False), "utf-8")
    versions = {**job.params.versions, "praat": f"{PRAAT_VERSION} of {PRAAT_VERSION_DATE[-4:]}"}
    page = render_report(list(map(Path, job.input)), study, versions, settings)
    Path(job.output.page).write_text(page, encoding="utf-8")
