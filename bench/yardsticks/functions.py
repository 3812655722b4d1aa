"""usage: functions.py PUZZLE ramify|deque    Solves a puzzle of Python functions, and prints its length and CPU time.

The yardstick is the usual breadth-first search, in its quicker form, which tests for the goal as a position is made.
"""
import json
import sys
import time
from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any

import ramify

Moves = Callable[[Any], Iterable[tuple[object, Hashable]]]
Goal = Callable[[Any], object]
Tiles = tuple[int, ...]


def breadth_first(start: Hashable, moves: Moves, goal: Goal) -> list[object] | None:
    before: dict[Hashable, Any] = {start: None}
    queue = deque([start])
    while queue:
        position = queue.popleft()
        for label, after in moves(position):
            if after not in before:
                before[after] = (position, label)
                if goal(after):
                    labels = []
                    while before[after]:
                        after, label = before[after]
                        labels.append(label)
                    return labels[::-1]
                queue.append(after)
    return None


NEIGHBOURS = [[j for j in range(9) if abs(i // 3 - j // 3) + abs(i % 3 - j % 3) == 1] for i in range(9)]


def slides(tiles: Tiles) -> Iterator[tuple[int, Tiles]]:
    blank = tiles.index(0)
    for square in NEIGHBOURS[blank]:
        after = list(tiles)
        after[blank], after[square] = after[square], 0
        yield tiles[square], tuple(after)


def pourings(levels: tuple[int, int]) -> list[tuple[str, tuple[int, int]]]:
    a, b = levels
    right, left = min(a, 100_003 - b), min(b, 70_001 - a)
    return [("fill a", (70_001, b)), ("fill b", (a, 100_003)), ("empty a", (0, b)), ("empty b", (a, 0)),
            ("a to b", (a - right, b + right)), ("b to a", (a + left, b - left))]


def flips(stack: str) -> list[tuple[int, str]]:
    return [(n, stack[n - 1::-1] + stack[n:]) for n in range(2, len(stack) + 1)]


PUZZLES: dict[str, tuple[Hashable, Moves, Goal]] = {
    "doubling": (1, lambda n: [("+1", n + 1), ("*2", 2 * n)], lambda n: n == 1_000_003),
    "8-puzzle": ((8, 6, 7, 2, 5, 4, 3, 0, 1), slides, lambda tiles: tiles == (1, 2, 3, 4, 5, 6, 7, 8, 0)),
    "pancakes": ("132546879", flips, lambda stack: stack == "123456789"),
    "jugs": ((0, 0), pourings, lambda levels: levels[1] == 50_000),
}


def main(puzzle: str, search: str) -> None:
    started = time.process_time()
    labels = ramify.solve(*PUZZLES[puzzle]).moves if search == "ramify" else breadth_first(*PUZZLES[puzzle])
    print(json.dumps({"length": len(labels or []), "seconds": time.process_time() - started}))


if __name__ == "__main__":
    main(*sys.argv[1:])
