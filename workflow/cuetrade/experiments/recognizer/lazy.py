"""Frames that are computed only for the utterances that an experiment draws."""

from collections.abc import Callable, Iterator, Mapping

from cuetrade.frontend import Frames


class LazyFrames(Mapping[str, Frames]):
    """`compute` of each utterance's `inputs`. Nothing is kept, so each look-up computes anew."""

    def __init__(self, compute: Callable[..., Frames], *inputs: Mapping[str, Frames]) -> None:
        self._compute, self._inputs = compute, inputs

    def __getitem__(self, utterance: str) -> Frames:
        return self._compute(*(frames[utterance] for frames in self._inputs))

    def __iter__(self) -> Iterator[str]:
        return iter(self._inputs[0])

    def __len__(self) -> int:
        return len(self._inputs[0])
