"""--work and mpirun: real files, real kills, and real Open MPI on this machine's loopback."""
import contextlib
import fcntl
import json
import os
import random
import resource
import shlex
import shutil
import signal
import subprocess
import time
import unittest
from pathlib import Path

from harness import PROGRAM, ROOT, ProgramTest

BUILD = Path(PROGRAM).parent
PEGS = "count brainvita --no-hints --engine native"
# English peg solitaire, by jumps made.
PEG_LAYERS = [1, 4, 12, 60, 296, 1338, 5648, 21842, 77559, 249690, 717788]
TILES = "solve tiles 8,6,7,2,5,4,3,0,1 --algorithm bfs --engine native"
FAULTY = """puzzle faulty
state n : 0..5000 = 0
move step(k in 1..400):
    n += k
goal n == 5000
"""


class ScaleTest(ProgramTest):
    def start(self, command, launcher=(), **options):
        process = subprocess.Popen([*launcher, PROGRAM, *shlex.split(command), "--json"], cwd=self.folder, text=True,
                                   stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options)
        self.addCleanup(process.communicate)
        self.addCleanup(process.terminate)
        return process

    def finish(self, process, exit=0):
        output, errors = process.communicate(timeout=900)
        self.assertEqual(process.returncode, exit, f"{process.args}\n{output[:2000]}\n{errors[:4000]}")
        return json.loads(output), errors

    def await_checkpoint(self, process):
        while not (self.folder / "w/ramify.checkpoint").exists():
            self.assertIsNone(process.poll())
            time.sleep(0.002)

    def runs(self):
        return sorted((self.folder / "w").glob("*.run"))


