"""ELAN's files and exported tables, and FAVE's transcripts."""

import pytest

from corpus_builders import PHONES, WORDS, build, labels, read
from cuetrade.records import Segment

TURNS = [("Sam", 0.4, 1.52, "pat it"), ("Kim", 1.52, 3.0, "a bee")]
SAM = [(400, 1520, "pat it")]


def eaf(tiers, media='MEDIA_URL="a.wav"', extra=""):
    """`tiers` has the attributes of each, and its annotations. A time of None is unaligned."""
    slots, body = [], ""
    for attributes, annotations in tiers.items():
        body += f'<TIER LINGUISTIC_TYPE_REF="t" {attributes}>'
        for at, (start, end, text) in enumerate(annotations):
            slots += [end] if at and start is None else [start, end]
            body += (
                f'<ANNOTATION><ALIGNABLE_ANNOTATION ANNOTATION_ID="a{len(slots)}" '
                f'TIME_SLOT_REF1="ts{len(slots) - 1}" TIME_SLOT_REF2="ts{len(slots)}">'
                f"<ANNOTATION_VALUE>{text}</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></ANNOTATION>"
            )
        body += "</TIER>"
    values = ("" if time is None else f'TIME_VALUE="{time}"' for time in slots)
    order = "".join(f'<TIME_SLOT TIME_SLOT_ID="ts{n}" {v}/>' for n, v in enumerate(values, 1))
    header = "".join(f"<MEDIA_DESCRIPTOR {one}/>" for one in media.split("|"))
    return (
        f'<?xml version="1.0" encoding="UTF-8"?><ANNOTATION_DOCUMENT VERSION="3.0">'
        f"<HEADER>{header}</HEADER><TIME_ORDER>{order}</TIME_ORDER>{body}{extra}"
        "</ANNOTATION_DOCUMENT>"
    )


def referring(name, parent, texts):
    """A tier whose annotations all refer to the file's first."""
    annotations = "".join(
        f'<ANNOTATION><REF_ANNOTATION ANNOTATION_ID="{name[:2]}{n}" ANNOTATION_REF="a2">'
        f"<ANNOTATION_VALUE>{text}</ANNOTATION_VALUE></REF_ANNOTATION></ANNOTATION>"
        for n, text in enumerate(texts)
    )
    return f'<TIER TIER_ID="{name}" PARENT_REF="{parent}">{annotations}</TIER>'


def turns(corpus):
    return [(u.speaker, u.start_s, u.end_s, " ".join(u.transcript)) for u in corpus.utterances]


def with_audio(tmp_path, files):
    return read(build(tmp_path, {"bo/a.wav": 4} | files))


def test_a_file_that_pympi_wrote(tmp_path):
    from pympi.Elan import Eaf

    document = Eaf()
    for speaker, start_s, end_s, text in TURNS:
        document.add_tier(f"tier of {speaker}", part=speaker)
        document.add_annotation(
            f"tier of {speaker}", round(1000 * start_s), round(1000 * end_s), text
        )
    build(tmp_path, {"a.wav": 4})
    document.to_file(str(tmp_path / "a.eaf"))
    corpus = read(tmp_path)
    assert (turns(corpus), corpus.settings.format, corpus.problems) == (TURNS, "elan", "")


@pytest.mark.parametrize(
    "media",
    [
        'MEDIA_URL="file:///C:/My%20data/a.wav" TIME_ORIGIN="500"',
        'MEDIA_URL="a.mp4" TIME_ORIGIN="90"|MEDIA_URL="A.WAV" TIME_ORIGIN="500"',
        'MEDIA_URL="camera.mp4"|MEDIA_URL="a.aiff" TIME_ORIGIN="500"',
        'MEDIA_URL="before-renaming.wav" TIME_ORIGIN="500"',
    ],
)
def test_the_recordings_own_offset_is_added(tmp_path, media):
    corpus = with_audio(tmp_path, {"bo/a.eaf": eaf({'TIER_ID="default"': SAM}, media)})
    assert turns(corpus) == [("bo", 0.9, 2.02, "pat it")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (
            eaf({'TIER_ID="x"': SAM}, 'MEDIA_URL="b.mp4"|MEDIA_URL="c.wav" TIME_ORIGIN="5"'),
            "offsets",
        ),
        (eaf({'TIER_ID="x"': SAM})[:-30], "cannot be read as an ELAN file"),
        (eaf({'TIER_ID="x"': [(None, None, "pat")]}), "without times"),
        (eaf({'TIER_ID="x"': []}), "none has a label"),
    ],
)
def test_a_bad_file_is_named(tmp_path, content, cause):
    problems = with_audio(tmp_path, {"bo/a.eaf": content}).problems
    assert problems.startswith("bo/a.eaf error")
    assert cause in problems


