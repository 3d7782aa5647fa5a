#include <ATen/ops/arange.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/layer_norm.h>
#include <ATen/ops/linalg_vector_norm.h>
#include <ATen/ops/scaled_dot_product_attention.h>
#include <ATen/ops/stack.h>
#include <ATen/ops/triu_indices.h>
#include <ATen/ops/unique_dim.h>

#include <cmath>

#include "torch_module/pass.h"

namespace kinfant::torch_module {
namespace {

/// Queries, keys and values of sequences x length x width, each as sequences x heads x length x
/// the head's width.
std::vector<at::Tensor> split_heads(const at::Tensor& projected, int heads) {
  std::vector<at::Tensor> parts = projected.unflatten(-1, {3, heads, -1}).unbind(2);
  for (at::Tensor& part : parts) {
    part = part.transpose(1, 2);
  }
  return parts;
}

at::Tensor attention_scores(const at::Tensor& queries, const at::Tensor& keys) {
  return queries.mul(1 / std::sqrt(queries.size(-1))).matmul(keys.mT());
}

at::Tensor add_and_norm(Pass& pass, const std::string& name, const at::Tensor& x,
                        const at::Tensor& change) {
  return at::layer_norm(x.add(pass.dropout(change)), x.size(-1), pass[name + ".weight"],
                        pass[name + ".bias"]);
}

/// Equations 19 and 20: what an encoder block does once its heads have attended.
at::Tensor finish_block(Pass& pass, const std::string& name, at::Tensor x,
                        const at::Tensor& attended) {
  const at::Tensor joined = attended.transpose(1, 2).flatten(2);
  x = add_and_norm(pass, name + ".attention_norm", x, pass.linear(name + ".output", joined));
  const at::Tensor wide = pass.linear(name + ".widen", x.flatten(0, 1)).relu_();
  return add_and_norm(pass, name + ".feed_forward_norm", x,
                      pass.linear(name + ".narrow", wide).view(x.sizes()));
}

/// Equations 9 to 12, giving clips x frames x width.
at::Tensor spatial_features(const deep_learning::TranscpLayers& layers, Pass& pass, at::Tensor x) {
  for (const char* name : {"graph0", "graph1"}) {
    x = pass.linear(name, gather_neighbours(pass.adjacency[0], x)).relu();
  }
  if (!layers.spatial_attention) {
    return x.mean(0);
  }
  const at::Tensor frames = x.flatten(1, 2).transpose(0, 1).contiguous();
  const auto parts = split_heads(pass.linear("spatial.query_key_value", frames), layers.heads);
  const at::Tensor attended = at::scaled_dot_product_attention(parts[0], parts[1], parts[2]);
  return finish_block(pass, "spatial", frames, attended).mean(1).view({x.size(1), x.size(2), -1});
}

/// The same, but once for each distinct frame, as the clips of a recording overlap by half.
at::Tensor shared_spatial_features(const deep_learning::TranscpLayers& layers, Pass& pass,
                                   const at::Tensor& x) {
  // Compared as bits, which have an order even where the values are NaN.
  const auto [frames, places, counts] =
      at::unique_dim(x.flatten(1, 2).view(at::kInt), 1, /*sorted=*/true, /*return_inverse=*/true);
  return spatial_features(layers, pass, frames.view(at::kFloat).unsqueeze(1))[0]
      .index_select(0, places)
      .view({x.size(1), x.size(2), -1});
}

/// Equations 14 and 15.
at::Tensor position_code(const at::Tensor& x) {
  const std::int64_t width = x.size(2);
  const at::Tensor rates = at::arange(0, width, 2, x.options()).mul(-std::log(1e4) / width).exp();
  const at::Tensor angles = at::arange(x.size(1), x.options()).outer(rates);
  return at::stack({angles.sin(), angles.cos()}, -1).flatten(1);
}

struct TemporalFeatures {
  at::Tensor features;
  at::Tensor attention;  // The last layer's: clips x heads x frames x frames.
};

TemporalFeatures temporal_features(const deep_learning::TranscpLayers& layers, Pass& pass,
                                   const at::Tensor& x) {
  if (layers.temporal_layers == 0) {
    return {.features = x};
  }
  const at::Tensor frames = at::arange(x.size(1), x.options());
  const at::Tensor too_far = frames.unsqueeze(1).sub(frames).abs().gt(layers.attention_reach);
  TemporalFeatures result{.features = x.add(position_code(x))};
  for (int index = 0; index < layers.temporal_layers; ++index) {
    const std::string name = "temporal" + std::to_string(index);
    const auto parts =
        split_heads(pass.linear(name + ".query_key_value", result.features), layers.heads);
    const at::Tensor scores = attention_scores(parts[0], parts[1]);
    result.attention =
        (layers.attention_reach > 0 ? scores.masked_fill(too_far, -INFINITY) : scores).softmax(-1);
    result.features = finish_block(pass, name, result.features, result.attention.matmul(parts[2]));
  }
  return result;
}

/// Equations 21 to 24.
at::Tensor fuse(const deep_learning::TranscpLayers& layers, const Pass& pass,
                const at::Tensor& spatial, const at::Tensor& temporal) {
  using enum deep_learning::TranscpLayers::Fusion;
  if (layers.fusion == kConcatenation) {
    return at::cat({spatial, temporal}, -1);
  }
  const auto attend = [&](const char* name, const at::Tensor& from, const at::Tensor& to) {
    return attention_scores(pass.linear(name, from), to).softmax(-1).matmul(to);
  };
  at::Tensor crossed = attend("fusion.to_temporal", spatial, temporal);
  if (layers.fusion == kTwoWay) {
    crossed = crossed.add(attend("fusion.to_spatial", temporal, spatial)).mul(0.5);
  }
  const at::Tensor shares = pass["fusion.shares"].softmax(0);
  return spatial.mul(shares[0]).add(temporal.mul(shares[1])).add(crossed.mul(shares[2]));
}

/// Equation 30 as a mean.
at::Tensor roughness(const at::Tensor& fused) {
  return fused.diff(1, 1).square().flatten(1).mean(1);
}

/// Minus equation 31, as a mean from 0 to 1.
at::Tensor diversity(const at::Tensor& attention) {
  const std::int64_t heads = attention.size(1);
  const at::Tensor pairs = at::triu_indices(heads, heads, 1, attention.options().dtype(at::kLong));
  const at::Tensor maps = attention.flatten(2);
  const at::Tensor gaps = maps.index_select(1, pairs[0]).sub(maps.index_select(1, pairs[1]));
  return at::linalg_vector_norm(gaps, 2, 2).mean(1).div(std::sqrt(2 * attention.size(2)));
}

}  // namespace

PassResult forward(const deep_learning::TranscpLayers& layers, Pass& pass, at::Tensor x) {
  const bool only_scores = !pass.with_penalties && !x.requires_grad();
  x = only_scores ? shared_spatial_features(layers, pass, x) : spatial_features(layers, pass, x);
  const TemporalFeatures temporal = temporal_features(layers, pass, x);
  const at::Tensor fused = fuse(layers, pass, x, temporal.features);

  const at::Tensor pooled = at::cat({fused.amax(1), fused.mean(1)}, -1);
  const at::Tensor hidden = pass.dropout(pass.linear("hidden0", pooled).relu());
  PassResult result{.embeddings = pass.linear("hidden1", hidden).relu()};
  result.logits = pass.linear("classes", result.embeddings);
  if (temporal.attention.defined()) {
    result.attention = temporal.attention.detach().flatten(1, 2).mean(1);
  }
  if (pass.with_penalties) {
    result.penalties = roughness(fused).mul(layers.smoothness_weight);
    if (temporal.attention.defined()) {
      result.penalties =
          result.penalties.sub(diversity(temporal.attention), layers.diversity_weight);
    }
  }
  return result;
}

}  // namespace kinfant::torch_module
