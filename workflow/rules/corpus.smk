from cuetrade.corpus.listing import corpus_folder, rescan_token

CORPUS = STUDY.corpus.model_dump()
BATCHES = WORK / "batches"

each_batch = lambda suffix: lambda wildcards: [
    WORK / "read" / f"{batch}{suffix}"
    for batch in range(json.loads(Path(checkpoints.scan.get().output.scan).read_bytes())["batches"])
]
read_batches = each_batch(".jsonl.gz")


checkpoint scan:
    """List the corpus, after downloading it if need be, and assign its recordings to batches."""
    output:
        batches=directory(BATCHES),
        scan=WORK / "scan.json",
        seen=WORK / "seen.json",
    localrule: True
    resources:
        **needs(mem_mb=1500, runtime=60),
    params:
        corpus=CORPUS,
        speakers=STUDY.cues.speakers_table(STUDY.corpus.path),
        listing=rescan_token(
            corpus_folder(STUDY.corpus), WORK / "seen.json", look=workflow.is_main_process
        ),
    script:
        "../../scripts/scan.py"


rule read:
    """Turn a batch of recordings into utterances with pronunciations, noting what is wrong."""
    input:
        batch=lambda wildcards: Path(checkpoints.scan.get().output.batches)
        / f"{wildcards.batch}.json",
    output:
        utterances=WORK / "read/{batch}.jsonl.gz",
        findings=WORK / "read/{batch}.json",
        decoded=directory(WORK / "decoded/{batch}"),
    resources:
        **needs(mem_mb=(1200, 30), runtime=60),
    params:
        corpus=CORPUS,
    script:
        "../../scripts/read.py"


rule check_corpus:
    """Gather every problem, unknown word and count, and stop if the corpus is unusable."""
    input:
        scan=WORK / "scan.json",
        findings=each_batch(".json"),
    output:
        counts=RESULTS / "corpus/counts.csv",
        unknown_words=RESULTS / "corpus/unknown_words.csv",
        stops=RESULTS / "corpus/stops.csv",
        checked=WORK / "checked.txt",
    log:
        # A log outlives a failed job, and this table matters most when the job fails.
        problems=RESULTS / "corpus/problems.csv",
    resources:
        **needs(mem_mb=(400, 10), runtime=10),
    params:
        contrast=STUDY.cues.contrast(),
    script:
        "../../scripts/check.py"


rule check:
    """Report everything that is wrong with the corpus, and what it holds."""
    input:
        rules.check_corpus.output,
        rules.check_corpus.log.problems,
