"""Rubik's cube: quick solutions of random cubes, and shortest solutions.

Peer: vcube=PATH, the vc-optimal program of Voltara/vcube, with its table 112 already built beside it.
Data: cube/scrambles-16.txt. The table for --shortest takes minutes to build, so that part needs --long, or a --cache
that already holds the table.
"""
import random

from harness import Bench, Run, compare, report, require

CUBES = 200


def scramble(seed: int) -> str:
    """Long enough to be as good as a uniformly random cube."""
    chance = random.Random(seed)
    return " ".join(chance.choice("URFDLB") + chance.choice(["", "2", "'"]) for _ in range(200))


def quick(bench: Bench) -> None:
    first = bench.ramify("solve", "cube", scramble(0), "--threads", 1, cold=True)
    report("first cube, tables included", str(first), "under 10 s")
    cubes = "\n".join(scramble(seed) for seed in range(CUBES))
    bench.ramify("solve", "cube", scramble(0))
    many, one = bench.best(lambda: bench.ramify("solve", "cube", "--file", "-", "--threads", 1, stdin=cubes),
                           lambda: bench.ramify("solve", "cube", scramble(0), "--threads", 1))
    lengths = [answer["length"] for answer in many.answers()]
    require(len(lengths) == CUBES and max(lengths) <= 21, "a random cube took more than 21 moves")
    report(f"{CUBES} random cubes", f"{1000 * many.seconds / CUBES:.1f} ms and {sum(lengths) / CUBES:.1f} moves each",
           "at most 20 ms")
    report("one random cube, whole process", str(one))


def shortest(bench: Bench) -> None:
    path = bench.data("cube/scrambles-16.txt")
    if not path:
        return
    scrambles = path.read_text()

    def solve(cubes: str, threads: int) -> Run:
        result = bench.ramify("solve", "cube", "--file", "-", "--shortest", "--memory", "3G", "--threads", threads,
                              stdin=cubes)
        found = [(answer["length"], answer["optimal"]) for answer in result.answers()]
        require(found == [(16, True)] * len(cubes.splitlines()), "a shortest solution does not have 16 moves")
        return result

    if not any(bench.cache.glob("tables/cube-axis-70-*")):
        if not bench.long:
            print("  skipped: --shortest needs --long, or a --cache that holds its table")
            return
        report("building the 2.3 GiB table on two threads", str(solve(scrambles.splitlines()[0], 2)), "under 600 s")
    ours = solve(scrambles, 1)
    vcube = bench.peers.get("vcube")
    peer = bench.time(vcube, "-c", 112, "-w", 1, stdin=scrambles) if vcube else None
    compare("scrambles-16.txt, shortest", ours, "vcube", peer, "at most 2 times")
    report("the same on two threads", str(solve(scrambles, 2)))


def run(bench: Bench) -> None:
    quick(bench)
    shortest(bench)
