#include "derive/cover_search.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <numeric>
#include <ramify/model/parallel.hpp>

#include "derive/claims.hpp"
#include "derive/repeats.hpp"

namespace ramify::derive {
namespace {

using rules::runtime::lowest_bit;

void flip(Word* words, std::size_t bit) { words[bit / 64] ^= Word{1} << (bit % 64); }

}  // namespace

CoverSearch::CoverSearch(const ExactCover& cover, const detail::Space* picking)
    : picking_(picking), may_merge_(cover.may_merge), items_(cover.items) {
  std::vector<std::size_t> own_options(cover.items);
  for (const ExactCover::Option& option : cover.options) ++own_options[option.items[0]];
  const auto is_own = [&](std::size_t item) { return own_options[item] > 0; };
  for (const ExactCover::Option& option : cover.options) {
    reorders_ = reorders_ && own_options[option.items[0]] < 64 && std::ranges::count_if(option.items, is_own) == 1;
    most_covered_ = std::max(most_covered_, option.items.size());
  }
  std::vector<std::size_t> order(cover.items);
  std::iota(order.begin(), order.end(), 0);
  if (reorders_) std::ranges::stable_partition(order, is_own);
  std::vector<std::size_t> option_bits;
  std::vector<std::size_t> item_bits(cover.items);
  for (const std::size_t item : order) {
    if (reorders_ && (bits_.size() % 64) + own_options[item] >= 64) bits_.resize((bits_.size() + 63) / 64 * 64);
    const Bit bit{bits_.size(), bits_.size() + own_options[item], 0, 0};
    for (std::size_t at = bit.first; at < bit.last; ++at) option_bits.push_back(at);
    bits_.resize(bit.last + 1, bit);
    item_bits[item] = bit.last;
  }
  words_ = (bits_.size() + 63) / 64;
  writes_.resize(bits_.size());
  masks_.assign(bits_.size() * words_, ~Word{0});
  legal_ = start_ = firsts_ = lasts_ = std::vector<Word>(words_);
  for (std::size_t item = 0; item < cover.items; ++item) {
    flip(start_.data(), item_bits[item]);
    if (!is_own(item)) continue;
    ++own_items_;
    flip(firsts_.data(), bits_[item_bits[item]].first);
    flip(lasts_.data(), item_bits[item]);
  }
  for (std::size_t i = 0; i < cover.options.size(); ++i) {
    const ExactCover::Option& option = cover.options[i];
    const std::size_t bit = option_bits[i];
    bits_[bit].covers = option.items.size();
    bits_[bit].hash = option.hash;
    writes_[bit] = option.writes;
    flip(legal_.data(), bit);
    if (option.is_useful) flip(start_.data(), bit);
    Word* const open = masks_.data() + (bit * words_);
    for (const std::size_t item : option.items) flip(open, item_bits[item]);
    for (std::size_t word = 0; word < option.conflicts.size(); ++word) {
      for (Word rest = option.conflicts[word]; rest != 0; rest &= rest - 1)
        flip(open, option_bits[(64 * word) + lowest_bit(rest)]);
    }
  }
}

/// One thread's search. Its steps return false once it is to end.
class CoverSearch::Walk {
 public:
  /// Is told of each solution's length, and returns whether to go on.
  using Found = std::function<bool(std::size_t)>;

  Walk(const CoverSearch& search, Meter& meter, Repeats* repeats)
      : search_(search),
        meter_(meter),
        repeats_(search.may_merge_ ? repeats : nullptr),
        open_((search.items_ + 2) * search.words_),
        taken_(search.items_) {
    std::ranges::copy(search.start_, open_.begin());
  }

  std::size_t longest = SIZE_MAX;
  /// At this depth, a node is entered only if `claim` says so.
  std::size_t split = SIZE_MAX;
  std::function<bool()> claim;

  void run(bool reorders, Found found) {
    found_ = std::move(found);
    if (!reorders) {
      in_order(0, 0, search_.items_, 0);
    } else {
      detail::with_width(search_.words_, [&](auto words) { fewest_first(0, 0, words); });
    }
    meter_.tally(nodes_ % batch);
  }

  Choices choices(std::size_t length) const { return search_.choices_of({taken_.data(), taken_.data() + length}); }

