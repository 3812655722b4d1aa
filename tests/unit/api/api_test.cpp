// The compiled API, through its public header alone.
#include <gtest/gtest.h>

#include <atomic>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <ramify/api/api.hpp>
#include <set>
#include <stop_token>
#include <string>
#include <thread>
#include <vector>

namespace ramify::api {
namespace {

constexpr const char* stairs = R"(puzzle stairs
param top = 10
state step : 0..top = 0
move climb(by in [2, 3]) if step + by <= top:
    say "{by}"
    step += by
goal step == top
)";

Rules stair_rules() { return Context({.engine = Engine::interpreter}).load_text(stairs); }

template <class Result>
nlohmann::json parsed(const Result& result) {
  return nlohmann::json::parse(to_json(result));
}

TEST(Api, ASolutionIsAPlayOfTheProblem) {
  const Problem problem = Context().load("jugs", {{"target", "4"}}).bind("3,5");
  const Answer answer = solve(problem);
  ASSERT_EQ(answer.play->size(), 6);
  std::string labels;
  for (std::size_t i = 0; i < 6; ++i) {
    labels += (*answer.play)[i].label + ',';
    EXPECT_EQ(parsed(answer)["positions"][i], problem.write(answer.play->position(i)));
    EXPECT_EQ(solve(problem.from(answer.play->position(i))).play->size(), 6 - i);
  }
  EXPECT_EQ(problem.replay(labels).position(6), answer.play->position(6));
  EXPECT_TRUE(verify(problem, labels).complete);
}

TEST(Api, CountAgreesWithAWalkOverTheMoves) {
  const Problem problem = Context().load("nim").bind("1,2,3");
  std::set<Position> seen{problem.start()};
  for (std::vector<Position> open{problem.start()}; !open.empty();) {
    const std::vector<LegalMove> moves = problem.moves(open.back());
    open.pop_back();
    for (const LegalMove& move : moves) {
      if (seen.insert(move.next).second) open.push_back(move.next);
    }
  }
  EXPECT_EQ(count(problem).positions, seen.size());
  EXPECT_EQ(parsed(analyze(problem))["positions"], seen.size());
}

TEST(Api, ThreadsShareRules) {
  const Rules rules = stair_rules();
  std::atomic<int> right = 0;
  {
    std::vector<std::jthread> threads;
    threads.reserve(4);
    for (int i = 0; i < 4; ++i) {
      threads.emplace_back([&] {
        for (std::size_t top = 2; top < 12; ++top)
          right += solve(rules.bind(std::to_string(top))).play->size() == (top + 2) / 3 ? 1 : 0;
      });
    }
  }
  EXPECT_EQ(right, 40);
}

TEST(Api, ASpentBudgetIsAResult) {
  const Problem problem = stair_rules().bind("100000");
  Request request;
  request.budget.depth = 3;
  EXPECT_EQ(solve(problem, request).limit(), Limit::depth);
  EXPECT_EQ(parsed(solve(problem, request))["limit"], "depth");
  const std::stop_source source;
  source.request_stop();
  request.budget = {.stop = source.get_token()};
  EXPECT_EQ(count(problem, request).limit(), Limit::request);
  EXPECT_EQ(solve(stair_rules().bind("1")).status, Status::unsolvable);
  EXPECT_EQ(solve(stair_rules().bind("1")).limit(), std::nullopt);
}

TEST(Api, BadInputThrowsAndNotesGoToTheCallback) {
  EXPECT_THROW(Context().load_text("puzzle p\ngoal nothing").bind(), InputError);
  EXPECT_THROW(stair_rules().bind().replay("2 4"), InputError);
  EXPECT_THROW(stair_rules().bind().moves({}), InputError);
  std::vector<std::string> places;
  const Context context(
      {.note = [&](std::string_view place, std::string_view /*note*/) { places.emplace_back(place); }});
  EXPECT_EQ(context.load_text(stairs).split("My favourite stairs\n4\n5\n", "pack").size(), 2);
  EXPECT_EQ(places, std::vector<std::string>{"pack:1"});
}

TEST(Api, ListsEveryShortestSolution) {
  std::set<std::string> found;
  const auto take = [&](const Answer& one) { found.insert((*one.play)[0].label + (*one.play)[1].label); };
  EXPECT_EQ(solve_all(stair_rules().bind("5"), take).shortest_solutions, "2");
  EXPECT_EQ(found, (std::set<std::string>{"23", "32"}));
}

TEST(Api, ExplainNamesTheSearchThatRuns) {
  const Problem problem = stair_rules().bind();
  EXPECT_EQ(explain(problem).stats.algorithm, solve(problem).stats.algorithm);
  EXPECT_EQ(explain(problem).stats.positions, 0);
}

TEST(Api, DrawsTrees) {
  TreeRequest request;
  request.format = "svg";
  const Tree tree = draw(Context().load("toothpicks").bind("6"), request);
  EXPECT_TRUE(tree.bytes.starts_with("<svg"));
  EXPECT_EQ(parsed(tree)["nodes"], 52);
  EXPECT_EQ(parsed(draw(Leaves{"[[3,5],[2,9]]"}))["value"], 3);
}

TEST(Api, ATableAnswersAsTheSearchDoes) {
  const std::string path = testing::TempDir() + "ramify-api-test.table";
  const Problem problem = Context().load("toothpicks").bind("9");
  ASSERT_EQ(build_table(problem, path).status, Status::solved);
  const Rules table = Context().open_table(path);
  EXPECT_EQ(solve(table.bind()).value, solve(problem).value);
  EXPECT_EQ(solve(table.bind({}, {}, "2")).value, solve(problem.from(problem.replay("2").position(1))).value);
  EXPECT_EQ(parsed(verify_table(table.bind()))["ok"], true);
  std::filesystem::remove(path);
}

}  // namespace
}  // namespace ramify::api
