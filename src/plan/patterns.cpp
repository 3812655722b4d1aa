#include "plan/patterns.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <mutex>
#include <numeric>
#include <utility>

#include "plan/table_cache.hpp"

namespace ramify {
namespace {

using derive::Abstraction;
using derive::Pattern;
using derive::PermutationPuzzle;
using detail::Limit;
using detail::Meter;
using detail::Stopped;

constexpr std::size_t smallest_size = 3;
/// A smaller table is built faster than it is read.
constexpr std::size_t worth_saving = std::size_t{1} << 20;
/// What a node of the search costs, in positions of a table that is built or only loaded.
constexpr double built_per_node = 2;
constexpr double loaded_per_node = 16;

/// All that serves one size of patterns, whatever the start.
struct Tier {
  std::size_t size = 0;
  std::vector<Pattern> patterns;
  std::vector<std::unique_ptr<Abstraction>> charts;
  std::vector<std::vector<std::uint8_t>> small_tables;  ///< Empty where the table is in the cache.
  detail::MoveAutomaton automaton;
  std::size_t bytes = 0;
  mutable std::atomic<std::uint64_t> nodes = 0;  ///< Searched with it.
};

/// What the positions of a file hand on to each other, while their moves and goal stay the same.
struct Experience {
  std::string identity;
  std::timed_mutex building;
  std::shared_ptr<const Tier> tier;  ///< The largest so far. Guarded by `building`.
};

std::shared_ptr<Experience> experience_of(const PermutationPuzzle& puzzle) {
  static std::mutex mutex;
  static std::shared_ptr<Experience> last;
  Pattern all(puzzle.pieces().size());
  std::iota(all.begin(), all.end(), std::size_t{0});
  const std::string identity = puzzle.identity(all);
  const std::scoped_lock lock(mutex);
  if (!last || last->identity != identity) {
    last = std::make_shared<Experience>();
    last->identity = identity;
  }
  return last;
}

class PatternSearch {
 public:
  PatternSearch(const PermutationPuzzle& puzzle, Meter& meter)
      : puzzle_(puzzle), meter_(meter), known_(experience_of(puzzle)), deepening_(meter) {}
  PatternSearch(const PatternSearch&) = delete;
  PatternSearch& operator=(const PatternSearch&) = delete;
  ~PatternSearch() { release(); }

  Cost at_least() const { return deepening_.at_least(); }

  bool run(double most_nodes, detail::Route& route) {
    std::size_t size = size_after(smallest_size - 1);
    if (size == 0) return false;
    for (double nodes = 0; nodes < most_nodes;) {
      adopt(size);
      const auto descent = puzzle_.descent(databases_, tier_->automaton.filter());
      if (!descent) return refute(route, "some of the pieces cannot all reach their places, whatever the others do");
      size = size_after(tier_->size);
      const double owed = size == 0 ? 1e18 : price_of(size) - static_cast<double>(tier_->nodes);
      const double patience = std::max(1.0, std::min(most_nodes - nodes, owed));
      const std::uint64_t before = meter_.positions();
      const auto moves = deepening_.run(*descent, {.nodes = static_cast<std::uint64_t>(patience)});
      nodes += std::max(patience, static_cast<double>(meter_.positions() - before));
      tier_->nodes += meter_.positions() - before;
      if (deepening_.is_exhausted()) return refute(route, "every sequence of moves was tried");
      if (moves) {
        route.path = puzzle_.path(*moves);
        route.status = Status::solved;
        route.optimal = true;
        return true;
      }
    }
    return false;
  }

 private:
  static bool refute(detail::Route& route, const char* reason) {
    route.status = Status::unsolvable;
    route.reason = reason;
    return true;
  }

  double positions_of(const std::vector<Pattern>& patterns) const {
    double total = 0;
    for (const Pattern& pattern : patterns) total += puzzle_.positions(pattern);
    return total;
  }

  /// The next size that adds something and should fit in memory, or 0.
  std::size_t size_after(std::size_t size) const {
    const auto room = static_cast<double>(meter_.budget().memory);
    while (++size < too_large_) {
      const std::vector<Pattern> patterns = puzzle_.patterns(size);
      if (patterns.empty() || (tier_ && patterns == tier_->patterns)) continue;
      return 1.5 * positions_of(patterns) < room ? size : 0;
    }
    return 0;
  }

