#include "backend/cpp/rules.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <span>

#include "backend/cpp/statements.hpp"
#include "backend/folding.hpp"

namespace ramify::backend::cpp {
namespace {

using ir::Emitted;
using ir::Function;
using Operands = std::vector<std::string>;

constexpr std::string_view frame = R"(#include "rules/runtime/images.hpp"
#include "rules/runtime/sweep_calls.hpp"
#include "rules/runtime/words.hpp"
{macros}extern "C" {{ [[gnu::visibility("default")]] void (*ramify_trap)(); }}
namespace ramify::rules::runtime {{
namespace {{
[[noreturn, gnu::cold, gnu::noinline]] void trap() {{ ramify_trap(); __builtin_unreachable(); }}
thread_local Int thread_scratch[{scratch}];
{symmetry}struct Rules {{
struct State {{ Word w[{words}]; }};
explicit Rules(const LevelData& data) : level(data.level), tables(data.tables) {{}}
const Int* level;
const Int* tables;
{members}}};
}}
}}
using ramify::rules::runtime::Rules;
)";

/// Every array gets a spare item, since C++ has no empty ones.
std::string print_group(const rules::runtime::Group& group) {
  const auto numbers = [](const unsigned short* first, std::size_t count) {
    return fmt::format("{}{}0", fmt::join(first, first + count, ","), count > 0 ? "," : "");
  };
  const auto fields = [](const rules::runtime::Field* first, std::size_t count) {
    std::string code;
    for (const auto& field : std::span(first, count))
      code += fmt::format("{{{},{},{}}},", field.offset, field.bits, field.follows);
    return code + "{}";
  };
  const std::size_t images = group.images > 1 ? group.images : 0;
  return fmt::format(
      "constexpr unsigned short bit_targets[] = {{{}}}, place_targets[] = {{{}}};\n"
      "constexpr Field cell_fields[] = {{{}}}, sorted_fields[] = {{{}}};\n"
      "constexpr Group group{{{}, {}, bit_targets, {}, place_targets, {}, cell_fields, {}, sorted_fields}};\n",
      numbers(group.bit_targets, images * 64 * group.words), numbers(group.place_targets, images * group.places),
      fields(group.cells, group.cell_count), fields(group.sorted, group.sorted_count), group.words, group.images,
      images > 0 ? group.places : 0, group.cell_count, group.sorted_count);
}

std::string print_image_tables(const rules::Model& model, const rules::runtime::Group& group,
                               const ir::Module* families) {
  std::string code =
      fmt::format("const ImageTable<{}, {}, {}> image_table(group);\n", group.words, group.images, bytes_in_use(model));
  if (families == nullptr || families->flips.empty()) return code;
  code += "constexpr Word flips[] = {";
  for (const std::vector<ir::Word>& flip : families->flips) code += fmt::format("{}ULL,", fmt::join(flip, "ULL,"));
  return code + fmt::format("}};\nconst FlipImages<{}, {}, {}> flip_images(image_table, flips);\n", group.words,
                            group.images, families->flips.size());
}

/// The least image of a one-word key in which only the places that it holds are mapped. Empty for any other key.
std::string print_place_folding(const rules::runtime::Group& group) {
  if (group.words != 1 || group.cell_count == 0 || group.sorted_count > 0) return "";
  for (std::size_t at = 0; at < 64 * group.images; ++at) {
    if (group.bit_targets[at] != at % 64) return "";
  }
  std::string code = "const Word key = s.w[0];";
  for (std::size_t image = 1; image < group.images; ++image) {
    ir::Word kept = ~ir::Word{0};
    code += "\ns.w[0] = Word(minimum(Int(s.w[0]), Int(";
    for (const auto& field : std::span(group.cells, group.cell_count)) {
      kept &= ~(rules::runtime::low_bits(field.bits) << field.offset);
      code += fmt::format("Word(place_targets[{0} + get_bits(&key, {1}, {2})]) << {1} | ", image * group.places,
                          field.offset, field.bits);
    }
    code += fmt::format("(key & {}ULL))));", kept);
  }
  return code;
}

std::string child_of(const Operands& operands) {
  return fmt::format("State{{{{Word({})}}}}", fmt::join(std::span(operands).subspan(Emitted::key), "), Word("));
}

/// `make` prints statements that define the child `next`.
std::string print_moves(const char* name, const ir::Module& module, Function function, std::string_view before,
                        const PrintEmit& make, bool with_odds = false) {
  const std::string counting =
      module.may_pass_move_limit ? fmt::format("if (++made > {}) trap(); ", rules::most_moves) : "";
  const auto emit = [&](const Operands& operands) {
    const std::string odds = fmt::format(", ramify::detail::Odds{{{}, {}, {} != 0}}", operands[Emitted::weight],
                                         operands[Emitted::total], operands[Emitted::first]);
    return fmt::format("{{ {}{} emit(next, ramify::Move{{\"\", {}, {} != 0, {}}}{}); }}", counting, make(operands),
                       operands[Emitted::cost], operands[Emitted::again], operands[Emitted::prefer],
                       with_odds ? odds : "");
  };
  return fmt::format("RAMIFY_INLINE void {}(const State& s, const auto& emit) const {{\nSize made = 0;\n{}{}}}\n", name,
                     before, print_function(*module[function], emit));
}

std::string print_folded_moves(const ir::Module& module, const ir::Module* families, bool in_vectors) {
  const ir::Module& quickest = families != nullptr ? *families : module;
  const bool has_any = quickest[Function::unordered_moves].has_value();
  std::string code = fmt::format("static constexpr bool has_folded_moves = {};\n", has_any);
  if (!has_any) return code;
  const bool flips = in_vectors && families != nullptr;
  const auto make = [&](const Operands& operands) {
    return flips ? fmt::format("State next; (images ^ flip_images.at[{}]).least(next.w);", operands[Emitted::flip])
                 : fmt::format("const State next = canonical({});", child_of(operands));
  };
  return code + print_moves("folded_moves", quickest, Function::unordered_moves,
                            flips ? "const auto images = image_table.of(s.w);\n" : "", make);
}

std::string print_facts(const rules::Model& model, const ir::Module& module) {
  struct Member {
    Function function;
    std::string_view head;
    std::string_view result;
  };
  std::string code = fmt::format("static constexpr bool scored = {};\n", model.is_scored);
  code += fmt::format("static ramify::Outcome stuck(const State&) {{ return {{true, {}}}; }}\n", model.stuck_score);
  for (const auto& [function, head, result] :
       {model.is_game ? Member{Function::ending, "ramify::Outcome outcome", "{y0 != 0, y1}"}
                      : Member{Function::ending, "bool is_goal", "y0 != 0"},
        Member{Function::dead, "bool is_dead", "y0 != 0"}, Member{Function::estimate, "Int estimate", "y0"},
        Member{Function::progress, "Int progress", "y0"},
        Member{Function::bounds, "ramify::Bounds bounds", "{y0, y1}"}}) {
    if (!module[function]) continue;
    code += fmt::format("RAMIFY_INLINE {}(const State& s) const {{\n{}return {};\n}}\n", head,
                        print_function(*module[function]), result);
  }
  return code;
}

std::string print_table_key(const ir::Block& function) {
  std::string words;
  for (std::size_t i = 0; i < function.yields.size(); ++i) words += fmt::format("Word(y{}), ", i);
  return fmt::format(
      "struct Key {{ Word w[{}]; }};\nRAMIFY_INLINE Key key(const State& given) const {{\n"
      "const State s = canonical(given);\n{}return {{{{{}}}}};\n}}\n",
      function.yields.size(), print_function(function), words);
}

}  // namespace

