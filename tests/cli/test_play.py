"""ramify play, with its lines typed through a pipe."""
import json

from harness import ProgramTest


class Play(ProgramTest):
    def play(self, command, *lines):
        run = self.ramify(f"play {command} --json", stdin="".join(line + "\r\n" for line in lines))
        return json.loads(run.stdout), run.stderr

    def test_the_solver_punishes_a_slip(self):
        result, said = self.play("toothpicks 6", "3", "1")
        self.assertEqual((result["moves"], result["winner"]), (["3", "2", "1"], "B"))
        self.assertIn("You lose", said)

    def test_hints_win(self):
        result, said = self.play("toothpicks 6", "hint", "1", "hint", "3")
        self.assertEqual((result["moves"], result["winner"]), (["1", "1", "3", "1"], "A"))
        self.assertIn("Hint: 1 (with best play A wins in 4 moves)", said)

    def test_sides(self):
        self.assertEqual(self.play("nim 1,2,2 --side B")[0]["moves"], ["take 1 from pile 1"])
        self.assertEqual(self.play("nim 1,2,2", "swap")[0]["moves"], ["take 1 from pile 1"])
        self.assertEqual(self.play("tictactoe --side both", "a1", "B2")[0]["moves"], ["a1", "b2"])
        self.refuse("play jugs --side A", "puzzle")

    def test_undo_takes_back_the_reply_too(self):
        result, said = self.play("toothpicks 6", "undo", "3", "1", "undo", "undo", "1", "quit", "1")
        self.assertEqual((result["moves"], result["complete"]), (["1", "1"], False))
        self.assertIn("no move to take back", said)

    def test_mistyped_moves(self):
        result, said = self.play("nim 1,2,2 --side both", "take 1 from pil 1", "take 3 from pile 1", "take 2", "99",
                                 "\x1b[A", "", "hnit", "2 3", "#1", " TAKE 1  from pile 2 ", "1")
        self.assertEqual(result["moves"], ["take 2 from pile 3", "take 1 from pile 1"] + ["take 1 from pile 2"] * 2)
        for words in "did you mean 'take 1 from pile 1'?", "could be any of", "'99' is not a legal move", "mean 'hint'":
            self.assertIn(words, said)
        self.assertNotIn("\x1b", said)

    def test_a_spent_budget_still_gives_a_move(self):
        for game in ("nim 100,200,301", "hex --set size=11 --engine interpreter"):
            result, said = self.play(f"{game} --side B --time 0.1s")
            self.assertEqual(len(result["moves"]), 1)
            self.assertIn("time budget", said)

    def test_a_puzzle(self):
        moves = self.answer("solve jugs")["moves"]
        result, said = self.play("jugs", "hint", *moves)
        self.assertEqual((result["moves"], result["complete"]), (moves, True))
        self.assertIn(f"Hint: {moves[0]} (the best way from here takes 6 moves)", said)
        self.assertIn("Solved in 6 moves", said)
        self.assertIn("no goal can be reached", self.play("jugs 2,6 --set target=5", "hint")[1])

    def test_tables_take_the_place_of_the_search(self):
        self.ramify("table build toothpicks 21 -o game.table")
        self.ramify("table build jugs -o jugs.table")
        for source in "toothpicks --table game.table", "--table game.table", "game.table":
            result, said = self.play(f"{source} --depth 0", "3", "hint")
            self.assertEqual(result["position"], "17")
            self.assertIn("B wins in 9 moves", said)
        self.assertIn("takes 6 moves", self.play("jugs.table --depth 0", "hint")[1])
        self.assertEqual(self.answer("tree toothpicks 6 --table game.table --values --depth 1")["root"]["plies"], 4)
        self.refuse("play nim --table game.table", "is a table of toothpicks")
        self.refuse("play toothpicks --set most=4 --table game.table", "rules")
        self.refuse("play game.table 22", "does not hold")

    def test_without_a_solution_it_still_looks_ahead(self):
        # A depth limit stops the search on any machine, as a time limit might not.
        result, said = self.play("tictactoe --side B --depth 0 --after a1,b1,a2,b2")
        self.assertEqual(result["moves"], ["a3"])
        self.assertIn("not solved", said)
        self.assertEqual(self.play("tictactoe --side A --depth 0 --after a1,b2,a2")[0]["moves"], ["a3"])

    def test_a_page_needs_the_web_build(self):
        run = self.ramify("play nim -o nim.html", exit=4, env={"RAMIFY_WEB": str(self.folder)})
        self.assertIn("scripts/web", run.stderr)
        self.assertEqual(list(self.folder.iterdir()), [])
        self.refuse("play nim 1,x -o nim.html", "'x'")
