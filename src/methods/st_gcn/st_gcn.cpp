#include <algorithm>

#include "methods/method_table.h"
#include "methods/neural/clip_method.h"

namespace kinfant::methods {
namespace {

constexpr deep_learning::TrainingSchedule kStGcnSchedule = {
    .epochs = 30, .draws = 2, .batch_size = 8, .learning_rate = 1e-2, .weight_decay = 1e-4};

class StGcn : public ClipMethod {
 public:
  using ClipMethod::ClipMethod;

  [[nodiscard]] deep_learning::Architecture architecture(int class_count) const override {
    return {.steps = clip_frames(),
            .joints = graph().size(),
            .channels = 2,
            .class_count = class_count,
            .adjacency = st_gcn_partitions(graph()),
            .layers = deep_learning::StGcnLayers{settings().integer("width")}};
  }

  [[nodiscard]] deep_learning::TrainingSchedule schedule() const override {
    return clip_schedule(kStGcnSchedule);
  }

  [[nodiscard]] std::vector<float> input_of(std::span<const float> row) const override {
    std::vector<float> input(row.begin(), row.end());
    if (settings().choice("input") == "velocity") {
      const std::size_t frame_size = 2 * graph().size();
      for (std::size_t i = 0; i < row.size(); ++i) {
        input[i] -= row[i < frame_size ? i : i - frame_size];
      }
    }
    return input;
  }

 private:
  [[nodiscard]] InputScaling fit_scaling(std::span<const Example> examples) const override {
    return scaling_by_joint(examples);
  }
};

std::vector<SettingSpec> st_gcn_settings() {
  std::vector<SettingSpec> specs = {
      head_setting(),
      integer_setting("width", 8, 2, 64, "Channels of the first blocks; the original has 64"),
      clip_length_setting(),
      choice_setting("input", {"velocity", "position"},
                     "Of each joint; the original takes positions"),
      clip_count_setting(kStGcnSchedule)};
  std::ranges::move(schedule_settings(kStGcnSchedule), std::back_inserter(specs));
  return specs;
}

}  // namespace

MethodInfo st_gcn_method() {
  return {.name = "st-gcn",
          .summary = "Baseline: a graph network over the joints' paths in short clips",
          .revision = 2,
          .settings = st_gcn_settings(),
          .is_network = true,
          .inputs = network_inputs,
          .make = make<StGcn>};
}

}  // namespace kinfant::methods
