#include "backend/kernel.hpp"

#include <algorithm>
#include <utility>

#include "backend/cpp/rules.hpp"
#include "backend/native_code.hpp"

namespace ramify::backend {
namespace {

/// Lowering again takes about a million steps' time.
constexpr std::uint64_t worth_specialising = 50'000'000;

std::atomic<std::uint64_t>& steps_of(const std::string& source) {
  static std::mutex mutex;
  static std::map<std::size_t, std::atomic<std::uint64_t>> by_code;
  const std::size_t hash = std::hash<std::string>()(source);
  const std::scoped_lock lock(mutex);
  return by_code[hash];
}

/// A board's symmetries are part of the code, so other levels could seldom share it.
ir::Binding first_binding(const rules::Model& model, const rules::Symmetry& symmetry) {
  const bool has_levels = std::ranges::any_of(model.constants, &rules::Constant::is_parameter);
  return has_levels && symmetry.group().images == 1 ? ir::Binding::data : ir::Binding::literals;
}

}  // namespace

Translation::Translation(ir::Module lowered, ir::Binding bound, const Kernel& kernel)
    : module(std::move(lowered)),
      binding(bound),
      machine(module, kernel.model.is_game),
      source(cpp::print_rules(kernel.model, module, kernel.symmetry)),
      shared_steps(steps_of(source)) {}

Kernel::Kernel(const rules::Model& lowered, ir::Layout keys, rules::Symmetry group, bool with_hints)
    : model(lowered),
      layout(std::move(keys)),
      symmetry(std::move(group)),
      hints(with_hints),
      first_binding_(first_binding(model, symmetry)) {}

Kernel::~Kernel() = default;

const Translation* Kernel::translation(Slot& slot, ir::Binding binding) {
  if (slot.is_set) return slot.translation;
  const std::scoped_lock lock(mutex_);
  if (!slot.is_set) {
    std::optional<ir::Module> module = ir::lower(model, layout, {binding, hints, unpacks_arrays_});
    if (module) slot.translation = &translations_.emplace_back(std::move(*module), binding, *this);
    slot.is_set = true;
  }
  return slot.translation;
}

const Translation* Kernel::first() { return translation(first_, first_binding_); }

const Translation* Kernel::specialised() {
  return first_binding_ == ir::Binding::literals ? first() : translation(specialised_, ir::Binding::literals);
}

const vm::Machine* Kernel::machine() {
  const Translation* best = steps_.load(std::memory_order_relaxed) > worth_specialising ? specialised() : nullptr;
  if (best == nullptr) best = first();
  return best != nullptr ? &best->machine : nullptr;
}

void Kernel::add_steps(std::uint64_t steps) {
  steps_.fetch_add(steps, std::memory_order_relaxed);
  if (const Translation* shared = first()) shared->shared_steps.fetch_add(steps, std::memory_order_relaxed);
}

void Kernel::relax() {
  std::vector<NativeCode*> outdated;
  {
    const std::scoped_lock lock(mutex_);
    if (std::exchange(unpacks_arrays_, true)) return;
    first_.is_set = specialised_.is_set = false;
    for (const auto& [entry, code] : native_) outdated.push_back(code.get());
  }
  for (NativeCode* code : outdated) code->drop();
}

std::shared_ptr<Kernel> Kernel::compacted(const std::vector<std::size_t>& most_members) {
  const std::scoped_lock lock(mutex_);
  const auto [kernel, fresh] = compacted_.try_emplace(most_members);
  if (std::optional<ir::Layout> compact = fresh ? ir::Layout::compact(model, most_members) : std::nullopt)
    kernel->second = std::make_shared<Kernel>(model, std::move(*compact), symmetry, hints);
  return kernel->second;
}

const Canonicalizer& Kernel::canonicalizer() {
  std::call_once(canonicalizer_made_, [&] { canonicalizer_.emplace(model, symmetry); });
  return *canonicalizer_;
}

NativeCode& Kernel::native(const EntryPoint& entry) {
  const std::scoped_lock lock(mutex_);
  std::unique_ptr<NativeCode>& code = native_[&entry];
  if (!code) code = std::make_unique<NativeCode>(*this, entry);
  return *code;
}

}  // namespace ramify::backend
