#include "rules/load/native.hpp"

#include "rules/emit/emit.hpp"

namespace ramify::rules {

void* Native::load(const std::string& source, const char* symbol, bool hints, detail::Meter& meter,
                   Effort effort) const {
  return load(source, symbol, hints, hints ? program_.symmetry() : Symmetry::none(program_.model()), meter, effort);
}

void* Native::load(const std::string& source, const char* symbol, bool hints, const Symmetry& symmetry,
                   detail::Meter& meter, Effort effort) const {
  const std::string rules = has_compiler() ? emit_rules(program_.model(), program_.operators(), symmetry, hints) : "";
  return load_native(rules + source, symbol, meter, effort);
}

}  // namespace ramify::rules
