"""Transcribers' marks are never spoken, and never cost a word."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus_builders import build, read, spelt
from cuetrade.corpus.text.marks import is_noise
from cuetrade.corpus.text.words import words_of

SPOKEN = ["the", "people", "cared"]
KNOWN = {*SPOKEN, "cause", "because", "go"}
BETWEEN_WORDS = [
    *("(0.2)", "(.)", "(..)", "(1,5)", "(2)", "(1:05.2)", "(0.4 s)", "[0.5]", "[00:01:23]"),
    *("[/]", "[//]", "[?]", "[: persons]", "[=! laughs]", "[* p:w]", "[x 3]", "[+ gram]", "[>1]"),
    *("[- spa]", "[% to the dog]", "+...", "+/.", '+"', "0is", "\x15120_340\x15", "&*MOT:yeah"),
    *("=", "+", "#", "#0_5", "[/-]", "--", "↑", "@", "%", "[00:00.000 --> 00:03.000]"),
]
ON_A_WORD = [
    *("{}@c", "{}@s:eng", "{}@s$n", "{}*d", "{}*x", "&-{}", "{}(2)", "{}['pi-pP]", "{}[/]"),
    *("({})", "(({}))", "(({}?))", "[{}]", "[{}", "{}]", "⌈{}⌉", "⌊{}⌋", "<{}> [>]", "<{}> [?]"),
    *("[2 {} 2]", "<X {} X>", "<unsure>{}</unsure>", "[laughter-{}]", ">{}<", "°{}°", "*{}*"),
    *("ˈ{}", "{}::", "↑{}↓", "{}=", "={}", "+{}", "*{}", "_{}_", "{}-", "^{}"),
    *("[?{}]", "[{}?]", "[unclear: {}]"),
]


@pytest.mark.parametrize("known", [(), KNOWN])
def test_each_mark_alone(known):
    texts = [f"the {mark} people cared" for mark in BETWEEN_WORDS]
    texts += [f"the {form.format('people')} cared" for form in ON_A_WORD]
    texts += [
        f"the {word} cared" for word in ("peˈople", "pe:ople", "peo[ple]", "peo⌈ple", "peo(h)ple")
    ]
    texts += ["*CHI: the people cared .", "S1: the [people cared]", "the <people cared> [//]"]
    assert {text: found for text in texts if (found := words_of(text, "en", known)) != SPOKEN} == {}


@settings(max_examples=200, derandomize=True, deadline=None)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(SPOKEN),
            st.sampled_from([form for form in ON_A_WORD if form not in ("[{}", "{}]", ">{}<")]),
            st.sampled_from(BETWEEN_WORDS),
        ),
        max_size=4,
    )
)
def test_marks_together(marked):
    text = " ".join(f"{form.format(word)} {between}" for word, form, between in marked)
    assert words_of(text, "en", KNOWN) == [word for word, _, _ in marked]


@pytest.mark.parametrize(
    "noise",
    [
        *("[cough]", "[door slams]", "<unk>", "{NS}", "{points at it}", "((laughs))", "(( ))"),
        *("(coughing)", "*sigh*", "&=laughs", "xxx", "Xxx", "yyy", "ggg", ".hhh", "@@@", "(H)"),
        *("[NOISE]", "[vocalized-noise]", "++BREATH++", "[lacht]", "[unintelligible 2 sec]"),
        *("p-", "pe-", "peo~", "peo~['pi](people)", "&+peo", "peo*a", "peo[ple]-"),
    ],
)
def test_noises_and_broken_words_are_one_noise_each(noise):
    first, middle, last = words_of(f"the {noise} cared", "en", KNOWN)
    assert (first, is_noise(middle), last) == ("the", True, "cared")


@pytest.mark.parametrize(
    ("text", "language", "words"),
    [
        ("ik ben*d ggg moe xxx.", "nl", "ik ben ggg moe xxx"),
        ("за́мок и ёж", "ru", "замок и ёж"),
        ("ќе", "mk", "ќе"),
        ("(be)cause go- ice+cream", "en", "cause go ice cream"),
        ("2 + 2 = 4, R&D, 5 % of it", "en", "two plus two equals four r and d five percent of it"),
        ("pat@example.org (1984)", "en", "pat at example org nineteen eighty four"),
        ("I: know", "en", "i know"),
    ],
)
def test_signs_that_are_no_marks_and_marks_of_other_languages(text, language, words):
    assert words_of(text, language, KNOWN) == words.split()


def test_a_lexicons_spelling_keeps_its_signs():
    assert words_of("ba:t ˈbat p- bat~", "xx", {"ba:t", "ˈbat", "p-", "bat~"}) == [
        *("ba:t", "ˈbat", "p-", "bat~")
    ]


def test_the_audio_decides_about_words_in_brackets_but_not_about_noises(tmp_path):
    build(tmp_path, {"a.wav": 1, "a.txt": "pat (0.2) [bee] [cough] xxx"})
    corpus = read(tmp_path)
    (utterance,) = corpus.utterances
    assert corpus.problems.endswith("put comments in {curly} ones: bee")
    found = [spelt(variants) for variants in utterance.pronunciations]
    assert found == [["p æ t"], ["b i", "spn"], ["spn"], ["spn"]]
