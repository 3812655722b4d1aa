#include "backend/rules_space.hpp"

#include <algorithm>
#include <utility>

#include "backend/trap.hpp"
#include "rules/model/packing.hpp"

namespace ramify::backend {
namespace {

using detail::Word;
using rules::Interpreter;
using rules::Position;
using rules::runtime::LevelData;
using rules::runtime::SweepCalls;

constexpr EntryPoint sweep_entry{
    "ramify_sweep", "RAMIFY_EXPORT const auto ramify_sweep = ramify::rules::runtime::sweep_calls<Rules>();\n", true};

const SweepCalls& calls_of(const NativeCode::Loaded& loaded) { return *static_cast<const SweepCalls*>(loaded.symbol); }

detail::Traits in_layout(detail::Traits traits, const ir::Layout& layout) {
  traits.words = layout.words();
  traits.key_bits = layout.bits();
  return traits;
}

/// Whether this thread's work has added up to enough to be worth the cost of reporting.
bool is_due(std::uint64_t& tally, std::uint64_t more, std::uint64_t enough) { return (tally += more) >= enough; }

}  // namespace

RulesSpace::RulesSpace(std::shared_ptr<Kernel> kernel, detail::Traits traits, detail::Key start, detail::Meter& meter,
                       const SpaceOptions& options)
    : Space(in_layout(traits, kernel->layout), std::move(start)),
      kernel_(std::move(kernel)),
      native_(options.engine == Engine::automatic || options.engine == Engine::native ? &kernel_->native(sweep_entry)
                                                                                      : nullptr),
      meter_(meter),
      options_(options) {
  if (options.engine != Engine::native) return;
  native_->insist(meter);
  if (native() == nullptr && kernel_->first() != nullptr)
    throw MachineError("the rules could not be compiled to native code");
}

const NativeCode::Loaded* RulesSpace::native() const { return native_ != nullptr ? native_->get() : nullptr; }

void RulesSpace::note_work() const {
  meter_.poll();
  if (native_ != nullptr) native_->consider(meter_);
}

template <class Work>
void RulesSpace::interpret(const Word* keys, std::size_t count, const Work& work) const {
  const rules::Model& model = kernel_->model;
  Interpreter interpreter(model, [this](std::uint64_t /*steps*/) { meter_.poll(); });
  detail::Key standard(model.words);
  for (std::size_t i = 0; i < count; ++i) {
    const Word* key = keys + (i * words());
    if (words() == model.words) {
      std::copy_n(key, words(), standard.data());
    } else {
      standard = kernel_->layout.convert(key, ir::Layout::standard(model));
    }
    try {
      work(interpreter, unpack(model, standard.data()), i);
    } catch (const rules::Fault& fault) {
      throw rules::PositionError(describe(model.source, fault), standard);
    }
  }
}

void RulesSpace::pack(const Position& position, Word* key) const {
  const rules::Model& model = kernel_->model;
  if (words() == model.words) {
    rules::pack(model, position, key);
    return;
  }
  detail::Key standard(model.words);
  rules::pack(model, position, standard.data());
  std::ranges::copy(ir::Layout::standard(model).convert(standard.data(), kernel_->layout), key);
}

/// `natively(calls, data)` and `virtually(machine)` do the whole batch, and `by_reference` is for `interpret`.
template <class Native, class Virtual, class Reference>
void RulesSpace::run(const Word* keys, std::size_t count, const Native& natively, const Virtual& virtually,
                     const Reference& by_reference) const {
  thread_local std::uint64_t positions = 0;
  thread_local std::uint64_t steps = 0;
  bool trapped = false;
  try {
    if (const NativeCode::Loaded* loaded = std::is_null_pointer_v<Native> ? nullptr : native()) {
      if constexpr (!std::is_null_pointer_v<Native>) natively(calls_of(*loaded), loaded->data);
      if (!is_due(positions, count, 8192)) return;
      positions = 0;
      note_work();
      return;
    }
    if (const vm::Machine* machine = options_.engine == Engine::interpreter ? nullptr : kernel_->machine()) {
      if (!is_due(steps, virtually(*machine), 20'000)) return;
      kernel_->add_steps(std::exchange(steps, 0));
      note_work();
      return;
    }
  } catch (const Trap&) {
    trapped = true;
  }
  interpret(keys, count, by_reference);
  if (options_.engine != Engine::interpreter) kernel_->interpreted += count;
  if (!trapped) return;
  kernel_->relax();
  if (options_.engine == Engine::native) native_->insist(meter_);
}

void RulesSpace::expand(const Word* keys, std::size_t count, detail::Listing how, detail::Sink& sink) const {
  const std::size_t first = sink.count;
  bool is_folded = false;
  const auto natively = [&](const SweepCalls& calls, const LevelData& data) {
    calls.expand(data, keys, count, how, sink);
    is_folded = true;
  };
  const auto virtually = [&](const vm::Machine& machine) { return machine.expand(keys, count, how, sink); };
  run(keys, count, natively, virtually, [&](Interpreter& interpreter, const Position& position, std::size_t parent) {
    if (parent == 0) sink.count = first;
    interpreter.moves(position, Interpreter::Labels::skipped, [&](const Interpreter::Made& made) {
      if (sink.count == sink.capacity) sink.grow(sink);
      pack(made.next, sink.keys + (sink.count * words()));
      if (sink.edges != nullptr) sink.edges[sink.count] = {made.cost, made.again, made.prefer};
      if (sink.odds != nullptr) sink.odds[sink.count] = made.odds;
      ++sink.count;
    });
    if (sink.ends != nullptr) sink.ends[parent] = sink.count;
  });
  if (how == detail::Listing::folded && !is_folded) canonicalize(sink.keys + (first * words()), sink.count - first);
}

void RulesSpace::evaluate(const Word* keys, std::size_t count, detail::Questions asked, detail::Facts* facts) const {
  if (!options_.hints) asked &= detail::ask_ending;
  run(
      keys, count,
      [&](const SweepCalls& calls, const LevelData& data) { calls.evaluate(data, keys, count, asked, facts); },
      [&](const vm::Machine& machine) { return machine.evaluate(keys, count, asked, facts); },
      [&](Interpreter& interpreter, const Position& position, std::size_t i) {
        facts[i] = interpreter.facts(position, asked);
      });
}

Bounds RulesSpace::bounds(const Word* key) const {
  Bounds found = Space::bounds(key);
  if (!traits().has_bounds) return found;
  run(
      key, 1, nullptr, [&](const vm::Machine& machine) { return machine.bounds(key, found); },
      [&](Interpreter& interpreter, const Position& position, std::size_t /*i*/) {
        found = interpreter.bounds(position);
      });
  return found;
}

void RulesSpace::table_key(const Word* key, std::span<Word> words) const {
  run(
      key, 1, nullptr, [&](const vm::Machine& machine) { return machine.table_key(key, words); },
      [&](Interpreter& interpreter, const Position& position, std::size_t /*i*/) {
        interpreter.key(position, words.data());
      });
}

void RulesSpace::canonicalize(Word* keys, std::size_t count) const {
  if (!traits().folds) return;
  if (const NativeCode::Loaded* loaded = native()) {
    calls_of(*loaded).canonicalize(loaded->data, keys, count);
  } else if (options_.engine == Engine::interpreter) {
    const rules::runtime::Group group = kernel_->symmetry.group();
    for (std::size_t i = 0; i < count; ++i) rules::runtime::fold_key(group, keys + (i * words()));
  } else {
    kernel_->canonicalizer().canonicalize(keys, count);
  }
}

std::uint64_t RulesSpace::weigh(const Word* keys, std::size_t count) const {
  if (options_.folding != Folding::weighed || !traits().folds) return count;
  const NativeCode::Loaded* loaded = native();
  return loaded != nullptr ? calls_of(*loaded).weigh(keys, count) : kernel_->canonicalizer().weigh(keys, count);
}

}  // namespace ramify::backend
