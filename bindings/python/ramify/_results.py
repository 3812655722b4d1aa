"""What a question returns: the fields of the command's JSON."""
from __future__ import annotations

import json
import math
import os
import reprlib
from collections.abc import Callable, Iterator, Mapping
from typing import Any, Literal

from . import _engine
from ._values import FilePath, path_of

# The JSON has these as text, since they may have any number of digits.
_BIG_COUNTS = ("shortest_solutions", "tree_nodes", "plays")


def integer_of(digits: str) -> int:
    """Unlike `int`, it takes more than 4,300 digits."""
    if len(digits) <= 600:
        return int(digits)
    if digits.startswith("-"):
        return -integer_of(digits[1:])
    half = len(digits) // 2
    return integer_of(digits[:-half]) * int(10 ** half) + integer_of(digits[-half:])


def _plain(value: Any) -> Any:
    if isinstance(value, Record):
        return value.to_dict()
    return [_plain(item) for item in value] if type(value) is list else value


class _Brief(reprlib.Repr):
    def __init__(self) -> None:
        super().__init__()
        self.maxlist = self.maxtuple = 8
        self.maxstring = self.maxother = 100

    def repr_int(self, x: int, level: int) -> str:
        return repr(x) if abs(x) < 10 ** 40 else f"<{'-' if x < 0 else ''}10**{math.log10(abs(x)):.1f}>"


class Record(Mapping[str, Any]):
    """Fields that can be read as attributes or as keys."""

    def __init__(self, fields: Mapping[str, Any]) -> None:
        vars(self).update(fields)

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"this result has no field {name!r}; it has {', '.join(self)}")

    def __getitem__(self, name: str) -> Any:
        if name.startswith("_") if isinstance(name, str) else True:
            raise KeyError(name)
        return vars(self)[name]

    def __iter__(self) -> Iterator[str]:
        return (name for name in vars(self) if not name.startswith("_"))

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def to_dict(self) -> dict[str, Any]:
        """The fields as plain dictionaries and lists: a row for a data frame."""
        return {name: _plain(self[name]) for name in self}

    def _shown(self) -> list[str]:
        return list(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={_Brief().repr(self[name])}' for name in self._shown())})"


def fields_of(text: str) -> dict[str, Any]:
    fields: dict[str, Any] = vars(json.loads(text, object_hook=Record))
    for name in _BIG_COUNTS:
        if isinstance(digits := fields.get(name), str):
            fields[name] = math.inf if digits == "infinite" else integer_of(digits)
    return fields


class Result(Record):
    """An answer, with the fields of the command's JSON. It is true if its `status` is "solved".

    Each search has `reason`, `assumes` and `stats`, and one that was stopped has the `limit` that it met.
    A puzzle's solution has `moves`, `length`, `cost`, `optimal` and `positions`.
    A game's has `mover`, `value`, `plies`, `score` and `best`.
    """

    status: Literal["solved", "unsolvable", "stopped", "error"]
    reason: str | None
    assumes: list[str]
    stats: Record
    length: int | None
    cost: int | None
    optimal: bool
    plies: int | None
    score: int | None

    def __bool__(self) -> bool:
        return self.status == "solved"

    def _shown(self) -> list[str]:
        """Without what is empty, or says only how the answer was found."""
        def is_shown(name: str, value: object) -> bool:
            if isinstance(value, list):
                return name != "positions" and (len(value) > 0 or name == "moves")
            return value is not None and name not in ("stats", "pack")
        return [name for name in self if is_shown(name, self[name])]


# From the options, with the format among them, to the engine's JSON and the file.
Draw = Callable[[Mapping[str, Any]], tuple[str, bytes]]


class Tree(Result):
    """A drawn tree. A notebook shows it as a picture, and `print` as text.

    Each format but the first takes a search of its own, the first time that it is asked for.
    """

    def __init__(self, fields: Mapping[str, Any], draw: Draw | None, options: Mapping[str, Any],
                 drawn: dict[str, bytes], root: str = "") -> None:
        super().__init__(fields)
        self._draw = draw
        self._options = {name: value for name, value in options.items() if not callable(value)}
        self._drawn = drawn
        self._root = root

    @property
    def root(self) -> dict[str, Any]:
        """The nodes, as nested dictionaries with `children`."""
        root: dict[str, Any] = json.loads(self._root) if self._root else json.loads(self.render("json"))["root"]
        return root

    def to_dict(self) -> dict[str, Any]:
        """The fields, with a model's nodes under `root`."""
        return {**super().to_dict(), "root": self.root} if self._root else super().to_dict()

    def render(self, format: str = "svg") -> bytes:
        """The tree as svg, text, dot, tex, efg, json, html, png or pdf."""
        format = _engine.format_name(format)
        if format not in self._drawn:
            if self._draw is None:
                raise _engine.InputError(f"this copy of a tree has lost its functions, so it cannot draw {format}")
            self._drawn[format] = self._draw({**self._options, "format": format})[1]
        if not self._drawn[format]:
            raise _engine.InputError("the budget ran out before the tree was drawn")
        return self._drawn[format]

    def save(self, path: FilePath, format: str | None = None) -> None:
        """Writes a file, in the format of its extension. For rules, `.html` is a page to explore and play."""
        name = path_of(path)
        format = format or os.path.splitext(name)[1][1:]
        if not format:
            raise _engine.InputError(f"the name {name!r} gives no format; end it in one such as .svg, or give `format`")
        _engine.write_file(name, self.render(format))

    def _text(self, format: str) -> str | None:
        if not all(self._drawn.values()) or (format not in self._drawn and self._draw is None):
            return None
        return self.render(format).decode()

    def _repr_svg_(self) -> str | None:
        return self._text("svg")

    def __str__(self) -> str:
        return (self._text("text") or repr(self)).rstrip("\n")


def draw_tree(draw: Draw, options: Mapping[str, Any]) -> Tree:
    if "format" in options:
        raise _engine.InputError("a tree has no option 'format'; use its render(format) or save(path)")
    text, svg = draw({**options, "format": "svg"})
    # The nodes stay text, since they may lie too deep for Python to read or copy.
    fields, has_root, root = text.partition(',"root":')
    return Tree(fields_of(fields + "}" if has_root else fields), draw, options, {"svg": svg}, root[:-1])
