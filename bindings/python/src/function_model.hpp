// Python functions as the searches and the trees see them.
#pragma once

#include <memory>
#include <ramify/model/space.hpp>

#include "explore/model.hpp"
#include "function_graph.hpp"

namespace ramify::python {

/// A key is a position's number. Only the thread that holds the GIL may search it.
class FunctionSpace final : public detail::Space {
 public:
  explicit FunctionSpace(FunctionGraph& graph);

  void expand(const detail::Word* keys, std::size_t count, detail::Listing how, detail::Sink& sink) const override;
  void evaluate(const detail::Word* keys, std::size_t count, detail::Questions asked,
                detail::Facts* facts) const override;
  void canonicalize(detail::Word* /*keys*/, std::size_t /*count*/) const override {}

 private:
  FunctionGraph& graph_;
};

/// By the search that these options choose.
FunctionGraph::Keep moves_needed(const Functions& functions, const Options& options);

/// `show` gives a position's text. The graph must outlive the model.
std::unique_ptr<const explore::Model> model_of(FunctionGraph& graph, const Options& options, nb::object show);

}  // namespace ramify::python
