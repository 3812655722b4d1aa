#include "cli/options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "cli/monitor.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace ramify::cli {
namespace {

constexpr std::size_t largest_text = std::size_t{16} << 20;

}  // namespace

bool names_file(const std::string& text) {
  if (text.size() < 2 || !text.starts_with('@') || text.find_first_of("\n|") != std::string::npos) return false;
  // Slashes part the folders of a path, and also the rows of a picture, which has no word in it.
  const auto are_letters = [](char a, char b) { return is_letter(a) && is_letter(b) && a != b; };
  std::error_code ignored;
  return text.find('/') == std::string::npos || std::ranges::adjacent_find(text, are_letters) != text.end() ||
         std::filesystem::exists(text.substr(1), ignored);
}

std::string text_or_file(const std::string& text) {
  return names_file(text) ? read_text(text.substr(1), largest_text) : decode_text(text);
}

std::vector<Option> model_options() {
  return {{"MODEL", "", "A name from the catalog, a .rules file, a PuzzleScript game or a .tws file", true},
          {"POSITION", "", "The start, in the model's notation; for a rules file, its first param"},
          {"--set", "NAME=VALUE", "Replace a parameter; @FILE reads the value from a file", false, true},
          {"--after", "MOVES", "Start after these moves"},
          {"--no-hints", "", "Use none of the rules' hints"},
          {"--engine", "NAME", "auto (default), interpreter, vm or native"}};
}

Option time_option() { return {"--time", "TIME", "Such as 30s or 5m"}; }

std::vector<Option> resource_options() {
  return {{"--threads", "N", "Default: every core"},
          {"--memory", "SIZE", "Such as 2G. Default: three quarters of what there is"},
          time_option()};
}

std::vector<Option> budget_options() {
  return resource_options() + std::vector<Option>{{"--depth", "N", "Look no more than N moves ahead"}};
}

std::vector<Option> work_options() {
  return {{"--work", "DIR", "Keep the search on disk there, with checkpoints. The same command resumes it"}};
}

std::vector<Option> search_options() {
  const std::vector<std::string> algorithms(detail::algorithm_names.begin(), detail::algorithm_names.end());
  return {{"--algorithm", "NAME", join(algorithms, ", ")},
          {"--seen", "WHAT", "What dfs remembers: auto, all, memo or none"},
          {"--any", "", "Puzzles: the first solution found, not the cheapest"},
          {"--shortest", "", "Puzzles: prove the optimum, even where the default is a quick answer"},
          {"--weak", "", "Games: the winner, without distances"}};
}

api::Request read_options(const Arguments& arguments) {
  api::Request request = api::read_request(arguments);
  request.budget.stop = interruption();
  request.progress = &progress();
  return request;
}

api::Settings read_settings(const Arguments& arguments) {
  api::Settings settings;
  for (const std::string& setting : arguments.all("--set")) {
    const std::size_t equals = setting.find('=');
    const std::string name(trim(std::string_view(setting).substr(0, equals)));
    if (equals == std::string::npos || name.empty()) throw InputError("--set needs NAME=VALUE, not " + quote(setting));
    if (!settings.emplace(name, text_or_file(setting.substr(equals + 1))).second) {
      throw InputError(fmt::format("--set gives {} twice", name));
    }
  }
  return settings;
}

}  // namespace ramify::cli
