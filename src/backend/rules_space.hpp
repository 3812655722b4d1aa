// Presents a kernel to the searches.
#pragma once

#include <memory>
#include <span>

#include "backend/native_code.hpp"
#include "backend/space.hpp"
#include "rules/interpret/interpreter.hpp"

namespace ramify::backend {

/// Each call goes to the fastest engine that is ready, and to the interpreter if that one traps.
class RulesSpace final : public detail::Space {
 public:
  RulesSpace(std::shared_ptr<Kernel> kernel, detail::Traits traits, detail::Key start, detail::Meter& meter,
             const SpaceOptions& options);

  const std::shared_ptr<Kernel>& kernel() const { return kernel_; }
  detail::Meter& meter() const { return meter_; }
  const SpaceOptions& options() const { return options_; }

  void expand(const detail::Word* keys, std::size_t count, detail::Listing how, detail::Sink& sink) const override;
  void evaluate(const detail::Word* keys, std::size_t count, detail::Questions asked,
                detail::Facts* facts) const override;
  void canonicalize(detail::Word* keys, std::size_t count) const override;
  std::uint64_t weigh(const detail::Word* keys, std::size_t count) const override;
  Bounds bounds(const detail::Word* key) const override;
  /// The words of the `key` hint, which must be in use.
  void table_key(const detail::Word* key, std::span<detail::Word> words) const;

 private:
  const NativeCode::Loaded* native() const;
  template <class Native, class Virtual, class Reference>
  void run(const detail::Word* keys, std::size_t count, const Native& natively, const Virtual& virtually,
           const Reference& by_reference) const;
  template <class Work>
  void interpret(const detail::Word* keys, std::size_t count, const Work& work) const;
  void pack(const rules::Position& position, detail::Word* key) const;
  void note_work() const;

  std::shared_ptr<Kernel> kernel_;
  NativeCode* native_;  ///< Null if the engine is not to be native.
  detail::Meter& meter_;
  SpaceOptions options_;
};

}  // namespace ramify::backend
