"""`analyze` beside the count of the same space, and what a file costs for each position.

Data: sokoban/microban_155.xsb.
"""
from harness import Bench, Run, compare, report, require

TRIVIAL_POSITIONS = 20_000


def brainvita(bench: Bench, *options: str) -> None:
    ours, count = bench.best(lambda: bench.ramify("analyze", "brainvita", *options),
                             lambda: bench.ramify("count", "brainvita", "--fold", *options))
    answer = ours.answers()[0]
    require((answer["positions"], answer["shortest_solutions"]) == (187_636_299, "40861647040079968"), "Brainvita")
    compare(" ".join(["analyze brainvita", *options]), ours, "count --fold", count, "at most 4 times")


def overhead(bench: Bench) -> None:
    def solve(count: int) -> Run:
        run = bench.ramify("solve", "tictactoe", "--file", "-", stdin="XX.OO....\n" * count)
        require([answer["plies"] for answer in run.answers()] == [1] * count, "a win in one")
        return run

    many, one = bench.best(lambda: solve(TRIVIAL_POSITIONS + 1), lambda: solve(1))
    report("a trivial position in a file", f"{(many.seconds - one.seconds) / TRIVIAL_POSITIONS * 1e6:.0f} us")


def pack(bench: Bench) -> None:
    path = bench.data("sokoban/microban_155.xsb")
    if not path:
        return
    runs = [bench.ramify("solve", "sokoban", "--file", path, "--any"),
            bench.ramify("solve", "sokoban", "--file", path, "--any", "--threads", 1)]
    require(len({tuple(answer["lurd"] for answer in run.answers()) for run in runs}) == 1, "the same on any threads")
    compare("Microban with --any, on all cores", runs[0], "one thread", runs[1])


def run(bench: Bench) -> None:
    bench.ramify("analyze", "brainvita", "--depth", 9, exits=(3,))  # Compiles the rules.
    brainvita(bench)
    brainvita(bench, "--threads", "1")
    overhead(bench)
    pack(bench)
