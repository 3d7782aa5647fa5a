#include <algorithm>

#include "methods/method_table.h"
#include "methods/neural/clip_method.h"
#include "methods/transcp/clip_inputs.h"

namespace kinfant::methods {
namespace {

constexpr deep_learning::TrainingSchedule kTranscpSchedule = {
    .epochs = 60, .batch_size = 4, .weight_decay = 0.01, .decoupled_decay = true, .dropout = 0.1};
constexpr double kSmallLearningRate = 3e-4;
constexpr double kLargeLearningRate = 1e-4;
constexpr double kMaxTurnDeg = 15;

// The paper gives only the depth, the heads and a total of 47.2 M. These widths make that total.
constexpr deep_learning::TranscpLayers kLargeLayers = {.width = 768,
                                                       .feed_forward = 2600,
                                                       .temporal_layers = 6,
                                                       .first_hidden = 512,
                                                       .second_hidden = 256};

deep_learning::TranscpLayers layers_of(const Settings& settings) {
  using enum deep_learning::TranscpLayers::Fusion;
  deep_learning::TranscpLayers layers =
      settings.choice("preset") == "large" ? kLargeLayers : deep_learning::TranscpLayers();
  if (!settings.is_on("temporal_transformer")) {
    layers.temporal_layers = 0;
  }
  const std::string& fusion = settings.choice("fusion");
  layers.fusion = fusion == "off" ? kConcatenation : (fusion == "one-way" ? kOneWay : kTwoWay);
  layers.spatial_attention = settings.is_on("spatial_attention");
  layers.attention_reach = settings.integer("attention_reach");
  layers.smoothness_weight = settings.number("smoothness_weight");
  layers.diversity_weight = settings.number("diversity_weight");
  return layers;
}

class Transcp : public ClipMethod {
 public:
  using ClipMethod::ClipMethod;

  [[nodiscard]] deep_learning::Architecture architecture(int class_count) const override {
    JointGraph linked = graph();
    if (!settings().is_on("graph")) {
      linked.edges.clear();
    }
    return {.steps = clip_frames(),
            .joints = graph().size(),
            .channels = channels(),
            .class_count = class_count,
            .adjacency = normalised_adjacency(linked),
            .layers = layers_of(settings())};
  }

  [[nodiscard]] deep_learning::TrainingSchedule schedule() const override {
    deep_learning::TrainingSchedule schedule = clip_schedule(kTranscpSchedule);
    if (schedule.learning_rate == 0) {
      schedule.learning_rate =
          settings().choice("preset") == "large" ? kLargeLearningRate : kSmallLearningRate;
    }
    return schedule;
  }

  [[nodiscard]] std::vector<float> input_of(std::span<const float> row) const override {
    return channels() == kMotionChannels ? with_differences(row, graph().size())
                                         : std::vector(row.begin(), row.end());
  }

 private:
  [[nodiscard]] std::vector<PoseRun> prepare(std::vector<PoseRun> runs) const override {
    if (settings().is_on("smoothing")) {
      for (PoseRun& run : runs) {
        run.poses = smooth_poses(run.poses);
      }
    }
    return centre_runs(std::move(runs));
  }

  [[nodiscard]] int channels() const {
    return settings().is_on("differences") ? kMotionChannels : 2;
  }

  [[nodiscard]] std::vector<float> draw_row(const Features& features,
                                            deep_learning::RandomDraws& random) const override {
    if (!settings().is_on("augmentation")) {
      const std::span row = features.values.row(random.below(features.values.rows()));
      return {row.begin(), row.end()};
    }
    const std::vector<float> clip = ClipMethod::draw_row(features, random);
    const bool flip = random.below(2) == 1;
    return flip_and_turn(clip, graph(), flip, random.within(to_radians(kMaxTurnDeg)));
  }

  /// Positions keep their place, which is all that tells the joints apart. Unscaled, the
  /// differences would be a hundred times smaller than they. A few large movements make most of a
  /// difference's deviation, so the small ones would still be lost at a deviation of 1.
  [[nodiscard]] InputScaling fit_scaling(std::span<const Example> examples) const override {
    constexpr float kDifferenceDeviation = 4;
    std::vector<float> scales = moments_of(examples, channels()).deviations();
    for (int x = 0; x < channels(); x += 2) {
      const float deviation = as_scales({std::hypot(scales[x], scales[x + 1])}).front();
      scales[x] = scales[x + 1] = x == 0 ? deviation : deviation / kDifferenceDeviation;
    }
    return {.offsets = {0}, .scales = std::move(scales)};
  }
};

std::vector<SettingSpec> transcp_settings() {
  const deep_learning::TranscpLayers layers;
  std::vector<SettingSpec> specs = {
      head_setting(),
      choice_setting("preset", {"small", "large"}, "173,000 parameters, or the paper's 47 million"),
      clip_length_setting(),
      switch_setting("smoothing", true, "Gaussian smoothing of the joints' paths"),
      switch_setting("differences", true, "Velocity and acceleration as inputs"),
      switch_setting("graph", true, "The skeleton's edges in the first two layers"),
      switch_setting("spatial_attention", true, "Attention among the joints of a frame"),
      switch_setting("temporal_transformer", true, "Attention among the frames of a clip"),
      integer_setting("attention_reach", 0, 0, 300,
                      "Frames on either side that a frame attends to; 0 for all"),
      choice_setting("fusion", {"two-way", "one-way", "off"},
                     "Attention between spatial and temporal features; off concatenates them"),
      number_setting("smoothness_weight", layers.smoothness_weight, 0, 1,
                     "Weight in the loss of change from frame to frame"),
      number_setting("diversity_weight", layers.diversity_weight, 0, 1,
                     "Weight in the loss of likeness between heads"),
      switch_setting("augmentation", true, "Random crops, flips and turns in training"),
      clip_count_setting(kTranscpSchedule)};
  std::ranges::move(schedule_settings(kTranscpSchedule), std::back_inserter(specs));
  std::ranges::find(specs, "learning_rate", &SettingSpec::name)->help +=
      fmt::format("; 0 for the preset's, {} or {}", kSmallLearningRate, kLargeLearningRate);
  return specs;
}

}  // namespace

MethodInfo transcp_method() {
  return {.name = "transcp",
          .summary = "TransCP-Net: transformers over the joints and the frames of short clips",
          .revision = 2,
          .settings = transcp_settings(),
          .is_network = true,
          .inputs = network_inputs,
          .make = make<Transcp>};
}

}  // namespace kinfant::methods