def test_a_file_of_another_name_goes_with_the_recording_that_it_links(tmp_path):
    corpus = with_audio(tmp_path, {"notes/checked 2.eaf": eaf({'TIER_ID="x"': SAM})})
    assert (corpus.said, corpus.problems) == ({"bo/a": "pat it"}, "")


def test_dependent_tiers_take_their_parents_times_and_participant(tmp_path):
    layers = referring("tx@S", "ref@S", ["pat", "it"]) + referring("Dutch", "ref@S", ["aai het"])
    content = eaf({'TIER_ID="ref@S" PARTICIPANT="Sam"': [(400, 1520, "S.001")]}, extra=layers)
    corpus = with_audio(tmp_path, {"bo/a.eaf": content})
    assert turns(corpus) == TURNS[:1]
    assert corpus.problems.endswith("not read as speech: 'ref@S', 'Dutch'")


def test_words_between_unaligned_slots_are_joined(tmp_path):
    content = eaf({'TIER_ID="text"': [(400, None, "pat"), (None, 1520, "it")]})
    assert turns(with_audio(tmp_path, {"bo/a.eaf": content})) == [("bo", 0.4, 1.52, "pat it")]


def test_word_and_phone_tiers(tmp_path):
    tiers = {
        f'TIER_ID="{name}"': [
            (round(s.start_s * 1000), round(s.end_s * 1000), s.label) for s in tier
        ]
        for name, tier in (("words", WORDS), ("phones", PHONES))
    }
    (utterance,) = with_audio(tmp_path, {"bo/a.eaf": eaf(tiers)}).utterances
    assert (utterance.words, labels(utterance.phones)) == (tuple(WORDS), "p æ t b i")


def test_one_elan_file_among_transcripts_and_textgrids(tmp_path):
    files = {f"bo/{n}.{end}": text for n in range(9) for end, text in (("wav", 1), ("txt", "pat"))}
    files |= {"bo/a.eaf": eaf({'TIER_ID="text"': SAM})}
    assert len(with_audio(tmp_path, files).utterances) == 10
    files = {"bo/b.wav": 1, "bo/b.TextGrid": {"text": [Segment("bee", 0.1, 0.9)]}}
    assert len(with_audio(tmp_path, files).utterances) == 11


def test_an_elan_file_beside_a_textgrid_is_named(tmp_path):
    files = {"bo/a.eaf": eaf({'TIER_ID="text"': SAM}), "bo/a.TextGrid": {"words": WORDS}}
    assert (
        with_audio(tmp_path, files).problems == "bo/a.eaf warning is passed over for bo/a.TextGrid"
    )


