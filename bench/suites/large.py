"""Pattern databases and ranked sweeps that are derived from rules files. Peer: twsearch, a built checkout."""
from harness import ROOT, Bench, compare, report, require

TILES = ROOT / "catalog" / "tiles.rules"
POCKET = ROOT / "catalog" / "pocket.rules"


def korf(bench: Bench) -> None:
    source = bench.data("tiles/korf100.txt")
    if source is None:
        return
    rows = [line.split() for line in source.read_text().splitlines() if line[:1].isdigit()]
    starts = "".join(" ".join(row[1:17]) + "\n" for row in rows)
    lengths = [int(row[17]) for row in rows]
    yardstick = bench.yardstick("tiles")
    solve = ("solve", str(TILES), "--file", "-", "--set", "target=0..15", "--threads")
    one, two, peer = bench.best(lambda: bench.ramify(*solve, 1, cold=True, stdin=starts),
                                lambda: bench.ramify(*solve, 2, cold=True, stdin=starts),
                                lambda: bench.time(yardstick, stdin=starts))
    for ours in (one, two):
        require([answer["length"] for answer in ours.answers()] == lengths, "Korf's 100")
    compare("Korf's 100, empty cache, one thread", one, "the yardstick", peer, "at most 1.5 times")
    compare("Korf's 100, empty cache, two threads", two, "the yardstick", peer, "below 1")


def pocket(bench: Bench) -> None:
    runners = [lambda: bench.ramify("count", POCKET, "--threads", 1, cold=True)]
    if checkout := bench.peers.get("twsearch"):
        program, puzzle = checkout / "build/bin/twsearch", checkout / "samples/main/2x2x2.tws"
        runners.append(lambda: bench.time(program, "-t", 1, "--nowrite", "--moves", "U,R,F", "-g", puzzle))
    ours, *peer = bench.best(*runners)
    require(ours.answers()[0]["positions"] == 3_674_160, "the pocket cube's positions")
    compare("count pocket.rules", ours, "twsearch", peer[0] if peer else None, "at most 0.8 times, within 32 MB")


def run(bench: Bench) -> None:
    korf(bench)
    pocket(bench)
    twelve = bench.ramify("count", TILES, "1,2,3,4,5,6,7,8,9,10,11,0", "--set", "width=4", "--threads", 1, cold=True)
    require(twelve.answers()[0]["positions"] == 239_500_800, "the 3x4 puzzle's positions")
    report("count of the 3x4 puzzle", str(twelve), "within 256 MB")
    start = "14 5 9 2 18 8 23 19 12 17 15 0 10 20 4 6 11 21 1 7 24 3 16 22 13"
    quick = bench.ramify("solve", "tiles", start, "--set", "target=first", "--any", cold=True)
    report("a random 5x5 with --any", f"{quick}, {quick.answers()[0]['length']} moves", "seconds")
