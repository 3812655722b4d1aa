#include "table/table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/errors.hpp"

namespace ramify::table {
namespace {

Subject subject_of(const Reader& file) {
  if (!all_texts(file.description(), "struct").empty()) {
    throw InputError(file.path().string() +
                     " holds no rules: it is the table of a C++ struct, which ramify::scale::Table opens");
  }
  try {
    Subject subject = read_subject(file.description());
    if (subject.coding.words() + (subject.program->has_chance() ? 1 : 0) != file.code_words())
      throw Malformed("its codes do not fit its rules");
    return subject;
  } catch (const Malformed& fault) {
    file.refuse_damaged(fault.what());
  } catch (const InputError& fault) {
    throw MachineError(
        fmt::format("{}: this Ramify cannot load the table's rules: {}", file.path().string(), fault.what()));
  }
}

}  // namespace

Table::Table(const std::filesystem::path& path) : file_(path), subject_(subject_of(file_)) {}

std::optional<Value> Table::find(const Key& position, Word part) {
  std::vector<Word> code = subject_.coding.code(position);
  if (subject_.program->has_chance()) code.push_back(part);
  return file_.find(code.data());
}

Value Table::value(const Key& position) { return record(position); }

Value Table::record(const Key& position, Word part) {
  if (const auto found = find(position, part)) return *found;
  throw InputError(fmt::format("{} does not hold the position {}: it cannot be reached from the table's start",
                               file_.path().string(), subject_.program->spell(position)));
}

void Table::describe(Result& result) const {
  result.stats.algorithm = Algorithm::automatic;
  result.stats.why = "the answer was read from " + file_.path().string();
  result.assumes = subject_.assumes();
}

PuzzleAnswer Table::solve_puzzle(const Key& start, Meter& meter) {
  PuzzleAnswer answer;
  describe(answer);
  detail::run_metered(answer, meter, [&] {
    Value left = value(start);
    if (left == detail::no_solution) {
      answer.status = Status::unsolvable;
      answer.reason = "the table holds every position that can be reached from here, and none is a goal";
      return;
    }
    answer.at_least = left.score;
    std::vector<Key> path{start};
    for (; left.plies > 0; meter.visit(1)) {
      const std::vector<rules::LegalMove> moves = subject_.program->moves(path.back());
      const auto next = std::ranges::find_if(moves, [&](const rules::LegalMove& move) {
        return move.cost <= left.score && value(move.next) == Value{left.score - move.cost, left.plies - 1};
      });
      if (next == moves.end())
        file_.refuse_damaged("no move keeps the value of " + subject_.program->spell(path.back()));
      left = {left.score - next->cost, left.plies - 1};
      path.push_back(next->next);
    }
    answer.path = std::move(path);
    answer.optimal = true;
    answer.status = Status::solved;
  });
  return answer;
}

}  // namespace ramify::table
