// Builds the IR, and optimises as it goes: it folds constants, shares equal code, tracks ranges and drops the checks
// that they rule out. The members are in builder.cpp (values) and control.cpp (effects, branches and loops).
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <map>
#include <memory_resource>
#include <span>
#include <unordered_map>
#include <vector>

#include "ir/graph.hpp"
#include "ir/tabulation.hpp"

namespace ramify::ir {

/// When a level's values are fixed.
enum class Binding : std::uint8_t {
  data,      ///< When the code runs, so other levels can share it.
  literals,  ///< Now, for the fastest code.
};

/// The rules are past what is lowered, mostly by their size, and stay with the interpreter.
struct NotLowered : std::exception {};

/// The variables that a branch or a loop may change. It leaves in them their values after it.
using Carried = std::vector<Scalar*>;

class Builder {
 public:
  explicit Builder(Binding binding);
  Builder(const Builder&) = delete;
  Builder& operator=(const Builder&) = delete;
  ~Builder() = default;

  const Graph& graph() const { return graph_; }
  /// Whether what came from the level is data.
  bool is_data(bool from_level) const { return from_level && binding_ == Binding::data; }
  /// Adds a function that yields what `body` returns.
  void function(Function which, const std::function<std::vector<Scalar>()>& body);
  Module finish(std::size_t words) &&;

  // Values.

  Scalar known(Int value, bool from_level);
  Scalar operation(Opcode op, Scalar a, Scalar b, Scalar c);
  Scalar key(Scalar word);
  /// Adds rows of `width` words to the tables, and returns their address, which is a multiple of the width.
  Scalar table(std::span<const Int> words, Int width = 1);
  /// A word of a row. Wherever its operands can be had, the row must be in the table.
  Scalar load(Scalar table, Scalar row, Int width = 1, Int column = 0, bool is_mask = false);
  /// Promises that the value is in the range wherever it can be had.
  Scalar narrow(Scalar value, Range range);
  /// The value, which is in the range if `truth` holds. Traps unless it does.
  Scalar checked(Scalar value, Range range, Scalar truth);
  /// The value, such that nothing that uses it leaves this block.
  Scalar pin(Scalar value) { return refine(value, any_word, open_.back().region); }

  // Effects.

  void trap_unless(Scalar truth) { ensure(truth); }
  Scalar scratch_load(Scalar address) { return effect(Opcode::scratch_load, {address}); }
  void scratch_store(Scalar address, Scalar value) { effect(Opcode::scratch_store, {address, value}); }
  void emit(std::vector<Scalar> operands);

  // Control.

  using Body = std::function<void()>;
  void when(Scalar truth, const Carried& carried, const Body& then, const Body& otherwise = {});
  /// Sets values that matter only if `truth` holds. The body runs in any case, unless it may trap.
  void if_needed(Scalar truth, const Carried& carried, const Body& body);
  /// Runs `body(round)` for each round below `count`. If `done` is one of the carried, it stops once that is true.
  void loop(Scalar count, const Carried& carried, Scalar* done, const std::function<void(Scalar)>& body);
  /// How often the code being built can run for one position.
  double rounds() const { return open_.back().rounds; }

  /// What `make` returns, or what it returned for the same `inputs` if that is still valid here.
  std::vector<Scalar> shared(std::vector<Scalar> inputs, const std::function<std::vector<Scalar>()>& make);

 private:
  /// A region that is being filled. Its depth is its place in `open_`.
  struct Open {
    std::size_t region = 0;
    double rounds = 1;
    std::size_t needs = 0;       ///< The depth of the innermost region around it that it uses a node of.
    std::uint64_t last_use = 0;  ///< When it last took an effect, or a check relied on it.
  };

  struct Shared {
    std::vector<Scalar> values;
    std::size_t scope;
  };

  struct Form {
    Opcode op;
    std::array<Scalar, 3> operands;

    friend bool operator==(const Form&, const Form&) = default;
  };
  struct HashForm {
    std::size_t operator()(const Form& form) const;
  };

  static constexpr std::size_t closed = SIZE_MAX;

  // builder.cpp
  Scalar add(Node node);
  Scalar instruction(Opcode op, std::array<Scalar, 3> operands, Range range);
  Scalar refine(Scalar value, Range range, std::size_t scope);
  Scalar cheapest(Scalar value);
  Scalar tabulated(Scalar value, const std::vector<Int>& values);
  std::size_t depth_of(Scalar value) const;
  void note_use(Scalar value, std::size_t depth);

  // control.cpp
  Scalar effect(Opcode op, std::vector<Scalar> operands);
  std::size_t ensure(Scalar truth);
  void assume(Scalar truth);
  std::size_t add_regions(std::size_t count);
  void enter(std::size_t region, double times);
  std::size_t leave();
  bool convert_to_selects(Scalar truth, std::size_t first_region, const Carried& carried);
  Scalar construct(Opcode op, std::vector<Scalar> operands, std::size_t first_region, std::size_t needs);
  Scalar result(Scalar construct, std::size_t index, Range range);

  Binding binding_;
  Graph graph_;
  Tabulation tabulation_;
  std::vector<Open> open_{1};
  std::vector<std::size_t> depths_{0};  ///< By region, or `closed`.
  std::pmr::monotonic_buffer_resource arena_;
  std::pmr::unordered_map<Form, Scalar, HashForm> made_{&arena_};
  std::pmr::map<Scalar, Scalar> cheapest_{&arena_};
  std::pmr::map<Scalar, std::size_t> facts_{&arena_};  ///< Truths, and the region in which each is known to hold.
  std::map<std::vector<Scalar>, Shared> shared_;
  std::uint64_t clock_ = 0;
  std::size_t cost_ = 0;  ///< Of all the code so far, in instructions.
  double moves_ = 0;      ///< The most that this function can emit.
  bool may_pass_move_limit_ = false;
};

}  // namespace ramify::ir
