"""YAML as plain data."""

from typing import Any

import yaml

from ahp_core.errors import AHPError
from ahp_core.files.limits import MAX_YAML_BYTES, require_size


class _Loader(yaml.BaseLoader):
    def construct_scalar(self, node: Any) -> str:
        """An emoji may be escaped in two halves, as in JSON. A half alone is refused."""
        return str(super().construct_scalar(node)).encode("utf-16", "surrogatepass").decode("utf-16")


def loaded(text: str, kind: str) -> Any:
    """Texts, lists and mappings. `kind` is what the file looks like, for the error."""
    require_size(len(text), MAX_YAML_BYTES, "The model file")
    try:
        # This loader builds nothing else, and shares what an alias repeats.
        return yaml.load(text, _Loader)
    except (yaml.YAMLError, RecursionError, ValueError, OverflowError) as error:
        cause = (
            "it is nested too deeply" if isinstance(error, RecursionError) else " ".join(str(error).split())
        )
        raise AHPError(f"This looks like {kind}, but is not valid YAML: {cause}") from error


def nested_data(text: str) -> Any:
    """Its lists and mappings, or None if it only looked like YAML."""
    require_size(len(text), MAX_YAML_BYTES, "This YAML file")
    try:
        data = loaded(text, "YAML")
    except AHPError:
        return None
    # Aliases let a small file stand for a vast one.
    if "*" in text and any(isinstance(token, yaml.AliasToken) for token in yaml.scan(text)):
        raise AHPError("This YAML repeats parts by aliases, such as *name. Write them out.")
    return data if isinstance(data, dict | list) else None
