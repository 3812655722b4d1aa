// libFuzzer's way into each reader. RAMIFY_READER names one; scripts/fuzz runs them all.
// A reader may refuse its input with a clear error. Anything else that it throws is a finding.
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <functional>
#include <map>

#include "catalog/catalog.hpp"
#include "expr/evaluate.hpp"
#include "ground/pace.hpp"
#include "ground/progress.hpp"
#include "import/importer.hpp"
#include "ir/lower.hpp"
#include "notation/play.hpp"
#include "rules/analyse/hints.hpp"
#include "scale/checkpoint.hpp"
#include "scale/codec.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "table/table.hpp"

namespace ramify {
namespace {

void read_rules(std::string_view bytes) {
  const rules::Program program({"fuzz.rules", decode_text(bytes)});
  rules::operators_of(program);
  if (const auto module = ir::lower(program.model(), ir::Layout::standard(program.model()), {})) ir::verify(*module);
  rules::prove_progress(program.model());
  rules::steps_by_one(program.model());
  rules::test_hints(program, program.start(), rules::Testing::quick, Meter());
  rules::picture_lines(program.show(program.start()), true);
}

void read_expression(std::string_view bytes) {
  const expr::Expression expression = expr::read(decode_text(bytes));
  if (expr::postfix(expr::read(expr::infix(expression), expr::Notation::infix)) != expr::postfix(expression))
    std::abort();
  expr::evaluate(expression);
}

/// The model that the first line names, and the rest. After a `-` it has the plain notation in place of its own.
std::pair<catalog::Listed, std::string> model_and_text(std::string_view bytes) {
  const std::size_t end = bytes.find('\n');
  const std::string name(bytes.substr(0, end).substr(bytes.starts_with('-') ? 1 : 0));
  if (std::ranges::count(catalog::names(), name) == 0 || end == std::string_view::npos) throw InputError("no model");
  rules::Source source = catalog::open(name).source;
  const std::size_t line = source.text.find("\nnotation");
  if (bytes.starts_with('-') && line != std::string::npos) source.text.insert(line + 1, "#");
  return {catalog::open(source), decode_text(bytes.substr(end + 1))};
}

/// A position, then after a form feed some moves.
void read_notation(std::string_view bytes) {
  const auto [listed, text] = model_and_text(bytes);
  const std::string position = text.substr(0, text.find('\f'));
  rules::Settings settings;
  listed.notation->configure(position, settings);
  const rules::Program program(listed.source, settings);
  const Key start = listed.notation->start(program, position);
  listed.notation->draw(program, start, true);
  figure::Artwork(listed.notation->board(program)).place(listed.notation->pieces(program, start));
  listed.notation->explain(program);
  listed.notation->write(program, start);
  listed.notation->names(program, start, position);
  if (position.size() < text.size())
    read_moves(program, start, listed.notation->labels(program, start, text.substr(position.size() + 1)));
}

void read_pack(std::string_view bytes) {
  const auto [listed, text] = model_and_text(bytes);
  listed.notation->split(text);
}

/// A file in another language, then after a form feed a position, or a pack of them.
void read_import(std::string_view bytes) {
  const std::string text = decode_text(bytes);
  const std::size_t feed = bytes.find('\f');
  const auto importer =
      imports::open({"fuzz.txt", feed == std::string_view::npos ? text : decode_text(bytes.substr(0, feed))});
  if (!importer) return;
  std::optional<std::string> position;
  if (feed != std::string_view::npos) importer->split(position.emplace(decode_text(bytes.substr(feed + 1))));
  const imports::Imported level = importer->translate(position, {});
  std::optional<rules::Program> program;
  try {
    program.emplace(level.source, level.settings);
  } catch (const InputError& error) {
    // The user cannot mend the translation, so nothing but its size may be at fault.
    if (std::string_view(error.what()).find("past the limit") == std::string_view::npos) std::abort();
    throw;
  }
  const Key start = level.notation->start(*program, level.position);
  level.notation->draw(*program, start, true);
  level.notation->write(*program, start);
  figure::Artwork(level.notation->board(*program)).place(level.notation->pieces(*program, start));
  level.notation->restated(*program, notation::Purpose::solve);
}

/// Checksums turn nearly every changed file away, so the parts behind them are also read by themselves.
void read_table(std::string_view bytes) {
  const auto attempt = [](const auto& read) {
    try {
      read();
    } catch (const table::Malformed&) {
      return;
    }
  };
  attempt([&] { table::decode_description(bytes); });
  for (std::size_t at = bytes.find("\x28\xb5\x2f\xfd"); at != std::string_view::npos;
       at = bytes.find("\x28\xb5\x2f\xfd", at + 1)) {
    attempt([&] { table::decode_block(bytes.substr(at), {{0}, 0, bytes.size() - at, 1 + (bytes.size() % 16), 0}); });
  }
  static const ScratchFolder folder;
  std::ofstream(folder.path() / "fuzz.table", std::ios::binary) << bytes;
  table::Table opened(folder.path() / "fuzz.table");
  opened.file().for_each_block([](const table::Block& /*block*/) {});
}

void read_checkpoint(std::string_view bytes) {
  std::vector<detail::Word> words(1024);
  for (const std::size_t width : {1U, 2U}) detail::decode_block(bytes, width, words);
  words.resize(bytes.size() / sizeof(detail::Word));
  if (!words.empty()) std::memcpy(words.data(), bytes.data(), words.size() * sizeof(detail::Word));
  detail::Checkpoint::unpack(words).files();
}

}  // namespace
}  // namespace ramify

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  static const std::map<std::string, void (*)(std::string_view)> readers{
      {"rules", ramify::read_rules},           {"expressions", ramify::read_expression},
      {"notations", ramify::read_notation},    {"packs", ramify::read_pack},
      {"imports", ramify::read_import},        {"tables", ramify::read_table},
      {"checkpoints", ramify::read_checkpoint}};
  static const auto read = readers.at(ramify::environment("RAMIFY_READER").value_or("rules"));
  try {
    read({data, size});
  } catch (const ramify::InputError&) {
    return 0;
  } catch (const ramify::MachineError&) {
    return 0;
  }
  return 0;
}
