"""Rules with chance, beside solvers written by hand for 2048 and for Pig."""
from harness import ROOT, Bench, Run, Word, compare, require

TWENTY48 = ROOT / "tests" / "files" / "chance" / "2048.rules"


def race(bench: Bench, model: Word, name: str, *arguments: Word) -> tuple[Run, Run]:
    yardstick = bench.yardstick(name)
    bench.ramify("solve", model, "--time", "3s", exits=(0, 3))  # Compiles the rules.
    ours, peer = bench.best(lambda: bench.ramify("solve", model, "--threads", 1),
                            lambda: bench.time(yardstick, *arguments))
    answer = ours.answers()[0]
    require(abs(answer["probability"] - float(peer.output.split()[0])) < 1e-9 and answer["tolerance"] <= 1e-9, name)
    return ours, peer


def run(bench: Bench) -> None:
    ours, peer = race(bench, TWENTY48, "2048", 3, 3, 256)
    compare("2048 on 3x3 to the 256 tile", ours, "the yardstick", peer, "at most 1, in 1.5 times the memory")
    ours, peer = race(bench, "pig", "pig", 100, 6)
    compare("Pig to 100", ours, "the yardstick", peer, "at most 10 times, within 200 MB")
