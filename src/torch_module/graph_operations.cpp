#include "torch_module/graph_operations.h"

#include <ATen/ops/cat.h>
#include <ATen/ops/conv2d.h>
#include <ATen/ops/max_pool2d.h>
#include <ATen/ops/silu.h>
#include <ATen/ops/tensor.h>

#include <stdexcept>

#include "deep_learning/graph_readers.h"

namespace kinfant::torch_module {
namespace {

using Integers = std::vector<std::int64_t>;

/// One node with its inputs. One that the node leaves out is undefined.
struct Call {
  const deep_learning::GraphNode& node;
  std::vector<at::Tensor> inputs;

  [[nodiscard]] at::Tensor operator[](std::size_t i) const {
    return i < inputs.size() ? inputs[i] : at::Tensor();
  }
  [[nodiscard]] std::optional<at::Tensor> if_given(std::size_t i) const {
    return (*this)[i].defined() ? std::optional((*this)[i]) : std::nullopt;
  }
  [[nodiscard]] std::int64_t integer_input(std::size_t i) const {
    return inputs.at(i).item<std::int64_t>();
  }
  [[nodiscard]] const Integers& list(const std::string& name) const {
    return node.integers.at(name);
  }
  [[nodiscard]] Integers list(const std::string& name, const Integers& otherwise) const {
    return node.integers.contains(name) ? list(name) : otherwise;
  }
  [[nodiscard]] std::int64_t integer(const std::string& name, std::int64_t otherwise) const {
    return list(name, {otherwise}).at(0);
  }
  [[nodiscard]] double real(const std::string& name, double otherwise) const {
    return node.reals.contains(name) ? node.reals.at(name) : otherwise;
  }
  [[nodiscard]] Integers padding() const {
    const Integers pads = list("pads", {0, 0});
    return {pads.at(0), pads.at(1)};
  }
};

using Operation = at::Tensor (*)(const Call&);

const std::map<std::string, Operation>& operations() {
  static const std::map<std::string, Operation> table = {
      {"Add", [](const Call& c) { return c[0].add(c[1]); }},
      {"Clip", [](const Call& c) { return c[0].clamp(c.if_given(1), c.if_given(2)); }},
      {"Concat", [](const Call& c) { return at::cat(c.inputs, c.integer("axis", 0)); }},
      {"Conv",
       [](const Call& c) {
         return at::conv2d(c[0], c[1], c.if_given(2), c.list("strides", {1, 1}), c.padding(),
                           c.list("dilations", {1, 1}), c.integer("group", 1));
       }},
      {"Div", [](const Call& c) { return c[0].div(c[1]); }},
      {"GlobalAveragePool", [](const Call& c) { return c[0].mean({2, 3}, /*keepdim=*/true); }},
      {"HardSigmoid",
       [](const Call& c) {
         return c[0].mul(c.real("alpha", 0.2)).add(c.real("beta", 0.5)).clamp(0, 1);
       }},
      {"MatMul", [](const Call& c) { return c[0].matmul(c[1]); }},
      {"MaxPool",
       [](const Call& c) {
         return at::max_pool2d(c[0], c.list("kernel_shape"), c.list("strides", {1, 1}),
                               c.padding());
       }},
      {"Mul", [](const Call& c) { return c[0].mul(c[1]); }},
      {"ReduceSum",
       [](const Call& c) { return c[0].sum(c.list("axes"), c.integer("keepdims", 1) != 0); }},
      {"Relu", [](const Call& c) { return c[0].relu(); }},
      {"Reshape",
       [](const Call& c) {
         const at::Tensor shape = c[1].contiguous();
         return c[0].reshape(at::IntArrayRef(shape.data_ptr<std::int64_t>(), shape.numel()));
       }},
      {"Shape", [](const Call& c) { return at::tensor(c[0].sizes()); }},
      {"Sigmoid", [](const Call& c) { return c[0].sigmoid(); }},
      {"Slice",
       [](const Call& c) {
         return c[0].slice(c.if_given(3) ? c.integer_input(3) : 0, c.integer_input(1),
                           c.integer_input(2));
       }},
      {"Sqrt", [](const Call& c) { return c[0].sqrt(); }},
      {"Squeeze", [](const Call& c) { return c[0].squeeze(c.list("axes")); }},
      {"Swish", [](const Call& c) { return at::silu(c[0]); }},
      {"Transpose", [](const Call& c) { return c[0].permute(c.list("perm")); }},
      {"Unsqueeze", [](const Call& c) { return c[0].unsqueeze(c.list("axes").at(0)); }},
  };
  return table;
}

std::vector<at::Tensor> outputs_of(const Call& call) {
  if (call.node.operation == "Split") {
    return call[0].split_with_sizes(call.list("split"), call.integer("axis", 0));
  }
  const auto operation = operations().find(call.node.operation);
  if (operation == operations().end()) {
    throw std::runtime_error("it has the operation " + call.node.operation);
  }
  return {operation->second(call)};
}

}  // namespace

NamedTensors run_graph(const std::vector<deep_learning::GraphNode>& nodes, NamedTensors values) {
  std::map<std::string, int> readers = deep_learning::reader_counts(nodes);
  for (const deep_learning::GraphNode& node : nodes) {
    Call call{node};
    for (const std::string& name : node.inputs) {
      call.inputs.push_back(name.empty() ? at::Tensor() : values.at(name));
      if (--readers[name] == 0) {
        values.erase(name);
      }
    }
    const std::vector<at::Tensor> outputs = outputs_of(call);
    for (std::size_t i = 0; i < outputs.size(); ++i) {
      values[node.outputs.at(i)] = outputs[i];
    }
  }
  return values;
}

}  // namespace kinfant::torch_module
