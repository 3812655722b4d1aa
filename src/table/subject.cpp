#include "table/subject.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <charconv>
#include <filesystem>
#include <utility>

#include "support/text.hpp"

namespace ramify::table {
namespace {

template <class Number>
std::string spell(const std::vector<Number>& numbers) {
  return fmt::format("{}", fmt::join(numbers, " "));
}

template <class Number>
std::vector<Number> read_numbers(const std::string& text) {
  std::vector<Number> numbers;
  for (const std::string_view word : split(text)) {
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), numbers.emplace_back());
    if (error != std::errc() || end != word.data() + word.size()) throw Malformed(quote(word) + " is not a number");
  }
  return numbers;
}

std::shared_ptr<const rules::Program> read_program(const Description& description) {
  rules::Settings settings;
  for (const std::string& text : all_texts(description, "set")) {
    const std::size_t equals = text.find('=');
    settings[text.substr(0, equals)] = text.substr(equals + 1);
  }
  const rules::Source source{only_text(description, "source"), only_text(description, "rules")};
  return std::make_shared<const rules::Program>(source, settings);
}

Symmetries read_symmetries(const Description& description) {
  Symmetries symmetries;
  for (const std::string& text : all_texts(description, "turn")) {
    symmetries.turns.push_back(read_numbers<std::size_t>(text));
  }
  symmetries.sorted = read_numbers<std::size_t>(only_text(description, "sorted"));
  symmetries.sides = only_text(description, "sides") == "swapped";
  return symmetries;
}

}  // namespace

std::vector<std::string> Subject::assumes() const {
  if (coding.symmetries().turns.empty() && coding.symmetries().sorted.empty()) return {};
  return {"symmetry"};
}

Description describe(const Subject& subject) {
  const rules::Source& source = subject.program->source();
  Description description{{"writer", "ramify " RAMIFY_VERSION},
                          {"source", std::filesystem::path(source.name).filename()},
                          {"notation", subject.notation},
                          {"rules", source.text}};
  for (const auto& [name, value] : subject.program->settings()) {
    description.push_back({"set", fmt::format("{}={}", name, value)});
  }
  description.push_back({"layout", subject.coding.layout()});
  const Symmetries& symmetries = subject.coding.symmetries();
  for (const auto& turn : symmetries.turns) description.push_back({"turn", spell(turn)});
  description.push_back({"sorted", spell(symmetries.sorted)});
  description.push_back({"sides", symmetries.sides ? "swapped" : "kept"});
  std::vector<Word> start(subject.coding.digits().size());
  subject.coding.digits().read(subject.start.data(), start.data());
  description.push_back({"start", spell(start)});
  return description;
}

Subject read_subject(const Description& description) {
  const auto program = read_program(description);
  Coding coding(program->model(), read_symmetries(description));
  if (const std::string layout = only_text(description, "layout"); layout != coding.layout()) {
    throw Malformed(
        fmt::format("its positions are laid out as '{}', but its rules give '{}'", layout, coding.layout()));
  }
  Key start = coding.key_of_digits(read_numbers<Word>(only_text(description, "start")));
  return {program, only_text(description, "notation"), std::move(start), std::move(coding)};
}

}  // namespace ramify::table