std::string print_rules(const rules::Model& model, const ir::Module& module, const rules::Symmetry& symmetry,
                        const ir::Module* families) {
  const rules::runtime::Group group = symmetry.group();
  const bool in_vectors = has_image_tables(symmetry) && group.images <= 8 && std::has_single_bit(group.images);
  std::string folding = in_vectors ? "image_table.of(s.w).least(s.w)" : print_place_folding(group);
  if (folding.empty()) folding = "fold_key(group, s.w)";
  std::string members = fmt::format(
      "static State canonical(State s) {{ {}; return s; }}\nstatic Word orbit(const Word* key) {{ return {}; }}\n",
      symmetry.is_trivial() ? "" : folding, in_vectors ? "image_table.of(key).orbit_size()" : "orbit_size(group, key)");
  members += print_moves(
      "moves", module, Function::moves, "",
      [](const Operands& operands) { return "const State next = " + child_of(operands) + ';'; }, model.has_chance);
  if (model.has_chance) members += "static constexpr bool has_chance = true;\n";
  members += print_folded_moves(module, families, in_vectors) + print_facts(model, module);
  if (const auto& key = module[Function::key]) members += print_table_key(*key);
  rules::runtime::Group printed = group;
  printed.words = module.words;
  return fmt::format(
      frame, fmt::arg("macros", operation_macros()), fmt::arg("scratch", ir::scratch_words),
      fmt::arg("symmetry", print_group(printed) + (in_vectors ? print_image_tables(model, group, families) : "")),
      fmt::arg("words", module.words), fmt::arg("members", members));
}

}  // namespace ramify::backend::cpp
