#include "derive/orbits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <optional>
#include <ramify/store/keys.hpp>
#include <set>
#include <stdexcept>

#include "rules/runtime/bits.hpp"
#include "support/text.hpp"

namespace ramify::derive {
namespace {

using rules::Permutation;

constexpr std::size_t most_parts = 64;
constexpr std::size_t most_key_words = 64;
/// Of all the listed images of a key together.
constexpr std::size_t most_image_words = 96;

Permutation identity_of(std::size_t size) {
  Permutation identity(size);
  std::iota(identity.begin(), identity.end(), 0);
  return identity;
}

Permutation followed_by(Permutation first, const Permutation& second) {
  for (rules::Vertex& image : first) image = second[image];
  return first;
}

Permutation conjugate(const Permutation& original, const Permutation& by) {
  Permutation result(original.size());
  for (std::size_t fact = 0; fact < result.size(); ++fact) result[by[fact]] = by[original[fact]];
  return result;
}

bool commute(const Permutation& a, const Permutation& b) { return conjugate(a, b) == a; }
bool is_involution(const Permutation& permutation) {
  return std::ranges::is_sorted(followed_by(permutation, permutation));
}

/// All that `step` with the generators makes of the seed, the seed first. None if they number more than `most`.
std::optional<std::vector<Permutation>> closure(
    const Permutation& seed, const std::vector<Permutation>& generators,
    const std::function<Permutation(const Permutation&, const Permutation&)>& step, std::size_t most) {
  std::vector<Permutation> found{seed};
  std::set<Permutation> seen{seed};
  for (std::size_t done = 0; done < found.size(); ++done) {
    for (const Permutation& generator : generators) {
      Permutation next = step(found[done], generator);
      if (seen.insert(next).second) found.push_back(std::move(next));
    }
    if (found.size() > most) return std::nullopt;
  }
  return found;
}

/// Takes the first of the involutions for an exchange of parts 0 and 1, and finds those of part 0 with the other parts.
std::vector<Permutation> exchanges_with_first(const std::vector<Permutation>& involutions) {
  std::vector<Permutation> found{involutions[0]};
  for (const Permutation& other : involutions) {
    if (commute(other, found[0])) continue;
    if (found.size() == 1 || (!commute(other, found[1]) && other != conjugate(found[0], found[1])))
      found.push_back(other);
  }
  return found;
}

bool share_any(const std::vector<bool>& a, const std::vector<bool>& b) {
  return !std::ranges::equal(a, b, [](bool one, bool other) { return !one || !other; });
}

}  // namespace

Orbits::Orbits(Symmetries symmetries, std::size_t words) : symmetries_(std::move(symmetries)), words_(words) {
  const Permutation identity = identity_of(symmetries_.facts.size());
  const auto list = [&](const auto& generators) {
    return closure(identity, generators, followed_by, most_image_words / words);
  };
  std::vector<Permutation> rest = words <= most_key_words ? symmetries_.generators : std::vector<Permutation>();
  const auto whole = list(rest);
  for (const std::size_t fewest_parts : {3U, 2U}) {
    if (const auto left = list(rest); left && left->size() <= (families_.empty() ? 16 : 8)) break;
    std::erase_if(rest, [&](const Permutation& generator) {
      return is_involution(generator) && add_families(generator, fewest_parts);
    });
  }
  while (!list(rest) && !rest.empty()) rest.pop_back();
  listed_ = list(rest).value_or(std::vector<Permutation>(1, identity));
  // Sorting one family would unsort another that shares its vars, and so merge less than the larger does alone.
  std::ranges::stable_sort(families_, std::greater(), &Family::parts);
  for (Family& family : std::exchange(families_, {})) {
    const bool overlaps =
        std::ranges::any_of(families_, [&](const Family& other) { return share_any(family.vars, other.vars); });
    if (!overlaps) weigh(families_.emplace_back(std::move(family)));
    is_canonical_ = is_canonical_ && (!overlaps || listed_.size() == 1);
  }
  if (whole && !is_canonical()) {
    families_.clear();
    is_canonical_ = true;
    listed_ = *whole;
  }
  if (listed_.size() > 1) tabulate_images();
}

Orbits::Field Orbits::field_of(std::size_t var, std::size_t first) const {
  const rules::GroundVariable& ground = symmetries_.vars[var];
  return {ground.offset / 64, ground.offset % 64, rules::runtime::low_bits(ground.bits), first};
}

Orbits::Exchange Orbits::exchange_of(Permutation permutation) const {
  Exchange made{std::move(permutation), {}, {}};
  for (std::size_t var = 0; var < symmetries_.vars.size(); ++var) {
    const std::size_t first = symmetries_.first[var];
    const auto images = std::span(made.permutation).subspan(first, std::size_t{1} << symmetries_.vars[var].bits);
    if (images.front() == first &&
        std::ranges::adjacent_find(images, [](auto a, auto b) { return b != a + 1; }) == images.end())
      continue;
    made.fields.push_back(field_of(var, made.images.size()));
    for (const rules::Vertex image : images) {
      const Field target = field_of(symmetries_.facts[image].var, 0);
      made.images.push_back({target.word, Word{symmetries_.facts[image].code} << target.shift});
    }
  }
  return made;
}

Orbits::Family Orbits::family_of(const std::vector<Permutation>& with_first) const {
  Family family;
  family.parts = with_first.size() + 1;
  family.vars.resize(symmetries_.vars.size());
  for (std::size_t j = 1; j < family.parts; ++j) {
    for (std::size_t i = 0; i < j; ++i)
      family.exchanges.push_back(
          exchange_of(i == 0 ? with_first[j - 1] : conjugate(with_first[i - 1], with_first[j - 1])));
    for (std::size_t fact = 0; fact < symmetries_.facts.size(); ++fact) {
      if (with_first[j - 1][fact] != fact) family.vars[symmetries_.facts[fact].var] = true;
    }
  }
  return family;
}

/// Coxeter's relations, which make the exchanges of neighbours those of a symmetric group.
bool Orbits::permutes_parts(const Family& family) {
  for (std::size_t j = 2; j < family.parts; ++j) {
    for (std::size_t i = 1; i < j; ++i) {
      const Permutation& a = family.exchange(i - 1, i).permutation;
      const Permutation& b = family.exchange(j - 1, j).permutation;
      if (conjugate(a, b) != (i + 1 == j ? conjugate(b, a) : a)) return false;
    }
    if (conjugate(family.exchange(0, j - 1).permutation, family.exchange(j - 1, j).permutation) !=
        family.exchange(0, j).permutation)
      return false;
  }
  return true;
}

bool Orbits::add_families(const Permutation& involution, std::size_t fewest_parts) {
  const auto holds = [](const Family& family, const Permutation& wanted) {
    return std::ranges::count(family.exchanges, wanted, &Exchange::permutation) > 0;
  };
  if (std::ranges::any_of(families_, [&](const Family& family) { return holds(family, involution); })) return true;
  const std::size_t most = std::min(most_parts * (most_parts - 1) / 2, (std::size_t{1} << 21) / involution.size());
  std::optional<std::vector<Permutation>> left = closure(involution, symmetries_.generators, conjugate, most);
  std::vector<Family> made;
  while (left && !left->empty()) {
    const std::vector<Permutation> with_first = exchanges_with_first(*left);
    if (with_first.size() + 1 < fewest_parts || with_first.size() * (with_first.size() + 1) / 2 > left->size())
      return false;
    Family family = family_of(with_first);
    const auto overlaps = [&](const Family& other) { return family.parts == 2 && share_any(family.vars, other.vars); };
    if (std::ranges::any_of(made, overlaps) || std::ranges::any_of(families_, overlaps) || !permutes_parts(family))
      return false;
    if (std::erase_if(*left, [&](const Permutation& one) { return holds(family, one); }) != family.exchanges.size())
      return false;
    made.push_back(std::move(family));
  }
  std::ranges::move(made, std::back_inserter(families_));
  return left.has_value();
}

/// Where each fact is about one part at most, those about part 0 are the digits of a number. Otherwise none.
std::vector<Orbits::Word> Orbits::exact_weights(const Family& family) const {
  const auto movers = [&](std::size_t fact) {
    return static_cast<std::size_t>(
        std::ranges::count_if(family.exchanges, [&](const Exchange& one) { return one.permutation[fact] != fact; }));
  };
  const auto is_about_first = [&](std::size_t fact) {
    if (family.parts == 2) return family.exchange(0, 1).permutation[fact] > fact;
    return family.exchange(0, 1).permutation[fact] != fact && family.exchange(0, 2).permutation[fact] != fact;
  };
  std::vector<Word> weights(symmetries_.facts.size());
  Word place = 1;
  Word digit = 0;
  for (std::size_t fact = 0; fact < weights.size(); ++fact) {
    const std::size_t count = movers(fact);
    if (count != 0 && count != family.parts - 1) return {};
    if (count != 0 && is_about_first(fact)) weights[fact] = ++digit * place;
    const bool ends_var = fact + 1 == weights.size() || symmetries_.facts[fact + 1].code == 0;
    if (ends_var && __builtin_mul_overflow(place, std::exchange(digit, 0) + 1, &place)) return {};
  }
  return weights;
}

/// Equal for facts that differ only in the order of the other parts.
std::vector<Orbits::Word> Orbits::hashed_weights(const Family& family) const {
  std::vector<Word> weights(symmetries_.facts.size());
  for (Word seed = 0; seed < weights.size(); ++seed) {
    for (std::vector<std::size_t> waiting{static_cast<std::size_t>(seed)}; !waiting.empty();) {
      const std::size_t fact = waiting.back();
      waiting.pop_back();
      if (weights[fact] != 0) continue;
      weights[fact] = detail::hash_key(&seed, 1U) | 1;
      for (std::size_t part = 2; part < family.parts; ++part)
        waiting.push_back(family.exchange(part - 1, part).permutation[fact]);
    }
  }
  return weights;
}

void Orbits::weigh(Family& family) {
  std::vector<Word> for_first = exact_weights(family);
  is_canonical_ = is_canonical_ && !for_first.empty();
  if (for_first.empty()) for_first = hashed_weights(family);
  std::vector<std::vector<Family::Weight>> rows;
  for (std::size_t var = 0; var < family.vars.size(); ++var) {
    if (!family.vars[var]) continue;
    const Field field = family.fields.emplace_back(field_of(var, rows.size()));
    for (std::size_t fact = symmetries_.first[var]; fact <= symmetries_.first[var] + field.mask; ++fact) {
      std::vector<Word> amounts{for_first[fact]};
      for (std::size_t part = 1; part < family.parts; ++part)
        amounts.push_back(for_first[family.exchange(0, part).permutation[fact]]);
      // What a fact adds to every part tells none apart.
      const Word common = std::ranges::max(
          amounts, {}, [&](Word amount) { return std::pair(std::ranges::count(amounts, amount), ~amount); });
      std::vector<Family::Weight>& row = rows.emplace_back();
      for (std::size_t part = 0; part < family.parts; ++part) {
        if (amounts[part] != common) row.push_back({part, amounts[part] - common});
      }
      family.weights_per_fact = std::max(family.weights_per_fact, row.size());
    }
  }
  for (std::vector<Family::Weight>& row : rows) {
    row.resize(family.weights_per_fact, {most_parts, 0});
    family.weights.insert(family.weights.end(), row.begin(), row.end());
  }
}

void Orbits::tabulate_images() {
  const std::vector<rules::GroundVariable>& vars = symmetries_.vars;
  const std::size_t width = listed_.size() * words_;
  for (std::size_t begin = 0, end = 0; begin < vars.size(); begin = end) {
    const std::size_t offset = vars[begin].offset;
    const auto fits = [&](const rules::GroundVariable& var) {
      return var.offset >= offset && var.offset + var.bits <= offset + 8 && var.offset / 64 == offset / 64;
    };
    std::size_t bits = 0;
    for (; end < vars.size() && fits(vars[end]); ++end)
      bits = std::max(bits, vars[end].offset + vars[end].bits - offset);
    chunks_.push_back({offset / 64, offset % 64, rules::runtime::low_bits(bits), images_.size() / width});
    for (Word value = 0; value <= chunks_.back().mask; ++value) {
      for (const Permutation& symmetry : listed_) {
        images_.resize(images_.size() + words_);
        for (std::size_t var = begin; var < end; ++var) {
          const Word code = rules::runtime::get_bits(&value, vars[var].offset - offset, vars[var].bits);
          const Symmetries::Fact image = symmetries_.facts[symmetry[symmetries_.first[var] + code]];
          rules::runtime::put_bits(&images_[images_.size() - words_], vars[image.var].offset, vars[image.var].bits,
                                   image.code);
        }
      }
    }
  }
}

std::string Orbits::describe(const rules::Model& model) const {
  std::vector<std::string> found;
  for (const Family& family : families_) {
    std::set<std::string> names;
    for (std::size_t var = 0; var < family.vars.size(); ++var) {
      if (family.vars[var]) names.insert(model.variables[symmetries_.vars[var].variable].name);
    }
    const std::string text = fmt::format("{} parts or values of {} are interchangeable", family.parts,
                                         join(std::vector(names.begin(), names.end()), ", "));
    if (std::ranges::count(found, text) == 0) found.push_back(text);
  }
  if (listed_.size() > 1) found.push_back(fmt::format("each position has {} images that play alike", listed_.size()));
  return join(found, ", and ");
}

void Orbits::sort(const Family& family, Word* key, Trace* trace) const {
  std::array<Word, most_parts + 1> signatures;
  std::fill_n(signatures.begin(), family.parts, 0);
  signatures[most_parts] = 0;
  const std::size_t per_fact = family.weights_per_fact;
  for (const Field& field : family.fields) {
    const Family::Weight* const weights = family.weights.data() + (field.row(key) * per_fact);
    for (std::size_t i = 0; i < per_fact; ++i) signatures[weights[i].part] += weights[i].amount;
  }
  // A child of a sorted position is nearly sorted.
  std::array<Word, most_parts> sorted;
  for (std::size_t part = 0; part < family.parts; ++part) {
    std::size_t at = part;
    for (; at > 0 && sorted[at - 1] > signatures[part]; --at) sorted[at] = sorted[at - 1];
    sorted[at] = signatures[part];
  }
  std::array<Word, most_key_words> before;
  for (std::size_t part = 0; part + 1 < family.parts; ++part) {
    if (signatures[part] == sorted[part]) continue;
    std::size_t other = part + 1;
    while (signatures[other] != sorted[part] || signatures[other] == sorted[other]) ++other;
    std::swap(signatures[part], signatures[other]);
    const Exchange& exchange = family.exchange(part, other);
    for (std::size_t i = 0; i < words_; ++i) before[i] = key[i];
    for (const Field& field : exchange.fields) {
      const Exchange::Bits image = exchange.images[field.row(before.data())];
      key[field.word] ^= before[field.word] & (field.mask << field.shift);
      key[image.word] ^= image.bits;
    }
    if (trace != nullptr) trace->push_back(&exchange.permutation);
  }
}

void Orbits::represent(Word* key, Trace* trace) const {
  if (listed_.size() == 1) {
    for (const Family& family : families_) sort(family, key, trace);
    return;
  }
  const std::size_t width = listed_.size() * words_;
  std::array<Word, most_image_words> images;
  std::fill_n(images.begin(), width, 0);
  for (const Field& chunk : chunks_) {
    const Word* const row = images_.data() + (chunk.row(key) * width);
    for (std::size_t i = 0; i < width; ++i) images[i] |= row[i];
  }
  const Word* least = images.data();
  for (std::size_t symmetry = 0; symmetry < listed_.size(); ++symmetry) {
    Word* const image = images.data() + (symmetry * words_);
    Trace own;
    if (trace != nullptr) own.push_back(&listed_[symmetry]);
    for (const Family& family : families_) sort(family, image, trace != nullptr ? &own : nullptr);
    if (std::lexicographical_compare(image, image + words_, least, least + words_)) least = image;
    if (trace != nullptr && least == image) *trace = std::move(own);
  }
  for (std::size_t i = 0; i < words_; ++i) key[i] = least[i];
}

void Orbits::represent(Word* keys, std::size_t count) const {
  for (std::size_t i = 0; i < count; ++i) represent(keys + (i * words_), nullptr);
}

std::vector<detail::Key> Orbits::unfold(const detail::Space& space, const std::vector<detail::Key>& path) const {
  Permutation to_real = identity_of(symmetries_.facts.size());
  std::vector<detail::Key> real;
  const auto go_to = [&](detail::Key key) {
    Word* const position = real.emplace_back(words_).data();
    for (std::size_t var = 0; var < symmetries_.vars.size(); ++var) {
      const auto [image, code] = symmetries_.facts[to_real[field_of(var, symmetries_.first[var]).row(key.data())]];
      rules::runtime::put_bits(position, symmetries_.vars[image].offset, symmetries_.vars[image].bits, code);
    }
    Trace trace;
    represent(key.data(), &trace);
    for (const Permutation* applied : trace) {
      const Permutation before = to_real;
      for (std::size_t fact = 0; fact < before.size(); ++fact) to_real[(*applied)[fact]] = before[fact];
    }
  };
  go_to(space.start());
  detail::Children children(space);
  for (std::size_t step = 1; step < path.size(); ++step) {
    children.expand(path[step - 1].data(), 1, detail::Listing::declared);
    std::optional<std::size_t> best;
    for (std::size_t i = 0; i < children.size(); ++i) {
      detail::Key child = children.copy(i);
      represent(child.data(), nullptr);
      if (child == path[step] && (!best || children.edge(i).cost < children.edge(*best).cost)) best = i;
    }
    if (!best) throw std::logic_error("a fault in Ramify: a folded solution cannot be played");
    go_to(children.copy(*best));
  }
  return real;
}

}  // namespace ramify::derive
