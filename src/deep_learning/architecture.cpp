#include "deep_learning/architecture.h"

#include <fmt/format.h>

#include <cmath>

namespace kinfant::deep_learning {
namespace {

/// Lists the arrays of one layer after another. They start as PyTorch's layers do.
struct Layout {
  std::vector<WeightSpec> specs;

  void matrix(const std::string& name, int outputs, int inputs) {
    specs.push_back({name, {outputs, inputs}, 0, 1 / std::sqrt(inputs)});
  }

  void linear(const std::string& name, int outputs, int inputs) {
    matrix(name + ".weight", outputs, inputs);
    specs.push_back({name + ".bias", {outputs}, 0, 1 / std::sqrt(inputs)});
  }

  /// Before a ReLU with no norm: He's larger start keeps the signal's size from layer to layer.
  void rectified(const std::string& name, int outputs, int inputs) {
    specs.push_back({name + ".weight", {outputs, inputs}, 0, std::sqrt(6.0 / inputs)});
    specs.push_back({name + ".bias", {outputs}, 0, 1 / std::sqrt(inputs)});
  }

  void convolution(const std::string& name, int width, int kernel) {
    const double spread = 1 / std::sqrt(width * kernel);
    specs.push_back({name + ".weight", {width, width, kernel}, 0, spread});
    specs.push_back({name + ".bias", {width}, 0, spread});
  }

  void layer_norm(const std::string& name, int width) {
    specs.push_back({name + ".weight", {width}, 1});
    specs.push_back({name + ".bias", {width}});
  }

  void batch_norm(const std::string& name, int width) {
    layer_norm(name, width);
    specs.push_back({.name = name + ".mean", .shape = {width}, .learned = false});
    specs.push_back({.name = name + ".variance", .shape = {width}, .centre = 1, .learned = false});
  }

  void attention_pool(const std::string& name, int width) {
    matrix(name + ".hidden", width, width);
    matrix(name + ".score", 1, width);
  }

  void encoder(const std::string& name, int width, int feed_forward) {
    linear(name + ".query_key_value", 3 * width, width);
    linear(name + ".output", width, width);
    layer_norm(name + ".attention_norm", width);
    linear(name + ".widen", feed_forward, width);
    linear(name + ".narrow", width, feed_forward);
    layer_norm(name + ".feed_forward_norm", width);
  }
};

Layout layout_of(const Architecture& architecture, const FaigcnLayers& layers) {
  Layout layout;
  int inputs = architecture.channels;
  for (int index = 0; const int width : {32, 64}) {
    const std::string name = fmt::format("layer{}", index++);
    layout.linear(name + ".graph", width, inputs);
    layout.convolution(name + ".bins", width, kFaigcnKernel);
    layout.batch_norm(name + ".norm", width);
    inputs = width;
  }
  if (layers.score != FaigcnLayers::Score::kNone) {
    layout.attention_pool("frequency_attention", inputs);
  }
  if (layers.joint_attention) {
    layout.attention_pool("joint_attention", inputs);
  }
  layout.linear("classes", architecture.class_count, inputs);
  return layout;
}

Layout layout_of(const Architecture& architecture, const TranscpLayers& layers) {
  using enum TranscpLayers::Fusion;
  const int width = layers.width;
  Layout layout;
  layout.rectified("graph0", width, architecture.channels);
  layout.rectified("graph1", width, width);
  if (layers.spatial_attention) {
    layout.encoder("spatial", width, layers.feed_forward);
  }
  for (int index = 0; index < layers.temporal_layers; ++index) {
    layout.encoder(fmt::format("temporal{}", index), width, layers.feed_forward);
  }
  if (layers.fusion != kConcatenation) {
    layout.linear("fusion.to_temporal", width, width);
    layout.specs.push_back({"fusion.shares", {3}});
  }
  if (layers.fusion == kTwoWay) {
    layout.linear("fusion.to_spatial", width, width);
  }
  layout.rectified("hidden0", layers.first_hidden,
                   (layers.fusion == kConcatenation ? 4 : 2) * width);
  layout.rectified("hidden1", layers.second_hidden, layers.first_hidden);
  layout.linear("classes", architecture.class_count, layers.second_hidden);
  return layout;
}

Layout layout_of(const Architecture& architecture, const StGcnLayers& layers) {
  const int joints = architecture.joints;
  const int partitions = static_cast<int>(architecture.adjacency.size()) / (joints * joints);
  Layout layout;
  int inputs = architecture.channels;
  for (int block = 0, width = layers.width; block < kStGcnBlocks; ++block) {
    const std::string name = fmt::format("block{}", block);
    width *= st_gcn_stride(block);
    layout.specs.push_back({name + ".edges", {partitions, joints, joints}, 1});
    layout.linear(name + ".graph", partitions * width, inputs);
    layout.batch_norm(name + ".graph_norm", width);
    layout.convolution(name + ".time", width, kStGcnKernel);
    layout.batch_norm(name + ".time_norm", width);
    if (st_gcn_stride(block) > 1) {
      layout.linear(name + ".residual", width, inputs);
      layout.batch_norm(name + ".residual_norm", width);
    }
    inputs = width;
  }
  layout.linear("classes", architecture.class_count, inputs);
  return layout;
}

}  // namespace

std::vector<WeightSpec> weight_specs(const Architecture& architecture) {
  return std::visit([&](const auto& layers) { return layout_of(architecture, layers).specs; },
                    architecture.layers);
}

}  // namespace kinfant::deep_learning
