#include "tracking/flow/camera_motion.h"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "numeric/statistics.h"
#include "tracking/flow/optical_flow.h"

namespace kinfant::tracking {
namespace {

constexpr int kGridSide = 6;
constexpr int kMinPoints = 6;
constexpr int kTrimmings = 4;
constexpr double kStillPx = 0.15;  // Less than this changes no pixel enough to count.

struct Matches {
  std::vector<Point> from;
  std::vector<Point> to;
};

/// Points of an even grid, so that the bedding outvotes the infant. Followed at half size.
Matches follow_grid(const cv::Mat& before, const cv::Mat& after) {
  cv::Mat small_before;
  cv::Mat small_after;
  cv::pyrDown(before, small_before);
  cv::pyrDown(after, small_after);
  std::vector<cv::Point2f> starts;
  for (int row = 1; row <= kGridSide; ++row) {
    for (int column = 1; column <= kGridSide; ++column) {
      starts.emplace_back(column * small_before.cols / (kGridSide + 1.0F),
                          row * small_before.rows / (kGridSide + 1.0F));
    }
  }
  const auto ends = follow_points(
      small_before, small_after, starts, starts,
      {.patch_side_px = 16, .coarser_levels = 1, .max_iterations = 10, .settled_px = 0.02});
  Matches matches;
  for (std::size_t i = 0; i < starts.size(); ++i) {
    if (ends[i]) {
      matches.from.push_back(2 * Point{starts[i].x, starts[i].y});
      matches.to.push_back(2 * Point{ends[i]->x, ends[i]->y});
    }
  }
  return matches;
}

std::vector<double> misfits(const numeric::Similarity& motion, const Matches& matches) {
  std::vector<double> distances(matches.from.size());
  for (std::size_t i = 0; i < distances.size(); ++i) {
    distances[i] = distance(motion.apply(matches.from[i]), matches.to[i]);
  }
  return distances;
}

/// How far the matches are from the flow of a plane that turns slightly in space, which is
/// quadratic, with eight parameters. It is fitted to the better half.
std::vector<double> misfits_of_plane(const Matches& matches) {
  std::vector<double> distances(matches.from.size());
  for (int round = 0; round < kTrimmings; ++round) {
    const double typical = numeric::median(distances);
    const auto terms = [&](std::size_t i) {
      const auto [x, y] = matches.from[i] / 100;
      return cv::Matx<double, 2, 8>(1, x, y, 0, 0, 0, x * x, x * y, 0, 0, 0, 1, x, y, x * y, y * y);
    };
    const auto shift = [&](std::size_t i) {
      return cv::Vec2d(matches.to[i].x - matches.from[i].x, matches.to[i].y - matches.from[i].y);
    };
    cv::Matx<double, 8, 8> normal;
    cv::Vec<double, 8> sums;
    for (std::size_t i = 0; i < distances.size(); ++i) {
      if (distances[i] <= typical) {
        normal += terms(i).t() * terms(i);
        sums += terms(i).t() * shift(i);
      }
    }
    const cv::Vec<double, 8> flow = normal.solve(sums, cv::DECOMP_SVD);
    for (std::size_t i = 0; i < distances.size(); ++i) {
      distances[i] = cv::norm(terms(i) * flow - shift(i));
    }
  }
  return distances;
}

}  // namespace

bool viewpoint_drifts(const cv::Mat& before, const cv::Mat& after) {
  constexpr std::size_t kLeastDrifting = 20;  // More points than an infant covers.
  constexpr double kDriftPx = 0.3;
  const Matches matches = follow_grid(before, after);
  const std::vector<double> shifts = misfits({}, matches);
  return shifts.size() >= kLeastDrifting && numeric::quantile(shifts, 1.0 / 3) >= kDriftPx &&
         numeric::median(misfits_of_plane(matches)) < numeric::median(shifts) / 4;
}

std::optional<numeric::Similarity> camera_motion(const cv::Mat& before, const cv::Mat& after) {
  const Matches matches = follow_grid(before, after);
  // A third of the points standing still is enough: all the others may be on the infant.
  if (matches.from.size() < kMinPoints ||
      numeric::quantile(misfits({}, matches), 1.0 / 3) < kStillPx) {
    return std::nullopt;
  }
  std::optional<numeric::Similarity> motion = numeric::fit_similarity(matches.from, matches.to);
  for (int round = 0; motion && round < kTrimmings; ++round) {
    std::vector<double> weights = misfits(*motion, matches);
    const double typical = numeric::median(weights);
    std::ranges::transform(weights, weights.begin(), [&](double off) { return off <= typical; });
    motion = numeric::fit_similarity(matches.from, matches.to, weights);
  }
  // On plain bedding, noise and changes of light move each point its own way.
  const bool explains = motion && numeric::quantile(misfits(*motion, matches), 1.0 / 3) <
                                      numeric::median(misfits({}, matches)) / 2;
  return explains ? motion : std::nullopt;
}

cv::Mat moved_by(const numeric::Similarity& motion, const cv::Mat& before, const cv::Mat& after) {
  const Point axis = motion.x_axis;
  const cv::Matx23d matrix(axis.x, -axis.y, motion.shift.x, axis.y, axis.x, motion.shift.y);
  cv::Mat moved = after.clone();
  cv::warpAffine(before, moved, matrix, moved.size(), cv::INTER_LINEAR, cv::BORDER_TRANSPARENT);

  // The black beyond the picture's edge stays where it is when the camera moves.
  cv::Mat beyond;
  cv::dilate((moved == 0) | (after == 0), beyond, cv::Mat(), {-1, -1}, 2);
  after.copyTo(moved, beyond);
  return moved;
}

}  // namespace kinfant::tracking
