#include "table/proof_file.hpp"

#include <fmt/format.h>
#include <xxhash.h>
#include <zstd.h>

#include <algorithm>
#include <string_view>
#include <tuple>

#include "scale/words.hpp"
#include "support/atomic_file.hpp"
#include "support/files.hpp"
#include "table/same_rules.hpp"

namespace ramify::table {
namespace {

using detail::Word;
using detail::Words;

constexpr std::string_view proof_magic = "Ramify proof, format ";
constexpr std::string_view proof_format = "1\n";
constexpr std::size_t proof_head = proof_magic.size() + proof_format.size();
constexpr int proof_compression = 12;

std::string proof_checksum(std::string_view bytes) {
  return std::string(detail::bytes_of(Words{XXH3_64bits(bytes.data(), bytes.size())}));
}

/// A row is a key, as its XOR with the one before, and a move. Each byte of a row has a column, so runs are long.
std::string columns_of(const proof::Strategy& strategy, std::size_t words) {
  const std::size_t rows = strategy.moves.size();
  const std::string_view keys = detail::bytes_of(strategy.positions);
  const std::size_t width = words * sizeof(Word);
  std::string columns(rows * (width + 2), '\0');
  for (std::size_t at = 0; at < keys.size(); ++at)
    columns[(at % width * rows) + (at / width)] = static_cast<char>(keys[at] ^ (at < width ? 0 : keys[at - width]));
  for (std::size_t row = 0; row < rows; ++row) {
    columns[(width * rows) + row] = static_cast<char>(strategy.moves[row]);
    columns[((width + 1) * rows) + row] = static_cast<char>(strategy.moves[row] >> 8);
  }
  return columns;
}

void read_columns(std::string_view columns, std::size_t words, proof::Strategy& strategy) {
  const std::size_t width = words * sizeof(Word);
  const std::size_t rows = columns.size() / (width + 2);
  strategy.positions.resize(rows * words);
  for (std::size_t row = 0; row < rows; ++row) {
    const auto byte = [&](std::size_t column) {
      return Word{static_cast<unsigned char>(columns[(column * rows) + row])};
    };
    Word* const key = &strategy.positions[row * words];
    if (row > 0) std::copy_n(key - words, words, key);
    for (std::size_t column = 0; column < width; ++column) key[column / 8] ^= byte(column) << (8 * (column % 8));
    strategy.moves.push_back(static_cast<std::uint16_t>(byte(width) | (byte(width + 1) << 8)));
  }
}

/// Comments, labels and hints may differ.
bool has_same_keys(const rules::Model& a, const rules::Model& b) {
  const auto place = [](const rules::Variable& variable) {
    return std::tuple(variable.offset, variable.bits, variable.low);
  };
  return has_same_rules(a, b) && std::ranges::equal(a.variables, b.variables, {}, place, place);
}

void require_same_problem(const std::string& path, detail::Unpacker& in, const Task& task) {
  const rules::Program& program = *task.program;
  rules::Source source = program.source();
  source.text = in.text();
  rules::Settings settings;
  for (Word left = in.number(); left > 0; --left) {
    const std::string name = in.text();
    settings[name] = in.text();
  }
  const auto is_stored = [&](const rules::Setting& setting) {
    return settings.contains(setting.name) && settings[setting.name] == setting.value;
  };
  const bool same_text = source.text == program.source().text;
  const bool same_settings = same_text && std::ranges::all_of(program.settings(), is_stored);
  if (!same_settings && !has_same_keys(rules::Program(std::move(source), settings).model(), program.model())) {
    throw InputError(fmt::format("{} is a proof for {}", path, same_text ? "other parameters" : "other rules"));
  }
  if (in.words() != task.start) throw InputError(path + " is a proof for another start");
}

}  // namespace

std::uint64_t write_proof(const std::string& path, const Task& task, const proof::Proof& proof) {
  const std::vector<rules::Setting> settings = task.program->settings();
  detail::Packer out;
  out.text(task.program->source().text).number(settings.size());
  for (const rules::Setting& setting : settings) out.text(setting.name).text(setting.value);
  out.words(task.start).number(proof.score);
  for (const proof::Strategy& strategy : proof.strategies) out.text(columns_of(strategy, task.start.size()));
  const std::string_view plain = detail::bytes_of(out.packed());
  std::string bytes = std::string(proof_magic).append(proof_format).append(ZSTD_compressBound(plain.size()), '\0');
  const std::size_t size =
      ZSTD_compress(&bytes[proof_head], bytes.size() - proof_head, plain.data(), plain.size(), proof_compression);
  if (ZSTD_isError(size) != 0) throw std::bad_alloc();
  bytes.resize(proof_head + size);
  bytes += proof_checksum(bytes);
  write_atomically(path, bytes);
  return bytes.size();
}

StoredProof read_proof(const std::string& path, const Task& task) {
  if (!task.program->is_game() || task.program->has_chance())
    throw InputError("--proof is for games without chance, and " + task.program->name() + " is not one");
  const std::string file = read_bytes(path, detail::machine_memory());
  if (!file.starts_with(proof_magic)) throw InputError(path + " is not a proof file; `solve --proof` writes one");
  const auto require = [&](bool sound) {
    if (!sound) throw MachineError(path + " is damaged or cut short; write it again with `solve --proof`");
  };
  require(file.size() >= proof_head + sizeof(Word));
  const std::string_view body = std::string_view(file).substr(0, file.size() - sizeof(Word));
  require(file.ends_with(proof_checksum(body)));
  if (body.substr(proof_magic.size(), proof_format.size()) != proof_format)
    throw InputError(path + " was written by a later version of Ramify");
  const std::string_view frame = body.substr(proof_head);
  const auto size = ZSTD_getFrameContentSize(frame.data(), frame.size());
  require(size % sizeof(Word) == 0 && size <= detail::machine_memory());
  Words plain(size / sizeof(Word));
  require(ZSTD_decompress(plain.data(), size, frame.data(), frame.size()) == size);
  try {
    detail::Unpacker in(plain);
    require_same_problem(path, in, task);
    const auto score = in.number<Score>();
    require(score != INT64_MIN && (task.program->is_scored() || (score >= -1 && score <= 1)));
    StoredProof stored{proof::Proof::of_score(task, score), file.size()};
    for (proof::Strategy& strategy : stored.strategies) read_columns(in.text(), task.start.size(), strategy);
    return stored;
  } catch (const MachineError&) {
    require(false);
    throw;
  }
}

}  // namespace ramify::table
