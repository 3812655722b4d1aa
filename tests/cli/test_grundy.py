"""Heap games: periods against published ones, and Bouton's theorem against search."""
import itertools
import json

from harness import ProgramTest

# (preperiod, period), as listed in tczajka/octal-games.
PERIODS = {".77": (71, 12), ".4": (54, 34), ".1": (2, 1), "4.3": (2, 2), "4": (1, 2), ".055": (259, 148),
           ".45": (498, 20), ".156": (3479, 349), ".165": (5181, 1550), ".644": (3256, 442), ".127": (46578, 4)}


class Grundy(ProgramTest):
    def test_published_periods(self):
        for code, (start, period) in PERIODS.items():
            self.expect(f"grundy {code} --up-to {2 * (start + period) + 3}", preperiod=start, period=period)

    def test_a_period_is_claimed_only_once_proved(self):
        self.expect("grundy .77 --up-to 167", period=12)
        self.expect("grundy .77 --up-to 166", period=None, preperiod=None)
        self.expect("grundy .6 --up-to 1000", period=None)
        self.expect("grundy --subtract 50 --up-to 40", period=None)

    def test_values(self):
        self.expect("grundy 0·77 --up-to 11", values=[0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6])
        self.expect("grundy .77 --up-to 0", values=[0])
        self.expect("grundy --subtract '{4, 1, 3}' --up-to 10", values=[0, 1, 0, 1, 2, 3, 2, 0, 1, 0, 1], period=7)
        self.expect("grundy --subtract 1..300 --up-to 700", values=[n % 301 for n in range(701)], period=301)

    def test_sums(self):
        self.expect("grundy .77 --heaps 5", value="win", best="take 1 from heap 1, leaving 2 and 2", after=[2, 2])
        self.expect("grundy .77 --heaps 1,4", value="loss", nimber=0, best=None, after=None)
        self.expect("grundy 4 --heaps 2", best="split heap 1 into 1 and 1")
        self.expect(f"grundy --subtract 1..3 --heaps 4,{10**18 - 1}", nimber=3, after=[3, 10**18 - 1])

    def test_a_stopped_run_keeps_its_values(self):
        result = self.expect(f"grundy .6 --heaps {10**18} --up-to 3 --time 0.2s", exit=3, values=[0, 0, 1, 2])
        self.assertNotIn("value", result)

    def test_bad_input(self):
        for arguments, says in [("", "--subtract"), (".77 --subtract 1", "either"), (".78", "place 2"),
                                ("77", "point"), ("1.7", "0 or 4"), ("0.", "digit"), ("--subtract 0,1", "never end"),
                                ("--subtract 1,x", "'x'"), ("--subtract 1..9999999", "limit"),
                                (".77 --heaps 3,-1", "'-1'"), (".77 --up-to -1", "--up-to")]:
            self.refuse("grundy " + arguments, says)


class Nim(ProgramTest):
    def test_the_theorem_agrees_with_search(self):
        piles = "\n".join(",".join(map(str, piles)) for piles in itertools.product(range(5), repeat=3))
        for misere in ("true", "false"):
            command = f"solve nim --file - --set misere={misere} --each --json"
            weak, searched = ([json.loads(line) for line in self.ramify(command + way, stdin=piles).stdout.splitlines()]
                              for way in (" --weak", " --algorithm minimax"))
            self.assertEqual(len(weak), 125)
            for ours, theirs in zip(weak, searched):
                self.assertEqual(ours["value"], theirs["value"])
                self.assertEqual([move["value"] for move in ours["moves"]], [move["value"] for move in theirs["moves"]])
                keeping = [move["move"] for move in theirs["moves"] if move["value"] == theirs["value"]]
                self.assertEqual(ours["best"], keeping[0] if keeping else None)

    def test_huge_piles(self):
        huge = 10**18
        self.expect(f"solve nim {huge},{huge},1,1 --weak", value="loss", best="take 1 from pile 1")
        self.expect(f"solve nim 1,{huge},1 --weak", value="win", best=f"take {huge - 1} from pile 2")
        self.expect(f"solve nim 1,{huge},1 --weak --set misere=false", value="win", best=f"take {huge} from pile 2")
        self.expect(f"solve nim {','.join([str(huge)] * 11)} --weak", value="win", best=f"take {huge} from pile 1")
