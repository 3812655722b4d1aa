#include "backend/cpp/native.hpp"

#include "backend/emit/emit.hpp"
#include "rules/analyse/symmetry.hpp"

namespace ramify::rules {

Compiled Native::load(const std::string& source, const char* symbol, bool hints, Effort effort) const {
  return load(source, symbol, hints, hints ? program_.symmetry() : Symmetry::none(program_.model()), effort);
}

Compiled Native::load(const std::string& source, const char* symbol, bool hints, const Symmetry& symmetry,
                      Effort effort) const {
  const Request request{source, hints, symmetry.names(), symmetry.group().sorted_count, effort};
  const std::scoped_lock lock(mutex_);
  if (const auto found = answered_.find(request); found != answered_.end()) return found->second;
  const std::string rules =
      has_compiler() ? emit_rules(program_.model(), rules::operators_of(program_), symmetry, hints) : "";
  return answered_[request] = load_native(rules + source, symbol, effort);
}

}  // namespace ramify::rules
