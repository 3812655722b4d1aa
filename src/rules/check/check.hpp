// From a file's text to its checked model.
#pragma once

#include <map>
#include <string>

#include "rules/check/expressions.hpp"
#include "rules/model/model.hpp"

namespace ramify::rules {

/// Fills in a model that has only its source. Throws `Fault`, or `InputError` for a bad setting.
void check_model(Model& model, const std::map<std::string, std::string>& settings);

Rule check_rule(const Model& model, ExpressionChecker& checker, const Node& declaration);
/// Adds the variable and its start value to the model.
void check_state(Model& model, ExpressionChecker& checker, const Node& declaration);

/// A parameter's value from text as the user typed it. Throws `Fault`, without a place.
Value read_setting(const Model& model, ExpressionChecker& checker, std::string_view text, Type type);

}  // namespace ramify::rules
