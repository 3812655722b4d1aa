#include "plan/patterns.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <mutex>
#include <numeric>
#include <set>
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
  std::vector<std::size_t> table_of;  ///< By pattern. Those with one identity share a table.
  std::vector<Pattern> tabled;        ///< By table, as are the next two.
  std::vector<std::unique_ptr<Abstraction>> abstractions;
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

class GrowingPatterns final : public PatternSearch {
 public:
  GrowingPatterns(const PermutationPuzzle& puzzle, Meter& meter) : puzzle_(puzzle), meter_(meter), search_(meter) {}

  bool suits() const { return size_after(smallest_size - 1) != 0; }

  bool run(double nodes, double most_in_all, Cost move_cost, detail::Route& route) override {
    const auto leave = [&] {
      release();
      if (search_.is_exhausted() || __builtin_mul_overflow(search_.at_least(), move_cost, &route.at_least)) {
        route.at_least = 0;
      }
    };
    try {
      const bool settled = search_until(std::min(nodes_ + nodes, most_in_all), route);
      leave();
      return settled;
    } catch (...) {
      leave();
      throw;
    }
  }

 private:
  bool search_until(double most_nodes, detail::Route& route) {
    if (!known_) known_ = experience_of(puzzle_);
    for (std::size_t size = tier_ ? tier_->size : size_after(smallest_size - 1); size != 0 && nodes_ < most_nodes;) {
      adopt(size);
      const auto iteration = puzzle_.iteration(databases_, tier_->automaton.filter());
      if (!iteration) return refute(route, "some of the pieces cannot all reach their places, whatever the others do");
      const std::size_t next = size_after(tier_->size);
      size = next == 0 ? tier_->size : next;
      const double price = next == 0 ? 1e18 : price_of(next);
      // Where moves are many, the next pass is some ten times as large as all before it.
      const double owed =
          std::min(price - static_cast<double>(tier_->nodes), puzzle_.is_additive() ? price : price / 10);
      const double patience = std::max(1.0, std::min(most_nodes - nodes_, owed));
      const std::uint64_t before = meter_.positions();
      const auto moves = search_.run(*iteration, {.nodes = static_cast<std::uint64_t>(patience)});
      nodes_ += std::max(patience, static_cast<double>(meter_.positions() - before));
      tier_->nodes += meter_.positions() - before;
      if (search_.is_exhausted()) return refute(route, "every sequence of moves was tried");
      if (moves) {
        route.path = puzzle_.path(*moves);
        route.status = Status::solved;
        route.optimal = true;
        return true;
      }
    }
    return false;
  }

  static bool refute(detail::Route& route, const char* reason) {
    route.status = Status::unsolvable;
    route.reason = reason;
    return true;
  }

  double positions_of(const std::vector<Pattern>& patterns) const {
    double total = 0;
    std::set<std::string> counted;
    for (const Pattern& pattern : patterns)
      total += counted.insert(puzzle_.identity(pattern)).second ? puzzle_.positions(pattern) : 0;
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

  /// In nodes. A table's size is known only from its abstraction, so a marker tells that a tier was saved.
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
      const auto identity = [&](const Pattern& other) { return puzzle_.identity(other); };
      const auto same = std::ranges::find(tier->tabled, identity(pattern), identity);
      tier->table_of.push_back(static_cast<std::size_t>(same - tier->tabled.begin()));
      if (same != tier->tabled.end()) continue;
      tier->tabled.push_back(pattern);
      const Abstraction& abstraction = *tier->abstractions.emplace_back(puzzle_.abstraction(pattern, meter_));
      const std::size_t entries = abstraction.space.rows() * abstraction.space.columns();
      auto& small_table = tier->small_tables.emplace_back(entries < worth_saving ? entries : 0);
      hold(abstraction.meter.held_bytes() + small_table.size());
      if (!small_table.empty()) puzzle_.measure(abstraction, meter_, small_table.data());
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
    std::vector<const std::uint8_t*> depths;
    for (std::size_t i = 0; i < tier->tabled.size(); ++i) {
      const std::vector<std::uint8_t>& small_table = tier->small_tables[i];
      depths.push_back(small_table.empty() ? cached(tier->tabled[i], *tier->abstractions[i]) : small_table.data());
    }
    for (std::size_t i = 0; i < tier->patterns.size(); ++i)
      databases_.push_back({tier->patterns[i], tier->abstractions[tier->table_of[i]].get(), depths[tier->table_of[i]]});
    tier_ = std::move(tier);
  }

  const std::uint8_t* cached(const Pattern& pattern, const Abstraction& abstraction) {
    const TableRecipe recipe{"pattern-1", puzzle_.identity(pattern),
                             abstraction.space.rows() * abstraction.space.columns()};
    tables_.emplace_back(recipe, meter_,
                         [&](std::span<std::uint8_t> depths) { puzzle_.measure(abstraction, meter_, depths.data()); });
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
  detail::IdaStar search_;
  double nodes_ = 0;
  std::vector<derive::PatternDatabase> databases_;
  std::vector<CachedTable> tables_;
  std::size_t held_ = 0;
  std::size_t too_large_ = derive::most_ordered + 1;
};

}  // namespace

std::unique_ptr<PatternSearch> pattern_search(const PermutationPuzzle& puzzle, Meter& meter) {
  auto search = std::make_unique<GrowingPatterns>(puzzle, meter);
  return search->suits() ? std::move(search) : nullptr;
}

}  // namespace ramify
