#include "methods/histograms/joint_histograms.h"

#include <algorithm>

#include "numeric/classifiers/classifier.h"

namespace kinfant::methods {

std::vector<double> orientation_histogram(std::span<const Point> bones, int bin_count) {
  constexpr Point kFirstDirection{0, 1};
  const double bin_rad = 2 * std::numbers::pi / bin_count;
  std::vector<double> votes(bin_count);
  for (const Point bone : bones) {
    if (!bone.present() || norm(bone) == 0) {
      continue;
    }
    const double angle_rad = std::atan2(cross(kFirstDirection, bone), dot(kFirstDirection, bone));
    const int before = static_cast<int>(std::floor(angle_rad / bin_rad));
    const double to_before = 1 - std::cos(angle_rad - before * bin_rad);
    const double to_after = 1 - std::cos(angle_rad - (before + 1) * bin_rad);
    votes[(before + bin_count) % bin_count] += to_after / (to_before + to_after);
    votes[(before + 1 + bin_count) % bin_count] += to_before / (to_before + to_after);
  }
  return numeric::as_shares(std::move(votes));
}

std::vector<double> displacement_histogram(std::span<const Point> path_px, int bin_count) {
  constexpr std::size_t kStepFrames = 5;
  constexpr double kBinPx = 2;
  std::vector<double> votes(bin_count);
  for (std::size_t frame = kStepFrames; frame < path_px.size(); frame += kStepFrames) {
    const double moved_px = distance(path_px[frame], path_px[frame - kStepFrames]);
    if (std::isfinite(moved_px)) {
      ++votes[static_cast<int>(std::min(moved_px / kBinPx, bin_count - 1.0))];
    }
  }
  return numeric::as_shares(std::move(votes));
}

}  // namespace kinfant::methods
