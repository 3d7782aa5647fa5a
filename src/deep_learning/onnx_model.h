#pragma once

#include <map>
#include <string>
#include <string_view>

#include "deep_learning/graph_trainer.h"

namespace kinfant::deep_learning {

/// The graph in an ONNX file's bytes, with none of its arrays marked as learned. It lacks any array
/// that is not stored as raw 32-bit floats or 64-bit integers. The product of a value and its own
/// sigmoid is one node, "Swish". Throws InputError if it is no graph.
[[nodiscard]] Graph read_graph(std::string_view model);

/// Its metadata. None for bytes that are no ONNX file.
[[nodiscard]] std::map<std::string, std::string> properties_of(std::string_view model);

/// The same file without the nodes up to the one that gives this value, which it takes as a last
/// input of floats instead.
[[nodiscard]] std::string after_value(std::string_view model, const std::string& name);

/// The same file with other values in these arrays of floats, and with these properties set.
[[nodiscard]] std::string rewritten(std::string_view model, const GraphArrays& arrays,
                                    const std::map<std::string, std::string>& properties);

}  // namespace kinfant::deep_learning
