#include "deep_learning/backbone/layer.h"

#include <memory>

#include "deep_learning/backbone/channelwise.h"

namespace kinfant::deep_learning {
namespace {

using Integers = std::vector<std::int64_t>;

constexpr std::int64_t kMaxChannels = 1 << 14;
constexpr std::int64_t kMaxSide = 31;
constexpr std::int64_t kMaxStride = 1 << 10;

Integers list_of(const GraphNode& node, const std::string& name, const Integers& otherwise = {}) {
  const auto found = node.integers.find(name);
  return found != node.integers.end() ? found->second : otherwise;
}

/// The stride of a square window that is centred on its pixel, or nothing for any other window.
std::optional<int> window_stride(const GraphNode& node, const Integers& kernel) {
  const Integers strides = list_of(node, "strides", {1, 1});
  const bool centred = kernel.size() == 2 && kernel[0] == kernel[1] && kernel[0] % 2 == 1 &&
                       kernel[0] <= kMaxSide &&
                       list_of(node, "pads") == Integers(4, kernel[0] / 2) &&
                       list_of(node, "dilations", {1, 1}) == Integers{1, 1};
  const bool even = strides == Integers{1, 1} || strides == Integers{2, 2};
  return centred && even ? std::optional<int>(strides[0]) : std::nullopt;
}

template <typename Kind>
Layer filtering(const Filters& filters, MapKind output) {
  return {output, [filter = std::make_shared<const Kind>(filters)](Layer::Inputs maps) {
            return (*filter)(*maps[0]);
          }};
}

std::optional<Layer> convolution_layer(const GraphNode& node, MapKind input,
                                       const GraphArrays& arrays, bool swish) {
  const GraphArray& weights = arrays.at(node.inputs[1]);
  const Integers& shape = weights.shape;
  if (shape.size() != 4 || shape[0] < 1 || shape[0] > kMaxChannels) {
    return std::nullopt;
  }
  const std::optional<int> stride = window_stride(node, {shape[2], shape[3]});
  const Integers groups = list_of(node, "group", {1});
  const bool dense = groups == Integers{1} && shape[1] == input.channels;
  const bool depthwise = groups == Integers{input.channels} && shape[0] == input.channels &&
                         shape[1] == 1 && stride == 1;
  if (!stride || !(dense || depthwise)) {
    return std::nullopt;
  }
  Filters filters{static_cast<int>(shape[0]), static_cast<int>(shape[1]),
                  static_cast<int>(shape[2]), *stride, weights.reals};
  filters.swish = swish;
  filters.centred = input.off_centre;
  const bool biased = node.inputs.size() > 2;
  if (biased) {
    filters.biases = arrays.at(node.inputs[2]).reals;
  }
  const std::int64_t size = shape[1] * shape[2] * shape[3];
  const MapKind output{shape[0], input.stride * *stride, !dense};
  if (size > Convolution::kMaxFilterSize || std::ssize(filters.weights) != shape[0] * size ||
      (biased && std::ssize(filters.biases) != shape[0]) || output.stride > kMaxStride) {
    return std::nullopt;
  }
  return dense ? filtering<Convolution>(filters, output)
               : filtering<DepthwiseConvolution>(filters, output);
}

std::optional<Layer> arithmetic_layer(Arithmetic how, std::span<const MapKind> maps) {
  const int larger = maps[0].stride == 0 ? 1 : 0;
  const MapKind other = maps[1 - larger];
  if (other.channels != maps[larger].channels ||
      (other.stride != 0 && other.stride != maps[larger].stride)) {
    return std::nullopt;
  }
  return Layer{maps[larger],
               [=](Layer::Inputs in) { return combined(*in[larger], how, *in[1 - larger]); }};
}

std::optional<Layer> concatenation_layer(std::span<const MapKind> maps) {
  MapKind output{0, maps[0].stride};
  for (const MapKind& map : maps) {
    output.channels += map.channels;
    if (map.stride != output.stride || output.channels > kMaxChannels) {
      return std::nullopt;
    }
  }
  return Layer{output, [=](Layer::Inputs in) {
                 Activations result(in[0]->height(), in[0]->width(), output.channels);
                 float* to = result.pixel(0);
                 for (std::size_t pixel = 0; pixel < result.pixel_count(); ++pixel) {
                   for (const Activations* map : in) {
                     to = std::copy_n(map->pixel(pixel), map->channels(), to);
                   }
                 }
                 return result;
               }};
}

Layer hard_sigmoid_layer(const GraphNode& node, MapKind kind) {
  const auto real = [&](const std::string& name, double otherwise) {
    return static_cast<float>(node.reals.contains(name) ? node.reals.at(name) : otherwise);
  };
  return {kind, [slope = real("alpha", 0.2), offset = real("beta", 0.5)](Layer::Inputs in) {
            Activations result(in[0]->height(), in[0]->width(), in[0]->channels());
            std::transform(in[0]->pixel(0), in[0]->pixel(0) + result.size(), result.pixel(0),
                           [=](float x) { return std::clamp(slope * x + offset, 0.0F, 1.0F); });
            return result;
          }};
}

}  // namespace

std::optional<Layer> layer_for(const GraphNode& node, std::span<const MapKind> maps,
                               const GraphArrays& arrays, bool swish) {
  const auto is = [&](std::string_view operation, std::size_t map_count) {
    return node.operation == operation && maps.size() == map_count;
  };
  if (is("Conv", 1) && node.inputs.size() > 1) {
    return convolution_layer(node, maps[0], arrays, swish);
  }
  if (swish || maps.empty() || maps.size() != node.inputs.size()) {
    return std::nullopt;
  }
  if (is("Add", 2) || is("Mul", 2)) {
    return arithmetic_layer(is("Add", 2) ? Arithmetic::kAdd : Arithmetic::kMultiply, maps);
  }
  if (node.operation == "Concat" && list_of(node, "axis") == Integers{1}) {
    return concatenation_layer(maps);
  }
  if (is("GlobalAveragePool", 1)) {
    return Layer{{maps[0].channels, 0}, [](Layer::Inputs in) { return mean_pixel(*in[0]); }};
  }
  if (is("HardSigmoid", 1)) {
    return hard_sigmoid_layer(node, maps[0]);
  }
  if (const Integers kernel = list_of(node, "kernel_shape");
      is("MaxPool", 1) && window_stride(node, kernel) == 1) {
    return Layer{maps[0], [side = kernel[0]](Layer::Inputs in) { return max_pool(*in[0], side); }};
  }
  return std::nullopt;
}

}  // namespace kinfant::deep_learning
