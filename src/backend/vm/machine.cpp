#include "backend/vm/machine.hpp"

#include <atomic>
#include <utility>

#include "backend/trap.hpp"
#include "rules/model/model.hpp"

namespace ramify::backend::vm {

using ir::Function;
using ir::Int;
using ir::Word;
namespace runtime = rules::runtime;

/// One thread's use of a machine.
class Machine::Run {
 public:
  explicit Run(const Machine& machine, detail::Sink* sink = nullptr) : machine_(machine), sink_(sink) {
    thread_local std::uint64_t owner = 0;
    thread_local std::vector<Int> registers;
    thread_local std::vector<Int> scratch;
    if (std::exchange(owner, machine.serial_) != machine.serial_) registers = machine.bytecode_.registers;
    if (machine.bytecode_.uses_scratch) scratch.resize(ir::scratch_words);
    registers_ = registers.data();
    scratch_ = scratch.data();
  }

  bool has(Function function) const {
    return machine_.bytecode_.entries[static_cast<std::size_t>(function)].has_value();
  }
  /// Returns the first of its yields.
  Int call(Function function, const Word* key);
  Int yield(std::size_t at) const { return registers_[yields_[at]]; }

  std::uint64_t steps = 0;

 private:
  void emit(const std::uint32_t* operands, std::size_t first_child) {
    detail::Sink& sink = *sink_;
    const Int* const r = registers_;
    if (sink.count - first_child == rules::most_moves) throw Trap();
    if (sink.count == sink.capacity) sink.grow(sink);
    const std::size_t words = machine_.module_.words;
    Word* const child = sink.keys + (sink.count * words);
    for (std::size_t i = 0; i < words; ++i) child[i] = static_cast<Word>(r[operands[ir::Emitted::key + i]]);
    if (sink.edges != nullptr) {
      sink.edges[sink.count] = {r[operands[ir::Emitted::cost]], r[operands[ir::Emitted::again]] != 0,
                                r[operands[ir::Emitted::prefer]]};
    }
    if (sink.odds != nullptr) {
      sink.odds[sink.count] = {r[operands[ir::Emitted::weight]], r[operands[ir::Emitted::total]],
                               r[operands[ir::Emitted::first]] != 0};
    }
    ++sink.count;
  }

