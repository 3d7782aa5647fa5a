#include "video/distinct_pictures.h"

#include <algorithm>
#include <opencv2/core.hpp>
#include <utility>

#include "video/relight.h"

namespace kinfant::video {
namespace {

constexpr double kNoise = 3;  // In grey levels of a thumbnail.

/// A repeat differs from its picture by less than a share of what the pictures around it do.
struct RepeatRule {
  double share;
  double least_movement;
};

// An encoder blurs the difference, so less will do where there have just been repeats.
constexpr RepeatRule kFirstRepeat{0.25, 0.3};
constexpr RepeatRule kFurtherRepeat{0.5, 0.05};

// Compression alone changes a picture by less. Only such frames teach a cadence, or overrule one.
constexpr double kPlainMovement = 0.5;

// Times are evened out over this many pictures either way, which spans the cycles of the usual
// conversions, such as 24 or 25 frames a second to 30 or 60.
constexpr int kReach = 6;

constexpr double kCutRatio = 2.5;    // A frame that was dropped gives 2.
constexpr double kCutLevels = 30;    // More than a new key frame changes,
constexpr double kCutShare = 0.004;  // in more of the thumbnail than a clock in its corner.

PictureChange change_between(const cv::Mat& before, const cv::Mat& after) {
  cv::Mat difference;
  cv::absdiff(before, after, difference);
  const double root = std::sqrt(difference.total());
  const cv::Mat moved = difference - kNoise;
  return {cv::norm(difference) / root, cv::norm(moved) / root, cv::mean(moved)[0]};
}

}  // namespace

/// Null past the video's end.
const DistinctPictures::Seen* DistinctPictures::unsorted(std::size_t index) {
  while (!ended_ && unsorted_.size() <= index) {
    Seen seen{.frame = frames_()};
    if (!seen.frame) {
      ended_ = true;
      break;
    }
    seen.time_s = seen.frame->time_s;
    seen.thumbnail = seen.frame->picture.thumbnail();
    if (const std::deque<Seen>& before = unsorted_.empty() ? pictures_ : unsorted_;
        !before.empty()) {
      seen.change = change_between(before.back().thumbnail, seen.thumbnail);
    }
    unsorted_.push_back(std::move(seen));
  }
  return index < unsorted_.size() ? &unsorted_[index] : nullptr;
}

/// A limb that turns back also halts for a frame, but then returns to where it was.
std::size_t DistinctPictures::evident_repeats() {
  const Seen& last = pictures_.back();
  const bool first = pictures_.size() == 1;
  const Seen& before = first ? last : pictures_.end()[-2];
  const double arrival = first ? HUGE_VAL : last.change.moved;
  const bool lately =
      pictures_.end()[-std::min<int>(kReach, pictures_.size())].repeated_s < last.repeated_s;
  const auto [share, least_movement] = lately ? kFurtherRepeat : kFirstRepeat;
  double most = share * least_movement;
  for (std::size_t count = 1; const Seen* repeat = unsorted(count - 1); ++count) {
    most = std::max(most, repeat->change.moved);
    const Seen* after = most < share * arrival ? unsorted(count) : nullptr;
    if (after == nullptr || after->time_s - last.time_s > kLongestRepeatS) {
      break;
    }
    if (most < share * after->change.moved) {
      constexpr double kOnward = 0.9;
      const double across = change_between(before.thumbnail, after->thumbnail).moved;
      return across >= kOnward * std::max(last.change.moved, after->change.moved) ? count : 0;
    }
  }
  return 0;
}

/// Whether the first `count` unsorted frames all do.
bool DistinctPictures::change_less_than(std::size_t count, double most) const {
  return std::all_of(unsorted_.begin(), unsorted_.begin() + count,
                     [most](const Seen& seen) { return seen.change.moved < most; });
}

/// Whether nothing speaks against so many repeats of the last picture.
bool DistinctPictures::may_be_repeats(std::size_t count) {
  const Seen& last = pictures_.back();
  const Seen* after = unsorted(count);
  if (after == nullptr || after->time_s - last.time_s > kLongestRepeatS) {
    return false;
  }
  const double around = std::max(last.change.moved, after->change.moved);
  return change_less_than(count, std::max(kPlainMovement, kFurtherRepeat.share * around));
}

std::size_t DistinctPictures::repeats_of_last() {
  const int evident = static_cast<int>(evident_repeats());
  const auto [less, more] =
      std::minmax(pictures_.back().change.moved, unsorted_[evident].change.moved);
  constexpr double kMostUneven = 3;  // A frame that was dropped gives 2.
  if (less >= kPlainMovement && more < kMostUneven * less &&
      change_less_than(evident, kFirstRepeat.share * less)) {
    cadence_.learn(sorted_frames_, evident);
    return evident;
  }
  const std::optional<int> expected = cadence_.repeats_from(sorted_frames_);
  return expected && may_be_repeats(*expected) ? *expected : evident;
}

/// Takes the next picture from among the unsorted frames, if there is one.
bool DistinctPictures::sort_one() {
  if (unsorted(0) == nullptr) {
    return false;
  }
  if (!pictures_.empty()) {
    const std::size_t repeats = repeats_of_last();
    sorted_frames_ += static_cast<int>(repeats);
    Seen& last = pictures_.back();
    unsorted_[repeats].repeated_s =
        last.repeated_s + unsorted_[repeats].time_s - unsorted_.front().time_s;
    while (last.repeat_times_s.size() < repeats) {
      last.repeat_times_s.push_back(unsorted_.front().time_s);
      unsorted_.pop_front();
    }
  }
  pictures_.push_back(std::move(unsorted_.front()));
  unsorted_.pop_front();
  ++sorted_frames_;
  return true;
}

/// The time that the repeats took is shared out among the pictures around them.
double DistinctPictures::true_time_s() const {
  const int reach = std::min({kReach, next_, static_cast<int>(pictures_.size()) - 1 - next_});
  const Seen& picture = pictures_[next_];
  double sum_s = 0;
  for (int offset = -reach; offset <= reach; ++offset) {
    sum_s += (reach + 1 - std::abs(offset)) *
             (pictures_[next_ + offset].repeated_s - picture.repeated_s);
  }
  constexpr double kRoundingS = 1e-9;
  const double shift_s = sum_s / ((reach + 1) * (reach + 1));
  return picture.time_s + (std::abs(shift_s) < kRoundingS ? 0 : shift_s);
}

/// Movement lasts, so one change that stands far above those around it is none.
bool DistinctPictures::after_cut() const {
  if (next_ == 0) {
    return false;
  }
  const auto step_s = [&](int i) { return pictures_[i].time_s - pictures_[i - 1].time_s; };
  double around = 0;
  for (int i = 1; i <= next_ + kReach && i < std::ssize(pictures_); ++i) {
    const double expected = pictures_[i].change.moved * std::max(step_s(next_) / step_s(i), 1.0);
    around = i == next_ ? around : std::max(around, expected);
  }
  const Seen& picture = pictures_[next_];
  if (picture.change.moved <= kCutRatio * around) {
    return false;
  }
  const cv::Mat before = relight(pictures_[next_ - 1].thumbnail, picture.thumbnail).gray;
  cv::Mat difference;
  cv::absdiff(before, picture.thumbnail, difference);
  return cv::countNonZero(difference > kCutLevels) >= kCutShare * difference.total() &&
         change_between(before, picture.thumbnail).moved > kCutRatio * around;
}

std::optional<VideoFrame> DistinctPictures::next() {
  while (std::ssize(pictures_) <= next_ + kReach && sort_one()) {
  }
  if (next_ == std::ssize(pictures_)) {
    return std::nullopt;
  }
  Seen& seen = pictures_[next_];
  const LoggedPicture logged{static_cast<int>(log_.frame_times_s.size()), true_time_s(),
                             seen.change, after_cut()};
  log_.pictures.push_back(logged);
  log_.frame_times_s.push_back(seen.time_s);
  std::ranges::copy(seen.repeat_times_s, std::back_inserter(log_.frame_times_s));
  VideoFrame frame{std::exchange(seen.frame, std::nullopt)->picture, logged.time_s,
                   static_cast<int>(seen.repeat_times_s.size()), logged.after_cut};
  if (next_ < kReach) {
    ++next_;
  } else {
    pictures_.pop_front();
  }
  return frame;
}

}  // namespace kinfant::video
