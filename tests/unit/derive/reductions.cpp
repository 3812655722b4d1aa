// Holds circuits to the interpreter, and each derived technique, alone and with the others, to plain search.
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <ramify/plan/puzzle.hpp>
#include <random>
#include <set>

#include "derive/abstractions.hpp"
#include "derive/cover_search.hpp"
#include "derive/like_pieces.hpp"
#include "derive/simplify.hpp"
#include "plan/reduced_space.hpp"
#include "plan/task.hpp"
#include "rules/random_rules.hpp"

namespace ramify {
namespace {

using rules::Circuit;
using rules::Gate;
using rules::Program;
using Texts = std::vector<std::string>;

Program program_of(const std::string& text) { return Program({"generated.rules", text}); }

std::unique_ptr<detail::Space> space_of(const Program& program, Meter& meter) {
  return backend::open_space(program, program.start(), meter, {false, backend::Folding::none, backend::Engine::vm});
}

bool holds(const Circuit& circuit, const Circuit::Node& node, std::int64_t inputs, const Key& key) {
  if (node.kind == Circuit::Kind::test) {
    const rules::GroundVariable& var = circuit.vars()[static_cast<std::size_t>(node.number)];
    return node.codes[rules::runtime::get_bits(key.data(), var.offset, var.bits)];
  }
  if (node.kind == Circuit::Kind::total)
    return (node.codes >> static_cast<std::size_t>(inputs - circuit[node.inputs[0]].number))[0];
  if (node.kind == Circuit::Kind::all) return inputs == std::ssize(node.inputs);
  return (inputs > 0) != (node.kind == Circuit::Kind::negation);
}

/// Fixpoints start false, and those whose inputs are settled rise first.
std::vector<std::int64_t> evaluate(const Circuit& circuit, const Key& key) {
  std::vector<std::int64_t> values(circuit.size());
  const auto value_of = [&](Gate gate) -> std::int64_t {
    const Circuit::Node& node = circuit[gate];
    std::int64_t sum = 0;
    for (const Gate input : node.inputs) sum += values[input];
    if (node.kind == Circuit::Kind::term) return sum * node.number;
    return node.kind == Circuit::Kind::sum ? sum : static_cast<std::int64_t>(holds(circuit, node, sum, key));
  };
  Gate settled = 0;
  Gate last_input = 0;
  for (Gate gate = 0; gate < circuit.size(); ++gate) {
    const bool loops = circuit[gate].kind == Circuit::Kind::fixpoint;
    if (loops) last_input = std::max(last_input, circuit[gate].inputs[0]);
    if (gate < last_input) continue;
    for (bool goes_on = true; std::exchange(goes_on, false);) {
      for (Gate open = settled; open <= gate; ++open) {
        const std::int64_t value = value_of(open);
        goes_on = std::exchange(values[open], value) != value || goes_on;
      }
    }
    settled = gate + 1;
  }
  return values;
}

std::set<std::pair<Key, Cost>> children_of(const rules::CircuitTask& task, const std::vector<std::int64_t>& values,
                                           const Key& key) {
  const auto number = [&](const rules::CircuitTask::Cases& cases) {
    const auto found = std::ranges::find_if(cases, [&](const auto& one) { return values[one.second] != 0; });
    return found == cases.end() ? -1 : found->first;
  };
  std::set<std::pair<Key, Cost>> children;
  for (const rules::CircuitTask::Move& move : task.moves) {
    if (values[move.legal] == 0) continue;
    Key next = key;
    for (const auto& [var, cases] : move.changes) {
      const rules::GroundVariable& ground = task.circuit.vars()[var];
      rules::runtime::put_bits(next.data(), ground.offset, ground.bits, static_cast<detail::Word>(number(cases)));
    }
    children.emplace(next, number(move.cost));
  }
  return children;
}

/// Returns how many positions were compared.
int expect_circuit_agrees(const Program& program) {
  const auto task = rules::find_circuit(program.model(), &program.start(), {300'000});
  std::minstd_rand random(1);
  Key key = program.start();
  int compared = 0;
  try {
    for (; task && compared < 12; ++compared) {
      const std::vector<rules::LegalMove> moves = program.moves(key);
      std::set<std::pair<Key, Cost>> expected;
      for (const rules::LegalMove& move : moves) expected.emplace(move.next, move.cost);
      const std::vector<std::int64_t> values = evaluate(task->circuit, key);
      EXPECT_EQ(children_of(*task, values, key), expected) << program.spell(key);
      EXPECT_EQ(values[task->goal] != 0, program.is_goal(key)) << program.spell(key);
      key = moves.empty() ? program.start() : moves[random() % moves.size()].next;
    }
  } catch (const InputError&) {
    return compared;
  }
  return compared;
}

unsigned seeds(unsigned usual) {
  const char* const asked = std::getenv("RAMIFY_SEEDS");
  return asked != nullptr ? static_cast<unsigned>(std::stoul(asked)) : usual;
}

TEST(Circuits, AgreeWithTheInterpreterOnRandomRules) {
  int compared = 0;
  for (unsigned seed = 0; seed < 2 * seeds(60); seed += 2) {
    const std::string text = RandomRules(seed).file();
    SCOPED_TRACE(text);
    try {
      compared += expect_circuit_agrees(program_of(text));
    } catch (const InputError&) {
      continue;
    }
  }
  EXPECT_GT(compared, 100);
}

/// Fills `$a~b~c;` with one of its alternatives, and `#n` with a digit below n.
std::string vary(const std::string& pattern, std::minstd_rand& random) {
  std::string text;
  for (std::size_t at = 0; at < pattern.size(); ++at) {
    if (pattern[at] == '#') {
      text += std::to_string(random() % static_cast<unsigned>(pattern[++at] - '0'));
    } else if (pattern[at] == '$') {
      Texts options{""};
      for (int depth = 1; depth > 0;) {
        const char next = pattern[++at];
        depth += (next == '$' ? 1 : 0) - (next == ';' ? 1 : 0);
        if (next == '~' && depth == 1) options.emplace_back();
        if (depth > 1 || (depth == 1 && next != '~')) options.back() += next;
      }
      text += vary(options[random() % options.size()], random);
    } else {
      text += pattern[at];
    }
  }
  return text;
}

/// Each has a symmetry, like pieces or moves that commute, and some ways to spoil that slightly.
const Texts searched{
    R"(state at[i in 0..5] : 0..3 = [#2, #2, #3, #2, #2, #3][i]
state lift : 0..3 = #2
move carry(way in [1, -1], a in 0..5, b in a..5) if lift + way in 0..3 and at[a] == lift == at[b]$~~ and a + b != #9;:
  lift += way
  at[a] = lift
  at[b] = lift
  require all(at[p + 3] == at[p] or all(at[q] != at[p + 3] for q in 0..2) for p in 0..$2~2~1;) or lift == #4
  $cost 1~cost 1 + lift~cost 2 if a == b else 3~cost 1 + a % 2;
goal all(at[i] == 3 for i in 0..$5~5~4;))",
    R"(state tube[t in 0..3] : list(1..3, 2) = [[1 + #3, 1 + #3], [1 + #3, 1 + #3], [1 + #3], []][t]
move drop(a in 0..3, b in 0..3) if a != b and tube[a] != [] and len(tube[b]) < 2$~~ and (a != #4 or b != #4);:
  require tube[b] == [] or last(tube[b]) $==~>=~!=; last(tube[a])
  tube[b].append(last(tube[a]))
  tube[a].pop()
goal all(ball == tube[t][0] for t in 0..3 for ball in tube[t])$~ and tube[#4] == [];)",
    R"(board grid($4, 4~4, 4~5, 3;)
const floor = board$~~ - {cell(#3, #3)};
state boxes : cells = {cell(1, 1), cell(2, 1 + #2)} & floor
state reach : cells = flood({cell(3, 0)}, floor - boxes, orthogonal)
move push(d in $orthogonal~orthogonal~[north, east, west];, b in boxes) if b - d in reach and b + d in floor - boxes:
  boxes = (boxes - {b}) | {b + d}
  reach = flood({b}, floor - boxes, orthogonal)
  $cost 1~cost 2 if d == north else 1~cost #3;
goal $boxes == {cell(0, 0), cell(3, 2)}~cell(#4, #3) in boxes~boxes == {cell(#4, #3), cell(#4, #3)};)",
    R"(state ball[i in 0..8] : 0..2 = [1 + #2, 1 + #2, #3, 1 + #2, 1 + #2, 0, #3, 0, 0][i]
def height(t) = count(ball[3 * t + j] != 0 for j in 0..2)
def top(t) = ball[(3 * t + height(t) + 8) % 9]
move pour(a in 0..2, b in 0..2) if a != b and height(a) > 0 and height(b) < 3 and ($height(b) == 0 or ~height(b) == 0 or ~;top(a) <= top(b)):
  ball[3 * b + height(b)] = top(a)
  ball[3 * a + height(a) - 1] = 0
goal all(ball[3 * t + j] in [0, ball[3 * t]] for t in 0..2 for j in 1..2))",
    R"(board grid(3, 3)
state token[i in 0..2] : cell = cell(i, #2)
move go(i in 0..2, d in $orthogonal~diagonal + [north]~orthogonal + diagonal;) if token[i] + d in board:
  require all(token[k] != token[i] + d for k in 0..$2~2~1;)
  token[i] += d
  $cost 1~cost 1~cost 1 + i // 2;
goal $all(token[i].y == 2 for i in 0..2)~all(token[i] == cell(2 - i, 2) for i in 0..2)~any(token[i] == cell(1, 1) for i in 0..2);)",
    R"(state hue[i in 0..5] : 0..3 = [#4, #4, #4, #4, #4, #4][i]
move turn(i in 0..$5~5~4;)$~ if hue[i] != hue[(i + 1) % 6]~ if hue[i] != 0;:
  swap hue[i], hue[(i + $1~2;) % 6]
  $cost 1~cost 1 + hue[i]~hue[i] = 3 - hue[i]~hue[(i + 3) % 6] = hue[i];
goal $all(hue[i] != hue[(i + 1) % 6] for i in 0..5)~all(hue[i] == [0, 0, 1, 2, 3, 3][i] for i in 0..$2~5;);)",
    R"(board grid(3, 3)
state lit : cells = {cell(#3, #3)}
state spent[i in 0..1] : bool = false
move press(c in board)$~ if c not in lit~ if not spent[c.x % 2];:
  lit $|=~^=; {c} | ({c + d for d in $orthogonal~diagonal~[east]; if c + d in board})
  $cost 1~cost 1 + c.x~spent[0] = c.y == #3;
move dim(c in ${}~row(0);): lit -= {c}
goal $lit == board~lit == row(1) or lit == board~row(#3) - lit == {};)",
    R"(state tile[i in 0..5] : distinct 0..5 = (i * 5 + #6) % 6
move slide(i in 0..5, j in 0..5) if tile[i] == 0 and abs(i - j) in [$1, 3~1, 2~2, 3;]:
  $cost 1~cost tile[j]~cost tile[j] % 2;
  swap tile[i], tile[j]
goal all(tile[i] == i for i in 0..$5~3;))"};

std::optional<Cost> cheapest(const detail::Space& plain, const Reduction& reduction, Meter& meter) {
  const ReducedSpace space(plain, reduction, [](std::size_t /*children*/) {});
  detail::Route route;
  detail::run_search(space, Algorithm::astar, {}, meter, route);
  if (route.status != Status::solved) return std::nullopt;
  if (reduction.orbits != nullptr) route.path = reduction.orbits->unfold(plain, route.path);
  detail::replay(plain, route);
  return route.cost;
}

TEST(Reductions, KeepTheCheapestCost) {
  std::map<std::string, int> applied;
  std::minstd_rand random(1);
  for (unsigned round = 0; round < seeds(128); ++round) {
    const std::string text = vary(searched[round % searched.size()], random);
    SCOPED_TRACE(text);
    const Program program = program_of("puzzle generated\n" + text);
    Meter meter({.threads = 1});
    const auto space = space_of(program, meter);
    const std::optional<Cost> expected = cheapest(*space, {}, meter);
    expect_circuit_agrees(program);

    auto circuit = rules::find_circuit(program.model(), &program.start(), {});
    ASSERT_TRUE(circuit);
    const derive::Orbits orbits(derive::find_symmetries(program.model(), *circuit, false), program.model().words);
    const auto matching = derive::match_like_pieces(program.model(), *circuit, program.start());
    const auto ground = derive::ground_task(program, derive::Goals::wanted, {200'000});
    std::optional<derive::StubbornSets> stubborn;
    std::optional<derive::Simplified> simple;
    std::shared_ptr<const derive::Heuristic> abstractions;
    if (ground) {
      if (derive::StubbornSets::suits(*ground)) stubborn.emplace(*ground);
      simple.emplace(derive::simplify(*ground, program.start()));
      const auto pieces = random() % 2 == 0 ? derive::Pieces::vars : derive::Pieces::values;
      abstractions =
          derive::abstract(simple->task, program.start(), pieces, 8 + (random() % 100), simple->factor, meter);
    }
    const Reduction all{orbits.is_trivial() ? nullptr : &orbits, stubborn ? &*stubborn : nullptr, matching.get(),
                        abstractions};
    for (const auto& [name, reduction] :
         std::map<std::string, Reduction>{{"orbits", {.orbits = all.orbits}},
                                          {"stubborn", {.stubborn_sets = all.stubborn_sets}},
                                          {"matching", {.matching = all.matching}},
                                          {"abstractions", {.abstractions = abstractions}},
                                          {"all", all}}) {
      if (!reduction.changes_space()) continue;
      ++applied[name];
      EXPECT_EQ(cheapest(*space, reduction, meter), expected) << name;
    }
  }
  for (const char* name : {"orbits", "stubborn", "matching", "abstractions"}) EXPECT_GT(applied[name], 8) << name;
}

const Texts filled{
    R"(board grid(5, 5)
state queens : cells = {}
move place(c in row(len(queens))) if not any(q.x == c.x or abs(q.x - c.x) == $c.y - q.y~1 and c.y - q.y == #3; for q in queens)$~ and c not in queens~ and len(queens & column(0)) < 1;:
  queens |= {c}$~~ | {cell(#5, 4)};
goal len(queens) == $5~5~4;$~ and cell(#5, #5) in queens~ and cell(#5, #5) not in queens;)",
    R"(state k : 0..6 = 0
state hue[i in 0..5] : 0..2 = 0
state seen[c in 0..2] : bool = false
move paint(c in $0..2~[2, 0, 0, 1];) if k < 6 and all(hue[i] != c for i in 0..k - 1 if (i * #5 + k) % 3 == 0)$~ and not seen[#3]~ and (k == 0 or seen[#3]);:
  hue[$k~k~k // 2;] = c
  seen[c] = $true~true~k % 2 == 0;
  k += 1
move skip() if $false~k < 5~k == #5;: k += 2
goal k == $6~6~5;$~ and seen[#3]~ and hue[#6] != 1;)",
    R"(board grid($4, 3~3, 3~2, 5;)
const shapes = [[dir(0, 0), east], [dir(0, 0), south], $[dir(0, 0)]~[dir(0, 0), east, south]~[dir(0, 0), southwest];]
state free : cells = board$~ - {cell(#2, #3)};
state used : bool = false
move lay(s in 0..2) if free != {} and all(first(free) + d in $free~free~board; for d in shapes[s])$~ and not (used and s == 2);:
  free -= {first(free) + d for d in shapes[s]}
  if s == 2: used = true
goal $free == {}~free == {} and used~free - row(0) == {};)",
    R"(board grid(3, 3)
state digit[c in board] : 0..3 = $0~1 + #3 if index(c) == #9 else 0;
def empty() = {c for c in board if digit[c] == 0}
def peers(c) = row(c.y) | $column(c.x)~{};
move write(d in $1..3~1..3~0..3;) if empty() != {} and $all(digit[p] != d for p in peers(first(empty())))~d not in [digit[p] for p in peers(first(empty()))]~count(digit[p] == d for p in peers(first(empty()))) $== 0~< 2; ;:
  digit[$first(empty())~first(empty())~last(empty());] = d
goal empty() == {}$~ and digit[cell(#3, #3)] == 2;)"};

/// The shortest plays, by their choices, in order.
std::vector<derive::Choices> shortest_plays(const Program& program) {
  std::vector<std::pair<Key, derive::Choices>> layer{{program.start(), {}}};
  std::vector<derive::Choices> found;
  for (int depth = 0; found.empty() && !layer.empty() && depth < 13; ++depth) {
    for (const auto& [key, choices] : std::exchange(layer, {})) {
      if (program.is_goal(key)) found.push_back(choices);
      const std::vector<rules::LegalMove> moves = found.empty() ? program.moves(key) : std::vector<rules::LegalMove>();
      for (std::size_t i = 0; i < moves.size(); ++i) layer.emplace_back(moves[i].next, choices).second.push_back(i);
    }
  }
  return found;
}

TEST(ExactCovers, GiveTheSameSolutionsInOrderOnAllThreads) {
  int covers = 0;
  int others = 0;
  std::minstd_rand random(1);
  for (unsigned round = 0; round < seeds(240); ++round) {
    const std::string text = vary(filled[round % filled.size()], random);
    SCOPED_TRACE(text);
    const Program program = program_of("puzzle generated\n" + text);
    auto counted = rules::find_counted_operators(program.model(), 500, {100'000});
    const auto cover = counted ? derive::as_exact_cover(std::move(*counted), program.start()) : std::nullopt;
    ++(cover ? covers : others);
    if (!cover) continue;
    const std::vector<derive::Choices> expected = shortest_plays(program);
    const derive::CoverSearch search(*cover);
    Meter meter({.threads = 1 + (round % 3)});
    const std::optional<derive::Choices> first = search.shortest(meter);
    ASSERT_EQ(first.has_value(), !expected.empty());
    if (!first) continue;
    EXPECT_EQ(std::ranges::count(expected, *first), 1);
    EXPECT_EQ(search.count(first->size(), UINT64_MAX, meter), expected.size());
    for (const std::uint64_t count : {std::uint64_t{expected.size()}, std::uint64_t{1} << 20}) {
      std::vector<derive::Choices> listed;
      search.list(first->size(), count, meter, [&](const derive::Choices& one) {
        listed.push_back(one);
        return true;
      });
      EXPECT_EQ(listed, expected);
    }
  }
  EXPECT_GT(covers, 40);
  EXPECT_GT(others, 40);
}

}  // namespace
}  // namespace ramify
