#include "api/heaps.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "api/instance.hpp"
#include "games/values.hpp"
#include "support/errors.hpp"

namespace ramify::api {
namespace {

constexpr heaps::Heap default_extent = 100;
constexpr heaps::Heap largest_extent = 100'000'000;

heaps::HeapGame read_heap_game(const std::optional<std::string>& code, const Arguments& arguments) {
  const auto amounts = arguments.text("--subtract");
  if (code.has_value() == amounts.has_value()) {
    throw InputError("give either an octal code such as .77, or a set such as --subtract 1,3,4");
  }
  return code ? heaps::octal_game(*code) : heaps::subtraction_game(*amounts);
}

std::string label_of(const heaps::HeapMove& move) {
  const std::string left = move.left.empty() ? "nothing" : fmt::format("{}", fmt::join(move.left, " and "));
  if (move.taken == 0) return fmt::format("split heap {} into {}", move.heap + 1, left);
  return fmt::format("take {} from heap {}, leaving {}", move.taken, move.heap + 1, left);
}

void add_nimber(Json& json, Score nimber, const std::optional<std::string>& best) {
  json["nimber"] = nimber;
  json["value"] = best ? "win" : "loss";
  json["best"] = or_null(best);
}

std::vector<heaps::Heap> sum_after(std::vector<heaps::Heap> sum, const heaps::HeapMove& move) {
  sum.insert(sum.erase(sum.begin() + static_cast<std::ptrdiff_t>(move.heap)), move.left.begin(), move.left.end());
  return sum;
}

}  // namespace

HeapValues::HeapValues(const std::optional<std::string>& code, const Arguments& arguments, const Request& request)
    : game(read_heap_game(code, arguments)), meter(request.budget), grundy(game, meter) {
  const heaps::Heap extent = arguments.number("--up-to", 0, largest_extent).value_or(default_extent);
  const auto given = arguments.text("--heaps");
  std::vector<heaps::Heap> asked = given ? heaps::read_numbers(*given, "--heaps") : std::vector<heaps::Heap>{};
  const Watched watched(request.progress, meter);
  detail::run_metered(*this, meter, [&] {
    grundy.reach(extent);
    for (const heaps::Heap heap : asked) grundy.reach(heap);
    winning_move = grundy.winning_move(asked);
    if (given) sum = std::move(asked);
    status = Status::solved;
  });
  listed = grundy.period() ? extent + 1 : std::min<heaps::Heap>(extent + 1, grundy.computed());
}

PositionNimber grundy(const Problem& problem, const Request& request) {
  PositionNimber result(problem);
  run(result, request, [&](const Instance& task, Meter& meter) {
    detail::run_metered(result, meter, [&] {
      const games::GrundyValue found = games::grundy_value(*task.program, task.start, task.engine, meter);
      result.nimber = found.nimber;
      if (found.winning_move) result.best = task.program->moves(task.start)[*found.winning_move].label;
      result.status = Status::solved;
    });
  });
  return result;
}

Record record_of(const HeapValues& values) {
  Record record = status_record(values);
  Json& json = record.json;
  const auto& period = values.grundy.period();
  json["stats"]["algorithm"] = "grundy";
  json["game"] = values.game.name;
  json["period"] = period ? Json(period->length) : Json();
  json["preperiod"] = period ? Json(period->start) : Json();
  record.add_list("values", static_cast<std::size_t>(values.listed),
                  [&values](std::size_t heap) { return values.grundy.value(heap); });
  if (!values.sum) return record;
  const auto& move = values.winning_move;
  json["heaps"] = *values.sum;
  add_nimber(json, values.grundy.value(*values.sum), move ? std::optional(label_of(*move)) : std::nullopt);
  json["after"] = move ? Json(sum_after(*values.sum, *move)) : Json();
  return record;
}

Record record_of(const PositionNimber& found) {
  Record record = search_record(found);
  record.json["stats"]["algorithm"] = "grundy";
  if (found.status == Status::solved) add_nimber(record.json, found.nimber, found.best);
  return record;
}

}  // namespace ramify::api
