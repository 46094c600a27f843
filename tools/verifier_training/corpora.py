"""Transcribed speech in the data folder, and in Debian packages whose `usr/share` is `share`."""

import gzip
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import av
import numpy as np
import soundfile
from numpy.typing import NDArray

from cuetrade.audio import resample
from cuetrade.frontend import SAMPLE_RATE


class Clip(NamedTuple):
    audio: Path
    speaker: str
    language: str
    text: str


def samples_of(audio: Path) -> NDArray[Any]:
    if audio.suffix == ".g722":
        with av.open(str(audio), format="g722") as container:
            frames = [frame.to_ndarray()[0] for frame in container.decode(audio=0)]
        return np.concatenate(frames).astype(np.float32) / 2**15
    channels, rate = soundfile.read(audio, dtype="float32", always_2d=True)
    return resample(channels.mean(axis=1), rate, SAMPLE_RATE)


def asterisk(share: Path, language: str) -> Iterator[Clip]:
    """Telephone prompts, from asterisk-core-sounds-LANGUAGE and its -g722."""
    folder = next(share.glob(f"asterisk/sounds/{language}_*"))
    listed = share / f"doc/asterisk-core-sounds-{language}/core-sounds-{language}.txt.gz"
    lines = gzip.decompress(listed.read_bytes()).decode("utf-8-sig")
    for name, text in re.findall(r"^([\w/-]+): *([^\[(<\n]+)$", lines, re.MULTILINE):
        audio = folder / f"{name}.g722"
        if audio.exists() and audio.stat().st_size:
            yield Clip(audio, folder.name, language, text)


def tux_paint(share: Path, language: str) -> Iterator[Clip]:
    """The names of pictures, from tuxpaint-stamps-default."""
    ending = f"_desc_{language}.ogg"
    for audio in sorted(share.glob(f"tuxpaint/stamps/**/*{ending}")):
        texts = audio.with_name(audio.name.replace(ending, ".txt"))
        lines = texts.read_text("utf-8") if texts.exists() else ""
        if found := re.search(rf"^{language}\.utf8=(.+)$", lines, re.MULTILINE):
            yield Clip(audio, f"tuxpaint-{language}", language, found[1])


def fish_fillets(share: Path, language: str) -> Iterator[Clip]:
    """A game's dialogue, from fillets-ng-data and fillets-ng-data-LANGUAGE."""
    game = share / "games/fillets-ng"
    for script in sorted(game.glob(f"script/*/dialogs_{language}.lua")):
        said = r'dialogId\("(.+?)", "(.*?)",.*\s+dialogStr\("(.+)"\)'
        for name, font, text in re.findall(said, script.read_text("utf-8")):
            audio = game / f"sound/{script.parent.name}/{language}/{name}.ogg"
            if audio.exists():
                yield Clip(audio, f"fillets-{language}-{font}", language, text)


def klettres(share: Path, folder: str) -> Iterator[Clip]:
    """Syllables and short words, from klettres-data."""
    listed = (share / f"klettres/{folder}/sounds.xml").read_text("utf-8")
    for text, name in re.findall(r'name="(.+?)"\s+file="(.+?/syllab/.+?)"', listed):
        if (audio := share / "klettres" / name).exists():
            language = folder.lower().replace("_", "-")
            yield Clip(audio, f"klettres-{folder}", language, text.lower())


def an4(data: Path, part: str) -> Iterator[Clip]:
    folder = data / "corpora/an4"
    names = (folder / f"etc/an4_{part}.fileids").read_text().split()
    lines = (folder / f"etc/an4_{part}.transcription").read_text().lower().splitlines()
    for name, line in zip(names, lines, strict=True):
        text = re.sub(r"</?s>|\(.*", "", line)
        yield Clip(folder / f"wav/{name}.wav", name.split("/")[1], "en", text)


def librispeech(data: Path, speaker: str) -> Iterator[Clip]:
    for audio in sorted(data.glob(f"corpora/librispeech/{speaker}/*.flac")):
        yield Clip(audio, speaker, "en", audio.with_suffix(".lab").read_text())


def nathalie(data: Path) -> Iterator[Clip]:
    folder = data / "corpora/nathalie-nl"
    audio = {path.stem: path for path in (folder / "wavs").iterdir()}
    for line in (folder / "metadata.csv").read_text("utf-8").splitlines():
        name, text = line.split("|")
        yield Clip(audio[name], "nathalie", "nl", text)


def hillenbrand(data: Path) -> Iterator[Clip]:
    vowels = "ae ah aw eh ei er ih iy oa oo uh uw".split()  # noqa: SIM905
    words = "had hod hawed head hayed heard hid heed hoed hood hud who'd".split()  # noqa: SIM905
    for audio in sorted(data.glob("measurements/hillenbrand-vowels/audio/*")):
        yield Clip(audio, audio.stem[:3], "en", words[vowels.index(audio.stem[3:])])
