// Tables that are slow to build, kept in memory for the next problem and on disk for the next run.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <ramify/model/meter.hpp>
#include <span>
#include <string>

namespace ramify {

enum class TableUse : std::uint8_t {
  heavy,  ///< It is read into huge pages, where look-ups are fastest.
  light,  ///< Most runs are so short that copying it would dominate them, so its file is mapped.
};

/// Tables with equal recipes have equal bytes.
struct TableRecipe {
  std::string name;     ///< Begins the file's name: letters, digits and dashes.
  std::string details;  ///< Everything else that shapes the contents, the layout's version included. Any bytes.
  std::size_t bytes = 0;
  TableUse use = TableUse::heavy;
};

/// A table's bytes, which count against the meter for as long as this lives.
class CachedTable {
 public:
  /// Fills bytes that start as zeros.
  using Build = std::function<void(std::span<std::uint8_t>)>;

  /// Takes the table from memory, or from the cache folder, or else builds it and tries to save it there.
  /// A damaged file is built again. Throws `Stopped` if the table does not fit the budget.
  CachedTable(const TableRecipe& recipe, detail::Meter& meter, const Build& build);
  CachedTable(CachedTable&&) noexcept = default;
  CachedTable& operator=(CachedTable&&) noexcept = default;
  ~CachedTable() = default;

  /// Whether it can probably be had without building it.
  static bool is_ready(const TableRecipe& recipe);

  /// Aligned for any plain type.
  template <class T = std::uint8_t>
  const T* data() const {
    return static_cast<const T*>(data_.get());
  }

 private:
  struct Refund {
    std::size_t bytes;
    void operator()(detail::Meter* meter) const { meter->refund(bytes); }
  };

  std::unique_ptr<detail::Meter, Refund> charge_;
  std::shared_ptr<const void> data_;
};

}  // namespace ramify
