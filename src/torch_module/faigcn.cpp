#include <ATen/ops/cosine_similarity.h>
#include <ATen/ops/linear.h>

#include "torch_module/pass.h"

namespace kinfant::torch_module {
namespace {

/// Equation 3, then the convolution that stands for the edges between bins.
at::Tensor graph_layer(Pass& pass, const std::string& name, const at::Tensor& x, int stride) {
  // Nothing lies between the two linear maps, so they are applied as one, at a third of the cost.
  // The first one's bias is convolved apart, since the padding has none.
  const at::Tensor& kernel = pass[name + ".bins.weight"];
  const at::Tensor both = kernel.mT().matmul(pass[name + ".graph.weight"]).mT();
  const at::Tensor biases =
      convolve_steps(pass[name + ".graph.bias"].expand({1, 1, x.size(2), -1}).contiguous(), kernel,
                     pass[name + ".bins.bias"], stride);
  const at::Tensor mixed =
      convolve_steps(gather_neighbours(pass.adjacency[0], x), both, std::nullopt, stride);
  return pass.dropout(pass.batch_norm(name + ".norm", mixed.add(biases))).relu_();
}

/// Equations 5 to 7: weights over the last dimension but one.
at::Tensor attention_over(const Pass& pass, const std::string& name, const at::Tensor& x,
                          deep_learning::FaigcnLayers::Score score) {
  const at::Tensor hidden = at::linear(x, pass[name + ".hidden"]).tanh();
  const at::Tensor direction = pass[name + ".score"][0];
  // The paper adds 1 to the cosine, which a softmax ignores.
  return (score == deep_learning::FaigcnLayers::Score::kCosine
              ? at::cosine_similarity(hidden, direction, -1)
              : hidden.matmul(direction))
      .softmax(-1);
}

at::Tensor weighted_sum(const at::Tensor& weights, const at::Tensor& x) {
  return weights.unsqueeze(-2).matmul(x).squeeze(-2);
}

}  // namespace

PassResult forward(const deep_learning::FaigcnLayers& layers, Pass& pass, at::Tensor x) {
  using enum deep_learning::FaigcnLayers::Score;
  x = graph_layer(pass, "layer1", graph_layer(pass, "layer0", x, 1), 2);

  PassResult result;
  if (layers.score == kNone) {
    x = x.mean(2);
  } else {
    const at::Tensor weights = attention_over(pass, "frequency_attention", x, layers.score);
    x = weighted_sum(weights, x);
    result.attention = weights.transpose(0, 1);
  }
  x = x.transpose(0, 1);
  result.embeddings = layers.joint_attention
                          ? weighted_sum(attention_over(pass, "joint_attention", x, kDot), x)
                          : x.mean(1);
  result.logits = pass.linear("classes", result.embeddings);
  return result;
}

}  // namespace kinfant::torch_module
