// Expectimax over every position in reach, each solved once. Tarjan's search finds the loops as it goes, so only the
// moves of positions that are not yet solved are ever held.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <ramify/model/results.hpp>
#include <ramify/model/space.hpp>
#include <vector>

#include "chance/component.hpp"
#include "chance/store.hpp"
#include "plan/task.hpp"

namespace ramify::chance {

Side side_of(const rules::Program& program, const Key& position);

/// After it has thrown, it is not to be asked again.
class Solver {
 public:
  enum class Reach : std::uint8_t { pruned, whole };  ///< Whether it stops where the `dead` hint holds.

  /// The task's program and the meter must outlive it.
  Solver(const Task& task, Meter& meter, Reach reach = Reach::pruned);

  Worth worth(const Key& position);

  const rules::Program& program() const { return program_; }
  const detail::Space& space() const { return *space_; }
  /// Canonical keys. Play ends at a goal.
  const Store& store() const { return store_; }
  bool met_loop() const { return met_loop_; }
  /// Names the algorithm and the hints.
  void describe(Result& result) const;

 private:
  /// A position that is not solved yet. The store has its place here, with `open_mark`, as its order.
  struct Open {
    std::size_t begin;  ///< Of its arcs.
    std::size_t end;
    std::size_t next;      ///< The first arc that has not been followed.
    std::uint32_t lowest;  ///< The earliest open position that it is known to lead to.
    std::uint32_t member;
    Side side;
    bool loops;
  };

  static constexpr std::uint32_t open_mark = std::uint32_t{1} << 31;

  void search(const Word* root, Side side);
  /// False if it is an ending, and so solved at once.
  bool enter(const Word* key, Side side);
  /// False if it has entered one of the outcomes.
  bool follow_arcs(std::uint32_t place);
  void close_alone(std::uint32_t place);
  void close_component(std::uint32_t root);
  void settle(const Word* key, Worth worth);
  std::uint32_t take_orders(std::size_t count);
  Arcs arcs_of(const Open& open) const { return {arcs_.data() + open.begin, arcs_.data() + open.end}; }

  const rules::Program& program_;
  Meter& meter_;
  std::unique_ptr<detail::Space> space_;
  std::size_t words_;
  detail::Questions questions_;
  detail::Children children_;
  detail::Ticker ticker_;
  Precision precision_ = Precision::usual;
  std::unique_ptr<ComponentSolver> components_;
  Store store_;
  std::uint32_t order_ = 0;
  bool met_loop_ = false;

  Buffer<Open> open_;
  Buffer<Word> open_keys_;
  Buffer<Arc> arcs_;
  Buffer<Word> arc_keys_;
  Buffer<std::uint32_t> path_;
  Buffer<std::uint32_t> finished_;  ///< The open positions that have left the path, in that order.
  Buffer<Member> members_;
  std::vector<Worth> move_worths_;
};

/// For `Stats::why`.
inline constexpr const char* why_expectimax = "the rules roll, and no other search handles chance";

}  // namespace ramify::chance
