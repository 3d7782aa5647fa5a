#pragma once

#include "deep_learning/training.h"
#include "methods/neural/contrast.h"
#include "methods/neural/input_scaling.h"
#include "methods/neural/joint_graph.h"

namespace kinfant::methods {

/// A method whose rows of features each make one input of a network. A recording's scores are the
/// mean of its rows'. In training each class weighs the same, and within it each infant.
class NetworkMethod : public Learner {
 public:
  NetworkMethod(const Settings& settings, const Inputs& inputs)
      : settings_(settings), graph_(inputs) {}

  /// No rows if the recording has too few frames a second.
  [[nodiscard]] Features extract(const AssessedRecording& recording) const final;

  [[nodiscard]] NamedArrays fit(std::span<const Example> examples,
                                const FitOptions& options) const final;

  /// Loads no libtorch before the arrays are known to be sound.
  [[nodiscard]] std::unique_ptr<Predictor> load(const NamedArrays& arrays,
                                                int class_count) const final;

  [[nodiscard]] double fit_bytes() const final;

  [[nodiscard]] const JointGraph& graph() const { return graph_; }
  [[nodiscard]] virtual deep_learning::Architecture architecture(int class_count) const = 0;
  [[nodiscard]] virtual deep_learning::TrainingSchedule schedule() const = 0;

  /// The network's input before scaling.
  [[nodiscard]] virtual std::vector<float> input_of(std::span<const float> row) const = 0;

  /// What the network's attention is shared among, unless that is frames.
  [[nodiscard]] virtual std::vector<AttentionBand> bands() const { return {}; }

  [[nodiscard]] virtual Contrast contrast() const { return Contrast::kSpreads; }

 protected:
  [[nodiscard]] const Settings& settings() const { return settings_; }

  /// Over the inputs of the examples, each recording counting the same.
  [[nodiscard]] PeriodicMoments moments_of(std::span<const Example> examples, int period) const;

  /// Z-scores for each joint's x and y.
  [[nodiscard]] InputScaling scaling_by_joint(std::span<const Example> examples) const;

 private:
  /// As `extract`. No value is missing, and none stands in for a joint that was long hidden.
  [[nodiscard]] virtual Features rows_of(const AssessedRecording& recording) const = 0;

  /// A row of features to train on.
  [[nodiscard]] virtual std::vector<float> draw_row(const Features& features,
                                                    deep_learning::RandomDraws& random) const = 0;

  [[nodiscard]] virtual InputScaling fit_scaling(std::span<const Example> examples) const = 0;

  /// As `LearnedNetwork::contrasts`.
  [[nodiscard]] std::vector<float> contrasts_of(std::span<const Example> examples,
                                                int class_count) const;

  [[nodiscard]] std::filesystem::path checkpoint_of(std::span<const Example> examples,
                                                    const FitOptions& options) const;

  Settings settings_;
  JointGraph graph_;
};

/// A network's one list of weights, cut into the arrays of `specs`.
[[nodiscard]] NamedArrays weight_arrays(std::span<const deep_learning::WeightSpec> specs,
                                        std::span<const float> weights);

/// The settings `epochs`, `batch_size`, `learning_rate` and `dropout`, with these defaults.
[[nodiscard]] std::vector<SettingSpec> schedule_settings(
    const deep_learning::TrainingSchedule& defaults);

/// `defaults` with the values of `schedule_settings`.
[[nodiscard]] deep_learning::TrainingSchedule read_schedule(
    const Settings& settings, deep_learning::TrainingSchedule defaults);

}  // namespace kinfant::methods
