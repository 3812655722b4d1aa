"""Compiled rules against the hand-written peg solitaire yardstick, and the cost of starting up."""
from functools import partial

from harness import ROOT, Bench, compare, report, require

PEGS = ROOT / "catalog" / "brainvita.rules"
REPHRASED = [ROOT / "tests" / "files" / "rules" / f"pegs_by_{name}.rules" for name in ("flags", "holes", "count")]


def run(bench: Bench) -> None:
    yardstick = bench.yardstick("pegs")
    works = [(PEGS, 1, "1.25 times, 300 MB"), (PEGS, 2, "0.75 times"), *((path, 1, "1.5 times") for path in REPHRASED)]
    peer, *runs = bench.best(partial(bench.time, yardstick), *(
        partial(bench.ramify, "count", path, "--fold", "--threads", threads) for path, threads, _ in works))
    for (path, threads, target), ours in zip(works, runs):
        require(ours.answers()[0]["positions"] == int(peer.output), path.name)
        compare(f"count {path.name} --fold --threads {threads}", ours, "the yardstick", peer, target)

    report("solve brainvita, empty cache", str(*bench.best(lambda: bench.ramify("solve", "brainvita", cold=True))),
           "1 s")
    for model in ("jugs", "nim", "tictactoe"):
        [small] = bench.best(lambda: bench.ramify("solve", model, cold=True, env={"CXX": "/no/compiler"}))
        report(f"solve {model}, empty cache, no compiler", f"{1000 * small.seconds:.0f} ms", "50 ms")
    compiles = {path.name: bench.ramify("count", path, "--depth", 1, "--engine", "native", cold=True).seconds
                for path in (ROOT / "catalog").glob("*.rules")}
    slowest = max(compiles, key=lambda name: compiles[name])
    report("first compile",
           f"{compiles[PEGS.name]:.2f} s for {PEGS.name}, at most {compiles[slowest]:.2f} s ({slowest})", "2 s")
