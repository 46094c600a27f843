"""One corpus of each form that `tools/train_verifier.py` reads, made of the demo's sentences."""

import gzip

import av
import pandas as pd
import soundfile

from cuetrade.locations import resource

CLIPS = 7
NAMES = (
    *("an4", "hillenbrand", "nathalie", "librispeech-19"),
    *("asterisk-en", "fillets-nl", "tuxpaint-da", "klettres-en"),
)


def write_sources(data, share):
    rows = pd.read_csv(resource("demo/metadata.csv")).head(CLIPS)
    vowels = ("ae", "ah", "aw", "eh", "ei", "er", "ih")
    lists = {}

    def add(path, line):
        lists[path] = f"{lists.get(path, '')}{line}\n"

    game = share / "games/fillets-ng"
    for n, (file, text) in enumerate(zip(rows.file, rows.text, strict=True)):
        samples, rate = soundfile.read(resource("demo") / file, dtype="int16")
        for path in (
            data / f"corpora/an4/wav/train/fash/{n}.wav",
            data / f"measurements/hillenbrand-vowels/audio/w03{vowels[n]}.flac",
            data / f"corpora/nathalie-nl/wavs/{n}.wav",
            data / f"corpora/librispeech/19/{n}.flac",
            game / f"sound/level/nl/{n}.ogg",
            share / f"tuxpaint/stamps/{n}_desc_da.ogg",
            share / f"klettres/en/syllab/{n}.ogg",
        ):
            path.parent.mkdir(parents=True, exist_ok=True)
            soundfile.write(path, samples, rate)
        write_g722(share / f"asterisk/sounds/en_US/{n}.g722", samples, rate)
        add(data / "corpora/an4/etc/an4_train.fileids", f"train/fash/{n}")
        add(data / "corpora/an4/etc/an4_train.transcription", f"<s> {text} </s> ({n})")
        add(data / "corpora/nathalie-nl/metadata.csv", f"{n}|{text}")
        add(data / f"corpora/librispeech/19/{n}.lab", text)
        add(share / "doc/asterisk-core-sounds-en/core-sounds-en.txt.gz", f"{n}: {text}")
        add(game / "script/level/dialogs_nl.lua", f'dialogId("{n}", "", "")\ndialogStr("{text}")')
        add(share / f"tuxpaint/stamps/{n}.txt", f"da.utf8={text}")
        add(share / "klettres/en/sounds.xml", f'<sound name="{text}" file="en/syllab/{n}.ogg"/>')
    for path, text in lists.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(gzip.compress(text.encode()) if path.suffix == ".gz" else text.encode())


def write_g722(path, samples, rate):
    path.parent.mkdir(parents=True, exist_ok=True)
    with av.open(path, "w", format="g722") as file:
        track = file.add_stream("g722", rate=rate, layout="mono")
        frame = av.AudioFrame.from_ndarray(samples[None], format="s16", layout="mono")
        frame.sample_rate = rate
        file.mux([*track.encode(frame), *track.encode(None)])