  const Machine& machine_;
  detail::Sink* sink_;
  Int* registers_;
  Int* scratch_;
  const std::uint32_t* yields_ = nullptr;
};

// Each operation ends in a jump of its own, which the processor predicts far better than one shared by all.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wpedantic"
// NOLINTBEGIN(bugprone-macro-parentheses, readability-function-cognitive-complexity): labels, and a flat list of cases
Int Machine::Run::call(Function function, const Word* key) {
  const Instruction* const code = machine_.bytecode_.code.data();
  const Int* const tables = machine_.module_.tables.data();
  const std::size_t first_child = sink_ != nullptr ? sink_->count : 0;
  Int* const r = registers_;
  const Instruction* at = code + *machine_.bytecode_.entries[static_cast<std::size_t>(function)];
  // clang-format off
#define RAMIFY_ALL(X)                                                                                                 \
  RAMIFY_OPERATIONS(X) X(key,,) X(load,,) X(scratch_load,,) X(scratch_store,,) X(trap_unless,,) X(emit,,) X(copy,,)   \
  X(jump,,) X(jump_if,,) X(jump_unless,,) X(enter,,) X(repeat,,) X(finish,,)
#ifdef __EMSCRIPTEN__  // WebAssembly cannot jump to an address.
#define RAMIFY_GO(to) ({ at = (to); goto dispatch; })
#define RAMIFY_LABEL(name, operands, value) case Op::name: goto name;
dispatch:
  switch (at->op) { RAMIFY_ALL(RAMIFY_LABEL) }
  __builtin_unreachable();
#else
#define RAMIFY_GO(to) goto* labels[static_cast<std::size_t>((at = (to))->op)]
#define RAMIFY_LABEL(name, operands, value) &&name,
  static const void* const labels[] = {RAMIFY_ALL(RAMIFY_LABEL)};
  RAMIFY_GO(at);
#endif
#undef RAMIFY_LABEL
#undef RAMIFY_ALL
  // clang-format on

#define RAMIFY_CASE(name, operands, value)                      \
  name: {                                                       \
    const Int a = r[at->a];                                     \
    [[maybe_unused]] const Int b = operands > 1 ? r[at->b] : 0; \
    [[maybe_unused]] const Int c = operands > 2 ? r[at->c] : 0; \
    r[at->to] = (value);                                        \
    RAMIFY_GO(at + 1);                                          \
  }
  RAMIFY_OPERATIONS(RAMIFY_CASE)
#undef RAMIFY_CASE

key:
  r[at->to] = static_cast<Int>(key[r[at->a]]);
  RAMIFY_GO(at + 1);
load:
  r[at->to] = tables[static_cast<Word>(r[at->a]) + static_cast<Word>(r[at->b])];
  RAMIFY_GO(at + 1);
scratch_load:
  r[at->to] = scratch_[r[at->a]];
  RAMIFY_GO(at + 1);
scratch_store:
  scratch_[r[at->a]] = r[at->b];
  RAMIFY_GO(at + 1);
trap_unless:
  if (r[at->a] == 0) throw Trap();
  RAMIFY_GO(at + 1);
emit:
  emit(&machine_.bytecode_.lists[at->a], first_child);
  RAMIFY_GO(at + 1);
copy:
  r[at->to] = r[at->a];
  RAMIFY_GO(at + 1);
jump:
  RAMIFY_GO(code + at->to);
jump_if:
  if (r[at->a] != 0) RAMIFY_GO(code + at->to);
  RAMIFY_GO(at + 1);
jump_unless:
  if (r[at->a] == 0) RAMIFY_GO(code + at->to);
  RAMIFY_GO(at + 1);
enter:
  r[at->a] = 0;
  if (r[at->b] <= 0) RAMIFY_GO(code + at->to);
  RAMIFY_GO(at + 1);
repeat:
  if (++r[at->a] >= r[at->b]) RAMIFY_GO(at + 1);
  steps += at->c;
  RAMIFY_GO(code + at->to);
finish:
  steps += at->c + 4;
  yields_ = machine_.bytecode_.lists.data() + at->a;
  return function > Function::unordered_moves ? r[yields_[0]] : 0;
#undef RAMIFY_GO
}
// NOLINTEND(bugprone-macro-parentheses, readability-function-cognitive-complexity)
#pragma GCC diagnostic pop

Machine::Machine(const ir::Module& module, bool is_game)
    : module_(module), bytecode_(assemble(module)), is_game_(is_game) {
  static std::atomic<std::uint64_t> machines = 0;
  serial_ = ++machines;
}

std::uint64_t Machine::expand(const Word* keys, std::size_t count, detail::Listing how, detail::Sink& sink) const {
  Run run(*this, &sink);
  const bool reorders = how == detail::Listing::folded && run.has(Function::unordered_moves);
  for (std::size_t i = 0; i < count; ++i, keys += module_.words) {
    if (!is_game_ || run.call(Function::ending, keys) == 0)
      run.call(reorders ? Function::unordered_moves : Function::moves, keys);
    if (sink.ends != nullptr) sink.ends[i] = sink.count;
  }
  return run.steps;
}

std::uint64_t Machine::evaluate(const Word* keys, std::size_t count, detail::Questions asked,
                                detail::Facts* facts) const {
  Run run(*this);
  const auto wanted = [&](detail::Questions question, Function function) {
    return (asked & question) != 0 && run.has(function);
  };
  for (; count > 0; --count, keys += module_.words) {
    detail::Facts& known = *facts++ = {};
    if (wanted(detail::ask_ending, Function::ending)) {
      known.over = run.call(Function::ending, keys) != 0;
      known.score = run.yield(1);
    }
    if (wanted(detail::ask_dead, Function::dead)) known.dead = run.call(Function::dead, keys) != 0;
    if (wanted(detail::ask_estimate, Function::estimate) && !known.dead)
      known.estimate = run.call(Function::estimate, keys);
    if (wanted(detail::ask_progress, Function::progress)) known.progress = run.call(Function::progress, keys);
  }
  return run.steps;
}

std::uint64_t Machine::bounds(const Word* key, Bounds& found) const {
  Run run(*this);
  found.low = run.call(Function::bounds, key);
  found.high = run.yield(1);
  return run.steps;
}

std::uint64_t Machine::table_key(const Word* key, std::span<Word> words) const {
  Run run(*this);
  run.call(Function::key, key);
  for (std::size_t i = 0; i < words.size(); ++i) words[i] = static_cast<Word>(run.yield(i));
  return run.steps;
}

}  // namespace ramify::backend::vm
