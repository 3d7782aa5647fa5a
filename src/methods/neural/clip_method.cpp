#include "methods/neural/clip_method.h"

#include <algorithm>

#include "methods/neural/sufficiency.h"

namespace kinfant::methods {

Features cut_clips(std::span<const PoseRun> runs, int clip_frames) {
  Features clips;
  for (const auto& [start_s, poses] : runs) {
    clips.values.columns = 2 * clip_frames * poses.columns;
    for (int first = 0; first + clip_frames <= poses.rows(); first += clip_frames / 2) {
      for (const Point point :
           std::span(poses.values).subspan(first * poses.columns, clip_frames * poses.columns)) {
        clips.values.append(std::array{point.x, point.y});
      }
      clips.windows.push_back({start_s + 1.0 * first / kClipRateHz,
                               start_s + 1.0 * (first + clip_frames) / kClipRateHz});
    }
  }
  return clips;
}

std::vector<float> random_clip(const Features& clips, int clip_frames,
                               deep_learning::RandomDraws& random) {
  const int row = random.below(clips.values.rows());
  const int frame_size = clips.values.columns / clip_frames;
  const double hop_s = clips.windows[row].duration_s() / 2;
  const bool goes_on = row + 1 < clips.values.rows() &&
                       clips.windows[row + 1].start_s < clips.windows[row].end_s - hop_s / 2;
  const int shift = goes_on ? random.below(clip_frames / 2) * frame_size : 0;

  const std::span first = clips.values.row(row).subspan(shift);
  std::vector<float> clip(first.begin(), first.end());
  if (shift > 0) {
    std::ranges::copy(clips.values.row(row + 1).subspan(clips.values.columns / 2, shift),
                      std::back_inserter(clip));
  }
  return clip;
}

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
