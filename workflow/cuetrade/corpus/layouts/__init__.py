"""One small reader for each way of laying out a corpus."""

from cuetrade.corpus.entries import Layout
from cuetrade.corpus.formats.file_table import recordings_table
from cuetrade.corpus.layouts import (
    buckeye,
    ctm,
    elan,
    kaldi,
    labels,
    librispeech,
    partitur,
    prompts,
    sphinx,
    table,
    textgrid,
    timit,
    transcripts,
)
from cuetrade.corpus.listing import Listing
from cuetrade.corpus.metadata.path_pattern import PathPattern
from cuetrade.settings.corpus import CorpusSettings

# Layouts that say more come first.
LAYOUTS: dict[str, Layout] = {
    "timit": timit.LAYOUT,
    "buckeye": buckeye.LAYOUT,
    "textgrid": textgrid.LAYOUT,
    "elan": elan.LAYOUT,
    "partitur": partitur.LAYOUT,
    "kaldi": kaldi.LAYOUT,
    "sphinx": sphinx.LAYOUT,
    "labels": labels.LAYOUT,
    "ctm": ctm.LAYOUT,
    "librispeech": librispeech.LAYOUT,
    "prompts": prompts.LAYOUT,
    "transcripts": transcripts.LAYOUT,
    "table": table.LAYOUT,
}
_NEARLY_ALL = 0.8


def detect_layout(listing: Listing, settings: CorpusSettings) -> str:
    """The first layout that explains nearly as many recordings as any does."""
    if settings.transcripts:
        name = settings.transcripts.name.lower()
        if elan.is_export(settings.transcripts):
            return "elan"
        is_list = prompts.LIST_NAME.fullmatch(name)
        return "labels" if name.endswith(".mlf") else "prompts" if is_list else "table"
    coverage = {}
    for name, layout in LAYOUTS.items():
        coverage[name] = layout.coverage(listing)
        if coverage[name] >= max(_NEARLY_ALL * len(listing.audio), 1):
            return name
    if most := max(coverage.values()):
        return next(name for name in coverage if coverage[name] >= _NEARLY_ALL * most)
    # Nothing fits, so take the layout whose complaint will help most.
    pattern = settings.path_pattern and PathPattern(settings.path_pattern)
    has_texts = settings.word_list or recordings_table(listing) or (pattern and pattern.gives_text)
    return "table" if table.spreadsheets(listing) and not has_texts else "transcripts"
