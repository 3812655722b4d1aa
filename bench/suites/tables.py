"""Table files and heap games. Peer: gamesman=PATH, the program of GamesCrafters/GamesmanOne."""
import tempfile
from pathlib import Path

from harness import ROOT, Bench, Run, compare, report, require


def gamesman(bench: Bench) -> Run | None:
    """Its variant 1 is the 4x4 board. It would reuse a finished table, so it gets an empty folder."""
    if "gamesman" not in bench.peers:
        return None
    return bench.time(bench.peers["gamesman"], "solve", "quixo", 1, "--quiet", env={"OMP_NUM_THREADS": "1"},
                      cwd=Path(tempfile.mkdtemp(dir=bench.scratch)))


def quixo(bench: Bench) -> None:
    table = bench.scratch / "quixo.table"

    def build(threads: int) -> Run:
        run = bench.ramify("table", "build", ROOT / "catalog" / "quixo.rules", "-o", table, "--threads", threads,
                           cold=True)
        require(run.answers()[0]["plies"] == 21, "Quixo 4x4 is won in 21 plies")
        return run

    compare("Quixo 4x4 table, one thread, compiling included", build(1), "GamesmanOne", gamesman(bench),
            "at most 0.25 times, within 500 MB")
    report("The same on two threads", str(build(2)))
    report("Its file", f"{table.stat().st_size / 1e6:.2f} MB", "under 8 MB")
    [query] = bench.best(lambda: bench.ramify("table", "query", table, "--each"))
    require(query.answers()[0]["plies"] == 21, "the table says so too")
    report("A query of every first move", f"{query.seconds * 1000:.0f} ms")
    report("Verifying it, one thread", str(bench.ramify("table", "verify", table, "--threads", 1)))


def octal(bench: Bench, code: str, heaps: int, period: int, target: str = "") -> None:
    [result] = bench.best(lambda: bench.ramify("grundy", code, "--up-to", heaps))
    require(result.answers()[0]["period"] == period, f"{code} has period {period}")
    report(f"grundy {code} --up-to {heaps}", str(result), target)


def run(bench: Bench) -> None:
    octal(bench, ".16", 600_000, 149_459, "under 5 s")
    if bench.long:
        octal(bench, ".354", 21_000_000, 1180)
    quixo(bench)
