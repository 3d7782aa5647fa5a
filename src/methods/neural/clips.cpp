#include "methods/neural/clips.h"

#include <algorithm>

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

}  // namespace kinfant::methods
