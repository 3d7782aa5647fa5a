#pragma once

#include <bitset>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/named_arrays.h"
#include "core/progress.h"
#include "kinfant/control.h"
#include "kinfant/finding.h"
#include "kinfant/pose_track.h"
#include "kinfant/recording.h"
#include "kinfant/screening_model.h"
#include "methods/settings.h"
#include "numeric/matrix.h"

// What a screening method is: recording -> extract -> features -> fit -> arrays -> load -> predict.
// Every const member function here may be called from several threads at once.

namespace kinfant::methods {

/// One assessable recording, without its label. It refers to what the caller holds.
struct AssessedRecording {
  const PoseTrack& raw;
  const PoseTrack& trusted;  // From `assess_track`, as is `usable`.
  std::span<const Stretch> usable;
  std::span<const MotionSample> motion;  // Per frame of `raw`; empty for a pose file.
  std::optional<int> age_days;           // For the control that tests age; no method reads it.
};

/// What recordings offer, or what a method takes from them.
struct Inputs {
  std::vector<Joint> joints;  // In the order of `Joint`.
  bool motion_signal = false;
};

/// What a method sees in one recording. Floats, since a study's are all in memory at once.
struct Features {
  /// A row for each window, or one for the whole recording. NaN where a value cannot be measured.
  /// No rows means that the method cannot score this recording.
  numeric::Matrix<float> values;
  std::vector<Stretch> windows;  // One per row; empty if the row is the whole recording's.
  std::string why_empty;         // A sentence for the user, if there are no rows.
};

/// Some of `kLimbs`, by their places.
using LimbSet = std::bitset<kLimbs.size()>;

/// The limb that a joint is part of. A joint of the head has none.
[[nodiscard]] LimbSet limb_of(Joint joint);

/// A column of `Features::values`.
struct FeatureInfo {
  std::string name;
  LimbSet limbs;  // Those that it describes.
};

/// A recording to learn from. Its features have rows, and are shared by every fit.
struct Example {
  const Features* features = nullptr;
  int label = 0;   // Of two classes, 1 is the positive one.
  int infant = 0;  // The same for all of an infant's recordings.
  int group = 0;   // The infant or its family. No split inside `fit` may part a group.
};

/// What only the fit of a network heeds.
struct NetworkFitOptions {
  Device device = Device::kCpu;
  /// Where a fit keeps its state, in a file named after all that decides its result, so that the
  /// same fit goes on after an interruption. Fits may share it. Empty to keep none.
  std::filesystem::path checkpoints;
};

struct FitOptions {
  int class_count = 2;  // The examples hold every class.
  std::uint64_t seed = 0;
  int threads = 1;  // Never changes the result.
  Progress progress;
  NetworkFitOptions network;
};

/// One pass of a network over its training examples, as measured on those.
struct TrainingEpoch {
  double loss = 0;
  double accuracy = 0;  // The mean over the classes, from 0 to 1.
};

struct PredictOptions {
  bool explain = false;  // Whether windows and limb weights are wanted; they may take time.
  int threads = 1;
  Device device = Device::kCpu;  // Only a network heeds it.
};

struct WindowScore {
  Stretch stretch;
  std::vector<double> class_scores;
};

/// A method's answer for one recording. A `Decision` turns it into a class.
struct Prediction {
  /// One per class, from 0 to 1, adding up to 1; not probabilities. For two classes, the method's
  /// own boundary lies at 0.5.
  std::vector<double> class_scores;
  std::vector<WindowScore> windows;
  /// How much the score rests on each of `kLimbs`, adding up to 1. Empty if the method cannot tell.
  std::vector<double> limb_weights;
  Attention attention;  // A network's, if `explain` was asked for.
  /// What a network's last layer sees of the recording. Comparable only within one fitted model.
  std::vector<float> embedding;
};

class Predictor {
 public:
  virtual ~Predictor() = default;

  /// `features` has rows.
  [[nodiscard]] virtual Prediction predict(const Features& features,
                                           const PredictOptions& options) const = 0;

  /// Empty unless the method learns in epochs.
  [[nodiscard]] virtual std::vector<TrainingEpoch> training_curve() const { return {}; }
};

/// A method with its settings and inputs fixed. It holds nothing learned.
class Learner {
 public:
  virtual ~Learner() = default;

  [[nodiscard]] virtual std::vector<FeatureInfo> feature_infos() const = 0;

  /// The recording offers at least the method's inputs, and anything more is ignored. The features
  /// do not depend on the camera's turn, shift or zoom, nor on time outside `recording.usable`.
  [[nodiscard]] virtual Features extract(const AssessedRecording& recording) const = 0;

  /// Learns everything that depends on data. Throws InputError if the examples cannot support it.
  [[nodiscard]] virtual NamedArrays fit(std::span<const Example> examples,
                                        const FitOptions& options) const = 0;

  /// `arrays` may come from a file: throws InputError unless `fit` could have made them. The
  /// predictor may refer to `arrays` and to this method, so both must outlive it.
  [[nodiscard]] virtual std::unique_ptr<Predictor> load(const NamedArrays& arrays,
                                                        int class_count) const = 0;

  /// Whether the arrays hold the features of single infants, which makes a model patient data.
  [[nodiscard]] virtual bool keeps_training_features() const { return false; }

  /// Roughly the memory that one fit takes however few its examples.
  [[nodiscard]] virtual double fit_bytes() const { return 0; }
};

/// A row of the table of methods.
struct MethodInfo {
  std::string name;
  std::string summary;  // One line, for help.
  /// Goes up when the features or the arrays change their meaning. Older models are then refused.
  int revision = 1;
  std::vector<SettingSpec> settings;
  /// The name of the method's own classifier. If there is one, the table adds the setting
  /// `classifier`, which can put any other in its place on the same features.
  std::string classifier;
  bool is_network = false;  // Unless another classifier takes its place, it then needs libtorch.
  bool depends_on_length = false;  // Whether a window's features change with the recording's.
  /// What it takes of what all the recordings offer, which includes the twelve limb joints unless
  /// they are of six body segments.
  Inputs (*inputs)(const Settings& settings, const Inputs& offered) = nullptr;
  /// May throw InputError for settings that do not go together.
  std::unique_ptr<Learner> (*make)(const Settings& settings, const Inputs& inputs) = nullptr;
};

/// For `MethodInfo::make`.
template <typename SomeMethod>
[[nodiscard]] std::unique_ptr<Learner> make(const Settings& settings, const Inputs& inputs) {
  return std::make_unique<SomeMethod>(settings, inputs);
}

/// For `MethodInfo::inputs`: the twelve limb joints alone.
[[nodiscard]] Inputs limb_joints_only(const Settings& settings, const Inputs& offered);

}  // namespace kinfant::methods
