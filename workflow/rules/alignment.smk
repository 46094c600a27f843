from cuetrade.storage.edits import keep_edits

# Now, because Snakemake deletes a rule's outputs before it runs the rule again.
if workflow.is_main_process and not workflow.dryrun:
    if edits := keep_edits(RESULTS):
        logger.warning(edits)


rule train_aligner:
    """Adapt the shipped aligner to a sample of the corpus, which never includes test speech."""
    input:
        utterances=each_shard(WORK / "shards/{shard}.jsonl.gz"),
    output:
        model=WORK / "aligner.npz",
    resources:
        **needs(mem_mb=(1200, 2), runtime=(10, 0.05)),
    params:
        seed=STUDY.seed,
    script:
        "../../scripts/train_aligner.py"


rule align_shard:
    """Find which words of a shard's transcripts were said, and give them times."""
    input:
        utterances=shard_file(".jsonl.gz"),
        model=rules.train_aligner.output.model,
    output:
        utterances=WORK / "aligned/{shard}.jsonl.gz",
    priority: 1  # so that the shorter jobs that follow it fill the cores at the end
    resources:
        **needs(mem_mb=(2000, 100), runtime=(10, 10)),
    script:
        "../../scripts/align_shard.py"


rule check_times:
    """Check a shard's word and phone times against its audio."""
    input:
        utterances=shard_file(".jsonl.gz"),
    output:
        utterances=WORK / "checked/{shard}.jsonl.gz",
    resources:
        **needs(mem_mb=(800, 100), runtime=(10, 5)),
    script:
        "../../scripts/check_times.py"


rule textgrids:
    """Write each recording's TextGrid, how well each transcript fits, and what was left out."""
    input:
        utterances=aligned_shards,
    output:
        textgrids=directory(RESULTS / paths.ALIGNMENTS),
        stamps=RESULTS / paths.ALIGNMENT_STAMPS,
        alignment=RESULTS / "corpus/alignment.csv",
        left_out=RESULTS / "corpus/left_out.csv",
    resources:
        **needs(mem_mb=(600, 2), runtime=(10, 0.2)),
    script:
        "../../scripts/textgrids.py"


rule align:
    """Word and phone times as TextGrids."""
    input:
        rules.textgrids.output,
