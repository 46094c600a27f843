"""The Buckeye corpus: each recording has a `.words` and a `.phones`, which give end times."""

import re

from cuetrade.corpus.entries import Layout, Source, Turn
from cuetrade.corpus.formats.label_files import xlabels
from cuetrade.corpus.pairing import paired_entries, partners


def read(source: Source) -> list[Turn]:
    tiers = {path.suffix.lower(): xlabels(path) for path in source.files}
    # Some phones carry a labeller's mark, as in ae+1.
    phones = [p._replace(label=re.sub(r"\+\d$", "", p.label)) for p in tiers.get(".phones", [])]
    return [Turn(words=tiers.get(".words", []), phones=phones)]


LAYOUT = Layout(
    coverage=lambda listing: len(partners(listing, ".words")),
    find=lambda listing, settings: paired_entries(listing, [".words"], [".phones"]),
    read=read,
)
