"""Ten times the input should take no more than about ten times the time and the memory."""
from collections.abc import Callable
from functools import partial

from harness import Bench, Run, report

COUNTER = "puzzle p\nstate x : 0..1 = 0\nmove m(): x = 1\n"


def chain(size: int) -> str:
    return f"puzzle p\nstate x : 0..{size} = 0\nmove m() if x < {size}: x += 1\ngoal x == {size}"


# What grows, its usual size, the text of a file of a given size, and the command, which ends with that file.
JOBS: list[tuple[str, int, Callable[[int], str], list[str]]] = [
    ("declarations", 4_000, lambda n: COUNTER + "".join(f"const c{i} = {i}\n" for i in range(n)) + "goal x == 1",
     ["solve"]),
    ("terms of one sum", 20_000, lambda n: COUNTER + "goal 0 < " + " + ".join(["x"] * n), ["solve"]),
    ("moves of a solution", 100_000, chain, ["solve"]),
    ("moves of a depth-first solution", 100_000, chain, ["solve", "--algorithm", "dfs"]),
    ("positions of a list", 1_000, lambda n: "XO.XO....\n" * n, ["solve", "tictactoe", "--file"]),
    ("levels of a pack", 100, lambda n: "#####\n#@$.#\n#####\n\n" * n, ["solve", "sokoban", "--file"]),
    ("nesting of an expression", 100_000, lambda n: "(1+" * n + "1" + ")" * n, ["expr", "--file"]),
]


def run(bench: Bench) -> None:
    def measure(size: int, text: Callable[[int], str], command: list[str]) -> Run:
        path = bench.scratch / "growth.txt"
        path.write_text(text(size))
        return bench.ramify(*command, path)

    for what, size, text, command in JOBS:
        usual, large = bench.best(partial(measure, size, text, command), partial(measure, 10 * size, text, command))
        report(f"{size:,} to {10 * size:,} {what}", f"{large.seconds / usual.seconds:.1f} times the time, "
               f"{large.megabytes / usual.megabytes:.1f} times the memory ({large})")
