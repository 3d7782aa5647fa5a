#include "tracking/segments/segment_path.h"

#include <algorithm>
#include <set>

#include "numeric/statistics.h"
#include "tracking/flow/body_window.h"
#include "tracking/flow/optical_flow.h"

namespace kinfant::tracking {
namespace {

// What is left holds the segments' centres: 1.55 trunk lengths to each side.
constexpr int kMarginPx = 48;
constexpr int kSidePx = kWindowSidePx - 2 * kMarginPx;

cv::Mat middle_of(const cv::Mat& gray) {
  return gray(cv::Rect(kMarginPx, kMarginPx, kSidePx, kSidePx)).clone();
}

// Down to full size, since a limb is only some twelve pixels wide. The variational step is left
// out: it spreads a limb's flow over the bedding.
cv::Mat flow_between(const cv::Mat& from, const cv::Mat& to) {
  const cv::Ptr<cv::DISOpticalFlow> search = dense_inverse_search();
  search->setFinestScale(0);
  search->setVariationalRefinementIterations(0);
  cv::Mat flow;
  search->calc(from, to, flow);
  return flow;
}

// With room for the neighbours that interpolation and the gradient read.
bool inside(Point point) {
  return point.x >= 1 && point.y >= 1 && point.x < kSidePx - 2 && point.y < kSidePx - 2;
}

template <typename Pixel>
auto interpolate(const cv::Mat& image, Point point) {
  const int x = static_cast<int>(point.x);
  const int y = static_cast<int>(point.y);
  const auto across = [&](int row) {
    return image.at<Pixel>(row, x) * (x + 1 - point.x) +
           image.at<Pixel>(row, x + 1) * (point.x - x);
  };
  return across(y) * (y + 1 - point.y) + across(y + 1) * (point.y - y);
}

Point flow_at(const cv::Mat& flow, Point point) {
  const cv::Vec2f value = interpolate<cv::Vec2f>(flow, point);
  return {value[0], value[1]};
}

double squared(Point a) { return dot(a, a); }

constexpr double kSpacingPx = 3;
constexpr int kMinLivePoints = 3;

// Of the median point, in grey levels. Blur and shading in a kick stay well below it.
constexpr double kMaxChange = 20;

// A segment that arrives further than this from its seed point, in trunk lengths, was on something
// else.
constexpr double kMaxMissTrunks = 0.4;

// The longest that a segment is followed towards its next seed point.
constexpr double kMaxBetweenSeedsS = 45;

// A quick kick can end every trajectory for a frame or two. Those frames are missing, and the next
// seed point tells whether the segment was picked up again.
constexpr double kMaxUnseenS = 0.2;

}  // namespace

DenseFlow::DenseFlow(const video::View& view, const cv::Mat& before, const cv::Mat& after)
    : view_(view),
      before_(middle_of(before)),
      after_(middle_of(after)),
      forward_(flow_between(before_, after_)),
      backward_(flow_between(after_, before_)) {}

PointStep DenseFlow::step(Point from) const {
  const Point start = from - Point{kMarginPx, kMarginPx};
  const Point shift = inside(start) ? flow_at(forward_, start) : Point{};
  if (!inside(start + shift)) {
    return {};
  }
  const Point back = flow_at(backward_, start + shift);
  const auto slope = [&](Point along) {
    return (flow_at(forward_, start + along) - flow_at(forward_, start - along)) / 2;
  };
  const bool occluded = squared(shift + back) >= 0.01 * (squared(shift) + squared(back)) + 0.5;
  const bool at_edge =
      squared(slope({1, 0})) + squared(slope({0, 1})) > 0.01 * squared(shift) + 0.002;
  return {.shift = occluded || at_edge ? Point{} : shift,
          .change = std::abs(interpolate<uchar>(after_, start + shift) -
                             interpolate<uchar>(before_, start))};
}

std::vector<Point> PointCloud::replenished(const video::View& view, Point centre,
                                           const SegmentPoints& all_centres) const {
  const double radius_px = radius_trunks_ * kWindowPxPerTrunk;
  std::vector<Point> points;
  std::set<std::pair<long, long>> taken;
  const auto add = [&](Point offset) {
    const Point cell = offset / kSpacingPx;
    const auto nearer = [&](Point other) {
      return distance(centre + offset, other) < distance(centre + offset, centre);
    };
    if (norm(offset) <= radius_px && std::ranges::none_of(all_centres, nearer) &&
        taken.emplace(std::lround(cell.x), std::lround(cell.y)).second) {
      points.push_back(centre + offset);
    }
  };
  for (const Point point : points_) {
    add(to_view(view, point) - centre);
  }
  const int reach = static_cast<int>(radius_px / kSpacingPx);
  for (int row = -reach; row <= reach; ++row) {
    for (int column = -reach; column <= reach; ++column) {
      add({kSpacingPx * column, kSpacingPx * row});
    }
  }
  return points;
}

SegmentStep PointCloud::step(const DenseFlow& flow, Point centre,
                             const SegmentPoints& all_centres) {
  SegmentPoints all_in_view;
  std::ranges::transform(all_centres, all_in_view.begin(),
                         [&flow](Point point) { return to_view(flow.view(), point); });
  const Point centre_in_view = to_view(flow.view(), centre);
  const std::vector<Point> points = replenished(flow.view(), centre_in_view, all_in_view);
  points_.clear();
  std::vector<double> xs;
  std::vector<double> ys;
  std::vector<double> changes;
  for (const Point point : points) {
    const PointStep step = flow.step(point);
    changes.push_back(step.change);
    if (step.shift.present()) {
      points_.push_back(to_picture(flow.view(), point + step.shift));
      xs.push_back(step.shift.x);
      ys.push_back(step.shift.y);
    }
  }
  // The medians are taken in the view, so that they do not depend on how the camera is turned.
  const Point shift =
      std::ssize(xs) >= kMinLivePoints ? Point{numeric::median(xs), numeric::median(ys)} : Point{};
  return {.shift = to_picture(flow.view(), centre_in_view + shift) - centre,
          .replaced = numeric::median(changes) > kMaxChange};
}

void SegmentPath::add_frame(double time_s, const DenseFlow* flow,
                            const SegmentPoints& all_centres) {
  times_s_.push_back(time_s);
  path_.emplace_back();
  if (!position_.present()) {
    return;
  }
  const SegmentStep step = cloud_.step(*flow, position_, all_centres);
  if (step.shift.present()) {
    position_ = position_ + step.shift;
    path_.back() = position_;
    seen_s_ = time_s;
  }
  if (step.replaced || time_s - seen_s_ > kMaxUnseenS) {
    lose();
  } else if (time_s - times_s_[seeded_frame_] > kMaxBetweenSeedsS) {
    position_ = {};  // What it has may still serve as the stretch after the last seed point.
  }
}

void SegmentPath::lose() {
  position_ = {};
  std::fill(path_.begin() + seeded_frame_ + 1, path_.end(), Point{});
}

bool SegmentPath::seed(Point position, double trunk_px) {
  const int frame = static_cast<int>(path_.size()) - 1;
  const Point drift = position - position_;
  const bool met = norm(drift) <= kMaxMissTrunks * trunk_px;
  const bool first = seeded_frame_ < 0;
  if (met) {
    const double start_s = times_s_[seeded_frame_];
    for (int i = seeded_frame_ + 1; i < frame; ++i) {
      path_[i] = path_[i] + (times_s_[i] - start_s) / (times_s_[frame] - start_s) * drift;
    }
  } else if (!first) {
    lose();
  }
  cloud_ = PointCloud(radius_trunks_);
  position_ = path_[frame] = position;
  seen_s_ = times_s_[frame];
  seeded_frame_ = frame;
  return met || first;
}

std::vector<Point> SegmentPath::finish(double unchecked_s) && {
  for (int i = seeded_frame_ + 1; seeded_frame_ >= 0 && i < std::ssize(path_); ++i) {
    if (times_s_[i] - times_s_[seeded_frame_] > unchecked_s) {
      path_[i] = {};
    }
  }
  return std::move(path_);
}

}  // namespace kinfant::tracking
