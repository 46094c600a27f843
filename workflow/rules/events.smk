# Tells `cuetrade run` how far each stage has come. Plain `snakemake` has no listener.

import logging
from collections import defaultdict

from cuetrade.jobs.events import announce, is_listened_to


def stage_of(each):
    return Path(str(each.snakefile)).stem


def bar_of(each):
    """TextGrids are written whenever a core is free, long after the aligning is done."""
    return "textgrids" if each.name == "textgrids" else stage_of(each)


def script_jobs():
    return [job for job in workflow.dag.jobs if job.rule.script]


def current_files():
    """The stage of each output and log that this run has made, or found up to date."""
    makers = [(job.rule, job) for job in script_jobs()]
    # Snakemake forgets the jobs before a checkpoint that had nothing to do.
    if any(Path(file).parent == WORK / "shards" for _, job in makers for file in job.input):
        makers += [(each.rule, each.rule) for each in (rules.check_corpus, rules.shard)]
    return {
        Path(file): stage_of(each) for each, made in makers for file in [*made.output, *made.log]
    }


def announce_stages():
    stages = defaultdict(lambda: {"done": 0, "jobs": 0})
    for job in script_jobs():
        if (done := workflow.dag.finished(job)) or workflow.dag.needrun(job):
            stages[bar_of(job.rule)]["done"] += done
            stages[bar_of(job.rule)]["jobs"] += 1
    announce("stages", stages=stages)


def announce_success():
    outputs = {str(file): stage for file, stage in current_files().items()}
    announce("success", results=RESULTS, outputs=outputs)


class Announcer(logging.Handler):
    """Passes on the events of Snakemake's interface for loggers."""

    def emit(self, record):
        event = getattr(record, "event", None)
        if event in ("job_started", "progress"):
            announce_stages()
        elif event == "job_info" and record.log:
            stage = bar_of(workflow.get_rule(record.rule_name))
            announce("job_started", job=record.jobid, stage=stage, logs=record.log)
        elif event == "job_finished":
            announce("job_finished", job=record.job_id)
        elif event == "job_error":
            announce("job_failed", rule=record.rule_name, logs=record.log)
        elif event == "error":
            announce("error", exception=record.exception, message=record.getMessage())
        elif str(record.msg).startswith("Nothing to be done"):
            announce_success()


if is_listened_to() and workflow.is_main_process and not workflow.dryrun:
    logger.addHandler(Announcer())
    announce("parsing")
