#include "rules/model/source.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/text.hpp"

namespace ramify::rules {

std::size_t line_of(const Source& source, Place place) {
  return 1 + static_cast<std::size_t>(std::ranges::count(std::string_view(source.text).substr(0, place.begin), '\n'));
}

std::string_view text_of(const Source& source, Place place) {
  return std::string_view(source.text).substr(place.begin, place.end - place.begin);
}

std::string describe(const Source& source, const Fault& fault) {
  if (!fault.place) return fmt::format("{}: error: {}", source.name, fault.what());
  const std::string_view text = source.text;
  const std::size_t begin = std::min(fault.place->begin, text.size());
  const std::size_t line_begin = text.substr(0, begin).rfind('\n') + 1;
  const auto line = characters(text.substr(line_begin, text.find('\n', begin) - line_begin));
  const std::size_t column = width_of(text.substr(line_begin, begin - line_begin));
  const std::size_t length = std::max<std::size_t>(1, width_of(text.substr(begin, fault.place->end - begin)));

  // Of a very long line, only the part around the place is shown.
  const std::size_t first = column > 100 ? column - 40 : 0;
  const std::size_t last = std::min(line.size(), first + 160);
  std::string shown;
  for (std::size_t at = first; at < last; ++at) shown += static_cast<unsigned char>(line[at][0]) < ' ' ? " " : line[at];
  const std::size_t tildes = std::min(length, std::max(last, column + 1) - column) - 1;
  const std::size_t number = line_of(source, *fault.place);
  return fmt::format("{}:{}:{}: error: {}\n{:5} | {}\n      | {}^{}", source.name, number, column + 1, fault.what(),
                     number, shown, std::string(column - first, ' '), std::string(tildes, '~'));
}

}  // namespace ramify::rules
