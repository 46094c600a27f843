"""A quick look at a corpus, to choose the settings that a run does not guess by itself."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from cuetrade.corpus.detection import SAMPLE_RECORDINGS, sample_of
from cuetrade.corpus.formats.textgrids import read_tiers
from cuetrade.corpus.layouts import textgrid
from cuetrade.corpus.lexicon import Lexicon
from cuetrade.corpus.listing import Listing
from cuetrade.corpus.scanning import Scan
from cuetrade.corpus.tiers.roles import choose_tiers, tiers_by_content
from cuetrade.errors import UnreadableError
from cuetrade.sampling import evenly

_LEXICON_NAME = re.compile(
    r"\.dict?$|(lexicon|dictionary)[^/]*\.(txt|tsv|csv|xlsx)$", re.IGNORECASE
)


def find_lexicon(listing: Listing, language: str) -> Path | None:
    """A file that is named like a pronouncing dictionary, and reads as one."""
    for name in filter(_LEXICON_NAME.search, listing.stamps):
        with suppress(UnreadableError):
            Lexicon(language, listing.path(name)).faults()
            return listing.path(name)
    return None


def find_tiers(listing: Listing) -> dict[str, Any]:
    """The word and phone tiers, if a sample of the TextGrids agrees on them."""
    names, votes = listing.ending(*textgrid.SUFFIXES), set()
    for name in evenly(names, SAMPLE_RECORDINGS):
        with suppress(UnreadableError):
            votes.add(tiers_by_content(read_tiers(listing.path(name))))
    votes.discard((None, None))
    words, phones = votes.pop() if len(votes) == 1 else (None, None)
    return {key: name for key, name in (("word_tier", words), ("phone_tier", phones)) if name}


def tiers_used(scan: Scan) -> set[str]:
    """The names of the tiers that are read in a sample of the TextGrids."""
    names: set[str] = set()
    annotated = [entry for entry in scan.entries if entry.annotations]
    for entry in sample_of(annotated) if scan.settings.format == "textgrid" else ():
        path = Path(scan.settings.path or "", entry.annotations[0])
        with suppress(UnreadableError):
            for tiers in choose_tiers(
                textgrid.grid_in(path, entry.audio).tiers, scan.settings, path
            ).values():
                names.update(tier.name for tier in tiers.values())
    return names
