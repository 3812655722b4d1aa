// Writes checked expressions as C++. Only numbers reach the code: no name or string of the file does.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "rules/model/model.hpp"

namespace ramify::rules {

/// The code reads the position through `s`, and names local n `l<n>`.
class ExpressionWriter {
 public:
  explicit ExpressionWriter(const Model& model) : model_(model), function_sizes_(model.functions.size()) {}

  std::string write(const Expr& expr);
  /// A loop over the `each`. It skips the items that fail any of the `tests`.
  std::string loop(const Expr& each, std::span<const Expr> tests, const std::function<std::string()>& body);
  std::string literal(const Value& value, Type type);
  static std::string type_name(Type type);

  /// The constant lists and the functions that the code so far needs, each before its first use.
  const std::string& definitions() const { return definitions_; }
  bool makes_lists() const { return makes_lists_; }

 private:
  std::string spell_out(const Expr& expr);
  std::string operation(const Expr& expr, const std::vector<std::string>& args);
  std::string list_operation(const Expr& expr, const std::vector<std::string>& args);
  std::string call(const Expr& expr, const std::vector<std::string>& args);
  std::string choice(const Expr& expr);
  std::string reduce(const Expr& expr);
  std::string clauses(const Expr& expr, std::size_t clause, const std::function<std::string()>& body);
  std::string mask_for(const Expr& test);
  std::string list_literal(const Value& list, Type type);

  const Model& model_;
  std::string definitions_;
  std::map<std::string, std::size_t> lists_;
  std::vector<std::size_t> function_sizes_;  ///< 0 until it is written.
  std::size_t size_ = 0;                     ///< Nodes written, counting those of inlined functions.
  std::size_t labels_ = 0;
  std::size_t unrolled_ = 1;
  std::string rounds_ = "1";  ///< Code for how often the loops around this place go round.
  std::uint64_t table_steps_left_ = 500'000;
  bool makes_lists_ = false;
};

bool reads_local(const Expr& expr, std::size_t slot);
/// Whether the test, such as `c + d in S`, can be made at once for all the cells that local `slot` runs over.
bool is_maskable(const Expr& test, std::size_t slot);

std::string number_literal(Int number);
std::string word_literal(std::uint64_t word);

}  // namespace ramify::rules
