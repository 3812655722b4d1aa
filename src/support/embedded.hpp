// Files of the source tree that are built into the program: the catalog's rules, the kernel headers,
// and the pages' scripts and styles. cmake/embed.cmake writes the definitions.
#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace ramify {

struct EmbeddedFile {
  std::string_view path;  ///< From the root of the source tree.
  std::string_view text;
};

std::span<const EmbeddedFile> embedded_files();

inline std::string_view embedded(std::string_view path) {
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.path == path) return file.text;
  }
  throw std::logic_error(std::string(path) + " is not built into the program");
}

}  // namespace ramify
