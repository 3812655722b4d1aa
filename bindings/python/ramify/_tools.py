"""Questions that need no rules: expressions, heap games, and trees given by their leaves."""
from __future__ import annotations

import functools
import math
from collections.abc import Iterable, Mapping
from typing import Any

from . import _engine
from ._calls import RESOURCES, ask
from ._results import Result, Tree, draw_tree, fields_of, integer_of
from ._values import settings_of, text_of


def _number_of(text: str, approximate: bool) -> object:
    from decimal import Decimal  # These are slow to import.
    from fractions import Fraction
    if text in ("true", "false"):
        return text == "true"
    if approximate:
        return float(text) if 1e-300 < abs(float(text)) < math.inf or Decimal(text) == 0 else Decimal(text)
    numerator, _, denominator = text.partition("/")
    return Fraction(integer_of(numerator), integer_of(denominator)) if denominator else integer_of(numerator)


def _evaluate(text: str, values: Mapping[str, str], options: Mapping[str, Any]) -> tuple[str, bytes]:
    return ask(_engine.expression, text, values, known=[*options], options=options)


def expr(text: str, variables: Mapping[str, object] | None = None, /, *, notation: str | None = None,
         bracketed: bool = False, time: float | str | None = None, **keywords: object) -> Tree:
    """An expression's tree, with its `infix`, `prefix`, `postfix` and `value`.

    The value is an int, a Fraction or a bool; a float if it is `approximate`, or a Decimal past a float's range; or
    None while a variable is `unset`. Variables are keywords, or a dictionary. `notation` is "infix", "prefix" or
    "postfix", and by default whichever the text is in.
    """
    evaluate = functools.partial(_evaluate, text_of(text), settings_of(variables, keywords))
    options = {"from": notation, "bracketed": bracketed, "time": time}
    fields = fields_of(evaluate(options)[0])
    if fields.get("value") is not None:
        fields["value"] = _number_of(fields["value"], fields["approximate"])
    return Tree(fields, evaluate, options, {} if fields["status"] == "solved" else {"svg": b""})


def grundy(code: str | None = None, *, subtract: Iterable[int] | None = None, up_to: int = 100,
           heaps: Iterable[int] | None = None, **options: Any) -> Result:
    """A heap game's Grundy `values` for the heaps 0 to `up_to`, and their `period` and `preperiod` if one is proved.

    The game is an octal code such as ".77", or the amounts that a move may `subtract`. With `heaps`, the result also
    has their sum's `nimber`, the `best` move, and the heaps `after` it. For rules, see `Problem.grundy`.
    """
    return Result(fields_of(ask(_engine.heap_values, None if code is None else text_of(code),
                                known=(*RESOURCES, "subtract", "up_to", "heaps"),
                                options={**options, "subtract": subtract, "up_to": up_to, "heaps": heaps})))


def _draw_leaves(text: str, options: Mapping[str, Any]) -> tuple[str, bytes]:
    known = (*RESOURCES, "alpha_beta", "min", "branching", "levels", "format")
    return ask(_engine.draw_leaves, text, known=known, options=options)


def leaves_tree(leaves: Iterable[Any], *, levels: Iterable[str] | None = None, **options: Any) -> Tree:
    """Minimax on a tree given as nested lists of numbers, as courses set it.

    With `alpha_beta` it shows the cut-offs, and with `min` the root minimises. With `branching`, the leaves are one
    row. `levels`, such as ["max", "chance"], asks for expectimax.
    """
    names = levels if levels is None or isinstance(levels, str) else ",".join(levels)
    return draw_tree(functools.partial(_draw_leaves, text_of(leaves)), {**options, "levels": names})
