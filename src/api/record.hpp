// The one JSON schema of all results.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <ramify/api/results.hpp>
#include <string>
#include <string_view>

namespace ramify::api {

using Json = nlohmann::ordered_json;

/// A JSON object whose long lists are made an item at a time, so that writing one takes no memory.
struct Record {
  struct List {
    std::size_t size;
    std::function<Json(std::size_t)> item;
  };

  Json json = {{"status", "solved"}};  ///< Holds each list's place with an empty one.
  std::map<std::string, List> lists;

  void add_list(const std::string& name, std::size_t size, std::function<Json(std::size_t)> item);
  void write(const std::function<void(std::string_view)>& sink) const;
};

/// On one line, and with no character that could drive a terminal.
std::string dump(const Json& value);
std::string text_of(const Record& record);

template <class T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

/// `status`, `reason`, `assumes` and `stats`.
Record status_record(const ramify::Result& result);
/// The same, with the limit, the disk and the ranks, and advice.
Record search_record(const Result& result);
/// `value`, `plies` and `score`.
void add_value(Json& json, const Value& value, bool has_distances, bool scored);

// The result must outlive its record.
Record record_of(const Plan& plan);
Record record_of(const Answer& answer);
Record record_of(const Listing& listing);
Record record_of(const Counts& counts);
Record record_of(const Analysis& analysis);
Record record_of(const TableInfo& table);
Record record_of(const Choices& choices);
Record record_of(const Verified& verified);
Record record_of(const ProofInfo& info);
Record record_of(const Checked& checked);
/// One of the solutions that `solve_all` passes on.
Json solution_json(const Answer& answer, std::uint64_t number);

}  // namespace ramify::api

// Compiled once, in record.cpp.
extern template class nlohmann::basic_json<nlohmann::ordered_map>;
