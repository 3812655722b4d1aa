"""The cache, the compiler and the output misbehave. The answer stays right, or the failure is clear."""
import json
import os
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor

from harness import PROGRAM, ProgramTest

# Large enough that the program turns to native code by itself.
COUNT = "count dodgem --set size=4 --depth 12"
NATIVE = "count jugs --engine native"


class BadDay(ProgramTest):
    def setUp(self):
        super().setUp()
        self.cache = self.folder / "cache"
        self.env = {"RAMIFY_CACHE": str(self.cache)}

    def kernels(self):
        return sorted((self.cache / "kernels").iterdir())

    def count_jugs(self):
        self.assertEqual(self.answer(NATIVE, env=self.env)["positions"], 16)

    def script(self, body):
        path = self.folder / self.write("compiler", f"#!/bin/sh\n{body}\n")
        path.chmod(0o755)
        return str(path)

    def test_a_new_start_reuses_the_kernel_and_a_damaged_one_is_rebuilt(self):
        self.count_jugs()
        [kernel] = self.kernels()
        self.assertEqual(kernel.parent.stat().st_mode & 0o077, 0)
        self.ramify(f"{NATIVE} --set filling=1,1", env=self.env)
        self.assertEqual(self.kernels(), [kernel])
        whole = kernel.read_bytes()
        for damaged in (b"", whole[:4000] + b"x" * 100 + whole[4100:]):
            kernel.write_bytes(damaged)
            self.count_jugs()
            self.assertEqual(len(kernel.read_bytes()), len(whole))
            self.assertNotEqual(kernel.read_bytes(), damaged)

    def test_a_cache_that_cannot_be_written_or_trusted(self):
        (self.cache / "kernels").mkdir(parents=True)
        (self.cache / "kernels").chmod(0o777)
        self.count_jugs()
        self.assertEqual(self.kernels(), [])
        self.env["RAMIFY_CACHE"] = str(self.folder / self.write("a file", "") / "cache")
        self.count_jugs()

    def test_two_runs_at_once(self):
        with ThreadPoolExecutor() as pool:
            for run in [pool.submit(self.count_jugs) for _ in range(3)]:
                run.result()
        self.assertEqual(len(self.kernels()), 1)

    def test_a_missing_or_failing_compiler(self):
        worth_compiling = "count brainvita --depth 13"
        expected = self.answer(worth_compiling)["by_depth"]
        for compiler, says in (("/no/compiler", "names no program"),
                               (self.script("echo error: no licence; exit 1"), "no licence")):
            run = self.ramify(f"{worth_compiling} --json", env={**self.env, "CXX": compiler})
            self.assertEqual(json.loads(run.stdout)["by_depth"], expected)
            self.assertIn(says, run.stderr)
            self.ramify(NATIVE, exit=4, env={**self.env, "CXX": compiler})

    def test_a_compiler_that_hangs_obeys_the_clock(self):
        self.answer(f"{NATIVE} --time 300ms", exit=3, env={**self.env, "CXX": self.script("sleep 1000")})

    def test_a_slow_compile_does_not_hold_the_search_up(self):
        expected = self.answer(COUNT)["by_depth"]
        answer = self.answer(COUNT, env={**self.env, "CXX": self.script("sleep 1000")})
        self.assertEqual(answer["by_depth"], expected)

    def test_a_small_stack(self):
        calls = "def f0() = x\n" + "".join(f"def f{i + 1}() = f{i}()\n" for i in range(990))
        self.write("p.rules", f"puzzle p\nstate x : 0..1 = 0\nmove m(): x = 1\n{calls}goal f990() == 1")
        run = subprocess.run(["sh", "-c", 'ulimit -s 256; exec "$0" solve p.rules', PROGRAM], cwd=self.folder,
                             capture_output=True, text=True)
        self.assertIn("Solved in 1 move", run.stdout)

    def test_a_closed_pipe_or_a_full_disk(self):
        reader, writer = os.pipe()
        os.close(reader)
        closed = subprocess.run([PROGRAM, "list"], stdout=writer, stderr=subprocess.PIPE)
        os.close(writer)
        self.assertEqual((closed.returncode, closed.stderr), (-signal.SIGPIPE, b""))
        with open("/dev/full", "w") as full:
            failed = subprocess.run([PROGRAM, "list"], stdout=full, stderr=subprocess.PIPE, text=True)
        self.assertEqual(failed.returncode, 4)
        self.assertIn("No space left", failed.stderr)

    def test_a_tiny_memory_budget(self):
        for command in ("solve tiles", "solve tictactoe", "solve dodgem", "count nim", "analyze tictactoe"):
            self.expect(f"{command} --memory 1k", exit=3, status="stopped")
