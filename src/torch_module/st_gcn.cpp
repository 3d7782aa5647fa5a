#include "torch_module/pass.h"

namespace kinfant::torch_module {
namespace {

/// Each partition has a linear map of its own, and a learned mask on its edges.
at::Tensor graph_convolution(const Pass& pass, const std::string& name, const at::Tensor& x) {
  const at::Tensor edges = pass.adjacency.mul(pass[name + ".edges"]);
  const std::int64_t partitions = edges.size(0);
  const std::int64_t channels = x.size(3);
  const at::Tensor weights = pass[name + ".graph.weight"].view({partitions, -1, channels});
  const at::Tensor mapped = x.reshape({1, -1, channels})
                                .expand({partitions, -1, -1})
                                .bmm(weights.mT())
                                .view({partitions * x.size(0), x.size(1), x.size(2), -1});
  // A bias is the same at every step, so it is gathered once.
  const at::Tensor biases = edges.sum(1).t().mm(pass[name + ".graph.bias"].view({partitions, -1}));
  return gather_neighbours(edges.flatten(0, 1), mapped).add(biases.unsqueeze(1).unsqueeze(1));
}

at::Tensor block(Pass& pass, int index, const at::Tensor& x) {
  const std::string name = "block" + std::to_string(index);
  const int stride = deep_learning::st_gcn_stride(index);
  at::Tensor y = pass.batch_norm(name + ".graph_norm", graph_convolution(pass, name, x)).relu();
  y = convolve_steps(y, pass[name + ".time.weight"], pass[name + ".time.bias"], stride);
  y = pass.dropout(pass.batch_norm(name + ".time_norm", y));
  if (stride > 1) {
    const at::Tensor kept = x.slice(2, 0, std::nullopt, stride).contiguous();
    y = y.add(pass.batch_norm(name + ".residual_norm", pass.linear(name + ".residual", kept)));
  } else if (index > 0) {
    y = y.add(x);
  }
  return y.relu();
}

}  // namespace

PassResult forward(const deep_learning::StGcnLayers& /*layers*/, Pass& pass, at::Tensor x) {
  for (int index = 0; index < deep_learning::kStGcnBlocks; ++index) {
    x = block(pass, index, x);
  }
  const at::Tensor embeddings = x.mean(0).mean(1);
  return {.logits = pass.linear("classes", embeddings), .embeddings = embeddings};
}

}  // namespace kinfant::torch_module
