"""What version 0.1.0 wrote and answered. That version made the files in `RELEASED`: they are never made again."""
import json
import shutil

from harness import ROOT, ProgramTest

RELEASED = ROOT / "tests/files/version-0.1.0"


def cut_to(old, new):
    """`new` without the fields that it has gained."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {name: cut_to(old[name], new[name]) for name in old if name in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(cut_to, old, new))
    return new


class Released(ProgramTest):
    maxDiff = None

    def setUp(self):
        super().setUp()
        shutil.copytree(RELEASED, self.folder, dirs_exist_ok=True)

    def test_json_and_tables(self):
        for command, old in json.loads((RELEASED / "answers.json").read_text()).items():
            with self.subTest(command):
                new = self.answer(command, exit={"solved": 0, "unsolvable": 1, "stopped": 3}[old["status"]])
                self.assertEqual(cut_to(old, new), old)

    def test_stats_keep_their_fields(self):
        usual = {"algorithm", "why", "positions", "seconds", "peak_bytes"}
        self.assertLessEqual(usual, set(self.answer("solve jugs")["stats"]))
        self.assertLessEqual(usual | {"ranks", "resumed_at", "disk_bytes", "written_bytes", "sent_bytes"},
                             set(self.answer("count jugs --work new")["stats"]))

    def test_work_folders_resume(self):
        for folder, job in json.loads((RELEASED / "work.json").read_text()).items():
            with self.subTest(folder):
                resumed = self.expect(f"{job['command']} --work work/{folder}", **job["answer"])
                self.assertGreater(resumed["stats"]["resumed_at"], 0)
                if folder.startswith("table"):
                    self.expect("table verify out.table", ok=True)