TABLES = {
    "FAVE": "S1\tSam\t0.4\t1.52\tpat it\nS2\tKim\t1.52\t3\ta bee\n",
    "FAVE, decimal commas": "A\tSam\t0,4\t1,52\tpat it\r\n\r\n"
    "B\tKim\t1,52\t3\ta bee\r\nB\tKim\t3\t4\t\r\n",
    "FAVE, headed": "ID\tName\tStart\tEnd\tText\n"
    "A\tSam\t0.4\t1.52\tpat it\nB\tKim\t1.52\t3\ta bee\n",
    "every unit": "Sam\t\t00:00:00.400\t0.4\t400\t00:00:01.520\t1.52\t1520"
    "\t00:00:01.120\t1.12\t1120"
    "\tpat it\nKim\t\t00:00:01.520\t1.52\t1520\t00:00:03.000\t3.0\t3000\t00:00:01.480\t1.48\t1480"
    "\ta bee\n",
    "milliseconds": "Sam\t400\t1520\t1120\tpat it\nKim\t1520\t3000\t1480\ta bee\n",
    "a column for each tier": '"#file:///a.wav -- offset: 0, duration: 4.0"\n\n'
    "Begin Time - msec\tEnd Time - msec\tDuration - msec\tSam\tKim\n"
    "400\t1520\t1120\tpat it\t\n1520\t3000\t1480\t\ta bee\n",
}
LISTS = {
    "seconds": "File,Participant,Begin Time - ss.msec,End Time - ss.msec,Transcription\n"
    "a.wav,Sam,0.4,1.52,pat it\na.wav,Kim,1.52,3,a bee\n",
    "clock": "File;Speaker;Begin Time - hh:mm:ss.ms;End Time - hh:mm:ss.ms;Text\n"
    "a;Sam;00:00:00.400;00:00:01.520;pat it\na;Kim;00:00:01.520;00:00:03.000;a bee\n",
    "milliseconds": "file,speaker,start (ms),end (ms),text\na,Sam,400,1520,pat it\n"
    "a,Kim,1520,3000,a bee\n",
    "several files": "x\tSam\t0.4\t1.52\tpat it\ta.eaf\t/d/a.eaf\n"
    "y\tKim\t1.52\t3.0\ta bee\ta.eaf\t/d/a.eaf\n",
    "several files, a column for each tier": "Begin Time - msec\tEnd Time - msec\tSam\tKim\tFile\n"
    "400\t1520\tpat it\t\ta.eaf\n1520\t3000\t\ta bee\ta.eaf\n",
}


@pytest.mark.parametrize("name", TABLES)
def test_a_recordings_table_of_turns(tmp_path, name):
    corpus = with_audio(tmp_path, {"bo/a.txt": TABLES[name]})
    assert (turns(corpus), corpus.problems) == (TURNS, "")


@pytest.mark.parametrize("name", ["every unit", "a column for each tier"])
def test_a_recordings_table_may_be_saved_as_csv(tmp_path, name):
    corpus = with_audio(tmp_path, {"bo/a.csv": TABLES[name].replace("\t", ",")})
    assert (turns(corpus), corpus.problems) == (TURNS, "")


def test_an_experiments_log_is_no_transcript(tmp_path):
    build(tmp_path, {"pat.wav": 4, "pat.csv": "event,start,end,key\nbeep,0.5,1.5,left\n"})
    assert read(tmp_path, path_pattern="{text}").said == {"pat": "pat"}


@pytest.mark.parametrize("name", LISTS)
def test_a_table_of_several_recordings_turns(tmp_path, name):
    corpus = with_audio(tmp_path, {"export.csv": LISTS[name]})
    assert (turns(corpus), corpus.problems) == (TURNS, "")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("bo/a.txt", TABLES["FAVE"].replace("\t", " "), "error is a table of times"),
        ("bo/a.txt", TABLES["FAVE"] + "S1\tSam\tsoon\t4\tpat\n", "which are not read: 3"),
        ("bo/a.txt", TABLES["FAVE"] + "STYLE\tstyle\t0\t4\tC\n", "not read as speech: 'STYLE'"),
        ("bo/a.txt", TABLES["FAVE"].replace("0.4", "2"), "ending before it starts"),
        ("bo/a.txt", TABLES["a column for each tier"].replace(": 0", ": 50"), "with an offset"),
        ("t.csv", "file,speaker,from,to,text\na,Sam,0,1,pat\na,Kim,1,2,bee\n", "no columns start"),
    ],
)
def test_what_a_table_leaves_unread_is_named(tmp_path, name, content, cause):
    assert cause in with_audio(tmp_path, {name: content}).problems


@pytest.mark.parametrize("text", ["count 1,2,3,4, go", "it rose 1.5, 2.5, then 4", "start, end"])
def test_prose_with_numbers_is_no_table(tmp_path, text):
    corpus = with_audio(tmp_path, {"bo/a.txt": text})
    assert ([u.end_s for u in corpus.utterances], corpus.problems) == ([4], "")
