#include "cli/destination.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <filesystem>

#include "cli/report.hpp"
#include "support/atomic_file.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace ramify::cli {

std::vector<Option> destination_options() {
  return {{"-o,--output", "FILE", "Write the tree to a file: .svg .png .pdf .html .dot .tex .efg .json or .txt"},
          {"--format", "NAME", "The format, whatever the file is called. Without a file, it goes to standard output"}};
}

Destination::Destination(const Arguments& arguments) : file_(arguments.text("--output")) {
  const std::string known = join(figure::format_names(), ", ");
  if (file_ == "-") file_.reset();
  if (const auto name = arguments.text("--format")) {
    format_ = figure::format_of(*name);
  } else if (file_) {
    const std::string extension = std::filesystem::path(*file_).extension();
    const auto named = extension.empty() ? std::nullopt : figure::format_named(extension.substr(1));
    if (!named) {
      throw InputError(
          fmt::format("the name {} gives no format; end it in one of {}, or use --format", quote(*file_), known));
    }
    format_ = *named;
  }
  if (is_piped() && arguments.json() && format_ != figure::Format::json) {
    throw InputError("--json and --format both want standard output; give the tree a file with -o");
  }
  if (!file_ && (format_ == figure::Format::png || format_ == figure::Format::pdf) && isatty(STDOUT_FILENO) != 0) {
    throw InputError("a terminal cannot show this format; give the tree a file with -o");
  }
}

void Destination::write(std::string_view bytes) const { file_ ? write_atomically(*file_, bytes) : print_bytes(bytes); }

void check_page(const std::string& file) {
  const std::string extension = lower_case(std::filesystem::path(file).extension().string());
  if (extension != ".html" && extension != ".htm") {
    throw InputError("-o writes a page, so " + quote(file) + " must end in .html");
  }
  const AtomicFile trial(file);
}

}  // namespace ramify::cli
