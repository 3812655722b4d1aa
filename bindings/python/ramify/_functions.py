"""Puzzles and games that Python functions state, over any hashable positions."""
from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from . import _engine
from ._calls import BUDGET, ask
from ._results import Result, Tree, draw_tree, fields_of

P = TypeVar("P", bound=Hashable)
Moves = Callable[[P], Iterable[Sequence[Any]] | Mapping[Any, P]]

_BUDGET = tuple(name for name in BUDGET if name != "threads")


def _check(**functions: object) -> None:
    for name, function in functions.items():
        if not callable(function):
            raise TypeError(f"`{name}` must be a function of a position, and not {function!r:.80}")


def _puzzle(start: object, moves: object, goal: object, heuristic: object) -> _engine.Functions:
    _check(moves=moves, goal=goal, **({} if heuristic is None else {"heuristic": heuristic}))
    return _engine.Functions(start, moves, goal, heuristic, False, False)


def _game(start: object, moves: object, outcome: object, scored: bool) -> _engine.Functions:
    _check(moves=moves, **({} if outcome is None else {"outcome": outcome}))
    return _engine.Functions(start, moves, outcome, None, True, bool(scored))


def solve(start: P, moves: Moves[P], goal: Callable[[P], object], *, heuristic: Callable[[P], float] | None = None,
          algorithm: str = "auto", **options: Any) -> Result:
    """The cheapest way from `start` to a position for which `goal` is true.

    moves      Gives a position's moves: all as (label, next), all as (label, next, cost), or {label: next}.
               A cost is a whole number, 0 or more.
    heuristic  At most the cost still to pay, or math.inf where there is no way. The result `assumes` that it is right.
    algorithm  "auto", "bfs", "dfs", "dijkstra", "astar" or "idastar".

    The result's `moves` and `positions` are your own objects. With `any`, A* takes the first solution that it finds.
    """
    text, own = ask(_puzzle(start, moves, goal, heuristic).solve, known=(*_BUDGET, "algorithm", "any"),
                    options={**options, "algorithm": algorithm})
    return Result({**fields_of(text), **own})


def solve_game(start: P, moves: Moves[P], outcome: Callable[[P], str | int | None] | None = None, *,
               scored: bool = False, algorithm: str = "auto", **options: Any) -> Result:
    """Perfect play from `start`. A player with no move loses, and endless play is a draw.

    moves      Gives a position's moves, as (label, next), or (label, next, True) if the same player moves again.
               If the rules treat the players differently, the position must say who is to move.
    outcome    For the player to move: "win", "loss", "draw" (or 1, -1, 0), or None while the game goes on.
    scored     `outcome` gives the mover's margin, which the players push as far as they can.
    algorithm  "auto", "alphabeta", "minimax", "proof" or "retrograde".

    Other options: `each`, `line` and `weak`.
    """
    text, own = ask(_game(start, moves, outcome, scored).solve, known=(*_BUDGET, "algorithm", "each", "line", "weak"),
                    options={**options, "algorithm": algorithm})
    fields = fields_of(text)
    for rated, label in zip(fields.get("moves", ()), own.pop("labels", ())):
        rated.move = label
    return Result({**fields, **own})


def count(start: P, moves: Moves[P], **options: Any) -> Result:
    """The `positions` in reach of `start`, and `by_depth`."""
    _check(moves=moves)
    functions = _engine.Functions(start, moves, None, None, False, False)
    return Result(fields_of(ask(functions.count, known=_BUDGET, options=options)))


class _Drawer:
    """Lambdas cannot be pickled, so a copy of a tree goes without them."""

    def __init__(self, functions: _engine.Functions, show: Callable[[Any], object], known: Sequence[str]) -> None:
        _check(show=show)
        self.functions = functions
        self.show = show
        self.known = (*_BUDGET, "algorithm", "graph", "format", *known)

    def __call__(self, options: Mapping[str, Any]) -> tuple[str, bytes]:
        return ask(self.functions.draw, self.show, known=self.known, options=options)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(None), ()


def tree(start: P, moves: Moves[P], goal: Callable[[P], object], *, heuristic: Callable[[P], float] | None = None,
         show: Callable[[P], object] = str, **options: Any) -> Tree:
    """What the search of `solve` visits, in order. `show` gives a position's text; rows of one length are a board.

    Options: `algorithm`, `any`, `depth`, and `graph`, which draws every position once.
    """
    return draw_tree(_Drawer(_puzzle(start, moves, goal, heuristic), show, ["any"]), options)


def game_tree(start: P, moves: Moves[P], outcome: Callable[[P], str | int | None] | None = None, *,
              scored: bool = False, show: Callable[[P], object] = str, **options: Any) -> Tree:
    """The tree of a game as `solve_game` takes it. `show` gives a position's text; rows of one length are a board.

    Options: `depth`, `values`, `strategy`, `alpha_beta` and `graph`.
    """
    known = ["values", "strategy", "alpha_beta", "weak"]
    return draw_tree(_Drawer(_game(start, moves, outcome, scored), show, known), options)
