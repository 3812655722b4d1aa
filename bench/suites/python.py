"""The Python package against the command, and against a breadth-first search written in Python.

It needs `--peer python=PATH`, an interpreter that has the package installed.
"""
import json
from functools import partial

from harness import ROOT, Bench, Run, compare, report, require

RULES = ROOT / "bench" / "races" / "rules"
WORKS = [("solve", RULES / "ricochet.rules", "j10"), ("solve", RULES / "krk.rules", "12"),
         ("solve", RULES / "topspin.rules", "13,12,8,14,7,1,9,4,10,5,11,3,6,15,16,2"),
         ("count", "tiles", "0 1 2 3/4 5 6 7/8 9 10 11")]
# From loading to the answer. A program imports the package once, so that is timed apart.
ASK = """
import json, sys, time, ramify
clock = getattr(time, sys.argv[1])
started = clock()
result = getattr(ramify.load(*sys.argv[3:]), sys.argv[2])(threads=1)
print(json.dumps({**result.to_dict(), "seconds": clock() - started}))
"""
SMALL = """
import statistics, sys, time, timeit, ramify
solve = ramify.load(sys.argv[2]).solve
print(statistics.median(timeit.repeat(solve, timer=getattr(time, sys.argv[1]), number=1, repeat=1000)))
"""


def within(run: Run) -> Run:
    """With the time that the program took for the work itself."""
    return Run(run.answers()[0]["seconds"], run.megabytes, run.output)


def answer(run: Run) -> str:
    return json.dumps([run.answers()[0].get(field) for field in ("status", "length", "plies", "by_depth")])


def run(bench: Bench) -> None:
    if "python" not in bench.peers:
        print("  skipped: no --peer python=PATH")
        return
    python = partial(bench.time, bench.peers["python"], env={"RAMIFY_CACHE": str(bench.cache)})
    clock = "process_time" if bench.cpu else "perf_counter"
    for verb, model, position in WORKS:
        command = partial(bench.ramify, verb, model, position, "--threads", 1)
        command()
        ours, theirs = bench.best(lambda: within(python("-c", ASK, clock, verb, model, position)), command)
        require(answer(ours) == answer(theirs), str(model))
        compare(f"{verb} {getattr(model, 'stem', model)}", ours, "the command", theirs, "1.05 times")

    for model in ("jugs", "nim", "tictactoe"):
        seconds = float(python("-c", SMALL, clock, model).output)
        report(f"solve {model}, once loaded", f"{1000 * seconds:.2f} ms", "1 ms")
    imported, bare = bench.best(partial(python, "-c", "import ramify"), partial(python, "-c", ""))
    report("import ramify", f"{1000 * (imported.seconds - bare.seconds):.0f} ms")

    script = ROOT / "bench" / "yardsticks" / "functions.py"
    for puzzle in ("doubling", "pancakes", "8-puzzle", "jugs"):
        ours, theirs = bench.best(lambda: within(python(script, puzzle, "ramify")),
                                  lambda: within(python(script, puzzle, "deque")))
        require(ours.answers()[0]["length"] == theirs.answers()[0]["length"], puzzle)
        compare(f"{puzzle}, as functions", ours, "a deque", theirs, "1 time")
