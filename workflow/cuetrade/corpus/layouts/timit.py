"""TIMIT: each recording has a `.phn` and a `.wrd`, timed in samples, and a `.txt`."""

from cuetrade.corpus.entries import Layout, Source, Turn
from cuetrade.corpus.formats.label_files import spans
from cuetrade.corpus.layouts.transcripts import read_transcript
from cuetrade.corpus.pairing import paired_entries, partners
from cuetrade.corpus.text_files import read_lines


def read(source: Source) -> list[Turn]:
    files = {path.suffix.lower(): path for path in source.files}
    phones, words = (
        spans(read_lines(files[suffix]), files[suffix], source.sample_rate)
        if suffix in files
        else []
        for suffix in (".phn", ".wrd")
    )
    text = read_transcript(files[".txt"], source.settings.language) if ".txt" in files else ""
    return [Turn(text, words=words, phones=phones)]


LAYOUT = Layout(
    coverage=lambda listing: len(partners(listing, ".phn", ".wrd")),
    find=lambda listing, settings: paired_entries(listing, [".phn"], [".wrd"], [".txt"]),
    read=read,
)
