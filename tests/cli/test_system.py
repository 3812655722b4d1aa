"""What Ramify assumes of the system round it: files, text, other programs and the cache."""
import os
import re
import signal
import stat
import subprocess
import time

from harness import PROGRAM, ROOT, ProgramTest

NATIVE = "count jugs --engine native"
WRITERS = ["expr 1+2 --format svg -o", "table build jugs -o", "analyze jugs -o"]


class Outputs(ProgramTest):
    def test_a_link_is_followed_and_the_mode_kept(self):
        (self.folder / "sub").mkdir()
        link, target = self.folder / "sub/link.html", self.folder / "target"
        link.symlink_to("../target")
        for command in WRITERS:
            self.write("target", "old")
            target.chmod(0o640)
            self.ramify(f"{command} sub/link.html")
            self.assertTrue(link.is_symlink())
            self.assertGreater(target.stat().st_size, 100)
            self.assertEqual(stat.S_IMODE(target.stat().st_mode), 0o640)

    def test_a_link_to_nothing_makes_its_target(self):
        (self.folder / "link.svg").symlink_to("new.svg")
        self.ramify("expr 1+2 -o link.svg")
        self.assertIn("<svg", (self.folder / "new.svg").read_text())
        (self.folder / "loop.svg").symlink_to("loop.svg")
        self.refuse("expr 1+2 -o loop.svg", "cannot write loop.svg")

    def test_a_pipe_gets_the_whole_output(self):
        pipe = self.folder / "pipe.html"
        os.mkfifo(pipe)
        for command in WRITERS[:2]:
            self.ramify(f"{command} plain.html")
            reader = subprocess.Popen(["cat", pipe], stdout=subprocess.PIPE)
            self.addCleanup(reader.kill)
            self.ramify(f"{command} pipe.html")
            self.assertEqual(reader.communicate(timeout=60)[0], (self.folder / "plain.html").read_bytes())
            self.assertTrue(pipe.is_fifo())


class Programs(ProgramTest):
    def script(self, name, body):
        (self.folder / self.write(name, f"#!/bin/sh\n{body}\n")).chmod(0o755)

    def environment(self, **more):
        return {**os.environ, "PATH": f"{self.folder}:{os.environ['PATH']}", **more}

    def test_compiling_while_sigchld_is_ignored(self):
        run = subprocess.run([PROGRAM, *NATIVE.split()], env=self.environment(RAMIFY_CACHE=str(self.folder)),
                             capture_output=True, preexec_fn=lambda: signal.signal(signal.SIGCHLD, signal.SIG_IGN))
        self.assertEqual((run.returncode, run.stderr), (0, b""))

    def test_a_signal_ends_graphviz_too(self):
        self.script("dot", "trap 'touch ended; exit' TERM; touch started; sleep 60 & wait")
        for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
            process = subprocess.Popen([PROGRAM, *"tree nim 1,2 --graph -o t.svg".split()], cwd=self.folder,
                                       env=self.environment(TMPDIR=str(self.folder)), stdout=subprocess.DEVNULL,
                                       stderr=subprocess.DEVNULL,
                                       preexec_fn=lambda: signal.signal(number, signal.SIG_DFL))
            self.take("started")
            process.send_signal(number)
            self.take("ended")
            self.assertIn(process.wait(), (3, -number))
            self.assertFalse((self.folder / "t.svg").exists())

    def take(self, name):
        deadline = time.monotonic() + 30
        while not (self.folder / name).exists() and time.monotonic() < deadline:
            time.sleep(0.05)
        (self.folder / name).unlink()

    def test_the_slurm_script_requeues_only_after_progress(self):
        script = re.search(r"```sh\n(#!/bin/bash\n#SBATCH.*?)```", (ROOT / "docs/scale.md").read_text(), re.S)[1]
        self.script("scontrol", "echo $@")
        self.script("srun", f"'{PROGRAM}' $JOB --work connect4 > log")

        def requeues(job):
            env = self.environment(JOB=job, SCRATCH=str(self.folder), SLURM_JOB_ID="7", SLURM_CPUS_PER_TASK="1")
            run = subprocess.run(["bash", "-c", script], cwd=self.folder, env=env, capture_output=True, text=True)
            return run.stdout == "requeue 7\n"
        jobs = ["--depth 2", "--memory 1k", "--depth 4", "--depth 4", ""]
        self.assertEqual([requeues(f"solve jugs {job}") for job in jobs], [True, False, True, False, False])


class Cache(ProgramTest):
    def test_a_relative_cache_home_is_ignored(self):
        self.ramify(NATIVE, env={"RAMIFY_CACHE": "", "XDG_CACHE_HOME": "relative", "HOME": str(self.folder)})
        self.assertEqual([path.name for path in self.folder.iterdir()], [".cache"])

    def test_an_unusable_cache_is_noted_once(self):
        notes = self.ramify(NATIVE, env={"RAMIFY_CACHE": str(self.folder / self.write("file", "") / "cache")}).stderr
        self.assertEqual(notes.count("the cache cannot be used"), 1)
        self.assertIn("file/cache", notes)
