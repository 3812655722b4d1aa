#include "backend/native_code.hpp"

#include <algorithm>
#include <utility>

#include "backend/cpp/rules.hpp"

namespace ramify::backend {
namespace {

using namespace std::chrono_literals;

// In steps of the VM, which makes some 700 million a second. A look in the cache takes a millisecond, and a compile
// half a second.
constexpr std::uint64_t worth_looking = 1'000'000;
constexpr std::uint64_t worth_compiling = 60'000'000;
// The same for a level's own code, in time spent on the code of its class.
constexpr auto worth_looking_again = 30ms;
constexpr auto worth_compiling_again = 500ms;
/// A run that ends sooner lets its first compile go on this long, or the next run would start from nothing.
constexpr std::chrono::duration<double> longest_grace = 1500ms;
constexpr ir::Int largest_with_grace = 10'000;

template <class Items>
std::string_view bytes_of(const Items& items) {
  return {reinterpret_cast<const char*>(items.data()), items.size() * sizeof(items[0])};
}

/// Families test and flip fixed bits, so they can only be of sets and flags.
bool may_have_families(const Kernel& kernel) {
  return kernel.layout.words() == kernel.model.words &&
         std::ranges::all_of(kernel.model.variables, [](const rules::Variable& variable) {
           return variable.type.is(rules::Kind::cells) || variable.bits <= 2 || !variable.is_array;
         });
}

}  // namespace

void NativeCode::request(const Translation& translation, Effort effort, const detail::Meter& meter) {
  if (wanted_ == &translation && (tried_ >= effort || pending_)) return;
  wanted_ = &translation;
  tried_ = effort;
  const rules::Model& model = kernel_.model;
  const ir::Module& module = translation.module;
  Recipe recipe{translation.source + entry_.source, {}, {}};
  // Finding families is slow, so it waits for a miss in the cache. The code and its data determine the moves, and so
  // them.
  if (entry_.uses_families && translation.binding == ir::Binding::literals && may_have_families(kernel_)) {
    recipe.more = bytes_of(module.tables);
    recipe.improve = [&]() -> std::optional<std::string> {
      const std::optional<rules::Operators> operators = find_operators(model);
      const auto families = operators ? find_families(model, *operators) : std::nullopt;
      if (!families) return std::nullopt;
      const ir::Module quicker = ir::lower(model, *families);
      return cpp::print_rules(model, module, kernel_.symmetry, &quicker) + entry_.source;
    };
  }
  const auto time_left = meter.budget().time.value_or(1h) - std::chrono::duration<double>(meter.seconds());
  const bool has_grace = get() == nullptr && module.values < largest_with_grace;
  pending_ = load_native(recipe, effort, has_grace ? std::min(longest_grace, time_left) : 0s);
}

void NativeCode::take() {
  void* const symbol = std::exchange(pending_, {}).symbol(entry_.symbol);
  if (symbol == nullptr) return;
  const ir::Module& module = wanted_->module;
  current_ = &loaded_.emplace_back(
      Loaded{symbol, {module.level.data(), module.tables.data()}, wanted_, Compiled::Clock::now()});
}

void NativeCode::consider(const detail::Meter& meter) {
  const std::unique_lock lock(mutex_, std::try_to_lock);
  if (!lock.owns_lock()) return;
  if (const Loaded* loaded = get()) {
    const auto spent = Compiled::Clock::now() - loaded->since;
    const bool is_shared = loaded->translation->binding == ir::Binding::data;
    if (const Translation* own = is_shared && spent > worth_looking_again ? kernel_.specialised() : nullptr)
      request(*own, spent < worth_compiling_again ? Effort::cached_only : Effort::compile, meter);
  } else if (const Translation* first = kernel_.first(); first != nullptr && first->shared_steps >= worth_looking) {
    request(*first, first->shared_steps < worth_compiling ? Effort::cached_only : Effort::compile, meter);
  }
  if (pending_ && pending_.is_done()) take();
}

void NativeCode::insist(detail::Meter& meter) {
  const std::scoped_lock lock(mutex_);
  const Translation* first = kernel_.first();
  if (get() != nullptr || first == nullptr) return;
  request(*first, Effort::compile, meter);
  if (!pending_) return;
  pending_.wait(meter);
  take();
}

void NativeCode::drop() {
  const std::scoped_lock lock(mutex_);
  current_ = nullptr;
  pending_ = {};
}

}  // namespace ramify::backend
