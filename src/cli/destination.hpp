// Where a drawing goes, and in what format: `--output` and `--format`.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/verb.hpp"
#include "draw/render.hpp"

namespace ramify::cli {

std::vector<Option> destination_options();

class Destination {
 public:
  /// Throws `InputError` for an unknown format, before any work is done.
  explicit Destination(const Arguments& arguments);

  figure::Format format() const { return format_; }
  const std::optional<std::string>& file() const { return file_; }
  /// Whether standard output is to hold the drawing in its format, and nothing else.
  bool is_piped() const { return !file_ && format_ != figure::Format::text; }

  /// To the file, or else to standard output.
  void write(std::string_view bytes) const;

 private:
  figure::Format format_ = figure::Format::text;
  std::optional<std::string> file_;
};

/// Refuses a page that cannot be written before any work is done. No draft lies about while the work goes on.
void check_page(const std::string& file);

}  // namespace ramify::cli
