#pragma once

#include "deep_learning/random_draws.h"
#include "methods/neural/network_method.h"
#include "methods/neural/pose_runs.h"

namespace kinfant::methods {

/// A row of frames x joints x (x, y) for each clip of `clip_frames`, half a clip after the last.
/// The runs are at `kClipRateHz`.
[[nodiscard]] Features cut_clips(std::span<const PoseRun> runs, int clip_frames);

/// A clip that starts at any frame, joined from two rows of `cut_clips` where they overlap.
[[nodiscard]] std::vector<float> random_clip(const Features& clips, int clip_frames,
                                             deep_learning::RandomDraws& random);

/// The settings `clip_s` and `clips`, which a `ClipMethod` needs besides `schedule_settings`.
[[nodiscard]] SettingSpec clip_length_setting();
[[nodiscard]] SettingSpec clip_count_setting(const deep_learning::TrainingSchedule& defaults);

/// A network that looks at short clips of the joints' paths, one in each row of its features.
class ClipMethod : public NetworkMethod {
 public:
  ClipMethod(const Settings& settings, const Inputs& inputs);

  [[nodiscard]] std::vector<FeatureInfo> feature_infos() const final;

 protected:
  [[nodiscard]] int clip_frames() const { return clip_frames_; }

  /// `defaults` with the values of `schedule_settings` and of `clips`.
  [[nodiscard]] deep_learning::TrainingSchedule clip_schedule(
      const deep_learning::TrainingSchedule& defaults) const;

  /// A clip that starts at any frame.
  [[nodiscard]] std::vector<float> draw_row(const Features& features,
                                            deep_learning::RandomDraws& random) const override;

 private:
  [[nodiscard]] Features rows_of(const AssessedRecording& recording) const final;

  /// The runs that the clips are cut from.
  [[nodiscard]] virtual std::vector<PoseRun> prepare(std::vector<PoseRun> runs) const {
    return runs;
  }

  int clip_frames_;
};

}  // namespace kinfant::methods
