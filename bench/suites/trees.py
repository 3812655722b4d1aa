"""The explorer's size, the largest picture, and the deepest expression."""
from harness import Bench, report, require


def run(bench: Bench) -> None:
    page = bench.scratch / "page.html"
    [made] = bench.best(lambda: bench.ramify("tree", "tictactoe", "-o", page))
    require(made.answers()[0]["positions"] == 5478, "tic-tac-toe has 5,478 positions")
    report("explorer, all of tic-tac-toe", f"{page.stat().st_size / 1000:.0f} kB, made in {made}", "under 1 MB")

    [drawn] = bench.best(lambda: bench.ramify("tree", "tictactoe", "-o", bench.scratch / "tree.svg"))
    require(drawn.answers()[0]["nodes"] == 18730, "tic-tac-toe's tree has 18,730 nodes to depth 5")
    report("SVG of 18,730 boards", str(drawn))

    depth = 1000000
    [read] = bench.best(lambda: bench.ramify("expr", "-", stdin="(1+" * depth + "1" + ")" * depth))
    require(read.answers()[0]["value"] == str(depth + 1), "the sum of a million and one ones")
    report("an expression nested a million deep", str(read))
