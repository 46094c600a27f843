from snakemake.utils import min_version

min_version("9.27")


include: "workflow/rules/events.smk"
include: "workflow/rules/common.smk"
include: "workflow/rules/corpus.smk"
include: "workflow/rules/shards.smk"
include: "workflow/rules/alignment.smk"
include: "workflow/rules/cues.smk"
include: "workflow/rules/summary.smk"
include: "workflow/rules/weighting.smk"
include: "workflow/rules/simulations.smk"
include: "workflow/rules/classifiers.smk"
include: "workflow/rules/recognition.smk"
include: "workflow/rules/asynchrony.smk"
include: "workflow/rules/stimuli.smk"
include: "workflow/rules/continua.smk"
include: "workflow/rules/report.smk"
include: "workflow/rules/bookkeeping.smk"


# Every stage, and the report.
rule all:
    default_target: True
    input:
        stage_files(ALL_STAGES),
        rules.write_report.output,


onstart:
    # For its limit on the rate of submissions, the scheduler starts one more timer with each job
    # and never stops any. Jobs that run here need no such limit.
    if not workflow.non_local_exec:
        workflow.scheduler.job_rate_limiter = None


onsuccess:
    set_stale_results_aside()
    record_run(STUDY, RESULTS, targets(), succeeded=True)
    announce_success()


onerror:
    record_run(STUDY, RESULTS, targets(), succeeded=False)
