#include "import/puzzlescript/interference.hpp"

#include <algorithm>

namespace ramify::imports::puzzlescript {
namespace {

/// Comparing every two cells of a larger group would cost more than it saves.
constexpr std::size_t most_compared = 400;

bool writes(const Row& row) { return std::ranges::any_of(row, &Cell::has_effect); }

bool undoes(const Write& write, const Cell& other) {
  return std::ranges::any_of(other.writes,
                             [&](const Write& own) { return own.slot == write.slot && own.to != write.to; });
}

/// In a square that matches both.
bool disturbs(const Cell& cell, const Cell& other) {
  return std::ranges::any_of(cell.writes, [&](const Write& write) {
    const Values allowed = allowed_in(other, write.slot);
    return ((write.from & allowed).any() && !allowed[write.to]) || undoes(write, other);
  });
}

/// Whether it can leave a square where the other has new work.
bool enables(const Cell& cell, const Cell& other) {
  const auto passes = [&](const Test& test) { return (allowed_after(cell, test.slot) & test.allowed).any(); };
  return std::ranges::all_of(other.tests, passes) && std::ranges::any_of(cell.writes, [&](const Write& write) {
           const Values allowed = allowed_in(other, write.slot);
           return ((write.from & ~allowed).any() && allowed[write.to]) || undoes(write, other);
         });
}

/// Two matches of the row, so many cells apart.
bool interferes(const Row& row, std::size_t apart) {
  bool found = false;
  for (std::size_t at = apart; at < row.size(); ++at) {
    if (!are_compatible(row[at], row[at - apart])) return false;
    found = found || disturbs(row[at], row[at - apart]) || disturbs(row[at - apart], row[at]);
  }
  return found;
}

}  // namespace

Values allowed_in(const Cell& cell, Slot slot) {
  const auto test = std::ranges::find(cell.tests, slot, &Test::slot);
  return test == cell.tests.end() ? ~Values() : test->allowed;
}

Values allowed_after(const Cell& cell, Slot slot) {
  Values values = allowed_in(cell, slot);
  for (const Write& write : cell.writes) {
    if (write.slot == slot) values = (write.is_random ? values : values & ~write.from) | just(write.to);
  }
  return values;
}

bool are_compatible(const Cell& a, const Cell& b) {
  return std::ranges::all_of(a.tests,
                             [&](const Test& test) { return (test.allowed & allowed_in(b, test.slot)).any(); });
}

bool is_simultaneous(const Rule& rule) {
  if (std::ranges::count_if(rule.rows, writes) > 1) return false;
  const auto writer = std::ranges::find_if(rule.rows, writes);
  for (const Row& row : rule.rows) {
    for (const Cell& cell : row) {
      if (cell.rigid_layers.size() > 1) return false;
      const auto spoils = [&, &victim = cell](const Cell& source) {
        return are_compatible(source, victim) && disturbs(source, victim);
      };
      // Between patterns, and across an ellipsis, any two cells may meet.
      const bool meets_any =
          writer != rule.rows.end() && (&row != &*writer || std::ranges::any_of(row, &Cell::after_ellipsis));
      if (meets_any && std::ranges::any_of(*writer, spoils)) return false;
    }
  }
  for (std::size_t apart = 1; writer != rule.rows.end() && apart < writer->size(); ++apart) {
    if (interferes(*writer, apart)) return false;
  }
  return true;
}

bool settles_in_one_pass(const Group& group) {
  std::vector<const Cell*> so_far;
  for (const Rule& rule : group.rules) {
    if (std::ranges::count_if(rule.rows, writes) > 1) return false;
    const auto own = std::ssize(so_far);
    for (const Row& row : rule.rows) {
      for (const Cell& cell : row) so_far.push_back(&cell);
    }
    if (so_far.size() > most_compared) return false;
    for (auto cell = so_far.begin() + own; cell != so_far.end(); ++cell) {
      if (std::ranges::any_of(so_far, [&](const Cell* other) { return enables(**cell, *other); })) return false;
    }
  }
  return true;
}

}  // namespace ramify::imports::puzzlescript
