"""eSpeak's guesses, against the stops that grammars give each language."""

import unicodedata

import pytest

from corpus_builders import spelt
from cuetrade.corpus.lexicon import pronounce
from cuetrade.corpus.lexicon.espeak import voice_for, voice_scripts
from cuetrade.corpus.lexicon.letter_to_sound import guess
from cuetrade.corpus.text.words import words_of
from cuetrade.locations import ROOT
from cuetrade.phones.ipa import UNPRONOUNCED, base, is_vowel, manner

SIX, LATIN, CYRILLIC = "p b t d k ɡ", "pana bana tana dana kana gana", "пал бал тал дал кал гал"
INDIC = "p pʰ b bʱ t tʰ d dʱ ʈ ʈʰ ɖ ɖʱ k kʰ ɡ ɡʱ"
EAST_INDIC = INDIC.replace("pʰ", "f")


def indic(block, without=()):
    """The scripts of India have their consonants at the same places in their blocks."""
    rows = [first + step for first in (0x2A, 0x24, 0x1F, 0x15) for step in range(4)]
    return " ".join(
        chr(block + at) + chr(block + 0x3E) + chr(block + 0x32) for at in rows if at not in without
    )


# Voices, a word for each of their stops, and those stops.
STOPS = [
    (
        "bs da de en-029 en-gb en-gb-scotland en-gb-x-gbclan en-gb-x-gbcwmd en-gb-x-rp en-us "
        "en-us-nyc eo eu fa-latn fi gn hr ht id io is jbo lb lt ltg ms mt nb pap pl sk sl sq sr sv "
        "tr",
        LATIN,
        SIX,
    ),
    (
        "ca ca-ba ca-nw ca-va cy es es-419 fr-be fr-ch fr-fr gd ia it la lfn pt pt-br ro",
        LATIN.replace("k", "c"),
        SIX,
    ),
    ("af nl", "pan ban tan dan kan", "p b t d k"),
    ("az", "pal bal tal dal kəl gəl qal", "p b t d c ɟ ɡ"),
    ("cs", f"{LATIN} ťana ďana", f"{SIX} c ɟ"),
    ("hu", f"{LATIN} tyana gyana", f"{SIX} c ɟ"),
    ("lv", f"{LATIN} ķana ģana", f"{SIX} c ɟ"),
    ("ku uz", f"{LATIN} qana", f"{SIX} q"),
    ("sw", f"{LATIN} jana", f"{SIX} ɟ"),
    ("tk", "pel bel tel del kel gel", SIX),
    ("ga", "pál bál tál dál cál gál peann", "p b t̪ d̪ k ɡ pʲ"),
    ("et mi mto", "pana tana kana", "p t k"),
    ("haw", "pana kana", "p k"),
    ("nci", "pana tana cana", "p t k"),
    ("kl", "pana tana kana qana", "p t k q"),
    ("smj", "pálle bálle", "pʰ p"),
    ("om", f"{LATIN} phana xana qana dhana", f"{SIX} pʼ tʼ kʼ ɗ"),
    (
        "qu",
        "pata phata p'ata tata thata t'ata kata khata k'ata qata qhata q'ata",
        "p pʰ pʼ t tʰ tʼ k kʰ kʼ q qʰ qʼ",
    ),
    ("vi vi-vn-x-central vi-vn-x-south", "ba ta tha đa ca", "b t tʰ ɗ k"),
    ("hak", "pa1 pha1 ta1 tha1 ka1 kha1 tsa1 tsha1", "p pʰ t tʰ k kʰ ts tsʰ"),
    ("bg cv sr", CYRILLIC, SIX),
    ("ru ru-cl ru-lv", f"{CYRILLIC} тень день", f"{SIX} tʲ dʲ"),
    ("mk", f"{CYRILLIC} ќал", f"{SIX} c"),
    ("be", "пал бал тал дал кал", "p b t d k"),
    ("uk", "пал бал тал дал кал ґал", "p b t̪ d k ɡ"),
    ("nog", "пил бил тил дил кил гил кал", f"{SIX} q"),
    ("ky", "пил бил тил дил кил гил кал", "p b t̪ d̪ k ɡ q"),
    ("kk", f"{CYRILLIC} қал", f"{SIX} q"),
    ("el", "πάλι μπάλα τάση ντάμα κάλο γκάμα", SIX),
    ("hy", "պար փար բար տար թար դար կար քար գար", "p pʰ b t tʰ d k kʰ ɡ"),
    ("hyw", "պար փար տար թար կար քար", "b pʰ d tʰ ɡ kʰ"),
    ("ka", "პალ ფალ ბალ ტალ თალ დალ კალ ქალ გალ ყალ", "pʼ pʰ b tʼ tʰ d kʼ kʰ ɡ qʼ"),
    ("ar", "باب تاب دار طار ضار كان قال", "b t d tˤ dˤ k q"),
    ("fa", "پار بار تار دار کار گاز قاب", f"{SIX} ɢ"),
    ("ug", "پال بال تال دال كال گال قال", f"{SIX} q"),
    ("ur", "پال پھال بال بھال تال تھال دال دھال ٹال ٹھال ڈال ڈھال کال کھال گال گھال", INDIC),
    ("am ti", "ፐላ ጰላ በላ ተላ ጠላ ደላ ከላ ቀላ ገላ", "p pʼ b t tʼ d k kʼ ɡ"),
    ("hi mr ne", indic(0x900), INDIC),
    ("as bn bpy", indic(0x980), EAST_INDIC),
    ("pa", indic(0xA00, without=(0x2D, 0x27, 0x22, 0x18)), "p pʰ b t tʰ d ʈ ʈʰ ɖ k kʰ ɡ"),
    ("gu", indic(0xA80), INDIC),
    ("or", indic(0xB00), INDIC),
    ("te", indic(0xC00), INDIC),
    ("kn", indic(0xC80), INDIC),
    ("ml", indic(0xD00, without=[0x22]), INDIC.replace(" ɖʱ", "")),
    ("ta", "பல் தலை டீ கல்", "p t ʈ k"),
    ("si", "පල බල තල දල ටල ඩල කල ගල", "p b t d ʈ ɖ k ɡ"),
    ("shn", "ပႃ ၽႃ တႃ ထႃ ၵႃ ၶႃ", "p pʰ t tʰ k kʰ"),
    ("ko", "발 팔 빨 달 탈 딸 갈 칼 깔 자 차 짜", "p pʰ p͈ t tʰ t͈ k kʰ k͈ tɕ tɕʰ tɕ͈"),
    ("ja", "ぱん ばん たん だん かん ガン", SIX),
    ("cmn", "八 怕 大 他 嘎 卡 家 恰", "p pʰ t tʰ k kʰ tɕ tɕʰ"),
    ("cmn", "bā pà da4 ta1 ga kǎ", "p pʰ t tʰ k kʰ"),
    ("yue", "巴 趴 打 他 家 卡 瓜 誇 渣 叉", "p pʰ t tʰ k kʰ kʷ kʷʰ ts tsʰ"),
]
PROBES = [(voice, words, stops) for voices, words, stops in STOPS for voice in voices.split()]


