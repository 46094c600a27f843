"""Works out the settings that the config leaves open: phone set, languages and lexicon."""

import heapq
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from cuetrade.corpus.check.findings import Findings
from cuetrade.corpus.entries import Entry, Source, Turn
from cuetrade.corpus.formats.phone_map import notation_of
from cuetrade.corpus.layouts import LAYOUTS
from cuetrade.corpus.lexicon import Lexicon
from cuetrade.corpus.listing import Listing, speaker_key
from cuetrade.corpus.metadata.languages import language_of, settings_in
from cuetrade.errors import UnreadableError
from cuetrade.hashing import stable_hash
from cuetrade.records import Problem
from cuetrade.settings.corpus import CorpusSettings

SAMPLE_RECORDINGS = 40
SAMPLE_LABELS = 5000


def sample_of(entries: list[Entry]) -> list[Entry]:
    """A few recordings from all over the corpus."""
    return heapq.nsmallest(SAMPLE_RECORDINGS, entries, key=lambda e: stable_hash(e.recording))


def with_label_settings(
    settings: CorpusSettings, entries: list[Entry], listing: Listing
) -> CorpusSettings:
    """What the layout decides for the whole corpus, and the phone set."""
    notation = notation_of(settings)
    decided = LAYOUTS[settings.format].detect(sample_of(entries), listing, settings)
    settings = settings.model_copy(update=decided)
    if settings.phone_set != "auto":
        return settings
    labels = _phone_labels(_sample_turns(entries, listing, settings))
    phone_set = notation.detected(labels).phone_set if labels else "auto"
    return settings.model_copy(update={"phone_set": phone_set})


def with_speaker_languages(settings: CorpusSettings, speakers: Path | None) -> CorpusSettings:
    """The config's speakers' languages, over those in the table of speakers."""
    listed = {}
    if speakers:
        from cuetrade.tables.speakers import speaker_languages  # pandas is slow to load

        listed = speaker_languages(speakers, settings.language)
    overruled = set(map(speaker_key, settings.speaker_languages))
    given = {name: code for name, code in listed.items() if speaker_key(name) not in overruled}
    given |= settings.speaker_languages
    # The exact names stay, since a study may have both the speakers 01 and 1.
    loosely = {speaker_key(name): code for name, code in given.items()}
    return settings.model_copy(update={"speaker_languages": loosely | given})


def with_lexicon(
    settings: CorpusSettings, entries: list[Entry], listing: Listing, findings: Findings
) -> CorpusSettings:
    """The corpus's own lexicon if none is given. Every lexicon's faults are noted."""
    languages = sorted({language_of(t, e, settings) for e in entries for t in e.turns or [Turn()]})
    own = None if settings.lexicon else LAYOUTS[settings.format].lexicon(listing)
    settings = settings.model_copy(
        update={
            "lexicon": listing.path(own) if own else settings.lexicon,
            "language": languages[0] if len(languages) == 1 else settings.language,
        }
    )
    used = {code: settings_in(code, settings).lexicon for code in languages or [settings.language]}
    for language, path in used.items():
        if path:
            listing.stamp(name := listing.name_of(path))
            for fault in Lexicon(language, path, settings.phone_set, settings.phone_map).faults():
                findings.add(Problem(name, "warning", fault))
    if settings.lexicon and (others := [code for code, path in used.items() if not path]):
        cause = (
            f"is for corpus.language {settings.language}, and is not asked for "
            f"{', '.join(others)}: corpus.lexicons gives each language its own"
        )
        findings.add(Problem(listing.name_of(settings.lexicon), "warning", cause))
    return settings


def _sample_turns(
    entries: list[Entry], listing: Listing, settings: CorpusSettings
) -> Iterator[Turn]:
    """Only the labels are right, since the sample rate is not known yet."""
    read = LAYOUTS[settings.format].read
    for entry in sample_of(entries):
        yield from entry.turns
        if read and entry.annotations:
            files = [listing.path(name) for name in entry.annotations]
            with suppress(UnreadableError):  # reading the batch reports it
                yield from read(Source(files, 1, settings, audio=entry.audio))


def _phone_labels(turns: Iterable[Turn]) -> list[str]:
    labels: list[str] = []
    for turn in turns:
        labels += [phone.label for phone in turn.phones]
        if len(labels) > SAMPLE_LABELS:
            break
    return labels
