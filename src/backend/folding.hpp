// Canonical forms for the interpreter and the VM. Native code gets the same ones from rules/runtime/.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "rules/analyse/symmetry.hpp"

namespace ramify::backend {

/// Whether a key's images are best put together from those of its bytes.
bool has_image_tables(const rules::Symmetry& symmetry);
/// Of a key, from its first on.
std::size_t bytes_in_use(const rules::Model& model);

class Canonicalizer {
 public:
  /// The symmetry must outlive it.
  Canonicalizer(const rules::Model& model, const rules::Symmetry& symmetry);

  void canonicalize(rules::runtime::Word* keys, std::size_t count) const;
  /// How many images the keys have in all.
  std::uint64_t weigh(const rules::runtime::Word* keys, std::size_t count) const;

 private:
  /// Writes them one after another.
  void images_of(const rules::runtime::Word* key, rules::runtime::Word* images) const;

  rules::runtime::Group group_;
  std::size_t bytes_ = 0;
  std::vector<rules::runtime::Word> rows_;  ///< For each value of each byte, its images. Empty without tables.
};

}  // namespace ramify::backend
