"""Tells what a file's tiers hold, and whose speech they are."""

import re
from collections import defaultdict
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from cuetrade.corpus.formats.textgrids import Tier
from cuetrade.corpus.tiers.contents import apart, coincide, holds_phones, holds_words
from cuetrade.corpus.tiers.names import USUAL_NAMES, could_be_a_person, is_layer, owner
from cuetrade.errors import UnreadableError
from cuetrade.settings.corpus import CorpusSettings

_EXPECTED = (
    "expected tiers named words and phones, or one of utterances for each speaker. Name yours in "
    "corpus.word_tier and corpus.phone_tier, or in corpus.utterance_tiers"
)


class Use(NamedTuple):
    speaker: str  # empty where the tier names nobody
    role: str  # words, phones or text
    tier: Tier


def choose_tiers(
    tiers: list[Tier], settings: CorpusSettings, path: Path
) -> dict[str, dict[str, Tier]]:
    """Each speaker's tiers by role, or an error with the tiers found and those expected."""
    found = f"has the tiers {', '.join(repr(tier.name) for tier in tiers) or 'none'}"
    for wanted in filter(None, (settings.word_tier, settings.phone_tier)):
        if all(owner(tier.name, re.escape(wanted)) is None for tier in tiers):
            raise UnreadableError(path, f"{found}; expected {wanted!r}")
    filled = [tier for tier in tiers if tier.segments]
    if settings.utterance_tiers:
        names = {name.lower() for name in settings.utterance_tiers}
        uses = _as_speakers([tier for tier in filled if tier.name.lower() in names], settings)
        expected = f"expected labels in {' or '.join(map(repr, settings.utterance_tiers))}"
    else:
        uses = _by_name(filled, settings) or _as_speakers(_utterance_tiers(filled), settings)
        expected = _EXPECTED if filled else "none has a label"
    if not uses:
        raise UnreadableError(path, f"{found}; {expected}")
    chosen: dict[str, dict[str, Tier]] = defaultdict(dict)
    for speaker, role, tier in _by_content(uses):
        if chosen[speaker].setdefault(role, tier).segments != tier.segments:
            raise UnreadableError(path, f"{found}, and several could be the {role}; {expected}")
    return chosen


def tiers_by_content(tiers: list[Tier]) -> tuple[str | None, str | None]:
    """The likely word and phone tiers, whatever their names."""
    tiers = [tier for tier in tiers if tier.segments and not is_layer(tier.name)]
    phones = list(filter(holds_phones, tiers))
    if len(phones) != 1:
        return None, None
    words = [t for t in tiers if t not in phones and all(" " not in s.label for s in t.segments)]
    return next((tier.name for tier in words if coincide(tier, phones[0])), None), phones[0].name


def _by_name(tiers: list[Tier], settings: CorpusSettings) -> list[Use]:
    given = {"words": settings.word_tier, "phones": settings.phone_tier}
    patterns = {role: re.escape(name) for role, name in given.items() if name}
    patterns |= {role: names for role, names in USUAL_NAMES.items() if role not in patterns}
    uses, rest = [], []
    for tier in tiers:
        owners = ((owner(tier.name, pattern), role) for role, pattern in patterns.items())
        speaker, role = next(((s, role) for s, role in owners if s is not None), ("", ""))
        if role:
            uses.append(Use(tier.speaker or speaker, role, tier))
        elif not tier.dependent:
            rest.append(tier)
    # Beside a plain `words`, a lone `key word` is a selection from it, and no speaker.
    speakers = [use.speaker for use in uses]
    if "" in speakers:
        uses = [
            u
            for u in uses
            if speakers.count(u.speaker) > 1 or u.speaker == u.tier.speaker or " - " in u.tier.name
        ]
    with_words, with_phones = ({u.speaker for u in uses if u.role == r} for r in given)
    wordless, phoneless = with_phones - with_words, with_words - with_phones
    if len(wordless) == len(phoneless) == 1:  # one speaker, spelt in two ways
        return [u._replace(speaker=min(wordless)) if u.speaker in phoneless else u for u in uses]
    return uses + _beside(uses, rest) if uses else []


def _beside(uses: list[Use], rest: list[Tier]) -> list[Use]:
    """Tiers named after a speaker alone: one who has other tiers, or one who takes turns."""
    speakers, used = {use.speaker for use in uses}, [use.tier for use in uses]
    conversation = all(use.speaker and use.role == "text" for use in uses)
    found = []
    for tier in rest:
        speaker = tier.speaker or tier.name
        if speaker in speakers:
            transcribed = any(use.speaker == speaker and use.role == "text" for use in uses)
            is_speech = tier.name == speaker or not (transcribed or is_layer(tier.name))
        else:
            takes_turns = tier.speaker or (conversation and apart(tier, used))
            is_speech = bool(takes_turns) and _may_be_speech(tier, used)
        if is_speech:
            found.append(Use(speaker, "text", tier))
    return found


def _by_content(uses: list[Use]) -> list[Use]:
    """LaBB-CAT has words in `transcript` and whole pronunciations in `phonemes`."""
    settled = []
    for speaker in dict.fromkeys(use.speaker for use in uses):
        words, phones, texts = (
            [use for use in uses if (use.speaker, use.role) == (speaker, role)]
            for role in USUAL_NAMES
        )
        if len(phones) > 1:
            phones = [use for use in phones if holds_phones(use.tier)] or phones
        sizes = {len(use.tier.segments) for use in texts}
        if texts and not words and (phones or len(sizes) > 1):
            finest = max(texts, key=lambda use: len(use.tier.segments))
            if holds_words(finest.tier):
                texts.remove(finest)
                words = [finest._replace(role="words")]
        settled += [*words, *phones, *(texts[:1] if words and phones else texts)]
    return settled


def _utterance_tiers(tiers: list[Tier]) -> list[Tier]:
    """Tiers of unusual names are speakers, unless they are layers of the same speech."""
    speech = [tier for tier in tiers if not tier.dependent and not is_layer(tier.name)]
    tiers = [tier for tier in tiers if tier in speech or _may_be_speech(tier, speech)]
    unstated = (pair for pair in combinations(tiers, 2) if not all(tier.speaker for tier in pair))
    layered = any(coincide(*pair) for pair in unstated)
    return [] if layered or any(map(holds_phones, tiers)) else tiers


def _may_be_speech(tier: Tier, speech: list[Tier]) -> bool:
    """`Target` is a child who takes turns with others, or else marks words in their speech."""
    if tier.name.lower() == "target":
        return apart(tier, speech)
    return not (tier.dependent or is_layer(tier.name) or holds_phones(tier))


def _as_speakers(tiers: list[Tier], settings: CorpusSettings) -> list[Use]:
    def speaker(tier: Tier) -> str:
        named = len(tiers) > 1 or (settings.speaker_tiers and could_be_a_person(tier.name))
        return tier.speaker or (tier.name if named else "")

    return [Use(speaker(tier), "text", tier) for tier in tiers]
