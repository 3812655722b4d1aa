"""Moves that add modulo a number are solved as a linear system, and held to Dijkstra's algorithm."""
import heapq
import random

from harness import ProgramTest

LIGHTS = """puzzle lights
param size = 4
board grid(size, size)
state lit : cells = board
move press(c in board):
    lit ^= {c} | {c + d for d in orthogonal if c + d in board}
goal lit == {}
"""


def cheapest(start, moduli, moves, goals):
    seen, queue = set(), [(0, start)]
    while queue:
        cost, dials = heapq.heappop(queue)
        if any(all(dials[i] == value for i, value in goal.items()) for goal in goals):
            return cost
        if dials not in seen:
            seen.add(dials)
            for step, price in moves:
                heapq.heappush(queue, (cost + price, tuple((a + b) % m for a, b, m in zip(dials, step, moduli))))
    return None


def random_dials(chance):
    """Mixed moduli, inverse and free moves, and goals that are several or partial."""
    moduli = chance.choice([(4, 6, 8, 9, 5), (6, 6, 6, 6, 6), (12, 10, 8, 9), (4, 4, 4, 4, 4, 4, 2)])
    moves = [([chance.randrange(m) for m in moduli], chance.choice([0, 1, 1, 2, 5])) for _ in range(len(moduli))]
    moves += [([-a for a in step], chance.randint(1, 3)) for step, _ in chance.sample(moves, chance.randint(0, 2))]
    start = tuple(chance.randrange(m) for m in moduli)
    goals = [{i: chance.randrange(m) for i, m in enumerate(moduli) if chance.random() < .9 or i == 0}
             for _ in range(chance.randint(1, 2))]
    lines = ["puzzle dials"] + [f"state x{i} : 1..{m} = {start[i] + 1}" for i, m in enumerate(moduli)]
    for number, (step, price) in enumerate(moves):
        lines += [f"move m{number}():", f"    cost {price}"]
        lines += [f"    x{i} = (x{i} - 1 + {a % m}) % {m} + 1" for i, (a, m) in enumerate(zip(step, moduli))]
    lines.append("goal " + " or ".join(" and ".join(f"x{i} == {v + 1}" for i, v in goal.items()) for goal in goals))
    return "\n".join(lines) + "\n", cheapest(start, moduli, moves, goals)


class Linear(ProgramTest):
    def test_lights_out(self):
        self.write("lights.rules", LIGHTS)
        for size, presses in {5: 15, 6: 28, 7: 33, 9: 25}.items():
            answer = self.expect(f"solve lights.rules {size}", length=presses, optimal=True)
            self.assertLess(answer["stats"]["positions"], 10000)

    def test_random_dials(self):
        chance, linear = random.Random(1), 0
        for _ in range(30):
            text, cost = random_dials(chance)
            with self.subTest(text):
                answer = self.answer(["solve", self.write("d.rules", text)], 1 if cost is None else 0)
                self.assertEqual(answer["cost"], cost)
                linear += "linear system" in answer["stats"]["why"]
        self.assertGreater(linear, 8)
