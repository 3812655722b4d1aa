#include "solve/rules_contest.hpp"

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <ramify/game/contest.hpp>

#include "rules/load/native.hpp"

namespace ramify {
namespace {

using detail::Pause;
using detail::Probe;
using rules::Effort;
using rules::Engine;

// In steps of the interpreter. Compiling this loop takes longer than compiling a sweep.
constexpr std::uint64_t worth_looking = 300'000;
constexpr std::uint64_t worth_compiling = 8'000'000;

constexpr const char* source = R"(#include <ramify/kernel/alphabeta.hpp>
RAMIFY_EXPORT [[gnu::flatten]] ramify::detail::Pause ramify_alphabeta(ramify::detail::Probe& probe) {
  return ramify::detail::advance_probe(Rules{}, probe);
}
)";

/// Both engines lay a probe out alike, so either can go on where the other paused.
class Engines {
 public:
  Engines(const Task& task, Meter& meter)
      : task_(task),
        meter_(meter),
        space_(task.program->space(task.start, meter, {task.hints, rules::Folding::all, Engine::interpreter})),
        interpreted_(detail::space_contest(*space_)) {}

  const detail::Contest& interpreted() const { return interpreted_; }

  Pause advance(Probe& probe) {
    if (native_ == nullptr && task_.engine != Engine::interpreter) load_if_worthwhile();
    try {
      if (const auto native = native_.load()) return native(probe);
    } catch (const rules::NativeFault&) {  // NOLINT(bugprone-empty-catch): the interpreter names it, or gets past it
    }
    return interpreted_.advance(probe);
  }

 private:
  using Advance = Pause (*)(Probe&);

  void load_if_worthwhile() {
    rules::Native& native = task_.program->native();
    const std::uint64_t steps = task_.engine == Engine::native ? worth_compiling : native.interpreted.load();
    if (steps < worth_looking) return;
    const Effort effort = steps < worth_compiling ? Effort::cached_only : Effort::compile;
    const std::scoped_lock lock(loading_);
    if (native_ != nullptr || tried_ >= effort) return;
    tried_ = effort;
    native_ = reinterpret_cast<Advance>(native.load(source, "ramify_alphabeta", task_.hints, meter_, effort));
  }

  const Task& task_;
  Meter& meter_;
  std::unique_ptr<detail::Space> space_;
  detail::Contest interpreted_;
  std::mutex loading_;
  std::optional<Effort> tried_;
  std::atomic<Advance> native_ = nullptr;
};

}  // namespace

detail::Contest rules_contest(const Task& task, Meter& meter) {
  const auto engines = std::make_shared<Engines>(task, meter);
  detail::Contest contest = engines->interpreted();
  contest.advance = [engines](Probe& probe) { return engines->advance(probe); };
  return contest;
}

}  // namespace ramify
