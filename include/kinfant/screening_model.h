#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "kinfant/assessment.h"
#include "kinfant/control.h"
#include "kinfant/model_card.h"

namespace kinfant {

struct JointAttention {
  Joint joint{};
  double weight = 0;  // All joints' add up to 1.
  /// One for each of `Attention::bands`, adding up to 1.
  std::vector<double> band_weights;
};

struct AttentionBand {
  double low_hz = 0;
  double high_hz = 0;
};

struct MomentAttention {
  Stretch stretch;
  double weight = 0;  // All moments' add up to 1.
};

/// Where a neural method looked in one recording. What a neural method cannot tell is empty.
struct Attention {
  std::vector<JointAttention> joints;
  std::vector<AttentionBand> bands;      // Rising, without overlap.
  std::vector<MomentAttention> moments;  // In order of time, without overlap.
};

struct TimedScore {
  Stretch stretch;
  double score = 0;
};

/// A model's answer. "The score" is that of one class: the positive one of two, or else the chosen.
struct ModelScore {
  int chosen_class = 0;
  int scored_class = 0;
  std::vector<double> class_scores;  // Probabilities if the model is calibrated.
  std::optional<double> threshold;   // On the same scale. Only for two classes.
  std::vector<TimedScore> windows;   // Never calibrated.
  std::vector<double> limb_weights;  // For `kLimbs`, adding up to 1; or none.
  Attention attention;

  [[nodiscard]] double score() const { return class_scores[scored_class]; }
};

/// What one model made of a recording.
struct ModelOutput {
  std::string file_name;
  std::string sha256;
  ModelCard card;
  std::optional<int> same_answer;  // The class, if it gave one to all its training recordings.
  bool in_sample = false;          // Whether the model learned from this recording.
  std::optional<ModelScore> answer;
  std::string withheld;            // Why there is no answer, in sentences.
  std::vector<std::string> notes;  // What must be read with the answer.
};

struct ScoreOptions {
  std::optional<int> age_days;  // Post-term.
  int threads = 1;
  Device device = Device::kCpu;
};

/// A trained model, ready to score recordings. Any number of threads may use one at once.
class KINFANT_API ScreeningModel {
 public:
  virtual ~ScreeningModel() = default;

  [[nodiscard]] virtual const ModelCard& card() const = 0;

  /// The class, if it gave the same one to all its training recordings.
  [[nodiscard]] virtual std::optional<int> same_answer() const = 0;

  /// Of its file.
  [[nodiscard]] virtual const std::string& sha256() const = 0;

  /// Why it scores nothing and how to train it again, if its method has been revised. Else empty.
  [[nodiscard]] virtual std::string why_outdated() const = 0;

  /// Throws InputError if the model is a neural method's, and the device is missing.
  virtual void require_device(Device device) const = 0;

  /// The score, or why it is withheld: the recording is not assessable, lies outside the model's
  /// ages or tracking noise, comes from another tracker or lacks what the method needs, or the
  /// model is outdated. The score of a training recording is given, and marked. `assessment` is
  /// that of `recording`.
  [[nodiscard]] virtual ModelOutput score(const Recording& recording, const Assessment& assessment,
                                          const ScoreOptions& options) const = 0;
};

/// Reads a model file, which holds no code. Throws InputError unless it is a sound model of a
/// method that this Kinfant has. One of an earlier revision of its method has only its card.
[[nodiscard]] KINFANT_API std::shared_ptr<const ScreeningModel> read_model(
    const std::filesystem::path& path);

}  // namespace kinfant
