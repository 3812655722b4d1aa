#include "cli/csv.hpp"

#include <algorithm>
#include <string_view>

#include "support/text.hpp"

namespace ramify::cli {
namespace {

bool starts_with_one_of(std::string_view text, std::string_view characters) {
  const std::size_t first = text.find_first_not_of(" \t\n\r");
  return first != std::string_view::npos && characters.find(text[first]) != std::string_view::npos;
}

/// Spreadsheets drop leading zeros, and write long numbers with exponents.
bool would_be_rewritten(std::string_view text) {
  const bool is_plain_number = text.find_first_not_of("0123456789") == std::string_view::npos && text.size() <= 11 &&
                               (text.size() == 1 || !text.starts_with('0'));
  return !is_plain_number && starts_with_one_of(text, "0123456789.($'");
}

std::string plain_text(const Json& value) {
  if (value.is_null()) return "";
  if (value.is_string()) return value.get<std::string>();
  if (!value.is_array()) return value.dump();
  std::vector<std::string> items;
  for (const Json& item : value) items.push_back(plain_text(item));
  return join(items, ", ");
}

std::string csv_quoted(const std::string& text) {
  // Some locales split at semicolons and tabs, which would give a formula a cell of its own.
  if (text.find_first_of(",\"\n\r;\t") == std::string::npos) return text;
  std::string out = "\"";
  for (const char c : text) out.append(c == '"' ? 2 : 1, c);
  return out + '"';
}

std::string csv_cell(const std::string& column, const Json& value) {
  const std::string text = printable(plain_text(value));
  const bool is_name = column == "title" || column == "position";
  const bool guarded =
      !value.is_number() && (starts_with_one_of(text, "=+-@") || (is_name && would_be_rewritten(text)));
  return csv_quoted(guarded ? '\'' + text : text);
}

}  // namespace

void Csv::add(const Json& row) {
  for (auto field = row.begin(); field != row.end(); ++field) {
    if (std::ranges::find(columns_, field.key()) == columns_.end()) columns_.push_back(field.key());
  }
  std::vector<std::string> cells(columns_.size());
  std::ranges::transform(columns_, cells.begin(),
                         [&](const std::string& column) { return csv_cell(column, row.value(column, Json())); });
  lines_.emplace_back(join(cells, ","), cells.size()).first.shrink_to_fit();
}

void Csv::print() const {
  std::vector<std::string> cells(columns_.size());
  std::ranges::transform(columns_, cells.begin(), [](const std::string& column) { return csv_cell("", column); });
  print_bytes(join(cells, ",") + "\r\n");
  for (const auto& [line, count] : lines_) print_bytes(line + std::string(columns_.size() - count, ',') + "\r\n");
}

}  // namespace ramify::cli
