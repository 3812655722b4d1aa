"""Python values as the text that Ramify's readers take."""
from __future__ import annotations

import enum
import os
import re
from collections.abc import Iterable, Mapping, Set
from typing import Any

from . import _engine

FilePath = str | os.PathLike[str]

# A name, a number, or a record or a direction such as Card(3,H).
_NEEDS_NO_QUOTES = re.compile(r"[\w+-]+(\(.*\))?")


def path_of(path: FilePath) -> str:
    name = os.fsdecode(path)
    if "\0" in name:
        raise _engine.InputError(f"{name!r} is no name for a file: it holds a null character")
    return "./-" if name == "-" else name  # The command takes "-" for standard input.


def text_of(value: object) -> str:
    """A parameter's value or a position. A path stands for its file's text."""
    if isinstance(value, os.PathLike):
        return _engine.read_text(path_of(value))
    if isinstance(value, Mapping):
        return " ".join(f"{name}={_item_text(item)}" for name, item in value.items())
    return value if isinstance(value, str) and not isinstance(value, enum.Enum) else _item_text(value)


def _item_text(value: Any) -> str:
    if hasattr(value, "tolist"):  # NumPy's arrays and numbers, and pandas' series.
        value = value.tolist()
    if isinstance(value, enum.Enum):
        value = value.value if isinstance(value, (int, str)) else value.name
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, (bytes, bytearray)):
        raise TypeError(f"{value!r:.40} is bytes; decode it first")
    if isinstance(value, str):
        return value if _NEEDS_NO_QUOTES.fullmatch(value) else f'"{value}"'
    if isinstance(value, Mapping):  # A record, by its fields in order.
        return f"({','.join(map(_item_text, value.values()))})"
    if isinstance(value, Set):
        return f"[{','.join(sorted(map(_item_text, value), key=lambda text: (len(text), text)))}]"
    if isinstance(value, Iterable):
        return f"[{','.join(map(_item_text, value))}]"
    return str(value)


def settings_of(*groups: Mapping[str, object] | None) -> dict[str, str]:
    """None leaves a parameter as it is."""
    return {name: text_of(value) for group in groups for name, value in (group or {}).items() if value is not None}
