"""Games from plain rules files, beside solvers written for one game.

Peers, each on one thread:
  obsequi   Nathan Bullock's Obsequi (orangepips/obsequi)
  kalah     The folder of Geoffrey Irving's solver (girving/kalah), with its programs `generator` and `kalah-s`
"""
import tempfile
from pathlib import Path

from harness import ROOT, Bench, Run, Word, compare, report, require

RULES = ROOT / "bench" / "races" / "rules"


def solve(bench: Bench, model: Word, settings: dict[str, int], *options: str) -> Run:
    sets = [word for name, value in settings.items() for word in ("--set", f"{name}={value}")]
    return bench.ramify("solve", model, *sets, *options, "--threads", 1, "--memory", "2G", cold=True)


def win(bench: Bench, model: Word, **settings: int) -> Run:
    run = solve(bench, model, settings, "--weak")
    require(run.answers()[0]["value"] == "win", f"the first player wins {model} with {settings}")
    return run


def domineering(bench: Bench, size: int) -> None:
    ours, peer = win(bench, RULES / "domineering.rules", width=size, height=size), None
    if "obsequi" in bench.peers:
        peer = bench.time(bench.peers["obsequi"], stdin=f"solve rows {size} cols {size} bits 24 V\n")
        require("winner V" in peer.output, "Obsequi agrees")
    compare(f"Domineering {size}x{size}", ours, "Obsequi", peer)


def irving(bench: Bench, seeds: int, score: int) -> Run | None:
    """With its endgames of up to 16 seeds, which are timed apart."""
    if "kalah" not in bench.peers:
        return None
    folder = Path(tempfile.mkdtemp(dir=bench.scratch))
    report("Irving's endgames", str(bench.time(bench.peers["kalah"] / "generator", stdin="4\nc 16\nq\n", cwd=folder)))
    run = bench.time(bench.peers["kalah"] / "kalah-s", "-t", 24, "-e", 16, "s", seeds, cwd=folder)
    require(f" r {score}," in run.output, "Irving's solver agrees")
    return run


def kalah(bench: Bench, seeds: int, score: int) -> None:
    ours = solve(bench, RULES / "kalah.rules", {"holes": 6, "seeds": seeds})
    require(ours.answers()[0]["score"] == score, f"Kalah (6,{seeds}) is won by {score}")
    compare(f"Kalah (6,{seeds}), compile included", ours, "Irving's solver", irving(bench, seeds, score))


def run(bench: Bench) -> None:
    domineering(bench, 8)
    report("Hex 7x7", str(win(bench, "hex", size=7)))
    report("Clobber 40x1", str(win(bench, RULES / "clobber.rules", width=40, height=1)))
    kalah(bench, *((4, 10) if bench.long else (3, 2)))