 private:
  static constexpr std::size_t batch = 512;

  void note(Word hash) {
    hashes_[nodes_ % batch] = hash;
    if (++nodes_ % batch != 0) return;
    meter_.visit(batch);
    if (repeats_ != nullptr) repeats_->note(hashes_.data(), batch);
  }

  /// The words before `from` are empty.
  bool in_order(std::size_t depth, std::size_t from, std::size_t uncovered, Word hash) {
    if (uncovered == 0) return depth > longest || found_(depth);
    if (depth >= longest || (longest != SIZE_MAX && uncovered > (longest - depth) * search_.most_covered_)) return true;
    if (depth == split && !claim()) return true;
    const std::size_t words = search_.words_;
    const Word* const open = &open_[depth * words];
    Word* __restrict const next = &open_[(depth + 1) * words];
    while (open[from] == 0) ++from;
    const std::size_t last = search_.bits_[(64 * from) + lowest_bit(open[from])].last;
    for (std::size_t word = from; word <= last / 64; ++word) {
      for (Word rest = open[word] & rules::runtime::low_bits(last - (64 * word)); rest != 0; rest &= rest - 1) {
        const std::size_t bit = taken_[depth] = (64 * word) + lowest_bit(rest);
        const Word* const mask = search_.mask(bit);
        for (std::size_t i = last / 64; i < words; ++i) next[i] = open[i] & mask[i];
        note(hash ^ search_.bits_[bit].hash);
        if (!in_order(depth + 1, last / 64, uncovered - search_.bits_[bit].covers, hash ^ search_.bits_[bit].hash))
          return false;
      }
    }
    return true;
  }

  /// Takes an option from every item at once, over and over, until one has none left. `rest` holds what the first
  /// round left. Returns that item's last bit.
  std::size_t most_constrained(const Word* open, Word* rest, auto words) const {
    for (;;) {
      for (std::size_t i = 0; i < words; ++i) {
        const Word less = (rest[i] | search_.lasts_[i]) - search_.firsts_[i];
        if (const Word spent = open[i] & search_.lasts_[i] & ~less; spent != 0) return (64 * i) + lowest_bit(spent);
        rest[i] &= less;
      }
    }
  }

  /// Fills `next`, and `rest` with it less each item's first option. False if an item is left with no option.
  bool narrow(const Word* open, const Word* mask, Word* __restrict next, Word* __restrict rest, auto words) const {
    const Word* const lasts = search_.lasts_.data();
    const Word* const firsts = search_.firsts_.data();
    Word spent = 0;
    for (std::size_t i = 0; i < words; ++i) {
      const Word left = next[i] = open[i] & mask[i];
      const Word less = (left | lasts[i]) - firsts[i];
      spent |= left & lasts[i] & ~less;
      rest[i] = left & less & ~lasts[i];
    }
    return spent == 0;
  }

  bool fewest_first(std::size_t depth, Word hash, auto words) {
    Word* const open = &open_[depth * words];
    Word* const rest = &open_[open_.size() - words];
    if (depth == 0 && !narrow(search_.start_.data(), search_.start_.data(), open, rest, words)) return true;
    if (depth == search_.own_items_)
      return std::any_of(open, open + words, std::identity()) || depth > longest || found_(depth);
    if (depth == split && !claim()) return true;
    const std::size_t last = most_constrained(open, rest, words);
    const Word options = (Word{1} << (last % 64)) - (Word{1} << (search_.bits_[last].first % 64));
    for (Word left = open[last / 64] & options; left != 0; left &= left - 1) {
      const std::size_t bit = (last / 64 * 64) + lowest_bit(left);
      if (!narrow(open, search_.masks_.data() + (bit * words), open + words, rest, words)) continue;
      taken_[depth] = bit;
      note(hash ^ search_.bits_[bit].hash);
      if (!fewest_first(depth + 1, hash ^ search_.bits_[bit].hash, words)) return false;
    }
    return true;
  }

