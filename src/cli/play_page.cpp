#include "cli/play_page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "catalog/catalog.hpp"
#include "cli/destination.hpp"
#include "cli/options.hpp"
#include "cli/report.hpp"
#include "draw/lettering.hpp"
#include "support/atomic_file.hpp"
#include "support/files.hpp"
#include "support/platform.hpp"
#include "support/text.hpp"

namespace ramify::cli {
namespace {

/// Where the page takes its `Setup`: see web/player/saved.js.
constexpr std::string_view setup_mark = "{{setup}}";

std::string blank_page() {
  const std::filesystem::path beside = program_path().parent_path();
  const auto named = environment("RAMIFY_WEB");
  for (const auto& folder : named ? std::vector<std::filesystem::path>{*named}
                                  : std::vector{beside / "web", beside / "../share/ramify/web"}) {
    if (std::error_code ignored; !exists(folder / "saved.html", ignored)) continue;
    std::string page = read_bytes(folder / "saved.html", std::size_t{64} << 20);
    if (page.find(setup_mark) != std::string::npos) return page;
  }
  throw MachineError(
      "a page that plays needs the web build, which is not installed. Run scripts/web in Ramify's source, and set "
      "RAMIFY_WEB to its build/web folder unless this program is from the same build. 'ramify tree -o page.html' needs "
      "nothing");
}

std::string rules_text(const std::string& model) {
  std::error_code ignored;
  const bool is_file =
      model == "-" || (std::ranges::count(catalog::names(), model) == 0 && std::filesystem::exists(model, ignored));
  return is_file ? read_text(model, std::size_t{1} << 20) : catalog::open(model).source.text;
}

}  // namespace

Exit write_play_page(const Arguments& arguments) {
  for (const char* option : {"--table", "--proof", "--seed"}) {
    if (arguments.has(option))
      throw InputError(fmt::format("{} does not go with -o: the page searches and rolls by itself", option));
  }
  const auto model = arguments.text("MODEL");
  if (!model) throw InputError("give a MODEL: a name from the catalog, or a file; see --help");
  const std::string file = *arguments.text("--output");
  check_page(file);
  const std::string text = rules_text(*model);
  const api::Settings settings = read_settings(arguments);
  const auto position =
      arguments.has("POSITION") ? std::optional(text_or_file(*arguments.text("POSITION"))) : std::nullopt;
  const std::string after = text_or_file(arguments.text("--after").value_or(""));
  const api::Problem problem =
      api::Context({.note = print_note}).load_text(text, settings, *model).bind(position, {}, after);
  const auto side = arguments.choice("--side", {"A", "B", "both", "a", "b"});
  if (side && !problem.is_game()) throw InputError("--side is for games, and this is a puzzle");
  const Json source{{"rules", text}, {"settings", settings}, {"position", api::or_null(position)}, {"after", after}};
  const Json setup{{"source", source}, {"side", side ? Json(std::array{"A", "B", "both"}.at(*side % 3)) : Json()}};

  std::string page = blank_page();
  page.replace(page.find(setup_mark), setup_mark.size(), figure::xml_text(api::dump(setup)));
  write_atomically(file, page);
  Report report;
  report.json["file"] = decode_text(file);
  report.json["bytes"] = page.size();
  report.text = fmt::format("Wrote {} ({}). It plays offline, in any browser.\n", file, byte_size(page.size()));
  return print(report, arguments);
}

}  // namespace ramify::cli
