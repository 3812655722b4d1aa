// Each question is put as a model of its own, with one move that does nothing: does any position allow it?
#include "analysis/unused.hpp"

#include <algorithm>
#include <atomic>
#include <ramify/model/parallel.hpp>
#include <utility>

#include "rules/analyse/symmetry.hpp"
#include "support/text.hpp"

namespace ramify::analysis {
namespace {

constexpr std::size_t sample_size = 2048;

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
    // Waiting for a compiler would take longer than most of these questions do.
    const auto space =
        backend::open_space(model_, meter_, engine_ == backend::Engine::native ? backend::Engine::automatic : engine_);
    const std::size_t count = keys_.size() / model_.words;
    const std::size_t stride = (count / sample_size) + 1;
    for (std::size_t i = 0; i < count; i += stride) {
      if (has_move(*space, i, i + 1)) return true;
    }
    std::atomic<bool> found = false;
    detail::parallel_for(meter_.threads(), stride > 1 ? count : 0, 256,
                         [&](unsigned /*thread*/, std::size_t begin, std::size_t end) {
                           if (!found && has_move(*space, begin, end)) found = true;
                         });
    return found;
  }

 private:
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

  bool has_move(const Space& space, std::size_t begin, std::size_t end) const {
    const Key keys = with_images(begin, end);
    detail::Children children(space, detail::Children::Detail::keys_only);
    children.expand(keys.data(), keys.size() / model_.words, detail::Listing::folded);
    meter_.poll();
    return children.size() > 0;
  }

  backend::Engine engine_;
  Keys keys_;
  Meter& meter_;
  rules::Model model_;
  rules::Symmetry symmetry_;
};

}  // namespace

void find_unused(const Task& task, const Space& space, Keys keys, Meter& meter, Findings& findings) {
  meter.set_activity("looking for unused rules");
  const rules::Model& model = task.program->model();
  Inquiry inquiry(task, space, keys, meter);
  for (const rules::Rule& rule : model.rules) {
    if (inquiry.is_ever_legal(rule, model.endings)) continue;
    findings.unused_moves.push_back(
        {rule.name, line_of(model.source, rule.place), rule.guard.from_level && is_plainly_false(rule.guard)});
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
