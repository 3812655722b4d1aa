#include "variables.hpp"

#include "rules/model/model.hpp"
#include "rules/model/packing.hpp"

namespace ramify::python {
namespace {

nb::object object_of(const rules::Model& model, const rules::Value& value, rules::Type type);

nb::object object_of_code(const rules::Model& model, const rules::Domain& domain, rules::Int code) {
  const rules::Value values = domain.values.is_cells() ? rules::items_of(model.board, domain.values) : domain.values;
  return object_of(model, values[code], domain.type);
}

nb::object object_of(const rules::Model& model, const rules::Value& value, rules::Type type) {
  if (type.is(rules::Kind::integer)) return nb::int_(value.number());
  if (type.is(rules::Kind::boolean)) return nb::bool_(value.truth());
  if (type.is_list() || type.is(rules::Kind::cells)) {
    nb::list items;
    for (const rules::Value& item : rules::items_of(model.board, value))
      items.append(object_of(model, item, type.item()));
    return nb::steal(type.is_list() ? PyList_AsTuple(items.ptr()) : PyFrozenSet_New(items.ptr()));
  }
  if (!type.is(rules::Kind::enumeration) || model.enumerations[type.enumeration].fields.empty())
    return nb::cast(rules::to_text(model, value, type));
  nb::dict record;
  for (const auto& [name, domain, weight] : model.enumerations[type.enumeration].fields)
    record[nb::cast(name)] = object_of_code(model, domain, value.number() / weight % domain.size());
  return record;
}

/// The part of a variable that starts at `fields`, once that many of its indices are given.
nb::object part_of(const rules::Model& model, const rules::Declared& declared, const rules::Value* fields,
                   std::size_t given) {
  const auto item = [&](const rules::Value& held) {
    return declared.codes ? object_of_code(model, *declared.codes, held.number())
                          : object_of(model, held, declared.type);
  };
  nb::list items;
  if (given < declared.indices.size()) {
    for (rules::Int at = 0; at < declared.indices[given].size(); ++at, fields += declared.stride(given + 1))
      items.append(part_of(model, declared, fields, given + 1));
  } else if (declared.capacity) {
    for (rules::Int at = 1; at <= fields[0].number(); ++at) items.append(item(fields[at]));
  } else {
    return item(fields[0]);
  }
  return nb::tuple(items);
}

}  // namespace

nb::dict variables_of(const rules::Program& program, const detail::Key& position) {
  const rules::Model& model = program.model();
  const rules::Position unpacked = rules::unpack(model, position.data());
  nb::dict variables;
  for (const rules::Variable& variable : model.variables)
    variables[nb::cast(variable.name)] = part_of(model, variable.declared, &unpacked.fields[variable.first], 0);
  return variables;
}

}  // namespace ramify::python
