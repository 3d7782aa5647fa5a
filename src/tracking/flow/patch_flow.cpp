#include "tracking/flow/patch_flow.h"

#include <opencv2/imgproc.hpp>

#include "numeric/square.h"
#include "tracking/flow/mismatch.h"
#include "tracking/flow/optical_flow.h"

namespace kinfant::tracking {
namespace {

constexpr int kLimbPatchSide = 13;  // A forearm's width, or the trunk's outline would catch it.
constexpr int kTrunkPatchSide = kLargestPatchSide;
constexpr int kPyramidLevels = 2;
constexpr double kMaxMismatch = 0.6;
constexpr double kRecutAfterPx = 3;
constexpr double kRecutAtMismatch = 0.08;
constexpr double kErrorPerMismatchPx = 8;
constexpr int kSurroundSide = 21;   // Of the square whose mean is taken from each pixel.
constexpr double kLinearUpTo = 12;  // Grey levels.

struct Match {
  Point position;
  double mismatch = std::numeric_limits<double>::infinity();
};

cv::Point2f to_cv(Point point) { return cv::Point2d(point.x, point.y); }

/// Keeps the detail, with strong contrasts compressed. Otherwise a shadow, a change of
/// exposure or the trunk's outline against the sheet would outweigh the faint pattern of a limb's
/// own skin.
cv::Mat detail_of(const cv::Mat& gray) {
  static const cv::Mat compression = [] {
    cv::Mat_<uchar> table(1, 256);
    for (int level = 0; level < 256; ++level) {
      table(level) =
          cv::saturate_cast<uchar>(128 + 2 * kLinearUpTo * std::asinh((level - 128) / kLinearUpTo));
    }
    return table;
  }();
  cv::Mat detail;
  cv::blur(gray, detail, {kSurroundSide, kSurroundSide});
  cv::addWeighted(gray, 1, detail, -1, 128, detail);
  cv::LUT(detail, compression, detail);
  return detail;
}

Match match_from(const FlowImage& from, const FlowImage& to, Point origin, Point guess, int side,
                 int levels) {
  const LucasKanadeOptions options{.patch_side_px = side,
                                   .coarser_levels = levels,
                                   .max_iterations = 20,
                                   .settled_px = 0.01,
                                   .min_texture = 1e-5};
  const auto end =
      follow_points(from.pyramid, to.pyramid, {to_cv(origin)}, {to_cv(guess)}, options).front();
  if (!end || !cv::Rect2f({}, to.pyramid[0].size()).contains(*end)) {
    return {};
  }
  const Point found{end->x, end->y};
  return {found, mismatch(from.pyramid[0], to.pyramid[0], origin, found, side)};
}

}  // namespace

FlowImage flow_image(const cv::Mat& gray, double time_s) {
  return {flow_pyramid(detail_of(gray), kTrunkPatchSide, kPyramidLevels), time_s};
}

std::vector<PatchStep> follow_patch(std::span<const FlowImage> images, const PatchStart& start) {
  const int side = start.on_limb ? kLimbPatchSide : kTrunkPatchSide;
  std::vector<PatchStep> steps;
  const FlowImage* source = images.data();
  Point origin = start.position;
  Point position = start.position;
  Point velocity{0, 0};
  for (std::size_t i = 1; i < images.size(); ++i) {
    const double elapsed_s = images[i].time_s - images[i - 1].time_s;
    const Point coasting = position + elapsed_s * velocity;
    const Point heading = position + elapsed_s / (images.back().time_s - images[i - 1].time_s) *
                                         (start.likely_end - position);
    // Coarse levels reach further, but see more bedding than limb, so they come last.
    Match best;
    for (const auto& [guess, levels] :
         {std::pair(coasting, 0), {heading, 0}, {coasting, kPyramidLevels}}) {
      if (best.mismatch >= kRecutAtMismatch && guess.present()) {
        best = std::ranges::min(best, match_from(*source, images[i], origin, guess, side, levels),
                                {}, &Match::mismatch);
      }
    }
    if (best.mismatch > kMaxMismatch) {
      break;
    }
    steps.push_back({position, best.position});
    velocity = (best.position - position) / elapsed_s;
    position = best.position;
    // The match's own error stays in the path only when the patch is cut anew from it.
    if (distance(position, origin) > kRecutAfterPx || best.mismatch > kRecutAtMismatch) {
      steps.back().variance = numeric::square(kErrorPerMismatchPx * best.mismatch);
      source = &images[i];
      origin = position;
    }
  }
  return steps;
}

}  // namespace kinfant::tracking
