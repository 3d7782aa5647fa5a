#include "tracking/segments/segment_path.h"

#include <algorithm>

namespace kinfant::tracking {
namespace {

// A part that arrives further than this from its mark, in trunk lengths, was on something else.
constexpr double kMaxMissTrunks = 0.4;

// The longest that a part is followed towards its next mark.
constexpr double kMaxBetweenSeedsS = 45;

// A quick kick can end every trajectory for a frame or two. Those frames are missing, and the next
// mark tells whether the part was picked up again.
constexpr double kMaxUnseenS = 0.2;

}  // namespace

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
  } else if (time_s - times_s_[marked_frame_] > kMaxBetweenSeedsS) {
    position_ = {};  // What it has may still serve as the stretch after the last mark.
  }
}

void SegmentPath::lose() {
  position_ = {};
  std::fill(path_.begin() + marked_frame_ + 1, path_.end(), Point{});
}

bool SegmentPath::seed(Point position, double trunk_px) {
  const int frame = static_cast<int>(path_.size()) - 1;
  const Point drift = position - position_;
  const bool met = norm(drift) <= kMaxMissTrunks * trunk_px;
  const bool first = marked_frame_ < 0;
  if (met) {
    const double start_s = times_s_[marked_frame_];
    for (int i = marked_frame_ + 1; i < frame; ++i) {
      path_[i] = path_[i] + (times_s_[i] - start_s) / (times_s_[frame] - start_s) * drift;
    }
  } else if (!first) {
    lose();
  }
  cloud_ = PointCloud(radius_trunks_);
  position_ = path_[frame] = position;
  seen_s_ = times_s_[frame];
  marked_frame_ = frame;
  return met || first;
}

std::vector<Point> SegmentPath::finish(double unchecked_s) && {
  for (int i = marked_frame_ + 1; marked_frame_ >= 0 && i < std::ssize(path_); ++i) {
    if (times_s_[i] - times_s_[marked_frame_] > unchecked_s) {
      path_[i] = {};
    }
  }
  return std::move(path_);
}

}  // namespace kinfant::tracking
