from corpus_builders import build
from cuetrade.corpus.listing import Listing, rescan_token
from cuetrade.storage.results import read_table
from preloaded_runs import run_preloaded


def test_an_unusable_corpus_stops_every_run_and_keeps_its_list_until_it_is_mended(tmp_path):
    files = {
        "Zoë 1/a b.wav": 1,
        "Zoë 1/a b.lab": "pat the old red blicket",
        "x/c.wav": b"",
        "x/d.wav": 1,
    }
    corpus = build(tmp_path / "mon été", files | {"x/c.lab": "one"})
    config, results = {"name": "s", "corpus": {"path": "mon été"}}, tmp_path / "results/s/corpus"
    for target in ("check", "shard"):
        printed = run_preloaded(tmp_path, config, target, succeeds=False)
        assert "only 1 of 3 recordings can be used" in printed
        assert "Traceback" not in printed
        assert list(read_table(results / "problems.csv")["file"]) == ["x/c.wav", "x/d.wav"]

    build(corpus, {"x/d.lab": "a bee"})
    before = Listing(corpus).stamps
    run_preloaded(tmp_path, config, "check")
    assert Listing(corpus).stamps == before
    stops = read_table(results / "stops.csv").values.tolist()
    assert stops == [["Zoë 1", "b", 0], ["Zoë 1", "p", 1], ["x", "b", 1], ["x", "p", 0]]
    assert read_table(results / "unknown_words.csv").values.tolist() == [
        ["blicket", "b l ɪ k ɪ t", 1]
    ]


def test_only_a_change_to_the_corpus_or_to_a_file_that_it_names_asks_for_a_scan(tmp_path):
    build(tmp_path, {"corpus/a.wav": 1, "corpus/.snakemake/x": "", "far.wav": 1})
    corpus, seen = tmp_path / "corpus", tmp_path / "seen.json"
    (corpus / "loop").symlink_to(corpus)

    def rescans_after(files):
        listing = Listing(corpus)
        listing.stamp(str(tmp_path / "far.wav"))
        listing.save(seen)
        before = rescan_token(corpus, seen, look=True)
        build(tmp_path, files)
        return rescan_token(corpus, seen, look=True) != before

    assert not rescans_after({"corpus/results/s/a.TextGrid": "", "other.wav": 1})
    assert rescans_after({"corpus/a.wav": 2})
    assert rescans_after({"corpus/a.lab": "new"})
    assert rescans_after({"far.wav": 2})
    assert not rescans_after({})
