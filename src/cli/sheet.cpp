#include "cli/sheet.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "report/view.hpp"
#include "support/text.hpp"

namespace ramify::cli {
namespace {

constexpr std::size_t longest_label = 40;
constexpr std::size_t figure_width = 11;

/// On one line, cut short, and without control characters, which could drive the terminal.
std::string label_text(std::string_view text) {
  const std::vector<std::string_view> all = characters(text);
  std::string label;
  for (std::size_t i = 0; i < (all.size() > longest_label ? longest_label - 3 : all.size()); ++i)
    label += all[i] < " " || printable(all[i]) != all[i] ? " " : all[i];
  return all.size() > longest_label ? label + "..." : label;
}

std::string in_column(const std::string& column, const std::string& text) {
  return fmt::format("{:>{}}", text, std::max(figure_width, column.size()));
}

/// Keeps what fits a cell: no objects, and no lists of them.
Json flattened(Json row, const Report& report) {
  for (auto field = report.json.begin(); field != report.json.end(); ++field) {
    Json cell = *field;
    if (const auto list = report.lists.find(field.key()); list != report.lists.end()) {
      if (field.key() == "positions") continue;  // They hold commas themselves, and the moves give them.
      for (std::size_t i = 0; i < list->second.size && (i == 0 || !cell[0].is_structured()); ++i)
        cell.push_back(list->second.item(i));
    }
    const bool nested = cell.is_object() || (cell.is_array() && !cell.empty() && cell.front().is_structured());
    if (!nested) row[field.key()] = std::move(cell);
  }
  if (report.json.contains("stats")) row["seconds"] = report.json["stats"]["seconds"];
  return row;
}

Json number_or_text(const std::string& text) {
  const auto number = parse_integer(text);
  return number ? Json(*number) : Json(text);
}

}  // namespace

Sheet::Sheet(const api::Batch& batch, const Arguments& arguments, std::vector<std::string> columns)
    : batch_(batch), arguments_(arguments), columns_(std::move(columns)) {
  if (arguments.json()) return;
  const bool titled =
      std::ranges::any_of(batch.levels, [](const api::LevelText& level) { return !level.title.empty(); });
  if (!batch.file.empty()) labels_ = {"line", titled ? "title" : "position"};
  if (!batch.values.empty()) labels_.push_back(label_text(batch.parameter));
  for (const std::string& label : labels_) widths_.push_back(columns_of(label));
  for (std::size_t row = 0; row < batch.size(); ++row) {
    const std::vector<std::string> labels = labels_of(batch[row]);
    for (std::size_t i = 0; i < labels.size(); ++i) widths_[i] = std::max(widths_[i], columns_of(labels[i]));
  }
}

void Sheet::add(const api::Row& row, Report& report) {
  ++rows_;
  ++exits_.at(static_cast<std::size_t>(report.exit));
  worst_ = std::max(worst_, report.exit);
  if (arguments_.json()) {
    if (!batch_.file.empty()) report.json["input_line"] = row.level->line;
    if (!batch_.file.empty() && !row.level->title.empty()) report.json["title"] = row.level->title;
    if (row.value != nullptr) report.json["sweep"][batch_.parameter] = number_or_text(row.value->name);
  } else if (arguments_.has("--csv")) {
    csv_.add(flattened(names_of(row), report));
    report.text.clear();
  } else {
    report.text = table_text(row, report);
  }
  if (!arguments_.json()) report.show = nullptr;
  print(report, arguments_);
}

Exit Sheet::finish() {
  if (arguments_.has("--csv")) {
    csv_.print();
  } else if (!arguments_.json()) {
    if (!has_header_) columns_.clear();
    print((has_header_ ? "" : header()) + '\n' + tally());
  }
  return rows_ < batch_.size() ? std::max(worst_, Exit::stopped) : worst_;
}

/// The first cells of a line of CSV. `set:` keeps a parameter's name apart from those of the answer's fields.
Json Sheet::names_of(const api::Row& row) const {
  Json names = Json::object();
  if (!batch_.file.empty()) {
    names["input_line"] = row.level->line;
    names[labels_[1]] = row.title();
  }
  if (row.value != nullptr) names["set:" + batch_.parameter] = number_or_text(row.value->name);
  return names;
}

std::vector<std::string> Sheet::labels_of(const api::Row& row) const {
  std::vector<std::string> labels;
  if (!batch_.file.empty()) labels = {std::to_string(row.level->line), label_text(row.title())};
  if (row.value != nullptr) labels.push_back(label_text(row.value->name));
  return labels;
}

std::string Sheet::aligned(const std::vector<std::string>& labels) const {
  std::string text;
  for (std::size_t i = 0; i < labels.size(); ++i) {
    const std::string padding(widths_[i] - columns_of(labels[i]), ' ');
    text += (i == 0 && !batch_.file.empty() ? padding + labels[i] : labels[i] + padding) + "  ";
  }
  return text;
}

/// With the rows that were waiting for it.
std::string Sheet::header() {
  has_header_ = true;
  std::vector<std::string> headings;
  headings.reserve(columns_.size());
  for (const std::string& column : columns_) headings.push_back(in_column(column, report::heading_of(column)));
  return aligned(labels_) + (columns_.empty() ? "result" : join(headings, "  ")) + '\n' + held_;
}

std::string Sheet::table_text(const api::Row& row, const Report& report) {
  const bool answered = report.exit <= Exit::unsolvable;
  std::string text;
  if (!has_header_ && (answered || columns_.empty())) {
    std::erase_if(columns_, [&](const std::string& column) { return !report.json.contains(column); });
    text = header();
  }
  std::vector<std::string> figures;
  for (const std::string& column : columns_) {
    if (answered) figures.push_back(in_column(column, report::figure_of(report.json.value(column, Json()))));
  }
  const std::string result = figures.empty() ? report.summary : join(figures, "  ");
  (has_header_ ? text : held_) += aligned(labels_of(row)) + result + '\n';
  return text;
}

std::string Sheet::tally() const {
  constexpr std::array names{"answered", "unsolvable", "with bad input", "stopped", "failed"};
  std::vector<std::string> parts;
  for (std::size_t exit = 0; exit < exits_.size(); ++exit) {
    if (exits_.at(exit) > 0) parts.push_back(with_commas(exits_.at(exit)) + ' ' + names.at(exit));
  }
  if (rows_ < batch_.size()) parts.push_back(with_commas(batch_.size() - rows_) + " not begun");
  return fmt::format("{} in all: {}.\n", with_commas(batch_.size()), join(parts, ", "));
}

}  // namespace ramify::cli
