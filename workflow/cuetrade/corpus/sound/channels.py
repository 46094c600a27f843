"""Gives each speaker one channel, since mixing two microphones would blur a burst."""

from dataclasses import replace
from typing import Literal

from cuetrade.corpus.sound.inspection import Sound
from cuetrade.errors import UnreadableError
from cuetrade.records import Utterance


def on_channels(
    utterances: list[Utterance], sound: Sound, setting: int | Literal["auto"]
) -> list[Utterance]:
    """Each on the channel that is stated for it, else the setting's, else its speaker's loudest."""
    if sound.channels == 1:
        return [replace(u, channel=None, dc_offset=float(sound.offsets[0])) for u in utterances]
    chosen = {
        speaker: sound.loudest_channel(
            (u.start_s, u.end_s) for u in utterances if u.speaker == speaker
        )
        if setting == "auto"
        else setting - 1
        for speaker in {utterance.speaker for utterance in utterances}
    }
    channels = [chosen[u.speaker] if u.channel is None else u.channel for u in utterances]
    if max(channels) >= sound.channels:
        cause = f"has {sound.channels} channels, and no {max(channels) + 1}"
        raise UnreadableError(utterances[0].audio, cause)
    return [
        replace(utterance, channel=channel, dc_offset=float(sound.offsets[channel]))
        for utterance, channel in zip(utterances, channels, strict=True)
    ]
