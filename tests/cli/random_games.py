"""Small PuzzleScript games whose rules are drawn at random, so that they get in one another's way."""
import random

LAYERS = [["t", "u"], ["player", "a", "b", "wall"], ["c", "d"]]
PROPERTIES = {"solid": ["a", "b"], "thing": ["a", "c", "t"], "top": ["c", "d"]}
HEAD = "OBJECTS\n\n" + "".join(f"{name}\nred\n\n" for name in ["background", *sum(LAYERS, [])]) + """LEGEND
. = background
p = player
# = wall
* = a and t
% = b and c
pair = b and d
""" + "".join(f"{name} = {' or '.join(members)}\n" for name, members in PROPERTIES.items()) + """SOUNDS
COLLISIONLAYERS
background
""" + "".join(", ".join(layer) + "\n" for layer in LAYERS)
MOVEMENTS = [">", ">", ">", "<", "^", "v", "up", "left", "action", "stationary", "no", "no"]
BOUND = ["moving", "horizontal", "perpendicular", "parallel", "orthogonal"]


class Maker:
    def __init__(self, seed):
        self.random = random.Random(seed).random

    def pick(self, options):
        return options[int(self.random() * len(options))]

    def maybe(self, chance, text):
        return text if self.random() < chance else ""

    def item(self, names, modifiers, late):
        name = self.pick(names)
        modifier = self.maybe(0.45, self.pick(["no", ""] if late else modifiers))
        return ("" if (modifier, name) == ("no", "pair") else modifier), name

    def cell(self, late):
        """Both sides of a cell. The right one is the left with a change or two."""
        names = [*sum(LAYERS, []), "player", "player", "a", "pair", *PROPERTIES]
        before = [self.item(names, MOVEMENTS + BOUND, late) for _ in range(self.pick([0, 1, 1, 1, 1, 2]))]
        before = list({name: (modifier, name) for modifier, name in before}.values())
        after = [(self.item([name], MOVEMENTS[:-2], late)[0].replace("no", "") if self.random() < 0.5 else modifier,
                  name) for modifier, name in before if modifier != "no" and self.random() < 0.8]
        if self.random() < 0.35:
            layer = self.pick(LAYERS)
            after = [item for item in after if not {item[1], *PROPERTIES.get(item[1], [])} & {*layer, "pair"}]
            after.append(self.item(layer, MOVEMENTS, late))
        return [" ".join(" ".join(item) for item in side) for side in (before, after)]

    def rule(self, late):
        sides = ["", ""]
        for _ in range(self.pick([1, 1, 1, 2, 2, 3])):
            cells = [self.cell(late) for _ in range(self.pick([1, 2, 2, 2, 3]))]
            for at in range(len(cells) - 1, 0, -1):
                if self.random() < 0.15:
                    cells.insert(at, ["...", "..."])
            sides = [text + "[ " + " | ".join(cell[side] for cell in cells) + " ] " for side, text in enumerate(sides)]
        command = self.maybe(0.3, self.pick(["again", "again", "again", "cancel", "restart", "checkpoint", "win"]))
        return " ".join(["late" if late else self.maybe(0.25, "rigid"),
                         self.maybe(0.4, self.pick(["up", "down", "left", "right", "horizontal", "vertical"])),
                         sides[0], "->", "" if command and self.random() < 0.3 else sides[1], command])

    def game(self):
        prelude = [self.maybe(0.25, switch) for switch in ("run_rules_on_level_start", "require_player_movement",
                                                           "noaction")]
        rules = [self.maybe(0.6, self.maybe(0.3, "rigid ") + "[ > player | solid ] -> [ > player | > solid ]")]
        for _ in range(self.pick([1, 2, 3, 4])):
            late = self.random() < 0.3
            group = "\n+ ".join(self.rule(late) for _ in range(self.pick([1, 1, 1, 2])))
            rules.append(f"startloop\n{group}\n{self.rule(late)}\nendloop" if self.random() < 0.1 else group)
        goal = self.pick(["all t on solid", "no c", "some player on u\nno d on t", "some pair", "all top on b", ""])
        rows = ["".join(self.pick(".......pp#abcdtu*%") for _ in range(5)) for _ in range(4)]
        return "\n".join([*prelude, HEAD, "RULES", *rules, "WINCONDITIONS", goal, "LEVELS", "p" + rows[0][1:],
                          *rows[1:], ""])


def random_game(seed):
    return Maker(seed).game()
