// Holds the VM, native code and the derived operators to the reference interpreter, position by position.
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <random>
#include <regex>
#include <set>
#include <tuple>

#include "backend/rules_space.hpp"
#include "catalog/catalog.hpp"
#include "ground/families.hpp"
#include "ground/progress.hpp"
#include "notation/play.hpp"
#include "random_rules.hpp"
#include "rules/analyse/hints.hpp"
#include "rules/runtime/bits.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace ramify {
namespace {

using backend::Engine;
using detail::Listing;
using rules::Program;

using Child = std::tuple<Key, Cost, bool, Score, std::tuple<Score, Score, bool>>;

/// The start and seeded play from it. A position whose moves fault is included, and ends its play.
std::set<Key> positions_of(const Program& program, int steps) {
  std::mt19937 random(1);
  std::set<Key> found;
  Key at = program.start();
  while (steps-- > 0) {
    found.insert(at);
    try {
      const auto moves = program.moves(at);
      at = moves.empty() ? program.start() : moves[random() % moves.size()].next;
    } catch (const rules::PositionError&) {
      at = *std::next(found.begin(), static_cast<std::ptrdiff_t>(random() % found.size()));
    }
  }
  return found;
}

/// None if the rules fault.
std::optional<std::vector<Child>> children_of(const detail::Space& space, const Key& key, Listing how) {
  detail::Children children(space, detail::Children::Detail::with_odds);
  try {
    children.expand(key.data(), 1, how);
  } catch (const rules::PositionError&) {
    return std::nullopt;
  }
  std::vector<Child> all;
  for (std::size_t i = 0; i < children.size(); ++i) {
    const detail::Edge& edge = children.edge(i);
    const auto [weight, total, first] = children.odds_of(i);
    all.emplace_back(children.copy(i), edge.cost, edge.again, how == Listing::declared ? edge.prefer : 0,
                     std::tuple(weight, total, first));
  }
  if (how == Listing::folded) std::ranges::sort(all);
  return all;
}

std::optional<std::tuple<bool, bool, Score, Cost, Score>> facts_of(const detail::Space& space, const Key& key) {
  try {
    const detail::Facts facts = space.facts(key.data(), ~0U);
    return std::tuple(facts.over, facts.dead, facts.score, facts.estimate, facts.progress);
  } catch (const rules::PositionError&) {
    return std::nullopt;
  }
}

/// Returns how many positions were compared without a fault.
int expect_agrees(Engine engine, const Program& program, int steps, backend::Folding folding = backend::Folding::all) {
  Meter meter;
  const auto reference =
      backend::open_space(program, program.start(), meter, {true, folding, Engine::interpreter, true});
  const auto lowered = backend::open_space(program, program.start(), meter, {true, folding, engine, true});
  backend::Kernel& kernel = *dynamic_cast<const backend::RulesSpace&>(*lowered).kernel();
  int sound = 0;
  int fallbacks = 0;
  for (const Key& key : positions_of(program, steps)) {
    SCOPED_TRACE(program.spell(key));
    const auto answers = [&](const detail::Space& space) {
      return std::tuple(children_of(space, key, Listing::declared), children_of(space, key, Listing::folded),
                        facts_of(space, key), space.folded(key), space.weigh(key.data(), 1));
    };
    const auto expected = answers(*reference);
    const std::uint64_t interpreted = kernel.interpreted;
    EXPECT_EQ(answers(*lowered), expected);
    if (!std::get<0>(expected) || !std::get<2>(expected)) continue;
    fallbacks += kernel.interpreted != interpreted ? 1 : 0;
    ++sound;
  }
  EXPECT_LE(fallbacks, 1) << "the code fell back on the interpreter even after it was relaxed";
  return sound;
}

/// The children, in the program's own keys, as a space in the compact layout gives them.
std::vector<Key> compact_children(const Program& program, const Key& key) {
  Meter meter;
  const auto space = backend::open_space(program, key, meter, {false, backend::Folding::none, Engine::vm, true});
  std::vector<Key> children;
  backend::search_compactly(*space, children, [&](const detail::Space& compact) {
    for (const Child& child : children_of(compact, compact.start(), Listing::declared).value_or(std::vector<Child>{}))
      children.push_back(std::get<0>(child));
  });
  return children;
}

/// Both bindings, both layouts, and the verifier.
int expect_vm_agrees(const Program& program, int steps) {
  const int sound = expect_agrees(Engine::vm, program, steps);
  for (const Key& key : positions_of(program, steps / 8)) {
    std::vector<Key> expected;
    try {
      for (const rules::LegalMove& move : program.moves(key)) expected.push_back(move.next);
    } catch (const rules::PositionError&) {
      expected.clear();
    }
    EXPECT_EQ(compact_children(program, key), expected) << program.spell(key);
  }
  Meter meter;
  const auto space = backend::open_space(program, program.start(), meter, {.engine = Engine::vm, .chance = true});
  backend::Kernel& kernel = *dynamic_cast<const backend::RulesSpace&>(*space).kernel();
  ir::verify(kernel.first()->module);
  ir::verify(kernel.specialised()->module);
  if (kernel.first() != kernel.specialised()) {
    kernel.add_steps(std::uint64_t{1} << 32);
    EXPECT_EQ(kernel.machine(), &kernel.specialised()->machine);
    expect_agrees(Engine::vm, program, steps);
  }
  return sound;
}

std::size_t code_in(const Key& key, const rules::GroundVariable& var) {
  return rules::runtime::get_bits(key.data(), var.offset, var.bits);
}

bool meets(const std::vector<rules::GroundVariable>& vars, const std::vector<rules::Condition>& conditions,
           const Key& key) {
  return std::ranges::all_of(conditions,
                             [&](const rules::Condition& c) { return c.allowed[code_in(key, vars[c.var])]; });
}

std::optional<Key> apply(const rules::Operators& operators, const rules::Operator& move, const Key& key) {
  if (!meets(operators.vars, move.conditions, key)) return std::nullopt;
  Key next = key;
  for (const rules::Effect& effect : move.effects) {
    const rules::GroundVariable& var = operators.vars[effect.var];
    rules::runtime::put_bits(next.data(), var.offset, var.bits,
                             effect.codes[effect.source ? code_in(key, operators.vars[*effect.source]) : 0]);
  }
  return next;
}

void expect_operators_agree(const Program& program, int steps) {
  const rules::Operators* operators = rules::operators_of(program);
  if (operators == nullptr) return;
  for (const Key& key : positions_of(program, steps)) {
    if (program.outcome(key).over) continue;
    std::multiset<std::tuple<Key, Cost, bool>> expected;
    std::multiset<std::tuple<Key, Cost, bool>> found;
    for (const rules::LegalMove& move : program.moves(key)) expected.emplace(move.next, move.cost, move.again);
    for (const rules::Operator& move : operators->moves) {
      if (const auto next = apply(*operators, move, key)) found.emplace(*next, move.cost, move.again);
    }
    EXPECT_EQ(found, expected) << program.spell(key);
  }
}

std::vector<std::string> models() {
  std::vector<std::string> all = catalog::names();
  for (const auto& file : std::filesystem::directory_iterator(TEST_FILES "/rules")) all.push_back(file.path());
  return all;
}

Program test_file(const std::string& name) {
  return Program(catalog::open(TEST_FILES "/rules/" + name + ".rules").source);
}

/// What every model of the catalog must pass, and the files that exercise the rest of the compiler.
class Conformance : public testing::TestWithParam<std::string> {};

TEST_P(Conformance, NativeCodeAgreesWithTheInterpreter) {
  EXPECT_GT(expect_agrees(Engine::native, Program(catalog::open(GetParam()).source), 120), 0);
}

TEST_P(Conformance, TheVmAndOperatorsAgreeWithTheInterpreter) {
  const Program program(catalog::open(GetParam()).source);
  EXPECT_GT(expect_vm_agrees(program, 120), 0);
  expect_operators_agree(program, 120);
}

TEST_P(Conformance, IsDescribedAndItsHintsLabelsAndNotationHold) {
  const catalog::Listed listed = catalog::open(GetParam());
  const Program program(listed.source);
  EXPECT_FALSE(program.description().empty());
  rules::test_hints(program, program.start(), rules::Testing::quick, Meter());
  rules::Settings settings;
  for (const rules::Setting& setting : program.settings()) settings[setting.name] = setting.value;
  EXPECT_EQ(Program(listed.source, settings).start(), program.start());
  for (const Key& key : positions_of(program, 12)) {
    EXPECT_TRUE(listed.notation->names(program, key, listed.notation->write(program, key)));
    EXPECT_FALSE(listed.notation->draw(program, key, false).empty());
    for (const rules::LegalMove& move : program.moves(key))
      EXPECT_EQ(read_moves(program, key, move.label).back().next, move.next);
  }
}

INSTANTIATE_TEST_SUITE_P(Models, Conformance, testing::ValuesIn(models()),
                         [](const auto& test) { return std::filesystem::path(test.param).stem().string(); });

TEST(Native, WeighsAsTheInterpreterDoes) {
  for (const char* name : {"pegs_by_flags", "tokens"}) {
    for (const Engine engine : {Engine::vm, Engine::native})
      EXPECT_GT(expect_agrees(engine, test_file(name), 60, backend::Folding::weighed), 0);
  }
}

TEST(Analysis, DoesNotDependOnOperandOrderOrOnLists) {
  const auto program = [](const std::string& text) { return Program({"p.rules", "puzzle p\n" + text}); };
  for (const std::string differs : {"peg[e] != peg[d]", "peg[d] != peg[e]"}) {
    const Program hanoi =
        program("state peg[d in 1..12] : 0..3 = 0\nmove go(d in 1..12, b in 0..3) if b != peg[d] and all(" + differs +
                " and peg[e] != b for e in 1..d-1): peg[d] = b\ngoal false");
    ASSERT_NE(rules::operators_of(hanoi), nullptr) << differs;
    expect_operators_agree(hanoi, 60);
  }
  const Program pancakes = program(
      "state p[i in 0..13] : distinct 0..13 = 13 - i\nmove flip(k in 2..14):\n let old = [x for x in p]\n for i in "
      "0..k-1: p[i] = old[k-1-i]\ngoal [x for x in p] == [i for i in 0..13]");
  ASSERT_NE(rules::operators_of(pancakes), nullptr);
  expect_operators_agree(pancakes, 60);
  EXPECT_EQ(rules::find_cases(pancakes.model(), pancakes.model().goal.value()).value().size(), 1);
}

TEST(Analysis, FindsTheOneSortedOrder) {
  for (const std::string goal :
       {"all(p[i] < p[i+1] for i in 0..18)", "all(p[i] >= p[i-1] for i in 1..19)", "not any(falls(i) for i in 0..18)",
        "p[19] == 0 and all(p[i] < p[i+1] for i in 0..17)", "all(p[i] > p[j] for i in 0..19 for j in i+1..19)"}) {
    const Program program({"p.rules",
                           "puzzle p\nstate p[i in 0..19] : distinct 0..19 = i\ndef falls(i) = p[i] > p[i+1]\n"
                           "move turn(): swap p[0], p[1]\ngoal " +
                               goal});
    const auto cases = rules::find_cases(program.model(), program.model().goal.value());
    ASSERT_TRUE(cases) << goal;
    EXPECT_EQ(cases.value().size(), 1) << goal;
  }
}

TEST(Analysis, PutsOnlyTheGoalsInItsCasesWhateverItCompares) {
  std::mt19937 random(1);
  const auto pick = [&](const std::vector<std::string>& words) { return words[random() % words.size()]; };
  const auto test = [&] {
    const std::vector<std::string> sides{"p[0]", "p[1]", "p[2]", "q[0]", "q[1]", "2"};
    std::string text = pick({"", "not "});
    text += pick(sides);
    text += pick({" < ", " <= ", " > ", " >= ", " != "});
    return text + pick(sides);
  };
  for (int round = 0; round < 60; ++round) {
    std::string goal = test();
    for (int more = 0; more < 3; ++more) {
      goal = pick({"(", "not ("}).append(goal).append(")");
      goal += pick({" and ", " and ", " or "});
      goal += test();
    }
    const Program program({"p.rules",
                           "puzzle p\nstate p[i in 0..2] : distinct 0..3 = i\nstate q[i in 0..1] : 1..3 = 1\n"
                           "move turn(i in 0..1): swap p[i], p[i+1]\nmove count(i in 0..1): q[i] = q[i] % 3 + 1\n"
                           "move spare(): p[0] = 6 - p[0] - p[1] - p[2]\ngoal " +
                               goal});
    const auto cases = rules::find_cases(program.model(), program.model().goal.value()).value();
    for (const Key& key : positions_of(program, 1000)) {
      const auto covering = std::ranges::count_if(
          cases, [&](const auto& conditions) { return meets(rules::operators_of(program)->vars, conditions, key); });
      ASSERT_EQ(covering > 0, program.is_goal(key)) << goal << " in " << program.spell(key);
    }
  }
}

TEST(Analysis, SeesThroughThePhrasing) {
  for (const char* name : {"pegs_by_flags", "pegs_by_holes"}) {
    const Program program = test_file(name);
    ASSERT_NE(rules::operators_of(program), nullptr) << name;
    EXPECT_EQ(rules::operators_of(program)->moves.size(), 76) << name;
    EXPECT_TRUE(rules::find_families(program.model(), *rules::operators_of(program))) << name;
    EXPECT_TRUE(rules::prove_progress(program.model()).equal_solutions) << name;
  }
}

TEST(Analysis, ProvesNoMoreOfProgressThanHolds) {
  const auto proof = [](const std::string& rest) {
    return rules::prove_progress(
        Program({"p", "puzzle p\nstate x : 0..9 = 0\nprogress x\nmove one() if x < 9: x += 1\n" + rest}).model());
  };
  EXPECT_TRUE(proof("goal x == 9").equal_solutions);
  EXPECT_FALSE(proof("goal x > 7").equal_solutions);
  EXPECT_FALSE(proof("move two() if x == 7: x += 2\ngoal x == 9").equal_solutions);
  EXPECT_FALSE(proof("move dear() if x == 7:\n cost 2\n x += 1\ngoal x == 9").equal_solutions);
  EXPECT_FALSE(proof("move back() if x == 8: x -= 1\ngoal x == 9").rises);
}

/// RAMIFY_SEEDS=FIRST,COUNT chooses the files. In every other pair, the board and some constants are parameters.
template <class Check>
void for_random_rules(const char* default_seeds, const Check& check) {
  const std::string range = environment("RAMIFY_SEEDS").value_or(default_seeds);
  const auto first = static_cast<unsigned>(std::stoul(range));
  const auto count = static_cast<unsigned>(std::stoul(range.substr(range.find(',') + 1)));
  int sound = 0;
  for (unsigned seed = first; seed < first + count && !testing::Test::HasFailure(); ++seed) {
    std::string text = RandomRules(seed).file();
    if (seed % 4 >= 2) {
      text = std::regex_replace(text, std::regex(R"(board (grid|picture)\((\d+|"[^"]*"))"),
                                "param shape = $2\nboard $1(shape");
      text = std::regex_replace(text, std::regex("const ragged"), "param ragged");
    }
    SCOPED_TRACE(testing::Message() << "seed " << seed << ":\n" << text);
    sound += check(Program({"random.rules", text}));
  }
  EXPECT_GT(sound, 10 * count);
}

TEST(Vm, AgreesWithTheInterpreterOnRandomRules) {
  for_random_rules("0,200", [](const Program& program) { return expect_vm_agrees(program, 40); });
}

/// Each takes a compile, so .ci/run and scripts/fuzz ask for the many.
TEST(Native, AgreesWithTheInterpreterOnRandomRules) {
  for_random_rules("0,6", [](const Program& program) {
    expect_operators_agree(program, 80);
    return expect_agrees(Engine::native, program, 80);
  });
}

}  // namespace
}  // namespace ramify