def guessed(text, language):
    found = pronounce(words_of(text, language), language=language)
    return [spelt(variants)[0] for variants in found.values()]


def test_each_voice_has_its_stops_before_a_vowel_in_real_ipa():
    wrong = {}
    for voice, words, stops in PROBES:
        found = [guess(word, voice) for word in words_of(words, voice)]
        onsets = " ".join(p[0].symbol if p[1:] and is_vowel(p[1].symbol) else "?" for p in found)
        if onsets != unicodedata.normalize("NFC", stops):
            wrong[voice] = spelt(found)
        assert len(set(stops.split())) == len(stops.split())
    assert wrong == {}


def test_every_voice_is_probed_and_every_language_of_the_manual_has_one():
    assert {voice for voice, _, _ in PROBES} == voice_scripts().keys()
    manual = (ROOT / "docs/pronunciations.md").read_text(encoding="utf-8")
    promised, refused = manual.split("| Script |")[1].split("## Phone sets")[0].split("| Voice |")
    codes = promised.partition("Any other word")[0].split("`")[1::2]
    assert {voice_for(code).partition("-")[0] for code in codes} == {
        voice.partition("-")[0] for voice in voice_scripts()
    }
    assert not any(map(voice_for, refused.split("`")[1::2]))


@pytest.mark.parametrize(
    ("word", "language"),
    [
        ("電車", "ja"),
        ("食べる", "ja"),
        ("pan", "ja"),
        ("ตา", "th"),
        ("phal", "hi"),
        ("привет", "en"),
        ("電車", "en"),
        ("hello", "yue"),
        ("כלב", "he"),
        ("pala", "fo"),
        ("ഢക്ക", "ml"),
    ],
)
def test_what_a_voice_cannot_read_gets_no_guess(word, language):
    assert pronounce([word], language=language) == {word: UNPRONOUNCED}


def test_korean_has_plain_stops_between_vowels_and_at_the_end_of_a_syllable():
    assert guessed("아가 아까 아카 옷", "ko") == ["ɐ k ɐ", "ɐ k͈ ɐ", "ɐ kʰ ɐ", "o t"]


def test_tones_are_tones_in_characters_and_romanisations():
    mandarin = ["m a⁵⁵", "m a³⁵", "m a²¹⁴", "m a⁵¹"]
    for text in ("妈 麻 马 骂", "ma1 ma2 ma3 ma4", "mā má mǎ mà"):
        assert guessed(text, "zh") == mandarin
    assert guessed("ni3hao3 nǐhǎo", "cmn") == guessed("你好", "cmn") * 2
    assert guessed("lǜ lv4", "cmn") == guessed("绿", "cmn") * 2
    cantonese = ["p aː³ t", "kʷʰ aː¹", "s iː⁶", "s œː⁵ ŋ", "ŋ⁵"]
    assert guessed("baat3 kwaa1 si6 soeng5 ng5", "yue") == cantonese
    assert guessed("八 誇 事 丄 五", "yue") == cantonese
    assert [base(word.split()[1]) for word in guessed("má mà mả", "vi")] == ["a"] * 3


@pytest.mark.parametrize(
    ("text", "language"), [("к в с", "ru"), ("w z", "pl"), ("k s v z", "cs"), ("к", "uk")]
)
def test_a_preposition_of_one_consonant_is_not_its_letters_name(text, language):
    assert all(manner(phone) in ("stop", "fricative") for phone in guessed(text, language))
    assert len(guessed(text, language)) == len(text.split())


@pytest.mark.parametrize(
    ("numeral", "language", "words"),
    [
        ("70", "fr-be", "septante"),
        ("70", "fr", "soixante dix"),
        ("16", "pt-br", "dezesseis"),
        ("16", "pt", "dezasseis"),
        ("16", "es-419", "dieciséis"),
        ("12", "kok", "12"),
        ("1234567", "am", "1234567"),
    ],
)
def test_numerals_are_the_varietys_own_or_stay_unknown(numeral, language, words):
    assert words_of(numeral, language) == words.split()
