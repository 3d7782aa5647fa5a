#include "tracking/segments/track_segments.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "system/cores.h"
#include "system/worker_pool.h"
#include "tracking/flow/motion_meter.h"
#include "tracking/picture_geometry.h"
#include "tracking/segments/segment_path.h"

namespace kinfant::tracking {
namespace {

// The window is placed once for this many frames, whose flows can then be found side by side.
constexpr std::size_t kBatchFrames = 8;

// Of the disc around a centre in which its points lie, in trunk lengths. In a smaller one a limb's
// points slide towards the hand, and in a larger one the still bedding outvotes them.
constexpr double kBodyRadius = 0.24;
constexpr double kLimbRadius = 0.27;

struct Break {
  int segment = 0;
  double time_s = 0;  // Of the seed point that the segment did not arrive at.
};

class SegmentTracker {
 public:
  explicit SegmentTracker(int threads) : pool_(system::share_threads(threads)) {
    for (int segment = 0; segment < kSegmentCount; ++segment) {
      paths_.emplace_back(segment < kFirstLimbSegment ? kBodyRadius : kLimbRadius);
    }
  }

  void add(video::VideoFrame frame, const SegmentPoints* seed) {
    picture_ = frame.picture.size();
    waiting_.push_back(std::move(frame));
    const video::VideoFrame latest = waiting_.back();
    if (seed != nullptr || waiting_.size() == kBatchFrames) {
      follow_waiting();
    }
    if (seed != nullptr) {
      apply(*seed, latest);
    }
  }

  [[nodiscard]] const std::vector<Break>& breaks() const { return breaks_; }

  [[nodiscard]] TrackResult finish(double unchecked_s) {
    follow_waiting();
    PoseTrack track(segments_skeleton(), std::move(times_s_));
    for (int segment = 0; segment < kSegmentCount; ++segment) {
      const std::vector<Point> path = std::move(paths_[segment]).finish(unchecked_s);
      for (int frame = 0; frame < track.frame_count(); ++frame) {
        track.at(frame, segment) = path[frame].present() ? keypoint_at(path[frame], 1) : Keypoint{};
        if (segment == kTrunkSegment && !path[frame].present()) {
          motion_.samples[frame] = {};
        }
      }
    }
    return {std::move(track), std::move(motion_)};
  }

 private:
  [[nodiscard]] double trunk_px() const { return norm(up_) / kHeadToTrunk; }

  [[nodiscard]] WindowFrame look_at(const video::Picture& picture) {
    if (const Point trunk = paths_[kTrunkSegment].position(); trunk.present()) {
      centre_ = trunk;
    }
    return window_.next(picture, centre_, trunk_px(), std::atan2(up_.x, -up_.y));
  }

  void apply(const SegmentPoints& seed, const video::VideoFrame& frame) {
    const bool was_idle = idle();
    up_ = seed[kHeadSegment] - seed[kTrunkSegment];
    for (int segment = 0; segment < kSegmentCount; ++segment) {
      if (seed[segment].present() && !paths_[segment].seed(seed[segment], trunk_px())) {
        breaks_.push_back({segment, frame.time_s});
      }
    }
    if (was_idle) {
      window_ = {};
      meter_ = {};
      const WindowFrame seen = look_at(frame.picture);
      motion_.samples.back() = meter_.measure(seen, frame.time_s);
      previous_gray_ = seen.gray;
    }
  }

  [[nodiscard]] bool idle() const {
    return std::ranges::none_of(paths_, [](const auto& path) { return path.position().present(); });
  }

  void follow_waiting() {
    std::vector<std::future<DenseFlow>> flows;
    for (const video::VideoFrame& frame : waiting_) {
      times_s_.push_back(frame.time_s);
      motion_.samples.emplace_back();
      if (!idle()) {
        const WindowFrame seen = look_at(frame.picture);
        const cv::Mat before = seen.previous_gray.empty() ? previous_gray_ : seen.previous_gray;
        flows.push_back(pool_.submit([=] { return DenseFlow(seen.view, before, seen.gray); }));
        motion_.samples.back() = meter_.measure(seen, frame.time_s);
        previous_gray_ = seen.gray;
      }
    }
    for (std::size_t i = 0; i < waiting_.size(); ++i) {
      const std::optional flow = flows.empty() ? std::nullopt : std::optional(flows[i].get());
      follow(waiting_[i].time_s, flow ? &*flow : nullptr);
    }
    waiting_.clear();
  }

  void follow(double time_s, const DenseFlow* flow) {
    SegmentPoints centres;
    std::ranges::transform(paths_, centres.begin(), &SegmentPath::position);
    for (SegmentPath& path : paths_) {
      path.add_frame(time_s, flow, centres);
      const Point position = path.position();
      if (position.present() && !on_picture(position, picture_)) {
        path.lose();
      }
    }
  }

