// A model as lowered code: on the VM at once, and as native code once the work has shown that it will pay.
#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "backend/folding.hpp"
#include "backend/vm/machine.hpp"
#include "ir/lower.hpp"

namespace ramify::backend {

struct EntryPoint;
class Kernel;
class NativeCode;

/// One lowering of the model.
struct Translation {
  Translation(ir::Module lowered, ir::Binding bound, const Kernel& kernel);

  ir::Module module;
  ir::Binding binding;
  vm::Machine machine;
  std::string source;  ///< In C++.
  /// The VM's steps on this code in the whole process, so that a pack's small levels add up to a compile.
  std::atomic<std::uint64_t>& shared_steps;
};

/// For many threads. The model must outlive it.
class Kernel {
 public:
  Kernel(const rules::Model& lowered, ir::Layout keys, rules::Symmetry group, bool with_hints);
  Kernel(const Kernel&) = delete;
  Kernel& operator=(const Kernel&) = delete;
  ~Kernel();

  const rules::Model& model;
  const ir::Layout layout;
  const rules::Symmetry symmetry;
  const bool hints;
  /// How many positions were left to the interpreter.
  std::atomic<std::uint64_t> interpreted = 0;

  /// The code that other levels may share. Null if the rules are too large to lower, as for the next two.
  const Translation* first();
  /// The code for this level alone.
  const Translation* specialised();
  /// What the VM is to run.
  const vm::Machine* machine();
  void add_steps(std::uint64_t steps);
  /// After a trap where the rules have no fault: lowers them again, with fewer bets.
  void relax();

  /// The same rules in the layout of `Layout::compact`, if there is one.
  std::shared_ptr<Kernel> compacted(const std::vector<std::size_t>& most_members);
  const Canonicalizer& canonicalizer();
  NativeCode& native(const EntryPoint& entry);

 private:
  struct Slot {
    std::atomic<bool> is_set = false;
    std::atomic<const Translation*> translation = nullptr;
  };

  const Translation* translation(Slot& slot, ir::Binding binding);

  ir::Binding first_binding_;
  Slot first_;
  Slot specialised_;
  std::atomic<std::uint64_t> steps_ = 0;
  std::once_flag canonicalizer_made_;
  std::optional<Canonicalizer> canonicalizer_;
  std::mutex mutex_;  ///< Guards the rest.
  bool unpacks_arrays_ = false;
  std::deque<Translation> translations_;  ///< None is dropped, since a thread may be running it.
  std::map<std::vector<std::size_t>, std::shared_ptr<Kernel>> compacted_;
  std::map<const EntryPoint*, std::unique_ptr<NativeCode>> native_;
};

}  // namespace ramify::backend
