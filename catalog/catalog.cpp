#include "catalog/catalog.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "support/embedded.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace ramify::catalog {

std::vector<std::string> names() {
  std::vector<std::string> found;
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.path.starts_with("catalog/")) found.push_back(std::filesystem::path(file.path).stem());
  }
  std::ranges::sort(found);
  return found;
}

Listed open(const std::string& model) {
  const std::vector<std::string> known = names();
  if (std::ranges::find(known, model) != known.end()) {
    const auto special = special_entries();
    const auto entry = special.contains(model) ? special.at(model)() : std::make_shared<const Entry>();
    return {{model + ".rules", std::string(embedded("catalog/" + model + ".rules"))}, entry, entry};
  }
  std::error_code ignored;
  if (model != "-" && model.find_first_of("./") == std::string::npos && !std::filesystem::exists(model, ignored)) {
    const bool has_file = std::filesystem::exists(model + ".rules", ignored);
    const std::string hint = did_you_mean(model, known);
    throw InputError(fmt::format("{} is neither in the catalog nor a file{}", quote(model),
                                 has_file ? "; did you mean " + quote(model + ".rules") + '?'
                                          : hint + (hint.empty() ? "; 'ramify list' shows the catalog" : "")));
  }
  const rules::Source source{model, read_text(model, std::size_t{1} << 20)};
  try {
    return {source, std::make_shared<const notation::Notation>(notation::Vocabulary(*rules::syntax_of(source))),
            std::make_shared<const Solver>()};
  } catch (const rules::Fault& fault) {
    throw InputError(describe(source, fault));
  }
}

}  // namespace ramify::catalog
