#include "cli/positions.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cli/sheet.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace ramify::cli {
namespace {

constexpr std::size_t largest_file = std::size_t{256} << 20;
constexpr std::uint64_t most_values = 100'000;

/// A first line that is no position is a title if it is prose, or if it names the columns of the numbers below.
bool is_title(Loader& loader, const notation::Level& level, const notation::Level& next) {
  const std::vector<std::string_view> fields = split(level.text, " \t,;");
  const auto numbers =
      std::ranges::count_if(fields, [](std::string_view field) { return parse_integer(field).has_value(); });
  if (2 * numbers > std::ssize(fields)) return false;
  const bool names_columns = numbers == 0 && is_letter(level.text[0]) && std::ranges::none_of(next.text, is_letter) &&
                             next.text.find_first_of("0123456789") != std::string::npos;
  return level.text.find('\n') == std::string::npos && (names_columns || looks_like_prose(level.text)) &&
         !loader.try_to_load(level.text);
}

std::vector<notation::Level> read_levels(const std::string& file, Loader& loader) {
  std::vector<notation::Level> levels = loader.notation().split(read_text(file, largest_file));
  if (levels.size() > 1 && levels[0].title.empty() && is_title(loader, levels[0], levels[1])) {
    note_title(file, levels[0].line, levels[0].text);
    levels.erase(levels.begin());
  }
  if (levels.empty()) throw InputError(file + " holds no position");
  for (const notation::Level& level : levels) {
    if (!level.note.empty()) print_note(file, level.note);
  }
  return levels;
}

/// The pieces between the commas that no bracket holds.
std::vector<std::string_view> items_of(std::string_view list) {
  std::vector<std::string_view> items;
  std::size_t begin = 0;
  int depth = 0;
  for (std::size_t at = 0; at <= list.size(); ++at) {
    if (at == list.size() || (list[at] == ',' && depth == 0)) {
      items.push_back(trim(list.substr(begin, at - begin)));
      begin = at + 1;
    } else if (list[at] == '(' || list[at] == '[' || list[at] == '{') {
      ++depth;
    } else if (list[at] == ')' || list[at] == ']' || list[at] == '}') {
      --depth;
    }
  }
  return items;
}

void add_range(std::string_view range, std::vector<std::string>& values) {
  const std::size_t dots = range.find("..");
  const auto low = parse_integer(trim(range.substr(0, dots)));
  const auto high = parse_integer(trim(range.substr(dots + 2)));
  if (!low || !high || *low > *high) {
    throw InputError("--sweep needs a rising range of whole numbers, such as 1..6, not " + quote(range));
  }
  const std::uint64_t steps = static_cast<std::uint64_t>(*high) - static_cast<std::uint64_t>(*low);
  if (steps >= most_values || values.size() + steps >= most_values) {
    throw InputError(fmt::format("--sweep is past the limit of {} values", with_commas(most_values)));
  }
  for (std::uint64_t step = 0; step <= steps; ++step) {
    values.push_back(std::to_string(*low + static_cast<std::int64_t>(step)));
  }
}

void read_sweep(const std::string& sweep, const Arguments& arguments, Batch& batch) {
  const auto name_in = [](std::string_view setting) { return trim(setting.substr(0, setting.find('='))); };
  const std::string usage = "--sweep needs NAME=1..6 or NAME=a,b,c, not " + quote(sweep);
  batch.parameter = name_in(sweep);
  if (batch.parameter.empty() || sweep.find('=') == std::string::npos) throw InputError(usage);
  for (const std::string& setting : arguments.all("--set")) {
    if (name_in(setting) == batch.parameter) throw InputError("--set and --sweep both give " + batch.parameter);
  }
  for (const std::string_view item : items_of(std::string_view(sweep).substr(sweep.find('=') + 1))) {
    if (item.empty()) throw InputError(usage);
    if (item.find("..") == std::string_view::npos) {
      batch.values.emplace_back(item);
    } else {
      add_range(item, batch.values);
    }
  }
}

Batch read_batch(const Arguments& arguments, Loader& loader) {
  Batch batch;
  if (const auto sweep = arguments.text("--sweep")) read_sweep(*sweep, arguments, batch);
  const auto position = arguments.text("POSITION");
  if (const auto file = arguments.text("--file")) {
    if (position) throw InputError("give a POSITION or --file, not both");
    batch.file = *file;
    batch.levels = read_levels(*file, loader);
  } else if (position) {
    batch.levels.push_back({"", 0, text_or_file(*position)});
  }
  return batch;
}

}  // namespace

std::vector<Option> file_options() {
  return {{"--file", "FILE", "Many positions, one a line, or a level pack; - is standard input"},
          {"--sweep", "NAME=1..6", "Once for each value of a parameter: a range, or a list such as a,b,c"},
          {"--csv", "", "Print the table as CSV"}};
}

bool is_batch(const Arguments& arguments) {
  return arguments.has("--file") || arguments.has("--sweep") || arguments.has("--csv");
}

Exit for_each_position(const Arguments& arguments, const Answer& answer, const Tabulation& tabulation) {
  if (!is_batch(arguments)) return print(answer(load_problem(arguments)), arguments);
  return for_each_row(Loader(arguments), arguments, answer, tabulation);
}

Exit for_each_row(Loader loader, const Arguments& arguments, const Answer& answer, const Tabulation& tabulation) {
  if (arguments.has("--csv") && arguments.json()) throw InputError("--csv and --json exclude each other");
  if (arguments.has("--sweep") && arguments.has("--work"))
    throw InputError("--work cannot be used: --sweep makes many searches");
  const Batch batch = read_batch(arguments, loader);
  Sheet sheet(batch, arguments, tabulation.columns);
  run_batch(batch, loader, arguments, answer, [&](const Row& row, Report& report) {
    if (tabulation.collect) tabulation.collect(row, report);
    sheet.add(row, report);
  });
  return sheet.finish();
}

}  // namespace ramify::cli
