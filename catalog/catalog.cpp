#include "catalog/catalog.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <optional>
#include <utility>

#include "catalog/specialists.hpp"
#include "notation/models.hpp"
#include "rules/syntax/syntax.hpp"
#include "support/embedded.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace ramify::catalog {
namespace {

constexpr std::string_view current_folder = "catalog";
constexpr std::string_view released_folder = "catalog/released";

std::string path_of(std::string_view folder, std::string_view model) {
  return fmt::format("{}/{}.rules", folder, model);
}

std::optional<rules::Source> shipped(std::string_view folder, std::string_view model) {
  const auto file = std::ranges::find(embedded_files(), path_of(folder, model), &EmbeddedFile::path);
  if (file == embedded_files().end()) return std::nullopt;
  return rules::Source{fmt::format("{}.rules", model), std::string(file->text)};
}

/// The rules' syntax, without their name and the defaults that `--set` could change anyway.
std::string digest_of(const rules::Source& source) {
  rules::Syntax syntax = *rules::syntax_of(source);
  for (rules::Node& line : syntax.declarations) {
    if (line.text == "param" || line.text == "puzzle" || line.text == "game") line.parts.pop_back();
  }
  return syntax.canonical();
}

bool says_the_same(const rules::Source& source, const std::optional<rules::Source>& usual) {
  return usual && (source.text == usual->text || digest_of(source) == digest_of(*usual));
}

/// What this text was in version 0.1.0, if it is a catalog model's that has been edited since.
std::optional<rules::Source> released_text(const rules::Source& source) {
  for (const std::string& model : names()) {
    if (embedded(path_of(current_folder, model)) == source.text) return shipped(released_folder, model);
  }
  return std::nullopt;
}

std::shared_ptr<const Solver> specialist_for(std::string_view model) {
  static const std::map<std::string_view, std::shared_ptr<const Solver> (*)()> specialists{
      {"connect4", connect4_specialist},
      {"cube", cube_specialist},
      {"nim", nim_specialist},
      {"pocket", pocket_specialist},
      {"sokoban", sokoban_specialist}};
  return specialists.contains(model) ? specialists.at(model)() : std::make_shared<const Solver>();
}

}  // namespace

std::vector<std::string> names() {
  std::vector<std::string> found;
  for (const EmbeddedFile& file : embedded_files()) {
    const std::filesystem::path path(file.path);
    if (path.parent_path() == current_folder) found.push_back(path.stem());
  }
  std::ranges::sort(found);
  return found;
}

Listed open(const std::string& model) {
  std::error_code ignored;
  if (model != "-" && model.find_first_of("./") == std::string::npos) {
    if (auto source = shipped(current_folder, model)) return open(std::move(*source));
    if (!std::filesystem::exists(model, ignored)) {
      const bool has_file = std::filesystem::exists(model + ".rules", ignored);
      const std::string hint = did_you_mean(model, names());
      throw InputError(fmt::format("{} is neither in the catalog nor a file{}", quote(model),
                                   has_file ? "; did you mean " + quote(model + ".rules") + '?'
                                            : hint + (hint.empty() ? "; 'ramify list' shows the catalog" : "")));
    }
  }
  return open(rules::Source{model, read_text(model, std::size_t{1} << 20)});
}

Listed open(rules::Source source, std::string_view notation) {
  std::shared_ptr<const rules::Syntax> syntax;
  try {
    syntax = rules::syntax_of(source);
  } catch (const rules::Fault& fault) {
    throw InputError(describe(source, fault));
  }
  // A model with a specialist or sentences of its own has a notation of its name, so that is the one to compare with.
  const rules::Node* line = syntax->notation();
  const std::string_view model = line == nullptr ? notation : line->text;
  const bool is_current = says_the_same(source, shipped(current_folder, model));
  const bool is_usual = is_current || says_the_same(source, shipped(released_folder, model));
  auto reader = notation::open(source, is_usual, notation);
  return {std::move(source), std::move(reader), specialist_for(is_current ? model : "")};
}

bool is_same_text(const rules::Source& source, const rules::Source& stored) {
  return source.text == stored.text || released_text(source).value_or(source).text == stored.text;
}

std::shared_ptr<const rules::Program> as_released(const rules::Program& program) {
  const auto released = released_text(program.source());
  if (!released) return nullptr;
  const std::vector<std::string> known = notation::Vocabulary(*rules::syntax_of(*released)).parameters;
  const rules::Program defaults(program.source());
  rules::Settings settings;
  for (const auto& [name, value] : program.settings()) {
    if (std::ranges::count(known, name) > 0) {
      settings[name] = value;
    } else if (notation::setting_of(defaults, name) != value) {
      return nullptr;
    }
  }
  return std::make_shared<const rules::Program>(*released, settings);
}

}  // namespace ramify::catalog
