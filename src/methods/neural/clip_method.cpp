#include "methods/neural/clip_method.h"

#include "methods/neural/clips.h"
#include "methods/neural/sufficiency.h"

namespace kinfant::methods {

SettingSpec clip_length_setting() {
  return integer_setting("clip_s", 2, 1, 10, "Length of a clip");
}

SettingSpec clip_count_setting(const deep_learning::TrainingSchedule& defaults) {
  return integer_setting("clips", defaults.draws, 1, 100, "Clips from each recording in an epoch");
}

ClipMethod::ClipMethod(const Settings& settings, const Inputs& inputs)
    : NetworkMethod(settings, inputs), clip_frames_(settings.integer("clip_s") * kClipRateHz) {}

std::vector<FeatureInfo> ClipMethod::feature_infos() const {
  return step_feature_infos(graph(), clip_frames_, "frame");
}

deep_learning::TrainingSchedule ClipMethod::clip_schedule(
    const deep_learning::TrainingSchedule& defaults) const {
  deep_learning::TrainingSchedule schedule = read_schedule(settings(), defaults);
  schedule.draws = settings().integer("clips");
  return schedule;
}

std::vector<float> ClipMethod::draw_row(const Features& features,
                                        deep_learning::RandomDraws& random) const {
  return random_clip(features, clip_frames_, random);
}

Features ClipMethod::rows_of(const AssessedRecording& recording) const {
  std::vector<PoseRun> runs = pose_runs(recording, graph(), clip_frames_);
  if (std::string why = why_too_few_clips(recording, runs, clip_frames_); !why.empty()) {
    return {.why_empty = std::move(why)};
  }
  return cut_clips(prepare(std::move(runs)), clip_frames_);
}

}  // namespace kinfant::methods
