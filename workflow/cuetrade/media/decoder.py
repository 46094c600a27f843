"""Decodes a file's sound track with PyAV, packet by packet, since phones leave junk in theirs."""

from collections.abc import Iterator
from itertools import chain, groupby
from typing import NamedTuple

import av
import numpy as np
from av.container import InputContainer
from av.stream import Discard, Disposition
from numpy.typing import NDArray

from cuetrade.media import opus
from cuetrade.records import Seconds

Block = NDArray[np.float32]  # (samples, channels)

BLOCK_SAMPLES = 2**16
# Browsers stamp packets by the wall clock, so a smaller jump is jitter, not missing sound.
_SHORTEST_GAP_S = 0.05


class Gap(NamedTuple):
    """A stretch for which the file has no sound."""

    start_s: Seconds
    duration_s: Seconds


class Decoder:
    """The main sound track. Time 0 is its first sample or, in a video, the first picture."""

    def __init__(self, container: InputContainer) -> None:
        self.container = container
        self.track = container.streams.audio[0]
        self.codec = self.track.codec_context
        self.sample_rate = opus.recorded_rate(self.codec) or self.codec.sample_rate
        self.channels = self.codec.channels
        self.gaps: list[Gap] = []
        self.ends_in_mid_packet = False
        self.packet_bytes = self.junk_packets = 0

    def blocks(self) -> Iterator[Block]:
        """All samples, with silence in the gaps so that later times stay true."""
        layout, filled = self.codec.layout, 0

        def run(frame: av.AudioFrame) -> tuple[int, int, str, str]:
            return len(self.gaps), frame.sample_rate, frame.layout.name, frame.format.name

        # A stream may change its rate or channels, and a resampler takes only one kind.
        for _, frames in groupby(self._frames(), key=run):
            for gap in self.gaps[filled:]:
                yield from self._silence(gap.duration_s)
            filled = len(self.gaps)
            resampler = av.AudioResampler(
                "flt", layout, self.sample_rate, frame_size=BLOCK_SAMPLES, threads=1
            )
            for frame in chain(frames, [None]):
                for block in resampler.resample(frame):
                    yield np.asarray(block.to_ndarray(), np.float32).reshape(-1, self.channels)

    def _frames(self) -> Iterator[av.AudioFrame]:
        """Each frame, after noting any gap before it."""
        origin_s, elapsed_s = self._first_picture_s(), 0.0
        due_s: Seconds | None = None  # the stamp that the next frame should have
        for frame, after_damage in self._decodable():
            time_s = (due_s or 0.0) if frame.time is None else frame.time
            if origin_s is None or time_s < origin_s:
                origin_s = time_s - elapsed_s
            late_s = time_s - origin_s - elapsed_s
            jump_s = late_s if due_s is None else min(late_s, time_s - due_s)
            if jump_s > (0 if after_damage or due_s is None else _SHORTEST_GAP_S):
                self.gaps.append(Gap(elapsed_s, jump_s))
                elapsed_s += jump_s
            duration_s = frame.samples / frame.sample_rate
            elapsed_s, due_s, frame.pts = elapsed_s + duration_s, time_s + duration_s, None
            yield frame

    def _decodable(self) -> Iterator[tuple[av.AudioFrame, bool]]:
        """The frames that can be decoded, and for each whether the packet before it could not."""
        for stream in self.container.streams:
            stream.discard = Discard.default if stream is self.track else Discard.all
        damaged = False
        for packet in self.container.demux(self.track):
            if not self.packet_bytes:
                opus.mend_delay(packet, self.codec)
            self.packet_bytes += packet.size
            self.ends_in_mid_packet = packet.is_corrupt if packet.size else self.ends_in_mid_packet
            try:
                frames = packet.decode()
            except av.FFmpegError:
                frames, damaged = [], True
                self.junk_packets += 1
            for frame in frames:
                yield frame, damaged
                damaged = False

    def _silence(self, duration_s: Seconds) -> Iterator[Block]:
        for left in range(round(duration_s * self.sample_rate), 0, -BLOCK_SAMPLES):
            yield np.zeros((min(left, BLOCK_SAMPLES), self.channels), np.float32)

    def _first_picture_s(self) -> Seconds | None:
        for video in self.container.streams.video:
            if video.start_time is not None and not video.disposition & Disposition.attached_pic:
                return float(video.start_time * video.time_base)
        return None
