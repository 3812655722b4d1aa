"""The WebAssembly build, in Node, beside the program's own VM. It needs scripts/web to have run."""
import gzip
import json

from harness import ROOT, Bench, Word, report, require

WEB = ROOT / "build" / "web"
WORK: list[tuple[str, str, dict[str, int]]] = [
    ("count", "brainvita", {"depth": 13}), ("count", "ricochet", {"depth": 16}), ("count", "connect4", {"depth": 11}),
    ("count", "freecell", {"depth": 7}), ("analyze", "klotski", {}),
    ("solve", "pig", {}), ("solve", "kalah", {}), ("solve", "polyominoes", {}), ("solve", "othello", {})]


def run(bench: Bench) -> None:
    if not (WEB / "ramify.wasm").exists():
        print("  skipped: no web build")
        return
    size = sum(len(gzip.compress((WEB / name).read_bytes())) for name in ("ramify.wasm", "ramify.mjs"))
    report("The engine, gzipped", f"{size / 1e6:.2f} MB", "1.5 MB")
    script: list[Word] = ["node", ROOT / "tests" / "web" / "ask.js", WEB / "ramify.mjs"]
    first = bench.best(lambda: bench.time(*script, stdin=json.dumps([["jugs", {}, {}, "solve", {}]])))[0]
    report("Starting Node, loading it and solving jugs", str(first), "2 s")
    for verb, model, options in WORK:
        flags = [f"--{name}={value}" for name, value in options.items()]
        runs = bench.best(lambda: bench.time(*script, stdin=json.dumps([[model, {}, {}, verb, options]])),
                          lambda: bench.ramify(verb, model, *flags, "--engine", "vm", "--threads", 1))
        web, native = (run.answers()[0] for run in runs)
        require(all(web.get(field) == native.get(field) for field in ("length", "score", "by_depth")), model)
        ours, theirs = web["stats"]["seconds"], native["stats"]["seconds"]
        report(f"{verb} {model}", f"{ours:.3g} s; {ours / theirs:.2f} times the native VM ({theirs:.3g} s)", "2")