class Disk(ScaleTest):
    def test_goes_past_memory_only_with_a_folder(self):
        command = f"{PEGS} --depth 10 --memory 2M"
        self.assertIn("--work", self.ramify(command, exit=3).stdout)
        self.expect(f"{command} --work w", by_depth=PEG_LAYERS)

    def test_counts_as_in_memory(self):
        for number, model in enumerate(["tictactoe", "tictactoe --fold", "nim", "jugs", "brainvita --depth 5"]):
            self.expect(f"count {model} --work {number}", by_depth=self.answer(f"count {model}")["by_depth"])
            self.assertEqual(self.answer(f"count {model} --work {number}")["stats"]["positions"], 0)

    def test_solves(self):
        self.expect("solve jugs 3,5 --set target=4 --work a", length=6, optimal=True)
        self.expect("solve jugs 2,4 --set target=3 --work b", exit=1, status="unsolvable")
        self.expect("solve bridge --work c", cost=17, optimal=True)
        self.expect("solve bridge --work c", cost=17, optimal=True)
        self.assertEqual(list((self.folder / "b").glob("*.run")), [])

    def test_builds_a_table(self):
        for number, model in enumerate(["tictactoe", "dodgem", "bridge"]):
            self.ramify(f"table build {model} -o memory.table")
            self.ramify(f"table build {model} -o disk.table --work {number}")
            self.expect("table verify disk.table", ok=True)
            answers = [self.answer(f"table query {name}.table") for name in ("memory", "disk")]
            self.assertEqual(*({**answer, "stats": None} for answer in answers))

    def kill_repeatedly(self, command, kills, fields):
        """Each folder is carried to its answer through kills at seeded fractions of a whole run."""
        self.answer(f"{command} --work cold")
        whole = self.answer(f"{command} --work warm")
        moments = random.Random(1)
        while kills > 0:
            process = self.start(f"{command} --work w")
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(moments.uniform(0, 0.6) * whole["stats"]["seconds"])
            process.kill()
            process.communicate()
            self.assertIn(process.returncode, (0, -signal.SIGKILL))
            kills -= 1
            if kills % 5 == 0:
                self.expect(f"{command} --work w", **{name: whole[name] for name in fields})
                self.assertEqual(len(self.runs()), len(list((self.folder / "warm").glob("*.run"))))
                shutil.rmtree(self.folder / "w")
        return whole

    def test_kills_change_no_count(self):
        whole = self.kill_repeatedly(f"{PEGS} --depth 8 --memory 1M", 25, ["by_depth"])
        self.assertEqual(whole["by_depth"], PEG_LAYERS[:9])

    def test_kills_change_no_solution(self):
        self.assertEqual(self.kill_repeatedly(f"{TILES} --memory 2M", 15, ["moves"])["length"], 31)

    def test_kills_change_no_table(self):
        self.kill_repeatedly("table build dodgem -o t.table --engine native", 10, ["wins", "losses", "draws", "bytes"])

    def test_sigterm_stops_cleanly(self):
        process = self.start(f"{PEGS} --memory 8M --work w")
        self.await_checkpoint(process)
        process.terminate()
        self.assertEqual(self.finish(process, exit=3)[0]["reason"], "interrupted")
        self.expect(f"{PEGS} --depth 7 --work w", by_depth=PEG_LAYERS[:8])

    def test_a_full_disk_loses_no_layer(self):
        self.ramify(f"{PEGS} --depth 1 --work w")
        command = f"{PEGS} --depth 9 --work w"
        process = self.start(command, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (60000, 60000)))
        self.assertIn("cannot write w/", self.finish(process, exit=4)[1])
        self.assertGreaterEqual(self.expect(command, by_depth=PEG_LAYERS[:10])["stats"]["resumed_at"], 6)

    def test_refuses_the_folder_of_another_search(self):
        self.ramify("count nim 1,3 --work w")
        edited = self.write("nim.rules", (ROOT / "catalog/nim.rules").read_text() + "draw if false\n")
        for other in ["count nim 1,4", "count nim 1,3 --fold", "count nim 1,3 --no-hints", f"count {edited} 1,3",
                      "solve jugs", "table build nim 1,3 -o t.table"]:
            self.refuse(f"{other} --work w", "belongs to another search", "count nim")
        self.ramify("count nim 1,3 --work w --threads 1 --memory 9M")

    def test_refuses_a_folder_in_use(self):
        self.ramify("count jugs --work w")
        with open(self.folder / "w/ramify.lock") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            self.refuse("count jugs --work w", "another run is using")

    def test_refuses_what_it_cannot_do(self):
        self.refuse("solve dodgem --algorithm retrograde --work w", "--work", "table build")
        self.refuse("solve jugs --algorithm dfs --work w", "--work", "bfs")
        self.refuse(f"count jugs --file {self.write('list', '3,5')} --work w", "--work", "--file")
        self.refuse("count jugs --work list", "list")
        self.refuse("table build jugs -o . --work w", "folder")
        self.refuse("count jugs --work ''", "--work")
        self.assertFalse((self.folder / "w").exists())

    def test_leaves_other_files_alone(self):
        (self.folder / "w").mkdir()
        names = [self.write(f"w/{name}", "mine") for name in ("notes", "old.run", "ramify-0123456789ab-1.run")]
        self.ramify("count jugs --depth 2 --work w")
        self.ramify("count jugs --work w")
        self.assertEqual([(self.folder / name).read_text() for name in names], ["mine"] * 3)

    def test_notices_damage(self):
        command = "count tictactoe --work w --depth"
        self.ramify(f"{command} 4")
        for path in [self.folder / "w/ramify.checkpoint", *self.runs()]:
            sound = path.read_bytes()
            places = (3, len(sound) // 2, len(sound) - 2)
            flips = [sound[:at] + bytes([sound[at] ^ 4]) + sound[at + 1:] for at in places]
            for damaged in [*flips, sound[:-1], sound + b"\0", b""]:
                path.write_bytes(damaged)
                self.refuse(f"{command} 9", path.name, "damaged", exit=4)
            path.write_bytes(sound)
        self.expect(f"{command} 9", positions=5478)


@unittest.skipUnless((BUILD / "libramify_mpi.so").exists(), "built without MPI")
class Ranks(ScaleTest):
    def mpirun(self, ranks, transport="vader"):
        settings = {"plm": "isolated", "oob_tcp_if_include": "lo", "btl_tcp_if_include": "lo", "pml": "ob1",
                    "btl": f"self,{transport}", "odls_base_sigkill_timeout": "0"}
        leaks = f"LSAN_OPTIONS=suppressions={ROOT}/tests/files/openmpi.supp:malloc_context_size=2"
        return ["env", leaks, "mpirun", "--oversubscribe", *(["--allow-run-as-root"] if os.geteuid() == 0 else []),
                *(word for setting in settings.items() for word in ("--mca", *setting)), "-np", str(ranks)]

    def on_ranks(self, ranks, command, exit=0, transport="vader", **options):
        """The output must be one JSON object, so only one rank may print."""
        return self.finish(self.start(command, self.mpirun(ranks, transport), **options), exit)

    def test_counts_from_an_empty_cache(self):
        cold = {**os.environ, "RAMIFY_CACHE": str(self.folder / "cache")}
        answer, _ = self.on_ranks(4, f"{PEGS} --depth 9 --threads 2", env=cold)
        self.assertEqual((answer["by_depth"], answer["stats"]["ranks"]), (PEG_LAYERS[:10], 4))

    def test_counts_over_tcp(self):
        answer, _ = self.on_ranks(2, f"{PEGS} --depth 9 --work w", transport="tcp")
        self.assertEqual(answer["by_depth"], PEG_LAYERS[:10])

    def test_resumes_under_other_numbers_of_ranks(self):
        for ranks, depth in [(3, 12), (1, 18), (4, 24)]:
            answer, _ = self.on_ranks(ranks, f"{TILES} --work w --depth {depth}", exit=3)
        answer, _ = self.on_ranks(2, f"{TILES} --work w")
        self.assertEqual(answer["stats"]["resumed_at"], 25)
        self.assertEqual(answer["moves"], self.answer(f"{TILES} --work alone")["moves"])

    def test_a_killed_rank_ends_the_run_and_loses_no_layer(self):
        process = self.start(f"{PEGS} --memory 8M --work w", self.mpirun(3))
        self.await_checkpoint(process)
        children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
        os.kill(int(children[-1]), signal.SIGKILL)
        process.communicate(timeout=900)
        self.assertNotEqual(process.returncode, 0)
        self.assertEqual(self.on_ranks(2, f"{PEGS} --depth 9 --work w")[0]["by_depth"], PEG_LAYERS[:10])

    def test_builds_a_table(self):
        answer, _ = self.on_ranks(3, "table build dodgem -o ranks.table --work w")
        self.expect("table build dodgem -o alone.table --work alone", draws=answer["draws"])
        self.assertEqual(*((self.folder / f"{name}.table").read_bytes() for name in ("ranks", "alone")))

    def test_a_fault_in_the_rules_is_told_once(self):
        _, errors = self.on_ranks(3, f"count {self.write('faulty.rules', FAULTY)}", exit=2)
        self.assertEqual(errors.count("faulty.rules:"), 1, errors)
        self.assertIn("in this position", errors)

    def test_one_rank_stops_or_fails_for_all(self):
        def second_rank(first, second, exit):
            launcher = [*self.mpirun(1), PROGRAM, *shlex.split(first), "--json", ":", "-np", "1"]
            return self.finish(self.start(second, launcher), exit)[0]

        self.assertIn("memory", second_rank(PEGS, f"{PEGS} --memory 1M", exit=3)["reason"])
        self.assertIn("rank 1", second_rank(PEGS, f"{PEGS} --memory nonsense", exit=2)["error"])
        self.assertIn("different commands", second_rank("list", "solve jugs", exit=2)["error"])

    def test_rank_0_does_what_cannot_be_shared(self):
        answer, errors = self.on_ranks(2, "solve tictactoe")
        self.assertEqual((answer["value"], errors.count("works alone")), ("draw", 1))

    def test_the_launcher_of_another_mpi_is_noticed(self):
        alone = {"PMI_SIZE": "4", "OMPI_MCA_ess_singleton_isolated": "1", "OMPI_MCA_pml": "ob1", "OMPI_MCA_btl": "self",
                 "LSAN_OPTIONS": "detect_leaks=0"}
        self.assertIn("RAMIFY_NO_MPI", self.ramify("count jugs", exit=2, env=alone).stderr)
        self.ramify("count jugs", env={**alone, "RAMIFY_NO_MPI": "1"})

    def test_models_in_cpp(self):
        quick_ones = "--gtest_filter=Scale.*-*PastMemory*:*Runs*:*VeryDeep"
        command = [*self.mpirun(3), BUILD / "tests/test_scale", "--gtest_brief=1", quick_ones]
        run = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=1100)
        self.assertEqual(run.returncode, 0, run.stdout[-3000:] + run.stderr[-3000:])


class FinishedWork(ProgramTest):
    def test_it_still_obeys_a_depth_limit(self):
        self.expect("solve bridge --work w", length=5)
        self.expect("solve bridge --work w --depth 2", exit=3, status="stopped")

    def test_released_folders_still_resume(self):
        shutil.copytree(ROOT / "tests/files/version-1-work", self.folder, dirs_exist_ok=True)
        for command, work, fields in (("count pegs.rules --fold", "count", ["by_depth"]),
                                      ("solve pegs.rules", "solve", ["status", "length"]),
                                      ("table build nim.rules -o nim.table", "table", ["value", "plies", "longest"])):
            fresh = self.answer(command)
            resumed = self.expect(f"{command} --work {work}", **{field: fresh[field] for field in fields})
            self.assertGreater(resumed["stats"]["resumed_at"], 0)
        self.expect("table verify nim.table", ok=True)
