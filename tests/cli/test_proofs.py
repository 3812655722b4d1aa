"""Proof files: written, checked, played from and drawn. Also proof-number search, and resuming a game."""
from harness import ProgramTest

# The first player can always pass the turn on and come back, so a win must be made to end.
RING = """game ring
state at : 0..6 = 0
move back if mover == A and 0 < at < 5:
    at -= 1
move on if at < 6:
    at += 1
lose if at == 6 and mover == B
draw if at == 6
move wait if mover == B:
    at = at
"""

TAKE = """game take
param most = 3
state left : 0..10 = 10
move take(n in 1..most) if n <= left:
    left -= n
"""


class ProofTest(ProgramTest):
    def test_a_proof_gives_the_value_that_was_found(self):
        self.write("ring.rules", RING)
        for game in ("tictactoe", "tictactoe --after 'b2 a2'", "nim 1,2,3", "hex --set size=3", "kalah --set pits=3",
                     "boxes", "dodgem", "ring.rules", "connect4 --set width=4 --set height=4", "tictactoe XXXOO...."):
            for option in ("", "--weak", "--algorithm proof"):
                with self.subTest(game=game, option=option):
                    solved = self.answer(f"solve {game} {option} --proof p")
                    checked = self.expect(f"verify {game} --proof p", valid=True, assumes=[], value=solved["value"],
                                          score=solved["score"], proof=solved["proof"])
                    self.assertEqual(checked["proof"]["bytes"], (self.folder / "p").stat().st_size)
                    if not option:
                        self.assertEqual(checked["plies"], solved["plies"])

    def test_a_proof_is_for_one_problem(self):
        self.ramify(["solve", self.write("take.rules", TAKE), "--proof", "p"])
        self.expect(["verify", self.write("same.rules", "# Comment\n" + TAKE + "progress left\n"), "--proof", "p"],
                    valid=True, value="win", plies=5)
        self.refuse("verify take.rules --set most=4 --proof p", "other parameters")
        self.refuse("verify take.rules --after 'take(1)' --proof p", "another start")
        self.refuse(["verify", self.write("other.rules", TAKE + "stuck wins\n"), "--proof", "p"], "other rules")
        self.expect("verify nim --proof p", exit=2, valid=False)
        self.refuse("play nim --proof p", "other rules")

    def test_damage_is_refused(self):
        self.ramify("solve tictactoe --proof p")
        sound = (self.folder / "p").read_bytes()
        for at in range(21, len(sound), len(sound) // 12):
            for bad in (sound[:at], sound[:at] + bytes([sound[at] ^ 4]) + sound[at + 1:]):
                self.refuse(["verify", "tictactoe", "--proof", self.write("bad", bad)], "damaged", exit=4)
        self.refuse(["verify", "tictactoe", "--proof", self.write("bad", "text")], "not a proof file")

    def test_what_cannot_have_a_proof_is_refused(self):
        self.refuse("solve jugs --proof p", "games without chance")
        self.refuse("solve pig --proof p", "games without chance")
        self.refuse("solve toothpicks --sweep size=1..3 --proof p", "one position")
        self.refuse("solve nim --proof missing/p", "missing")
        self.refuse(["solve", self.write("take.rules", TAKE), "--proof", "take.rules"], "would replace")
        self.refuse("tree nim --proof p", "--strategy")
        self.expect("solve connect4 --time 0.1s --proof p", exit=3)
        self.assertFalse((self.folder / "p").exists())

    def test_play_and_trees_take_their_moves_from_it(self):
        self.ramify(["solve", self.write("take.rules", TAKE), "--proof", "p"])
        # No search could finish in this memory.
        played = self.answer("play take.rules --proof p --memory 1", stdin="take(1)\ntake(3)\n")
        self.assertEqual((played["moves"], played["winner"]), ([f"take({n})" for n in (2, 1, 3, 3, 1)], "A"))
        self.assertIn("the proof gives A a win", self.ramify("play take.rules --proof p --side A", stdin="hint").stdout)
        astray = self.ramify("play take.rules --proof p --side A", stdin="take(1)\nhint").stdout
        self.assertIn("with best play B wins", astray)
        self.assertEqual(self.ramify("tree take.rules --strategy --proof p").stdout,
                         self.ramify("tree take.rules --strategy").stdout)


class ProofNumberTest(ProgramTest):
    def test_it_agrees_with_retrograde(self):
        for game in ("tictactoe", "nim 2,3,5", "hex --set size=3", "kalah --set pits=3 --set seeds=2", "coins 5,-9,3"):
            found = self.answer(f"solve {game} --algorithm proof --each")
            exact = self.answer(f"solve {game} --algorithm retrograde --weak --each")
            self.assertEqual((found["stats"]["algorithm"], found["moves"]), ("proof", exact["moves"]))

    def test_a_loop_goes_to_retrograde(self):
        self.write("spin.rules", "game spin\nstate n : 0..2 = 0\nmove on:\n    n = (n + 1) % 3\n")
        answer = self.expect("solve spin.rules --algorithm proof", value="draw")
        self.assertEqual(answer["stats"]["algorithm"], "retrograde")


class ResumeTest(ProgramTest):
    def test_a_later_run_starts_from_what_was_proved(self):
        game = ["solve", "othello", "--set", "width=5", "--set", "height=4", "--threads", "1"]
        whole = self.answer(game)
        self.expect([*game, "--work", "w"], score=whole["score"], best=whole["best"])
        resumed = self.expect([*game, "--work", "w"], score=whole["score"], best=whole["best"])
        self.assertLess(resumed["stats"]["positions"], whole["stats"]["positions"] / 2)
        self.refuse([*game, "--work", "w", "--weak"], "another search")
