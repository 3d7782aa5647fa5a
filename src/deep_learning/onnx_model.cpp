#include "deep_learning/onnx_model.h"

#include <algorithm>
#include <cstring>
#include <set>

#include "core/error.h"
#include "deep_learning/graph_readers.h"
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
  // ONNX Runtime saves graphs whose "Conv", of a domain of its own, has another layout.
  const bool standard = stored.domain().empty() || stored.domain() == "ai.onnx";
  GraphNode node{.operation = (standard ? "" : stored.domain() + ".") + stored.operation(),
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

std::vector<GraphNode> with_fused_activations(std::vector<GraphNode> nodes) {
  std::map<std::string, int> readers = reader_counts(nodes);
  std::vector<GraphNode> fused;
  for (GraphNode& node : nodes) {
    GraphNode* before = fused.empty() ? nullptr : &fused.back();
    if (before != nullptr && before->operation == "Sigmoid" && before->inputs.size() == 1 &&
        before->outputs.size() == 1 && readers[before->outputs[0]] == 1 &&
        node.operation == "Mul" &&
        node.inputs == std::vector{before->inputs[0], before->outputs[0]}) {
      before->operation = "Swish";
      before->outputs = node.outputs;
    } else {
      fused.push_back(std::move(node));
    }
  }
  return fused;
}

}  // namespace

Graph read_graph(std::string_view model) {
  const onnx::Model file = parsed(model);
  Graph graph{.input = file.graph().inputs(0).name()};
  for (const onnx::Node& node : file.graph().nodes()) {
    graph.nodes.push_back(node_of(node));
  }
  graph.nodes = with_fused_activations(std::move(graph.nodes));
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

std::string after_value(std::string_view model, const std::string& name) {
  onnx::Model file = parsed(model);
  onnx::Graph& graph = *file.mutable_graph();
  auto& nodes = *graph.mutable_nodes();
  std::set<std::string> unread;
  for (bool reached = false; !reached && !nodes.empty(); nodes.erase(nodes.begin())) {
    unread.insert(nodes[0].inputs().begin(), nodes[0].inputs().end());
    reached = std::ranges::count(nodes[0].outputs(), name) > 0;
  }
  unread.erase(graph.inputs(0).name());
  for (const onnx::Node& node : nodes) {
    std::ranges::for_each(node.inputs(), [&](const std::string& input) { unread.erase(input); });
  }
  const auto drop_unread = [&](auto& list) {
    const auto is_unread = [&](const auto& item) { return unread.contains(item.name()); };
    list.erase(std::remove_if(list.begin(), list.end(), is_unread), list.end());
  };
  drop_unread(*graph.mutable_arrays());
  drop_unread(*graph.mutable_inputs());  // Old files list their arrays there too.
  onnx::Port& port = *graph.add_inputs();
  port.set_name(name);
  port.mutable_type()->mutable_array()->set_type(kFloat);
  return file.SerializeAsString();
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
