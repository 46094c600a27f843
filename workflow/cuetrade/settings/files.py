"""Config files as people save them, which Snakemake's own reader would refuse or misread."""

from collections.abc import Hashable, Iterable
from pathlib import Path
from typing import Any

import yaml

from cuetrade.corpus.text_files import read_text
from cuetrade.errors import CuetradeError
from cuetrade.settings.study import overlay


class _Loader(yaml.SafeLoader):
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        """Refuse a repeated key, whose first value YAML would drop in silence."""
        seen = set()
        for key, _ in node.value:
            if (name := str(key.value).lower()) in seen:
                problem = f"the key `{key.value}` is there twice: join the two"
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
            seen.add(name)
        return super().construct_mapping(node, deep)


def _number_or_text(loader: _Loader, node: yaml.ScalarNode) -> object:
    """YAML makes 8 of the speaker 010, and 1.1 of the name 1.10. A setting converts its own."""
    number = yaml.SafeLoader.yaml_constructors[node.tag](loader, node)
    return number if str(number) == node.value.removeprefix("+") else node.value


_Loader.add_constructor("tag:yaml.org,2002:int", _number_or_text)
_Loader.add_constructor("tag:yaml.org,2002:float", _number_or_text)
_Loader.add_constructor("tag:yaml.org,2002:timestamp", lambda _, node: node.value)


def read_configs(paths: Iterable[Path]) -> dict[str, Any]:
    """The files' settings, with each file laid over those before it."""
    config: dict[str, Any] = {}
    for path in paths:
        config = overlay(config, _read_config(path))
    return config


def _read_config(path: Path) -> dict[str, Any]:
    try:
        config = yaml.load(read_text(path).replace("\xa0", " ").expandtabs(2), _Loader)
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise CuetradeError(f"{path}{line}: not valid YAML: {error.problem}") from None
    except yaml.YAMLError as error:
        raise CuetradeError(f"{path}: not valid YAML: {error}") from None
    if not isinstance(config, dict):
        raise CuetradeError(f"{path}: holds no settings, which are lines such as `name: my-study`")
    return config
