#include "backend/rules_space.hpp"

#include <algorithm>
#include <utility>

#include "backend/cpp/native.hpp"
#include "rules/model/packing.hpp"

namespace ramify::rules {
namespace {

using detail::Word;

/// Compiling takes about half a second.
constexpr std::uint64_t worth_compiling = 3'000'000;

constexpr const char* exports =
    "#include \"rules/runtime/sweep_calls.hpp\"\n"
    "RAMIFY_EXPORT const auto ramify_sweep = ramify::rules::runtime::sweep_calls<Rules>();\n";

}  // namespace

RulesSpace::RulesSpace(const Program& program, detail::Traits traits, Key start, Symmetry symmetry,
                       detail::Meter& meter, const SpaceOptions& options)
    : Space(traits, std::move(start)),
      program_(program),
      symmetry_(std::move(symmetry)),
      group_(symmetry_.group()),
      meter_(meter),
      options_(options),
      native_(meter, worth_compiling, [this](Effort effort) {
        return program_.derived<rules::Native>().load(exports, "ramify_sweep", options_.hints, symmetry_, effort);
      }) {
  if (options.engine != Engine::native) return;
  native_.insist();
  if (compiled() == nullptr) throw MachineError("the rules could not be compiled to native code");
}

template <class Work>
void RulesSpace::interpret(const Word* keys, std::size_t count, const Work& work) const {
  const Model& model = program_.model();
  Interpreter interpreter(model, [this](std::uint64_t /*steps*/) { meter_.poll(); });
  for (std::size_t i = 0; i < count; ++i) {
    const Word* key = keys + (i * words());
    try {
      work(interpreter, unpack(model, key), i);
    } catch (const Fault& fault) {
      throw PositionError(describe(model.source, fault), {key, key + words()});
    }
  }
  const std::uint64_t steps = program_.derived<rules::Native>().interpreted += interpreter.steps() + (8 * count);
  if (options_.engine == Engine::automatic) native_.consider(steps);
}

void RulesSpace::expand(const Word* keys, std::size_t count, detail::Listing how, detail::Sink& sink) const {
  const std::size_t first = sink.count;
  if (const runtime::SweepCalls* native = compiled()) {
    try {
      native->expand(keys, count, how, sink);
      return;
    } catch (const NativeFault&) {
      sink.count = first;
    }
  }
  interpret(keys, count, [&](Interpreter& interpreter, const Position& position, std::size_t parent) {
    interpreter.moves(position, Interpreter::Labels::skipped, [&](const Interpreter::Made& made) {
      if (sink.count == sink.capacity) sink.grow(sink);
      pack(program_.model(), made.next, sink.keys + (sink.count * words()));
      if (sink.edges != nullptr) sink.edges[sink.count] = {made.cost, made.again, made.prefer};
      ++sink.count;
    });
    if (sink.ends != nullptr) sink.ends[parent] = sink.count;
  });
  if (how == detail::Listing::folded) canonicalize(sink.keys + (first * words()), sink.count - first);
}

void RulesSpace::evaluate(const Word* keys, std::size_t count, detail::Questions asked, detail::Facts* facts) const {
  if (!options_.hints) asked &= detail::ask_ending;
  const auto interpreted = [&] {
    interpret(keys, count, [&](Interpreter& interpreter, const Position& position, std::size_t i) {
      facts[i] = interpreter.facts(position, asked);
    });
  };
  const runtime::SweepCalls* native = compiled();
  if (native == nullptr) {
    interpreted();
    return;
  }
  try {
    native->judge(keys, count, asked, facts);
  } catch (const NativeFault&) {
    interpreted();
  }
}

void RulesSpace::canonicalize(Word* keys, std::size_t count) const {
  if (!traits().folds) return;
  if (const runtime::SweepCalls* native = compiled()) {
    native->fold(keys, count);
    return;
  }
  for (std::size_t i = 0; i < count; ++i) runtime::fold_key(group_, keys + (i * words()));
  program_.derived<rules::Native>().interpreted += 2 * count * group_.images;
}

std::uint64_t RulesSpace::weigh(const Word* keys, std::size_t count) const {
  if (options_.folding != Folding::weighed || !traits().folds) return count;
  if (const runtime::SweepCalls* native = compiled()) return native->weigh(keys, count);
  std::uint64_t total = 0;
  for (std::size_t i = 0; i < count; ++i) total += runtime::orbit_size(group_, keys + (i * words()));
  return total;
}

Bounds RulesSpace::bounds(const Word* key) const {
  Bounds found = Space::bounds(key);
  if (!traits().has_bounds) return found;
  interpret(key, 1, [&](Interpreter& interpreter, const Position& position, std::size_t /*i*/) {
    found = interpreter.bounds(position);
  });
  return found;
}

}  // namespace ramify::rules
