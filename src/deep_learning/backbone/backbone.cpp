#include "deep_learning/backbone/backbone.h"

#include "deep_learning/graph_readers.h"

namespace kinfant::deep_learning {
namespace {

constexpr int kColours = 3;

}  // namespace

std::optional<Backbone> Backbone::of(const Graph& graph) {
  std::map<std::string, int> readers = reader_counts(graph.nodes);
  for (const std::string& name : graph.outputs) {
    ++readers[name];
  }
  Backbone backbone;
  backbone.input_ = graph.input;
  std::size_t usable_steps = 0;
  std::map<std::string, MapKind> live = {{graph.input, {kColours}}};
  const auto is_map = [&](const std::string& name) { return live.contains(name); };
  const auto is_array = [&](const std::string& name) { return graph.arrays.contains(name); };
  for (auto node = graph.nodes.begin(); node != graph.nodes.end(); ++node) {
    const auto arrays = std::ranges::find_if_not(node->inputs, is_map);
    if (node->outputs.size() != 1 || !std::all_of(arrays, node->inputs.end(), is_array)) {
      break;
    }
    Step step{.inputs = {node->inputs.begin(), arrays}};
    std::vector<MapKind> kinds;
    for (const std::string& name : step.inputs) {
      kinds.push_back(live.at(name));
      if (--readers[name] == 0) {
        step.spent.push_back(name);
      }
    }
    const auto next = node + 1;
    const bool swish = next != graph.nodes.end() && next->operation == "Swish" &&
                       next->inputs == node->outputs && next->outputs.size() == 1 &&
                       readers[node->outputs[0]] == 1;
    std::optional<Layer> layer = layer_for(*node, kinds, graph.arrays, swish);
    node += swish ? 1 : 0;
    step.output = node->outputs[0];
    if (!layer || !live.emplace(step.output, layer->output).second) {
      break;
    }
    for (const std::string& name : step.spent) {
      live.erase(name);
    }
    step.layer = std::move(*layer);
    backbone.steps_.push_back(std::move(step));
    usable_steps = live.size() == 1 ? backbone.steps_.size() : usable_steps;
  }
  backbone.steps_.resize(usable_steps);
  return usable_steps > 0 ? std::optional(std::move(backbone)) : std::nullopt;
}

GraphArray Backbone::run(std::span<const float> image, int height, int width) const {
  std::map<std::string_view, Activations> maps;
  Activations& first = maps.try_emplace(input_, height, width, kColours).first->second;
  for (std::size_t pixel = 0; pixel < first.pixel_count(); ++pixel) {
    for (int c = 0; c < kColours; ++c) {
      first.pixel(pixel)[c] = image[c * first.pixel_count() + pixel];
    }
  }
  for (const Step& step : steps_) {
    std::vector<const Activations*> inputs(step.inputs.size());
    std::ranges::transform(step.inputs, inputs.begin(),
                           [&](const std::string& name) { return &maps.at(name); });
    maps.emplace(step.output, step.layer.run(inputs));
    for (const std::string& name : step.spent) {
      maps.erase(name);
    }
  }
  const Activations& last = maps.at(output());
  GraphArray result{.shape = {1, last.channels(), last.height(), last.width()}};
  result.reals.reserve(last.size());
  for (int c = 0; c < last.channels(); ++c) {
    for (std::size_t pixel = 0; pixel < last.pixel_count(); ++pixel) {
      result.reals.push_back(last.pixel(pixel)[c]);
    }
  }
  return result;
}

}  // namespace kinfant::deep_learning
