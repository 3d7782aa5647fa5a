#include "tracking/flow/joint_flow.h"

#include <opencv2/imgproc.hpp>

#include "numeric/square.h"
#include "numeric/statistics.h"
#include "tracking/flow/optical_flow.h"

namespace kinfant {
namespace {

// Lengths are in pixels of the body window.
constexpr int kLimbPatchSide = 14;  // About the width of a forearm, or the bedding would dominate.
constexpr int kTrunkPatchSide = 24;
constexpr int kPyramidLevels = 2;
constexpr double kMaxRoundTripPx = 2;
constexpr double kMaxMismatch = 0.5;
constexpr double kRecutAfterPx = 3;
constexpr double kRecutAtMismatch = 0.08;

// The error that a step adds, as shares of what was seen in it.
constexpr double kErrorPerOwnShift = 0.15;
constexpr double kErrorPerCommonShift = 0.02;
constexpr double kErrorPerRoundTrip = 1;
constexpr double kErrorPerMismatchPx = 8;
constexpr double kRestingDriftPx = 0.07;  // After one second.
constexpr double kUsualStepS = 1.0 / 30;  // What the shares above are for.

struct Match {
  Point position;
  double round_trip_px = 0;
  double mismatch = 0;
};

cv::Point2f to_cv(Point point) { return cv::Point2d(point.x, point.y); }

int patch_side(int joint) {
  const bool on_limb = std::ranges::any_of(kLimbs, [&](const Limb& limb) {
    return static_cast<Joint>(joint) == limb.middle || static_cast<Joint>(joint) == limb.distal;
  });
  return on_limb ? kLimbPatchSide : kTrunkPatchSide;
}

/// Keeps the fine detail, with strong contrasts compressed. Otherwise a shadow, a change of
/// exposure or the trunk's outline against the sheet would outweigh the faint pattern of a limb's
/// own skin.
cv::Mat detail_of(const cv::Mat& gray) {
  static const cv::Mat compression = [] {
    constexpr double kLinearUpTo = 6;  // Grey levels.
    cv::Mat_<uchar> table(1, 256);
    for (int level = 0; level < 256; ++level) {
      table(level) = cvRound(128 + 2 * kLinearUpTo * std::asinh((level - 128) / kLinearUpTo));
    }
    return table;
  }();
  cv::Mat detail;
  cv::blur(gray, detail, {9, 9});
  cv::addWeighted(gray, 1, detail, -1, 128, detail);
  cv::LUT(detail, compression, detail);
  return detail;
}

std::shared_ptr<const std::vector<cv::Mat>> pyramid_of(const cv::Mat& gray) {
  return std::make_shared<std::vector<cv::Mat>>(
      flow_pyramid(detail_of(gray), kTrunkPatchSide, kPyramidLevels));
}

Point lucas_kanade(const std::vector<cv::Mat>& from, const std::vector<cv::Mat>& to, Point start,
                   Point guess, int side, int levels) {
  const LucasKanadeOptions options{.patch_side_px = side,
                                   .coarser_levels = levels,
                                   .max_iterations = 20,
                                   .settled_px = 0.01,
                                   .min_texture = 1e-5};
  const auto end = follow_points(from, to, {to_cv(start)}, {to_cv(guess)}, options).front();
  return end ? Point{end->x, end->y} : Point{};
}

/// 0 for the same pattern, whatever its brightness, and about 1 for unrelated ones.
double mismatch(const cv::Mat& from, const cv::Mat& to, Point start, Point end, int side) {
  cv::Mat a;
  cv::Mat b;
  cv::getRectSubPix(from, {side, side}, to_cv(start), a, CV_32F);
  cv::getRectSubPix(to, {side, side}, to_cv(end), b, CV_32F);
  const auto variance = [](const cv::Mat& patch) {
    cv::Scalar mean;
    cv::Scalar deviation;
    cv::meanStdDev(patch, mean, deviation);
    return deviation[0] * deviation[0];
  };
  // Keeps two blank patches, which differ only in their noise, from counting as unrelated.
  constexpr double kBlankVariance = 50;
  return variance(a - b) / (variance(a) + variance(b) + kBlankVariance);
}

std::optional<Match> match_at(const std::vector<cv::Mat>& from, const std::vector<cv::Mat>& to,
                              Point origin, Point guess, int side, int levels) {
  const Point found = lucas_kanade(from, to, origin, guess, side, levels);
  if (!found.present() || !cv::Rect2f({}, to[0].size()).contains(to_cv(found))) {
    return std::nullopt;
  }
  const Point back = lucas_kanade(to, from, found, found - (guess - origin), side, levels);
  const Match match{found, distance(back, origin), mismatch(from[0], to[0], origin, found, side)};
  const bool good = match.round_trip_px <= kMaxRoundTripPx && match.mismatch <= kMaxMismatch;
  return good ? std::optional(match) : std::nullopt;
}

/// Coarse levels reach further, but see more bedding than limb, so they come second.
std::optional<Match> find_patch(const std::vector<cv::Mat>& from, const std::vector<cv::Mat>& to,
                                Point origin, Point guess, int side) {
  std::optional<Match> best;
  for (int levels = 0; levels <= kPyramidLevels; ++levels) {
    const std::optional<Match> match = match_at(from, to, origin, guess, side, levels);
    if (match && (!best || match->mismatch < best->mismatch)) {
      best = match;
    }
    if (best && best->mismatch < kRecutAtMismatch) {
      break;
    }
  }
  return best;
}

}  // namespace

Point common_shift(const PerJoint<Step>& steps) {
  PerJoint<double> x;
  PerJoint<double> y;
  for (int joint = 0; joint < kJointCount; ++joint) {
    x[joint] = steps[joint].shift.x;
    y[joint] = steps[joint].shift.y;
  }
  return {median(x), median(y)};
}

void JointFlow::place(int joint, Point in_picture) {
  Patch& patch = patches_[joint];
  patch.position = in_picture;
  patch.source = current_;
  patch.origin = to_view(view_, in_picture);
}

PerJoint<Step> JointFlow::advance(const WindowFrame& frame, double elapsed_s) {
  if (!frame.previous_gray.empty()) {
    view_ = frame.view;
    current_ = pyramid_of(frame.previous_gray);
    for (int joint = 0; joint < kJointCount; ++joint) {
      place(joint, position(joint));
    }
  }
  current_ = pyramid_of(frame.gray);
  const double scale = distance(to_picture(view_, {1, 0}), to_picture(view_, {0, 0}));

  PerJoint<Step> steps;
  for (int joint = 0; joint < kJointCount; ++joint) {
    Patch& patch = patches_[joint];
    if (!patch.position.present()) {
      continue;
    }
    const Point guess = to_view(view_, patch.position + elapsed_s * patch.velocity);
    const std::optional<Match> match =
        find_patch(*patch.source, *current_, patch.origin, guess, patch_side(joint));
    if (!match) {
      patch = {};
      continue;
    }
    const Point found = to_picture(view_, match->position);
    Step& step = steps[joint];
    step.shift = found - patch.position;
    step.variance = square(scale * kRestingDriftPx) * elapsed_s;
    patch.position = found;
    patch.velocity = step.shift / elapsed_s;
    // The match's own error stays in the path only when the patch is cut anew from it.
    if (distance(match->position, patch.origin) > kRecutAfterPx ||
        match->mismatch > kRecutAtMismatch) {
      step.variance += square(scale) * (square(kErrorPerRoundTrip * match->round_trip_px) +
                                        square(kErrorPerMismatchPx * match->mismatch));
      place(joint, found);
    }
  }

  // A patch slips on a limb that turns and bends, and hardly at all when the camera moves.
  const Point common = common_shift(steps);
  for (Step& step : steps) {
    step.variance += (square(kErrorPerOwnShift * distance(step.shift, common)) +
                      square(kErrorPerCommonShift * norm(common))) *
                     kUsualStepS / elapsed_s;
  }
  return steps;
}

}  // namespace kinfant
