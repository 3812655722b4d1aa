"""Disk against memory, two ranks against one, and kills. With --long: all of peg solitaire, and Connect Four 6x5."""
import os
import random
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

from harness import ROOT, Bench, Run, Word, by_turns, compare, report, require

MPIRUN = ["mpirun", "--oversubscribe", *(["--allow-run-as-root"] if os.geteuid() == 0 else []),
          *"--mca plm isolated --mca oob_tcp_if_include lo --mca pml ob1 --mca btl self,vader".split()]
# English peg solitaire: the positions within so many jumps.
PEGS_WITHIN = {9: 356_450, 14: 29_238_293, 31: 187_636_299}


def count(bench: Bench, arguments: Sequence[Word], positions: int, ranks: int = 1, on_disk: bool = False) -> Run:
    """The run's memory is that of its largest rank."""
    with tempfile.TemporaryDirectory(dir=bench.scratch) as work:
        launcher: list[Word] = [*MPIRUN, "-np", ranks] if ranks > 1 else []
        folder = ["--work", work] if on_disk else []
        run = bench.time(*launcher, bench.program, "count", *arguments, *folder, "--json",
                         env={"RAMIFY_CACHE": str(bench.cache)})
    require(run.answers()[0]["positions"] == positions, f"count {' '.join(map(str, arguments))}")
    return run


def traffic(run: Run) -> str:
    stats = run.answers()[0]["stats"]
    each = {name: stats[f"{name}_bytes"] / stats["positions"] for name in ("written", "sent")}
    return (f"{stats['disk_bytes'] / 2**20:.0f} MB on disk at most; "
            f"for each stored position, {each['written']:.1f} bytes written and {each['sent']:.1f} sent")


def disk_and_ranks(bench: Bench, rules: Path) -> None:
    depth = 31 if bench.long else 14
    pegs: list[Word] = [rules, "--depth", depth, "--threads", 1]
    positions = PEGS_WITHIN[depth]
    name = f"peg solitaire unfolded, {positions:,} positions"
    runs = by_turns([
        lambda: count(bench, pegs, positions),
        lambda: count(bench, [*pegs, "--memory", "96M"], positions, on_disk=True),
        lambda: count(bench, pegs, positions, ranks=2),
        lambda: count(bench, [*pegs, "--memory", "96M"], positions, ranks=2, on_disk=True)], 5)
    memory, disk, ranks, both = (five[2] for five in runs)  # The medians.
    compare(f"{name}, on disk in 96M", disk, "the run in memory", memory, "at most 3 times, within 106 MB")
    report("  its files", traffic(disk))
    report("two ranks against one, in memory", f"{ranks.seconds / memory.seconds:.2f} of the time ({ranks}), "
           f"{ranks.megabytes / memory.megabytes:.2f} of the memory a rank", "each at most 0.65, as a median of five")
    report("two ranks against one, on disk", f"{both.seconds / disk.seconds:.2f} of the time ({both})")
    report("  their files and messages", traffic(both))


def kills(bench: Bench, rules: Path) -> None:
    work = bench.scratch / "killed"
    arguments: list[Word] = ["count", rules, "--depth", 9, "--memory", "2M", "--engine", "native", "--work", work]
    whole = bench.ramify(*arguments)
    require(whole.answers()[0]["positions"] == PEGS_WITHIN[9], "the count that is not killed")
    moments = random.Random(1)
    killed = 0
    while killed < 50:
        shutil.rmtree(work)
        try:
            subprocess.run([bench.program, *map(str, arguments)], timeout=moments.uniform(0, whole.seconds), check=True,
                           stdout=subprocess.DEVNULL, env={**os.environ, "RAMIFY_CACHE": str(bench.cache)})
        except subprocess.TimeoutExpired:
            killed += 1
        resumed = bench.ramify(*arguments)
        require(resumed.answers()[0]["by_depth"] == whole.answers()[0]["by_depth"], "a resumed count")
    report("50 kills at random moments", "the same answer every time", "the same answer every time")


def run(bench: Bench) -> None:
    rules = bench.scratch / "unfolded.rules"
    rules.write_text((ROOT / "catalog" / "brainvita.rules").read_text().replace("symmetry board", ""))
    count(bench, [rules, "--depth", 9, "--engine", "native"], PEGS_WITHIN[9])  # Compiles the rules.
    disk_and_ranks(bench, rules)
    kills(bench, rules)
    if bench.long:
        board: list[Word] = ["connect4", "--set", "width=6", "--set", "height=5", "--memory", "2G"]
        run = count(bench, board, 2_818_972_642, on_disk=True)
        report("Connect Four 6x5, 2,818,972,642 positions, on disk in 2G", f"{run}; {traffic(run)}")
