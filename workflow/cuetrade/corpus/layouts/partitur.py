"""BAS Partitur files, as MAUS writes them: words in `ORT` lines, and phones in `MAU` lines."""

from collections import defaultdict

from cuetrade.corpus.entries import Layout, Source, Turn
from cuetrade.corpus.formats.label_files import fields, time_on
from cuetrade.corpus.pairing import paired_entries, partners
from cuetrade.corpus.text_files import read_lines
from cuetrade.errors import first_few
from cuetrade.records import Segment

SUFFIXES = (".par", ".par,2")


def read(source: Source) -> list[Turn]:
    path, rate = source.files[0], float(source.sample_rate)
    spelt, phones = {}, defaultdict(list)
    for number, line in read_lines(path):
        key, rest = fields(line, 2)
        if key == "SAM:":
            rate = time_on(number, rest, path) or rate
        elif key == "ORT:":
            word, spelling = fields(rest, 2)
            spelt[word] = spelling
        elif key == "MAU:":
            start, length, word, label = fields(rest, 4)
            first, after_first = time_on(number, start, path), time_on(number, length, path)
            phones[word].append(Segment(label, first / rate, (first + after_first + 1) / rate))
    timed = (word for word in spelt if word in phones)
    words = [Segment(spelt[w], phones[w][0].start_s, phones[w][-1].end_s) for w in timed]
    if phones and (skipped := [spelt[word] for word in spelt if word not in phones]):
        cause = "has words without MAU lines, which give no tokens"
        source.warn(path, f"{cause}: {first_few(skipped, between=' ')}")
    every = [phone for group in phones.values() for phone in group]
    return [Turn(" ".join(spelt.values()), words=words, phones=every)]


LAYOUT = Layout(
    coverage=lambda listing: len(partners(listing, *SUFFIXES)),
    find=lambda listing, settings: paired_entries(listing, SUFFIXES),
    read=read,
)
