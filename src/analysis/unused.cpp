// Each question is put as a model of its own, with one move that does nothing: does any position allow it?
#include "analysis/unused.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <ramify/model/parallel.hpp>
#include <utility>

#include "backend/cpp/native.hpp"
#include "backend/emit/emit.hpp"
#include "rules/interpret/interpreter.hpp"
#include "rules/model/packing.hpp"
#include "support/text.hpp"

namespace ramify::analysis {
namespace {

constexpr std::size_t sample_size = 2048;
constexpr std::uint64_t worth_compiling = 10'000'000;  // Steps of the interpreter.

constexpr const char* kernel = R"(#include <ramify/kernel/batch.hpp>
RAMIFY_EXPORT bool ramify_allows(const ramify::detail::Word* keys, ramify::detail::Size count) {{
  bool found = false;
  for (; count > 0 && !found; --count, keys += ramify::detail::words_of<Rules>) {{
    const auto state = ramify::detail::unpack<Rules>(keys);
    if ({}) Rules::moves(state, [&](const auto&, const auto&) {{ found = true; }});
  }}
  return found;
}}
)";

/// As where a parameter has switched a move off.
bool is_plainly_false(const rules::Expr& condition) {
  if (condition.op == rules::Op::both) return std::ranges::any_of(condition.args, is_plainly_false);
  return condition.is_constant() && !condition.value.truth();
}

class Inquiry {
 public:
  Inquiry(const Task& task, const Space& space, Keys keys, Meter& meter)
      : engine_(task.engine),
        keys_(keys),
        meter_(meter),
        model_(task.program->model()),
        symmetry_(space.traits().folds ? task.program->symmetry().keeping(task.start.data())
                                       : rules::Symmetry::none(model_)) {}

  /// Whether the rule is legal in any position where none of the endings holds.
  bool is_ever_legal(rules::Rule rule, std::span<const rules::Ending> endings) {
    if (is_plainly_false(rule.guard)) return false;
    if (!rule.may_reject()) rule.body.clear();
    model_.rules = {std::move(rule)};
    model_.endings.assign(endings.begin(), endings.end());
    const std::size_t count = keys_.size() / model_.words;
    const std::size_t stride = (count / sample_size) + 1;
    steps_ = 0;
    for (std::size_t i = 0; i < count; i += stride) {
      if (interpret(with_images(i, i + 1))) return true;
    }
    return stride > 1 && search_all(count, steps_ * stride < worth_compiling ? nullptr : compile());
  }

 private:
  using Kernel = bool (*)(const Word*, std::size_t);

  /// A move such as `left` may be legal only in the images of the keys that are kept.
  Key with_images(std::size_t begin, std::size_t end) const {
    const rules::runtime::Group group = symmetry_.group();
    const Keys own = keys_.subspan(begin * model_.words, (end - begin) * model_.words);
    Key all(own.begin(), own.end());
    all.resize(own.size() * group.images);
    for (std::size_t at = own.size(); at < all.size(); at += model_.words) {
      rules::runtime::image_of(group, at / own.size(), &own[at % own.size()], &all[at]);
    }
    return all;
  }

  bool interpret(const Key& keys) {
    rules::Interpreter interpreter(model_, [this](std::uint64_t /*steps*/) { meter_.poll(); });
    for (const Word* key = keys.data(); key != keys.data() + keys.size(); key += model_.words) {
      try {
        const rules::Position position = rules::unpack(model_, key);
        if (!interpreter.outcome(position).over && interpreter.has_move(position)) return true;
      } catch (const rules::Fault& fault) {
        throw rules::PositionError(describe(model_.source, fault), {key, key + model_.words});
      }
    }
    steps_ += interpreter.steps() + (8 * keys.size());
    return false;
  }

  Kernel compile() const {
    if (engine_ == backend::Engine::interpreter || !rules::has_compiler()) return nullptr;
    const std::string source = rules::emit_rules(model_, nullptr, rules::Symmetry::none(model_), false) +
                               fmt::format(kernel, model_.is_game ? "!Rules::outcome(state).over" : "true");
    return reinterpret_cast<Kernel>(rules::load_native(source, "ramify_allows").wait(meter_));
  }

  bool allows(const Key& keys, Kernel native) {
    try {
      return native != nullptr ? native(keys.data(), keys.size() / model_.words) : interpret(keys);
    } catch (const rules::NativeFault&) {
      return interpret(keys);
    }
  }

  bool search_all(std::size_t count, Kernel native) {
    std::atomic<bool> found = false;
    detail::parallel_for(meter_.threads(), count, 1024, [&](unsigned /*thread*/, std::size_t begin, std::size_t end) {
      if (!found && allows(with_images(begin, end), native)) found = true;
      meter_.poll();
    });
    return found;
  }

  backend::Engine engine_;
  Keys keys_;
  Meter& meter_;
  rules::Model model_;
  rules::Symmetry symmetry_;
  std::atomic<std::uint64_t> steps_ = 0;
};

}  // namespace

void find_unused(const Task& task, const Space& space, Keys keys, Meter& meter, Findings& findings) {
  meter.set_activity("looking for unused rules");
  const rules::Model& model = task.program->model();
  Inquiry inquiry(task, space, keys, meter);
  for (const rules::Rule& rule : model.rules) {
    if (inquiry.is_ever_legal(rule, model.endings)) continue;
    findings.unused_moves.push_back({rule.name, line_of(model.source, rule.place)});
  }
  const auto unreached = [&](rules::Place text) {
    findings.unreached_endings.push_back({on_one_line(text_of(model.source, text)), line_of(model.source, text)});
  };
  for (std::size_t i = 0; i < model.endings.size(); ++i) {
    const rules::Ending& ending = model.endings[i];
    rules::Rule holds;
    holds.guard = ending.condition;
    if (!inquiry.is_ever_legal(holds, std::span(model.endings).first(i))) unreached(ending.text);
  }
  if (findings.puzzle && findings.puzzle->goals == 0) {
    findings.unreached_endings.push_back(
        {"goal " + task.program->goal_text(), line_of(model.source, model.goal->place)});
  }
  if (findings.game && findings.game->stuck == 0 && model.stuck_text) unreached(*model.stuck_text);
}

}  // namespace ramify::analysis
