#include "backend/folding.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace ramify::backend {
namespace {

using rules::runtime::Word;

/// Beyond a few words, the tables would crowd the cache.
constexpr std::size_t widest_tabulated = 3;
constexpr std::size_t most_images = 48;

using Images = std::array<Word, widest_tabulated * most_images>;

}  // namespace

bool has_image_tables(const rules::Symmetry& symmetry) {
  const rules::runtime::Group group = symmetry.group();
  return group.images > 1 && group.images <= most_images && symmetry.only_moves_bits() &&
         group.words <= widest_tabulated;
}

std::size_t bytes_in_use(const rules::Model& model) {
  std::size_t bits = model.mover_offset + 1;
  for (const rules::Variable& variable : model.variables) {
    if (variable.size() > 0) bits = std::max(bits, variable.offset_of(variable.size() - 1) + variable.bits);
  }
  return (bits + 7) / 8;
}

Canonicalizer::Canonicalizer(const rules::Model& model, const rules::Symmetry& symmetry) : group_(symmetry.group()) {
  if (!has_image_tables(symmetry)) return;
  bytes_ = bytes_in_use(model);
  const std::size_t width = group_.images * group_.words;
  rows_.resize(bytes_ * 256 * width);
  for (std::size_t byte = 0; byte < bytes_; ++byte) {
    const auto row = [&](std::size_t value) { return &rows_[((256 * byte) + value) * width]; };
    for (std::size_t value = 1; value < 256; ++value) {
      const std::size_t rest = value & (value - 1);
      std::array<Word, widest_tabulated> key{};
      key.at(byte / 8) = Word{value} << (8 * (byte % 8));
      for (std::size_t image = 0; rest == 0 && image < group_.images; ++image)
        rules::runtime::image_of(group_, image, key.data(), row(value) + (image * group_.words));
      if (rest != 0) std::transform(row(rest), row(rest) + width, row(value ^ rest), row(value), std::bit_xor());
    }
  }
}

void Canonicalizer::images_of(const Word* key, Word* images) const {
  const std::size_t width = group_.images * group_.words;
  const auto row = [&](std::size_t byte) {
    return &rows_[((256 * byte) + ((key[byte / 8] >> (8 * (byte % 8))) & 255)) * width];
  };
  std::array<const Word*, 8 * widest_tabulated> rows;
  for (std::size_t byte = 0; byte < bytes_; ++byte) rows[byte] = row(byte);
  for (std::size_t i = 0; i < width; ++i) {
    Word word = 0;
    for (std::size_t byte = 0; byte < bytes_; ++byte) word ^= rows[byte][i];
    images[i] = word;
  }
}

void Canonicalizer::canonicalize(Word* keys, std::size_t count) const {
  const std::size_t words = group_.words;
  Images images;
  for (; count > 0; --count, keys += words) {
    if (rows_.empty()) {
      rules::runtime::fold_key(group_, keys);
      continue;
    }
    images_of(keys, images.data());
    const Word* least = images.data();
    for (const Word* image = least + words; image != images.data() + (group_.images * words); image += words)
      least = rules::runtime::comes_before(image, least, words) ? image : least;
    for (std::size_t i = 0; i < words; ++i) keys[i] = least[i];
  }
}

std::uint64_t Canonicalizer::weigh(const Word* keys, std::size_t count) const {
  const std::size_t words = group_.words;
  std::uint64_t total = 0;
  Images images;
  for (; count > 0; --count, keys += words) {
    if (rows_.empty()) {
      total += rules::runtime::orbit_size(group_, keys);
      continue;
    }
    images_of(keys, images.data());
    std::size_t fixed = 1;
    for (std::size_t image = 1; image < group_.images; ++image)
      fixed += std::equal(keys, keys + words, &images[image * words]) ? 1U : 0U;
    total += group_.images / fixed;
  }
  return total;
}

}  // namespace ramify::backend
