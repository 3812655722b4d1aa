#include "rules/check/scope.hpp"

#include <utility>

#include "support/text.hpp"

namespace ramify::rules {

void Scope::declare(const Node& name, Global global) {
  global.order = globals_.size();
  if (!globals_.emplace(name.text, global).second) throw Fault(quote(name.text) + " is already declared", name.place);
}

const Global* Scope::global(const std::string& name) const {
  const auto found = globals_.find(name);
  return found != globals_.end() && found->second.order < visible_ ? &found->second : nullptr;
}

std::size_t Scope::bind(Local local) {
  slots_[local.name].push_back(locals_.size());
  locals_.push_back(std::move(local));
  return locals_.size() - 1;
}

void Scope::drop_to(std::size_t count) {
  for (; locals_.size() > count; locals_.pop_back()) slots_[locals_.back().name].pop_back();
}

Local* Scope::local(const std::string& name) {
  const auto found = slots_.find(name);
  return found == slots_.end() || found->second.empty() ? nullptr : &locals_[found->second.back()];
}

std::vector<std::string> Scope::names() const {
  std::vector<std::string> names;
  names.reserve(locals_.size() + globals_.size());
  for (const Local& local : locals_) names.push_back(local.name);
  for (const auto& [name, global] : globals_) {
    if (global.order < visible_) names.push_back(name);
  }
  return names;
}

Scope::Inside::Inside(Scope& scope, std::size_t visible, bool inlined)
    : scope_(scope),
      locals_(std::exchange(scope.locals_, std::vector<Local>(inlined ? scope.locals_.size() : 0))),
      slots_(std::exchange(scope.slots_, {})),
      visible_(std::exchange(scope.visible_, visible)) {}

Scope::Inside::~Inside() {
  scope_.locals_ = std::move(locals_);
  scope_.slots_ = std::move(slots_);
  scope_.visible_ = visible_;
}

}  // namespace ramify::rules
