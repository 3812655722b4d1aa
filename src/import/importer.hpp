// Files in other programs' languages. Each is translated to rules text, so it gets every search, verb and table.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "notation/notation.hpp"

namespace ramify::imports {

using notation::PositionText;

/// One level of a file, as rules.
struct Imported {
  rules::Source source;
  rules::Settings settings;
  std::shared_ptr<const notation::Notation> notation;
  std::optional<std::string> position;  ///< What is left of POSITION for the notation to read.
};

/// Safe to share among threads. Bad input is an `InputError` that names the file's own line.
class Importer {
 public:
  Importer() = default;
  Importer(const Importer&) = delete;
  Importer& operator=(const Importer&) = delete;
  virtual ~Importer() = default;

  /// Levels that come out alike share their source.
  virtual Imported translate(PositionText level, const rules::Settings& settings) const = 0;
  /// What `--set` may give.
  virtual std::vector<std::string> parameters() const = 0;
  /// A file of positions.
  virtual std::vector<notation::Level> split(std::string_view pack) const = 0;
  /// Those that the file itself holds.
  virtual std::vector<notation::Level> levels() const { return {}; }

 protected:
  /// Throws `InputError` for a setting that is no parameter.
  void check_names(const rules::Settings& settings) const;
};

/// By the file's content. Null if it is in none of these languages.
std::shared_ptr<const Importer> open(const rules::Source& file);

std::shared_ptr<const Importer> open_puzzlescript(const rules::Source& file);
std::shared_ptr<const Importer> open_tws(const rules::Source& file);

/// Throws `InputError`, with the line, which counts from 1.
[[noreturn]] void refuse(const rules::Source& file, std::size_t line, const std::string& cause);

}  // namespace ramify::imports
