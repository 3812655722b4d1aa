"""A copy of a catalog model reads and answers as the model does, and an edited one as its own rules say."""
from harness import ProgramTest

HOOK = "#######\n#+    #\n# #$# #\n# $.  #\n#     #\n#######\n"


class Copies(ProgramTest):
    def copy(self, model, *edits):
        text = self.ramify(["list", model]).stdout
        for old, new in edits:
            self.assertIn(old, text)
            text = text.replace(old, new)
        return self.write("mine.rules", text)

    def test_the_notation_and_the_specialist_survive_a_new_name_and_comments(self):
        for model, arguments in (("sokoban", [HOOK]), ("connect4", ["2252576253462244111563365343671351441"]),
                                 ("nim", ["1000000000000,7", "--weak"]), ("rushhour", ["..B.AAB........x"]),
                                 ("tiles", ["123/405/786"]), ("hanoi", ["[2] [1] []"]), ("pocket", ["R U"]),
                                 ("tictactoe", ["XO.XO...."]), ("jugs", ["3-5"]), ("brainvita", ["oo.o"]),
                                 ("klotski", ["BAAC/BAAC/D..E"]), ("toothpicks", ["(7)"])):
            with self.subTest(model):
                mine = self.copy(model, (f" {model}\nnotation", "  mine  # Mine.\n\nnotation"))
                answers = [self.answer(["solve", name, *arguments, "--threads", 1]) for name in (model, mine)]
                for answer in answers:
                    answer.update(stats=answer["stats"]["why"], model=None)
                self.assertEqual(*answers)

    def test_defaults_are_the_file_s_own(self):
        level = "#######\n#.@-#-#\n#$*-$-#\n#---$-#\n#-..--#\n#--*--#\n#######\n"
        self.expect(["solve", self.copy("sokoban", (level, HOOK))], length=4)
        self.expect(["solve", self.copy("hanoi", ("pegs = 3", "pegs = 4")), "4,1,1"], length=5)
        self.expect(["solve", self.copy("jugs", ("[3, 5]", "[4, 9]")), "--set", "filling=4,9"], length=0)
        self.expect(["solve", self.copy("tiles", ("(i + 1) % len(start)", "i")), "102345678"], length=1)

    def test_edited_rules_get_their_own_answers(self):
        three = self.copy("connect4", ("other], 4)", "other], 3)"))
        self.expect(["solve", three, "2233", "--set", "width=4", "--set", "height=3"], value="win", plies=1)
        self.refuse(["solve", three, "112233"], "move 6", "over")
        self.expect(["solve", self.copy("nim", ("n in 1..(", "n in 2..(")), "1,1", "--weak"], value="loss")
        holes = self.copy("sokoban", ('marked("#")', 'marked("#~")'))
        self.expect(["solve", holes, "######|#@$~.#|######"], exit=1)
        far = self.copy("sokoban", ("{b + d}\n    reach", "{b + 2 * d}\n    reach"))
        self.assertNotIn("lurd", self.expect(["solve", far, "######|#@$-.#|######"], length=1))
        self.assertIn("Goal: twist[0] == 2", self.ramify(
            ["solve", self.copy("pocket", ("goal all(", "goal twist[0] == 2\n# ")), "U"]).stdout)

    def test_a_notation_takes_ranges_as_plain_rules_do(self):
        for model, ranges, lists in (("tiles", "1,0,2,3 --set target=0..3", "1,0,2,3 --set target=0,1,2,3"),
                                     ("jugs", "3..5", "3,4,5"), ("nim", "1..4", "1,2,3,4")):
            answers = [self.answer(f"solve {self.copy(model)} {given}") for given in (ranges, lists)]
            self.assertEqual({**answers[0], "stats": None}, {**answers[1], "stats": None})

    def test_a_notation_follows_what_is_renamed(self):
        for model, position, names in (("sokoban", HOOK, ("level", "floor", "targets", "boxes", "reach")),
                                       ("jugs", "3-5", ("capacity", "level")), ("tiles", "123/405/786", ("width",))):
            mine = self.copy(model, *((name, f"my_{name}") for name in names))
            self.assertIn(f"'my_{names[0]}'", self.ramify(["solve", mine, position]).stderr)
            expected = self.answer(["solve", model, position])
            self.expect(["solve", mine, position], length=expected["length"], optimal=True)

    def test_a_notation_names_what_it_lacks(self):
        for model, old, new, says in (("tiles", "param width", "const width", "'param width'"),
                                      ("cube", "flip[i in 0..11]", "flip[i in 0..12]", "12 of them"),
                                      ("sokoban", "param level", "const level", "'param level'"),
                                      ("nim", "notation nim", "notation nym", "did you mean 'nim'")):
            self.refuse(["solve", self.copy(model, (old, new))], "mine.rules:", says)
