// The verbs' work for rules that roll.
#pragma once

#include <string>

#include "api/instance.hpp"
#include "api/record.hpp"

namespace ramify::api {

/// Throws `InputError` for options that only a search without chance can honour.
void reject_with_chance(const rules::Program& program, const Request& request);

Answer solve_with_chance(const Problem& problem, const Request& request);
Analysis analyze_with_chance(const Problem& problem, const Request& request);
/// These fill in a result that has its file.
void build_table_with_chance(TableInfo& info, const std::string& notation, const Request& request);
void verify_table_with_chance(TableInfo& info, const Request& request);

/// The JSON's fields.
void add_prospects(Json& json, const Answer& answer);
void add_prospect(Json& json, const Prospect& prospect);
void add_census(Json& json, const chance::Census& census, bool game);
void add_outcomes(Json& json, const Problem& problem);

}  // namespace ramify::api
