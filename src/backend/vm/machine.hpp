// The virtual machine. It starts at once and needs no compiler.
#pragma once

#include <cstddef>
#include <cstdint>
#include <ramify/kernel/batch.hpp>
#include <span>

#include "backend/vm/bytecode.hpp"

namespace ramify::backend::vm {

/// For many threads. The members throw `Trap`, and return the steps that they took.
class Machine {
 public:
  /// The module must outlive it.
  Machine(const ir::Module& module, bool is_game);

  /// Leaves folding to the caller.
  std::uint64_t expand(const detail::Word* keys, std::size_t count, detail::Listing how, detail::Sink& sink) const;
  std::uint64_t evaluate(const detail::Word* keys, std::size_t count, detail::Questions asked,
                         detail::Facts* facts) const;
  std::uint64_t bounds(const detail::Word* key, Bounds& found) const;
  std::uint64_t table_key(const detail::Word* key, std::span<detail::Word> words) const;

 private:
  class Run;

  const ir::Module& module_;
  Bytecode bytecode_;
  bool is_game_;
  std::uint64_t serial_;  ///< Tells a thread whether its registers are this machine's.
};

}  // namespace ramify::backend::vm
