// Canonical forms, and the moves that come out in them straight away.
#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "backend/emit/emit.hpp"
#include "ground/families.hpp"

namespace ramify::rules {
namespace {

using Words = std::vector<std::uint64_t>;

/// Every array gets a spare item, since C++ has no empty ones.
std::string emit_group(const runtime::Group& group) {
  const auto numbers = [](const unsigned short* first, std::size_t count) {
    std::string code;
    for (std::size_t i = 0; i < count; ++i) code += fmt::format("{},", first[i]);
    return code;
  };
  const auto fields = [](const runtime::Field* first, std::size_t count) {
    std::string code;
    for (std::size_t i = 0; i < count; ++i)
      code += fmt::format("{{{},{},{}}},", first[i].offset, first[i].bits, first[i].follows);
    return code;
  };
  const std::size_t images = group.images > 1 ? group.images : 0;
  return fmt::format(
      "constexpr unsigned short bit_targets[] = {{{}0}}, place_targets[] = {{{}0}};\n"
      "constexpr Field cell_fields[] = {{{}{{}}}}, sorted_fields[] = {{{}{{}}}};\n"
      "constexpr Group group{{{}, {}, bit_targets, {}, place_targets, {}, cell_fields, {}, sorted_fields}};\n",
      numbers(group.bit_targets, images * 64 * group.words), numbers(group.place_targets, images * group.places),
      fields(group.cells, group.cell_count), fields(group.sorted, group.sorted_count), group.words, group.images,
      group.places, group.cell_count, group.sorted_count);
}

std::size_t bytes_in_use(const Model& model) {
  std::size_t bits = model.mover_offset + 1;
  for (const Variable& variable : model.variables) {
    if (variable.size() > 0) bits = std::max(bits, variable.offset_of(variable.size() - 1) + variable.bits);
  }
  return (bits + 7) / 8;
}

std::string words_literal(const Words& words) {
  std::string code = "{";
  for (const std::uint64_t word : words) code += word_literal(word) + ", ";
  return code + '}';
}

/// The anchors at which the family's move is legal.
std::string legal_anchors(const Family& family) {
  std::string code = word_literal(family.anchors);
  for (std::size_t word = 0; word < family.ones.size(); ++word) {
    for (std::uint64_t tested = family.ones[word] | family.zeros[word]; tested != 0; tested &= tested - 1) {
      const int bit = std::countr_zero(tested);
      code +=
          fmt::format(" & {}rotate_right(s.w[{}], {})", ((family.zeros[word] >> bit) & 1) != 0 ? "~" : "", word, bit);
    }
  }
  return code;
}

void emit_families(const Model& model, const std::vector<Family>& families, std::size_t vector_images, Code& code) {
  code.members += "  RAMIFY_INLINE static void folded_moves(const State& s, const auto& emit) {\n";
  if (vector_images > 0) code.members += "    const auto images = image_table.of(s.w);\n";
  for (std::size_t n = 0; n < families.size(); ++n) {
    const Family& family = families[n];
    Words turn(model.words);
    if (model.is_game && !family.again) turn[model.mover_offset / 64] = std::uint64_t{1} << (model.mover_offset % 64);
    std::string make;
    if (vector_images > 0) {
      code.definitions +=
          fmt::format("const FlipImages<{}, {}> flips{}(group, {}, {}, {});\n", model.words, vector_images, n,
                      word_literal(family.anchors), words_literal(family.flips), words_literal(turn));
      make = fmt::format("(images ^ flips{}.at[at]).least(next.w);", n);
    } else {
      for (std::size_t word = 0; word < model.words; ++word) {
        make += fmt::format("next.w[{0}] = s.w[{0}] ^ rotate_left({1}, at) ^ {2}; ", word,
                            word_literal(family.flips[word]), word_literal(turn[word]));
      }
      make += "next = canonical(next);";
    }
    code.members += fmt::format(
        "    if ({}) for (Word legal = {}; legal != 0; legal &= legal - 1) {{\n"
        "      const Size at = lowest_bit(legal); State next; {}\n      emit(next, ramify::Move{{\"\", {}, {}}});\n    "
        "}}\n",
        model.is_game ? fmt::format("s.mover() == {}", family.mover) : "true", legal_anchors(family), make, family.cost,
        family.again);
  }
  code.members += "  }\n";
}

}  // namespace

Code emit_folding(const Model& model, const Operators* operators, const Symmetry& symmetry, ExpressionWriter& writer) {
  const runtime::Group group = symmetry.group();
  // Beyond a few words, the tables of images would crowd the cache.
  const bool in_vectors = group.images > 1 && symmetry.only_moves_bits() && model.words <= 3;
  Code code{emit_group(group), ""};
  if (in_vectors) {
    code.definitions += fmt::format("const ImageTable<{}, {}, {}> image_table(group);\n", model.words, group.images,
                                    bytes_in_use(model));
  }
  code.members = fmt::format(
      "  static constexpr bool folds = {};\n"
      "  static State canonical(State s) {{ {}; return s; }}\n"
      "  RAMIFY_INLINE static Word orbit(const Word* key) {{ return {}; }}\n",
      !symmetry.is_trivial(), in_vectors ? "image_table.of(s.w).least(s.w)" : "fold_key(group, s.w)",
      in_vectors ? "image_table.of(key).orbit_size()" : "orbit_size(group, key)");
  const auto families = operators != nullptr ? find_families(model, *operators) : std::nullopt;
  const std::string reordered = families ? "" : emit_reordered_moves(model, writer);
  code.members +=
      fmt::format("  static constexpr bool has_folded_moves = {};\n{}", families || !reordered.empty(), reordered);
  if (families) emit_families(model, *families, in_vectors ? group.images : 0, code);
  return code;
}

}  // namespace ramify::rules
