"""What a tier's name says about what it holds, and whose speech that is."""

import re

USUAL_NAMES = {
    "words": r"words?|ort(?:-mau)?|wrd|woord(?:en)?|mots?|wort|wörter|palabras?",
    "phones": r"phones?|phonemes?|phons?|segments?|seg|(?<!ort-)mau|phn",
    "text": r"utterances?|utts?|transcripts?|transcription|sentences?|phrases?|text|ortho"
    r"|orthography|trn|speech|tx|(?:transcription|phrase)-txt-[\w-]+",
}
_NAME_FORMS = ("()(?:{})", "(.+?)[-_ :]+(?:{})", r"(?:{})(?: - |@|[-_ ]?(?=\d))(.+)")
_LAYERS = (
    r"notes?|comments?|gloss(?:es)?|translations?|noises?|background|style|misc|tones?|breaks?|vot"
    r"|burst|closure|vowels?|syll|syllables?|kan(?:-mau)?|kas(?:-mau)?|mas|fon|pos|unknown|target"
    r"|turns?|topics?|events?|gestures?|gaze|redaction|transcriber|ref|conditions?|trials?"
)
# With the markers of Toolbox and FLEx, as in ft@Ann and A_phrase-gls-en.
_NOT_SPEECH = re.compile(
    rf"(?:.*[-_ ])?(?:{_LAYERS})(?:(?: - |@).+)?|(?:ft|ge|mb|ps|nt)@.+|.+-(?:gls|segnum)-[\w-]+",
    re.IGNORECASE,
)
_NOBODY = re.compile(
    r"(default|tier|items?|stim|stimul(us|i)|labels?|annotations?|silences?|intervals?|tokens?"
    r"|target|speaker|talker|participant)?|(tier|default)[-_ ]?(\d+|cp)",
    re.IGNORECASE,
)


def is_layer(name: str) -> bool:
    """Whether the name says that the tier holds something other than what was said."""
    return _NOT_SPEECH.fullmatch(name) is not None


def could_be_a_person(name: str) -> bool:
    usual = any(owner(name, pattern) is not None for pattern in USUAL_NAMES.values())
    return not (usual or is_layer(name) or _NOBODY.fullmatch(name))


def owner(name: str, pattern: str) -> str | None:
    """The speaker in a name such as `Ann - words` or `words@Ann`. None if the pattern is absent."""
    for form in _NAME_FORMS:
        if match := re.fullmatch(form.format(pattern), name.strip('"'), re.IGNORECASE):
            return None if match[1] and (is_layer(name) or is_layer(match[1])) else match[1]
    return None
