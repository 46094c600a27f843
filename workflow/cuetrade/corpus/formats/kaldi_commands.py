"""The commands in a `wav.scp`. None is ever run: if it only decodes a file, that file is read."""

import re
import shlex

from cuetrade.corpus.media_files import AUDIO_SUFFIXES

_FILE = "<file>"
_SOX_FORMAT = r"(-t \w+|-[be] \S+|-V\d?|-[qGDR]|--ignore-length)"
_SOX_EFFECT = (
    r"(remix ((?P<from_1>[1-9]\d*)|-|\d+[,-][\d,-]+)|rate( -\w)* [\d.]+k?|channels 1|dither)"
)
_FFMPEG_QUIET = r"(-(v|loglevel|threads) \S+|-(y|nostdin|hide_banner|nostats|vn))"
_FFMPEG_OUTPUT = (
    r"(-(f|ar|ac|ab|b:a|acodec|c:a|codec:a|sample_fmt) \S+|-map_channel 0\.\d\.(?P<from_0>\d+)"
    r"|-(af|filter:a) pan=(mono|1c)\|(c0|FC)=c(?P<panned>\d+))"
)
# What each program may be given. Any other option might cut, stretch or shift the sound.
_ARGUMENTS = {
    "cat": _FILE,
    "flac": rf"((-[cdsfF]+|--(decode|stdout|silent|totally-silent|force)|-o -|{_FILE}) ?)+",
    "sph2pipe": rf"((-f \w+|-[pua]|-c ?(?P<from_1>[12])|{_FILE}) ?)+",
    "mpg123": rf"((-q|-m|-w -|-r \d+|-(?P<from_0>[01])|{_FILE}) ?)+",
    "opusdec": rf"((--(quiet|force-wav|no-dither)|--rate[ =]\d+|-|{_FILE}) ?)+",
    "sox": rf"({_SOX_FORMAT} )*({_FILE}|-) (({_SOX_FORMAT}|-[rc] \S+) )*-( {_SOX_EFFECT})*",
    "ffmpeg": rf"({_FFMPEG_QUIET} |-f \w+ )*-i ({_FILE}|-|pipe:0?) "
    rf"(({_FFMPEG_QUIET}|{_FFMPEG_OUTPUT}) )*(-|pipe:1?|/dev/stdout)",
}


def decoded_file(command: str) -> tuple[str, int | None] | None:
    """The file, and any channel from 0, of a command that does nothing but decode it."""
    lexer = shlex.shlex(command, posix=True, punctuation_chars="|")
    lexer.whitespace_split, lexer.commenters = True, ""
    try:
        words = list(lexer)
    except ValueError:  # an open quote
        return None
    files = [word for word in words if word.lower().endswith(AUDIO_SUFFIXES)]
    if len(files) != 1 or re.search("[;&$`]", command):
        return None
    line = " ".join(_FILE if word in files else word for word in words if word != "2>/dev/null")
    channels: list[int] = []
    for step in line.removesuffix(" |").split(" | "):
        program, _, arguments = step.partition(" ")
        allowed = _ARGUMENTS.get(program.rpartition("/")[2])
        if not (match := allowed and re.fullmatch(allowed, arguments)):
            return None
        picked = match.groupdict().items()
        channels += [int(number) - (name == "from_1") for name, number in picked if number]
    return files[0], next(iter(channels), None)
