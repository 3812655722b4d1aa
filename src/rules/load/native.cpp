#include "rules/load/native.hpp"

#include "rules/emit/emit.hpp"

namespace ramify::rules {

Compiled Native::load(const std::string& source, const char* symbol, bool hints, Effort effort) const {
  return load(source, symbol, hints, hints ? program_.symmetry() : Symmetry::none(program_.model()), effort);
}

Compiled Native::load(const std::string& source, const char* symbol, bool hints, const Symmetry& symmetry,
                      Effort effort) const {
  const std::string rules = has_compiler() ? emit_rules(program_.model(), program_.operators(), symmetry, hints) : "";
  return load_native(rules + source, symbol, effort);
}

}  // namespace ramify::rules
