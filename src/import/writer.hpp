// Writes rules text.
#pragma once

#include <fmt/format.h>

#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <utility>

namespace ramify::imports {

/// Of a rules file.
inline constexpr std::size_t longest_translation = std::size_t{1} << 20;

class Writer {
 public:
  /// One that ends in a colon opens a block.
  template <class... Args>
  void line(fmt::format_string<Args...> form, Args&&... args) {
    add(fmt::format(form, std::forward<Args>(args)...));
  }
  void comment(std::string_view text);
  /// The `puzzle` line, with a name made from the title.
  void heading(std::string_view title);
  std::size_t depth() const { return depth_; }
  /// Ends blocks until so many are open.
  void close_to(std::size_t depth) { depth_ = depth; }
  void close() { --depth_; }
  const std::string& text() const { return text_; }

  /// A name like this one that the language allows, and that no earlier call gave.
  std::string new_name(std::string_view wanted);

 private:
  void add(const std::string& line);

  std::string text_;
  std::size_t depth_ = 0;
  std::set<std::string> names_;
};

std::string string_literal(std::string_view text);
/// For `say` and `show`, which give braces a meaning.
std::string label_literal(std::string_view text);

}  // namespace ramify::imports