  const CoverSearch& search_;
  Meter& meter_;
  Repeats* repeats_;
  Found found_;
  std::vector<Word> open_;  ///< By depth, and then room for `rest`.
  std::vector<std::size_t> taken_;
  std::uint64_t nodes_ = 0;
  std::array<Word, batch> hashes_{};
};

Choices CoverSearch::picked_choices(std::vector<std::size_t> taken) const {
  Choices choices;
  detail::Children children(*picking_);
  for (Key position = picking_->start(); !taken.empty(); position = children.copy(choices.back())) {
    children.expand(position.data(), 1, detail::Listing::declared);
    const auto is_offered = [&](std::size_t bit) {
      Key next = position;
      for (const auto& [offset, bits, code] : writes_[bit]) rules::runtime::put_bits(next.data(), offset, bits, code);
      for (std::size_t child = 0; child < children.size(); ++child) {
        if (!std::equal(next.begin(), next.end(), children.key(child))) continue;
        choices.push_back(child);
        return true;
      }
      return false;
    };
    const auto played = std::ranges::find_if(taken, is_offered);
    if (played == taken.end()) throw Abandoned();  // The order does make a difference.
    taken.erase(played);
  }
  return choices;
}

Choices CoverSearch::choices_of(std::vector<std::size_t> taken) const {
  if (picking_ != nullptr) return picked_choices(std::move(taken));
  std::ranges::sort(taken);
  std::vector<Word> open = legal_;
  for (std::size_t& bit : taken) {
    std::size_t choice = 0;
    for (std::size_t other = bits_[bit].first; other < bit; ++other)
      choice += rules::runtime::get_bits(open.data(), other, 1);
    std::ranges::transform(open, std::span(mask(std::exchange(bit, choice)), words_), open.begin(), std::bit_and());
  }
  return taken;
}

std::optional<Choices> CoverSearch::shortest(Meter& meter) const {
  Repeats repeats(1);
  Walk walk(*this, meter, &repeats);
  std::optional<Choices> best;
  walk.run(reorders_, [&](std::size_t length) {
    best = walk.choices(length);
    walk.longest = length - 1;
    return !reorders_ && walk.longest * most_covered_ >= items_;
  });
  return best;
}

std::uint64_t CoverSearch::count(std::size_t length, std::uint64_t most, Meter& meter) const {
  constexpr std::uint64_t enough_subtrees = 512;
  const unsigned threads = most == UINT64_MAX ? meter.threads() : 1;
  std::size_t split = 0;
  for (std::uint64_t subtrees = 0; threads > 1 && subtrees < enough_subtrees && split + 1 < length;) {
    Walk survey(*this, meter, nullptr);
    survey.split = ++split;
    subtrees = 0;
    survey.claim = [&] { return ++subtrees == 0; };
    survey.run(reorders_, [](std::size_t /*length*/) { return true; });
  }
  Repeats repeats(1);
  std::atomic<std::uint64_t> claimed = 0;
  std::atomic<std::uint64_t> total = 0;
  // Every thread walks the top of the tree, and takes the next node at the split that no other has.
  detail::parallel_for(threads, threads, 1, [&](unsigned /*thread*/, std::size_t /*begin*/, std::size_t /*end*/) {
    Walk walk(*this, meter, &repeats);
    walk.longest = length;
    walk.split = split;
    Claims claims(claimed);
    walk.claim = [&] { return claims.next_is_mine(); };
    std::uint64_t own = 0;
    walk.run(reorders_, [&](std::size_t /*length*/) { return ++own < most; });
    total += own;
  });
  return total;
}

bool CoverSearch::list(std::size_t length, std::uint64_t count, Meter& meter,
                       const std::function<bool(const Choices&)>& take) const {
  Walk walk(*this, meter, nullptr);
  walk.longest = length;
  // A few are found far sooner in the best order, and then sorted.
  if (!reorders_ || count * length > 1 << 18) {
    if (picking_ == nullptr) walk.run(false, [&](std::size_t /*length*/) { return take(walk.choices(length)); });
    return picking_ == nullptr;
  }
  std::vector<Choices> all;
  walk.run(true, [&](std::size_t /*length*/) {
    all.push_back(walk.choices(length));
    return all.size() < count;
  });
  std::ranges::sort(all);
  for (const Choices& choices : all) {
    if (!take(choices)) break;
  }
  return true;
}

}  // namespace ramify::derive
