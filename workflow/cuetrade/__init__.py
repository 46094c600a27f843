"""From a speech corpus to how much each acoustic cue counts.

`measure` turns a corpus into a table of tokens, and `weigh` such a table into cue weights.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from cuetrade.experiments.measuring import measure
    from cuetrade.experiments.weighting import weigh

__version__ = "0.2.0"
__all__ = ["measure", "weigh"]

# Imported on first use, since their libraries take seconds to load.
_HOMES = {"measure": "cuetrade.experiments.measuring", "weigh": "cuetrade.experiments.weighting"}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'cuetrade' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return [*globals(), *_HOMES]
