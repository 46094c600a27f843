"""What is suspicious only in the corpus as a whole, or beside the contrast that is asked for."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from cuetrade.corpus.check.findings import Findings
from cuetrade.corpus.lexicon.espeak import why_unpronounced
from cuetrade.corpus.listing import fold
from cuetrade.errors import first_few
from cuetrade.phones.languages import series_of
from cuetrade.settings.cues import ContrastSettings

_USUAL_MISSES = 0.3
_SHOWN = 12
_LEADING_ZEROS = re.compile(r"(?<!\d)0+(?=\d)")
_COMMON_STOPS = ("pʰ", "tʰ", "kʰ", "b", "d", "ɡ")
_GLOTTAL_STOP = "ʔ"  # it has no release to measure, so no study of stops misses it


def doubts(findings: Findings, contrast: ContrastSettings | None = None) -> Iterator[str]:
    missed, asked = findings.counts["words", "missed"], findings.counts["words", "looked_up"]
    if missed > _USUAL_MISSES * asked:
        yield f"{missed / asked:.0%} of the words are in no dictionary: is corpus.language right?"
    unpronounced: dict[str, Counter[str]] = defaultdict(Counter)
    for (language, word), count in findings.unpronounced.items():
        unpronounced[language][word] = count
    for language, words in unpronounced.items():
        cause = "words without a pronunciation are aligned as noise and give no tokens"
        yield f"{cause}: {_counted(words)}; {why_unpronounced(language)}"
    yield from _about_speakers(findings.speakers)
    if shared := Counter({name: n for (name,), n in findings.anonymous.items() if n > 1}):
        yield (
            f"tiers of one name are one speaker in all their recordings: {_counted(shared)}; if "
            "they are several people, name each recording's in corpus.path_pattern, or rename them"
        )
    if contrast:
        yield from _about_categories(findings, contrast)


def _about_speakers(speakers: Iterable[str]) -> Iterator[str]:
    """Merging two people would be worse than dividing one, so only the user may do it."""
    spellings = defaultdict(list)
    for speaker in speakers:
        spellings[_LEADING_ZEROS.sub("", fold(speaker))].append(speaker)
    if alike := [" and ".join(names) for names in spellings.values() if len(names) > 1]:
        yield (
            f"speakers that differ only in leading zeros or letter case are kept apart: "
            f"{first_few(alike, between='; ')}; if they are one person, spell the name in one way"
        )


def _about_categories(findings: Findings, contrast: ContrastSettings) -> Iterator[str]:
    taken: dict[tuple[str, str | None], Counter[str]] = defaultdict(Counter)
    for (language, position, stop), count in findings.stops_in_context.items():
        if contrast.word_position() in (position, "any"):
            taken[language, contrast.category_of(stop, language)][stop] += count
    if not any(c or contrast.category_of(s, code) for code, c in taken for s in _COMMON_STOPS):
        return  # a study of vowels or fricatives
    several = len({language for language, _ in taken}) > 1
    for (language, category), stops in taken.items():
        where = f" in {language}" if several else ""
        if category is None:
            del stops[_GLOTTAL_STOP]
            if stops:
                cause = f"no category takes {stops.total()} of the stops{where}"
                yield f"{cause}: {_counted(stops)}; add those that you study to cues.categories"
        elif len({series_of(stop, language) for stop in stops}) > 1:
            cause = f"the category {category} pools stops that {language} contrasts"
            yield f"{cause}: {_counted(stops)}; give each series a category in cues.categories"


def _counted(counts: Counter[str]) -> str:
    commonest = sorted(counts.items(), key=lambda item: (-item[1], item[0]))
    return first_few((f"{name} ({count})" for name, count in commonest), _SHOWN)
