// A brief try of a plain search, which spares small problems any analysis.
#pragma once

#include <atomic>
#include <cstdint>
#include <exception>
#include <optional>
#include <ramify/model/space.hpp>

namespace ramify {

/// Another space, until it has expanded so many positions.
class BriefSpace final : public detail::Space {
 public:
  struct Spent : std::exception {};

  BriefSpace(const Space& inner, std::uint64_t positions)
      : Space(inner.traits(), inner.start()), inner_(inner), most_(positions) {}

  void expand(const detail::Word* keys, std::size_t count, detail::Listing how, detail::Sink& sink) const override {
    if (expanded_.fetch_add(count) + count > most_) throw Spent();
    inner_.expand(keys, count, how, sink);
  }
  void evaluate(const detail::Word* keys, std::size_t count, detail::Questions asked,
                detail::Facts* facts) const override {
    inner_.evaluate(keys, count, asked, facts);
  }
  void canonicalize(detail::Word* keys, std::size_t count) const override { inner_.canonicalize(keys, count); }
  std::uint64_t weigh(const detail::Word* keys, std::size_t count) const override { return inner_.weigh(keys, count); }

 private:
  const Space& inner_;
  std::uint64_t most_;
  mutable std::atomic<std::uint64_t> expanded_ = 0;
};

/// What `search(space)` returns, or none if it needs more positions.
template <class Search>
auto try_briefly(const detail::Space& space, std::uint64_t positions, const Search& search)
    -> std::optional<decltype(search(space))> {
  try {
    return search(BriefSpace(space, positions));
  } catch (const BriefSpace::Spent&) {
    return std::nullopt;
  }
}

}  // namespace ramify