  /// In nodes. A table's size is known only from its chart, so a marker tells that a tier was saved.
  double price_of(std::size_t size) const {
    const std::vector<Pattern> patterns = puzzle_.patterns(size);
    return positions_of(patterns) / (CachedTable::is_ready(marker(patterns[0])) ? loaded_per_node : built_per_node);
  }
  TableRecipe marker(const Pattern& pattern) const { return {"pattern-saved", puzzle_.identity(pattern), 1}; }

  /// Takes patterns of this size, or larger ones that are at hand, or smaller ones if those do not fit.
  void adopt(std::size_t size) {
    std::unique_lock lock(known_->building, std::defer_lock);
    while (!lock.try_lock_until(std::chrono::system_clock::now() + std::chrono::milliseconds(20))) meter_.poll();
    for (;;) {
      release();
      const std::shared_ptr<const Tier> at_hand = known_->tier;
      const bool suits = at_hand && at_hand->size >= size && at_hand->size < too_large_;
      try {
        load(suits ? at_hand : tier_of(size));
        if (!at_hand || at_hand->size < size) known_->tier = tier_;
        return;
      } catch (const Stopped& stopped) {
        too_large_ = suits ? at_hand->size : size;
        if (size == too_large_) size = tier_ ? tier_->size : size;
        if (stopped.limit() != Limit::memory || size >= too_large_) throw;
      }
    }
  }

  std::shared_ptr<const Tier> tier_of(std::size_t size) {
    meter_.set_activity("building tables");
    auto tier = std::make_shared<Tier>();
    tier->size = size;
    tier->patterns = puzzle_.patterns(size);
    for (const Pattern& pattern : tier->patterns) {
      const Abstraction& chart = *tier->charts.emplace_back(puzzle_.chart(pattern, meter_));
      const std::size_t entries = chart.grid.rows() * chart.grid.columns();
      auto& small_table = tier->small_tables.emplace_back(entries < worth_saving ? entries : 0);
      hold(chart.purse.held_bytes() + small_table.size());
      if (!small_table.empty()) puzzle_.measure(chart, meter_, small_table.data());
    }
    // Finding longer redundant sequences pays only in a longer search.
    const double effort = std::clamp(positions_of(tier->patterns) / 100, 500.0, 100'000.0);
    tier->automaton = puzzle_.automaton(meter_, static_cast<std::size_t>(effort));
    tier->bytes = held_;
    release();
    meter_.set_activity("searching");
    return tier;
  }

  void load(std::shared_ptr<const Tier> tier) {
    hold(tier->bytes);
    for (std::size_t i = 0; i < tier->patterns.size(); ++i) {
      const std::vector<std::uint8_t>& small_table = tier->small_tables[i];
      const std::uint8_t* depths =
          small_table.empty() ? cached(tier->patterns[i], *tier->charts[i]) : small_table.data();
      databases_.push_back({tier->patterns[i], tier->charts[i].get(), depths});
    }
    tier_ = std::move(tier);
  }

  const std::uint8_t* cached(const Pattern& pattern, const Abstraction& chart) {
    const TableRecipe recipe{"pattern-1", puzzle_.identity(pattern), chart.grid.rows() * chart.grid.columns()};
    tables_.emplace_back(recipe, meter_,
                         [&](std::span<std::uint8_t> depths) { puzzle_.measure(chart, meter_, depths.data()); });
    const CachedTable saved(marker(pattern), meter_, [](auto) {});
    return tables_.back().data();
  }

  void hold(std::size_t bytes) {
    meter_.charge(bytes);
    held_ += bytes;
  }

  void release() {
    databases_.clear();
    tables_.clear();
    meter_.refund(std::exchange(held_, 0));
  }

  const PermutationPuzzle& puzzle_;
  Meter& meter_;
  std::shared_ptr<Experience> known_;
  std::shared_ptr<const Tier> tier_;
  detail::IdaStar deepening_;
  std::vector<derive::PatternDatabase> databases_;
  std::vector<CachedTable> tables_;
  std::size_t held_ = 0;
  std::size_t too_large_ = derive::most_ordered + 1;
};

}  // namespace

bool search_with_patterns(const PermutationPuzzle& puzzle, double most_nodes, Meter& meter, detail::Route& route) {
  PatternSearch search(puzzle, meter);
  try {
    return search.run(most_nodes, route);
  } catch (const Stopped&) {
    route.at_least = search.at_least();
    throw;
  }
}

}  // namespace ramify
