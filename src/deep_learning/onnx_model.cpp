#include "deep_learning/onnx_model.h"

#include <algorithm>
#include <cstring>

#include "core/error.h"
#include "onnx_model.pb.h"

namespace kinfant::deep_learning {
namespace {

// ONNX's numbers for the types of an array's values.
constexpr int kFloat = 1;
constexpr int kInt64 = 7;

onnx::Model parsed(std::string_view bytes) {
  onnx::Model model;
  if (!model.ParseFromString(bytes) || model.graph().inputs().empty()) {
    throw input_error("The network is not an ONNX graph.");
  }
  return model;
}

template <typename T>
std::vector<T> values_of(const onnx::Array& array) {
  std::vector<T> values(array.values().size() / sizeof(T));
  std::memcpy(values.data(), array.values().data(), values.size() * sizeof(T));
  return values;
}

GraphNode node_of(const onnx::Node& stored) {
  GraphNode node{.operation = stored.operation(),
                 .inputs = {stored.inputs().begin(), stored.inputs().end()},
                 .outputs = {stored.outputs().begin(), stored.outputs().end()}};
  for (const onnx::Attribute& attribute : stored.attributes()) {
    if (attribute.has_real()) {
      node.reals[attribute.name()] = attribute.real();
    } else if (attribute.has_integer()) {
      node.integers[attribute.name()] = {attribute.integer()};
    } else {
      node.integers[attribute.name()].assign(attribute.integers().begin(),
                                             attribute.integers().end());
    }
  }
  return node;
}

}  // namespace

Graph read_graph(std::string_view model) {
  const onnx::Model file = parsed(model);
  Graph graph{.input = file.graph().inputs(0).name()};
  for (const onnx::Node& node : file.graph().nodes()) {
    graph.nodes.push_back(node_of(node));
  }
  for (const onnx::Array& array : file.graph().arrays()) {
    const std::vector<std::int64_t> shape(array.shape().begin(), array.shape().end());
    if (!array.values().empty() && array.type() == kFloat) {
      graph.arrays[array.name()] = {.shape = shape, .reals = values_of<float>(array)};
    } else if (!array.values().empty() && array.type() == kInt64) {
      graph.arrays[array.name()] = {.shape = shape, .integers = values_of<std::int64_t>(array)};
    }
  }
  for (const onnx::Port& output : file.graph().outputs()) {
    graph.outputs.push_back(output.name());
  }
  return graph;
}

std::map<std::string, std::string> properties_of(std::string_view model) {
  std::map<std::string, std::string> properties;
  if (onnx::Model file; file.ParseFromString(model)) {
    for (const onnx::Property& property : file.properties()) {
      properties[property.key()] = property.value();
    }
  }
  return properties;
}

std::string rewritten(std::string_view model, const GraphArrays& arrays,
                      const std::map<std::string, std::string>& properties) {
  onnx::Model file = parsed(model);
  for (onnx::Array& array : *file.mutable_graph()->mutable_arrays()) {
    if (const auto found = arrays.find(array.name()); found != arrays.end()) {
      const std::vector<float>& values = found->second.reals;
      array.set_values(values.data(), values.size() * sizeof(float));
    }
  }
  auto& stored = *file.mutable_properties();
  for (const auto& [key, value] : properties) {
    const auto old = std::ranges::find(stored, key, &onnx::Property::key);
    onnx::Property& property = old != stored.end() ? *old : *stored.Add();
    property.set_key(key);
    property.set_value(value);
  }
  return file.SerializeAsString();
}

}  // namespace kinfant::deep_learning