  std::vector<SegmentPath> paths_;
  std::vector<Break> breaks_;
  std::vector<video::VideoFrame> waiting_;
  std::vector<double> times_s_;
  MotionSignal motion_;
  MotionMeter meter_;
  BodyWindow window_;
  cv::Mat previous_gray_;
  cv::Size picture_;
  Point centre_;
  Point up_;  // From the trunk to the head, at the latest seed point.
  system::WorkerPool pool_;
};

Finding missed_seeds(std::span<const Break> breaks) {
  constexpr std::size_t kListed = 6;
  std::vector<std::string> listed;
  for (const Break& missed : breaks.first(std::min(breaks.size(), kListed))) {
    listed.push_back(
        fmt::format("{} at {:.1f} s", segment_in_words(missed.segment), missed.time_s));
  }
  if (breaks.size() > kListed) {
    listed.push_back(fmt::format("and {} more", breaks.size() - kListed));
  }
  return {
      "missed_mark",
      fmt::format("The flow lost a part, or ended far from its mark: {}. Each was left out back "
                  "to its mark before. Check those marks, or add some in between.",
                  fmt::join(listed, ", "))};
}

Finding unused_seeds(std::size_t count, int last_frame, double last_s) {
  return {"unused_marks",
          fmt::format("{} of the marks lie past the video's last frame, number {} at {:.2f} s. "
                      "Check that they are for this video; frames count from 0.",
                      count, last_frame, last_s)};
}

Finding unchecked_end(double unchecked_s, double marked_s) {
  return {"unchecked_end",
          fmt::format("The parts were followed for {:.1f} s past the last mark, at {:.1f} s, where "
                      "nothing corrects their drift. Mark the last frame too.",
                      unchecked_s, marked_s)};
}

// Of the frames after the last seed point, how long any segment is still given.
double unchecked_time_s(const PoseTrack& track, double marked_s) {
  for (int frame = track.frame_count() - 1; frame >= 0; --frame) {
    if (std::ranges::any_of(track.pose(frame), &Keypoint::present)) {
      return track.time_s(frame) - marked_s;
    }
  }
  return 0;
}

// Far more often than a person would place them, and still slower than the movements of interest,
// which therefore come from the flow.
constexpr double kIntervalS = 2;

}  // namespace

TrackResult track_segments(const video::FrameSource& frames, double duration_s,
                           std::span<const SeedPoints> seeds, const SegmentTrackOptions& options,
                           const Progress& progress) {
  SegmentTracker tracker(options.threads);
  double previous_s = 0;
  double marked_s = 0;
  int count = 0;
  std::optional<video::VideoFrame> frame = frames();
  while (frame && frame->time_s < options.end_s) {
    count += 1 + frame->repeats;
    const double time_s = frame->time_s;
    std::optional<video::VideoFrame> next = frames();
    const double reach_s = time_s + (next ? next->time_s - time_s : time_s - previous_s) / 2;
    const SegmentPoints* seed = nullptr;
    while (!seeds.empty() &&
           (seeds[0].frame ? *seeds[0].frame < count : seeds[0].time_s <= reach_s)) {
      seed = &seeds[0].segments;
      marked_s = time_s;
      seeds = seeds.subspan(1);
    }
    tracker.add(std::move(*frame), seed);
    frame = std::move(next);
    previous_s = time_s;
    report_progress(progress, "Following the parts", time_s, std::min(duration_s, options.end_s));
  }

  TrackResult result = tracker.finish(options.unchecked_s);
  if (!tracker.breaks().empty()) {
    result.findings.push_back(missed_seeds(tracker.breaks()));
  }
  if (!frame && !seeds.empty()) {
    result.findings.push_back(unused_seeds(seeds.size(), count - 1, previous_s));
  }
  if (const double unchecked_s = unchecked_time_s(result.track, marked_s); unchecked_s >= 1) {
    result.findings.push_back(unchecked_end(unchecked_s, marked_s));
  }
  return result;
}

std::vector<SeedPoints> seeds_from_poses(const PoseTrack& trusted,
                                         std::span<const Stretch> usable) {
  std::map<int, SegmentPoints> chosen;
  const auto choose = [&](int frame, int segment) {
    const SegmentPoints centres = segment_centres(trusted, frame);
    for (const int seeded : {kHeadSegment, kTrunkSegment, segment}) {
      chosen[frame][seeded] = centres[seeded];
    }
  };
  const std::vector<double>& times_s = trusted.times_s();
  for (const Stretch stretch : usable) {
    std::array<double, kSegmentCount> due_s{};
    std::array<std::optional<int>, kSegmentCount> last_seen;
    int frame =
        static_cast<int>(std::ranges::lower_bound(times_s, stretch.start_s) - times_s.begin());
    for (; frame < trusted.frame_count() && times_s[frame] < stretch.end_s; ++frame) {
      const SegmentPoints centres = segment_centres(trusted, frame);
      for (int segment = 0; segment < kSegmentCount; ++segment) {
        if (!(centres[kHeadSegment] + centres[kTrunkSegment] + centres[segment]).present()) {
          continue;
        }
        last_seen[segment] = frame;
        if (times_s[frame] >= due_s[segment]) {
          choose(frame, segment);
          // On a common clock, so that the segments fall into step again.
          due_s[segment] = kIntervalS * (std::floor(times_s[frame] / kIntervalS) + 1);
        }
      }
    }
    for (int segment = 0; segment < kSegmentCount; ++segment) {
      if (last_seen[segment]) {
        choose(*last_seen[segment], segment);
      }
    }
  }
  std::vector<SeedPoints> seeds;
  seeds.reserve(chosen.size());
  for (const auto& [frame, segments] : chosen) {
    seeds.push_back({.frame = frame, .segments = segments});
  }
  return seeds;
}

}  // namespace kinfant::tracking
