#include "tracking/correct/corrector.h"
#include "numeric/runs.h"

#include <algorithm>

namespace kinfant::tracking {
namespace {

constexpr double kRoundingS = 1e-6;
constexpr double kRoundingPx = 0.01;

/// The observation that is nearest to a time, if the body was followed then.
std::optional<int> observation_near(const Observations& observations, double time_s,
                                    double reach_s) {
  const std::deque<Observation>& frames = observations.frames;
  if (time_s < frames.front().time_s - reach_s || time_s > frames.back().time_s + reach_s) {
    return std::nullopt;
  }
  const int after = std::min<int>(frame_at(observations, time_s), frames.size() - 1);
  return after > 0 && time_s - frames[after - 1].time_s < frames[after].time_s - time_s ? after - 1
                                                                                        : after;
}

PoseTrack as_track(Joint joint, std::span<const JointEstimate> path,
                   const Observations& observations) {
  std::vector<double> times_s(path.size());
  std::ranges::transform(observations.frames, times_s.begin(), &Observation::time_s);
  PoseTrack track(Skeleton({std::string(joint_name(joint))}), std::move(times_s));
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    track.at(frame, 0) = rounded(path[frame].keypoint());
  }
  return track;
}

/// In which frames each of the tracker's joints goes by the other side's name.
class Swaps {
 public:
  explicit Swaps(const PoseTrack& track) : track_(track) {
    swapped_.fill(std::vector<bool>(track.frame_count()));
  }

  /// The tracker's name for a joint. It also gives the reverse.
  [[nodiscard]] Joint renamed(Joint joint, int frame) const {
    return swapped_[joint][frame] ? opposite(joint) : joint;
  }

  [[nodiscard]] int end_of(const TrackCorrection& correction) const {
    return std::min(correction.last() + 1, track_.frame_count());
  }

  void add(const TrackCorrection& correction) {
    for (int frame = correction.frame;
         correction.kind == TrackCorrection::Kind::kSwap && frame < end_of(correction); ++frame) {
      swapped_[correction.joint][frame].flip();
      swapped_[opposite(correction.joint)][frame].flip();
    }
  }

  /// Of a joint, over the frames of a correction in which it is present.
  [[nodiscard]] Point mean_place(Joint joint, const TrackCorrection& correction) const {
    Point sum{0, 0};
    double count = 0;
    for (int frame = correction.frame; frame < end_of(correction); ++frame) {
      if (const Point place = track_.position(frame, renamed(joint, frame)); place.present()) {
        sum = sum + place;
        ++count;
      }
    }
    return sum / count;
  }

 private:
  const PoseTrack& track_;
  PerJoint<std::vector<bool>> swapped_;
};

}  // namespace

Corrector::Corrector(const PoseTrack& track, std::span<const Observations> observed,
                     std::vector<bool> closed)
    : track_(&track), observed_(observed), closed_(std::move(closed)), solvers_(observed.size()) {}

bool Corrector::applies(const TrackCorrection& correction) const {
  const Skeleton& skeleton = track_->skeleton();
  const int end = std::min(correction.last() + 1, track_->frame_count());
  return skeleton.has(correction.joint) &&
         (correction.kind != TrackCorrection::Kind::kSwap ||
          skeleton.has(opposite(correction.joint))) &&
         correction.frame < end &&
         std::find(closed_.begin() + correction.frame, closed_.begin() + end, false) !=
             closed_.begin() + end;
}

std::vector<TrackCorrection> Corrector::in_force(
    std::span<const TrackCorrection> corrections) const {
  std::vector<TrackCorrection> used;
  Swaps swaps(*track_);
  for (const TrackCorrection& correction : corrections) {
    const auto away = [&](Joint joint) {
      return distance(swaps.mean_place(joint, correction), correction.position);
    };
    if (applies(correction) &&
        !(correction.kind == TrackCorrection::Kind::kSwap &&
          away(correction.joint) + kRoundingPx < away(opposite(correction.joint)))) {
      swaps.add(correction);
      used.push_back(correction);
    }
  }
  return used;
}

std::vector<TrackCorrection> Corrector::anchored(std::span<const TrackCorrection> earlier,
                                                 std::vector<TrackCorrection> added) const {
  Swaps swaps(*track_);
  for (const TrackCorrection& correction : in_force(earlier)) {
    swaps.add(correction);
  }
  for (TrackCorrection& correction : added) {
    if (correction.kind == TrackCorrection::Kind::kSwap) {
      swaps.add(correction);
      const Point place = swaps.mean_place(correction.joint, correction);
      correction.position = {rounded(place.x), rounded(place.y)};
    }
  }
  return added;
}

PoseTrack Corrector::corrected(std::span<const TrackCorrection> corrections) {
  // Places go by the tracker's own names, and the swaps are made last.
  PerJoint<Places> places;
  Swaps swaps(*track_);
  for (const TrackCorrection& correction : in_force(corrections)) {
    swaps.add(correction);
    for (int frame = correction.frame;
         correction.kind != TrackCorrection::Kind::kSwap && frame < swaps.end_of(correction);
         ++frame) {
      places[swaps.renamed(correction.joint, frame)][frame] =
          correction.kind == TrackCorrection::Kind::kHide
              ? std::nullopt
              : std::optional(std::pair(correction.position.x, correction.position.y));
    }
  }

  PoseTrack track = *track_;
  for (int index = 0; index < kJointCount; ++index) {
    const auto joint = static_cast<Joint>(index);
    const Places& own = places[joint];
    SolvedJoint& solved = solved_[joint];
    if (!own.empty() && own != solved.places) {
      solved = {own, path_through(joint, own)};
    }
    // Beyond the end of a swap the tracker's joint is another limb, which a point must not reach.
    for (const Joint name : {joint, opposite(joint)}) {
      const auto goes_by_it = [&](int frame) {
        return track.skeleton().has(joint) && swaps.renamed(joint, frame) == name;
      };
      for (const numeric::Run run : numeric::runs_where(track.frame_count(), goes_by_it)) {
        const bool has_place = own.lower_bound(run.begin) != own.lower_bound(run.end);
        for (int frame = run.begin; frame < run.end; ++frame) {
          track.at(frame, name) = has_place ? solved.path[frame] : track_->at(frame, joint);
        }
      }
    }
  }
  return track;
}

std::vector<Keypoint> Corrector::path_through(Joint joint, const Places& places) {
  std::vector<Keypoint> path(track_->frame_count());
  for (int frame = 0; frame < std::ssize(path); ++frame) {
    path[frame] = track_->at(frame, joint);
  }
  for (std::size_t body = 0; body < observed_.size(); ++body) {
    solve_into(path, body, joint, places);
  }
  // Also where no body was followed, and in a frame that repeats a picture.
  for (const auto& [frame, place] : places) {
    if (!closed_[frame]) {
      path[frame] = place ? Keypoint{place->first, place->second, 1} : Keypoint{};
    }
  }
  return path;
}

void Corrector::solve_into(std::vector<Keypoint>& path, std::size_t body, Joint joint,
                           const Places& places) {
  const Observations& observations = observed_[body];
  const double half_step_s = track_->median_step_s() / 2;
  std::vector<FixedPoint> points;
  for (const auto& [frame, place] : places) {
    const auto near = observation_near(observations, track_->time_s(frame), half_step_s);
    if (near && place) {
      points.push_back({*near, {place->first, place->second}});
    }
  }
  if (points.empty()) {
    return;
  }
  JointSolver& solver = solvers_[body] ? *solvers_[body] : solvers_[body].emplace(observations);
  const PoseTrack seen = as_track(joint, solver.solve(joint, points), observations);
  for (int frame = 0, before = 0; frame < std::ssize(path); ++frame) {
    const double time_s = track_->time_s(frame);
    while (before + 1 < seen.frame_count() && seen.time_s(before + 1) <= time_s + kRoundingS) {
      ++before;
    }
    if (!closed_[frame] && observation_near(observations, time_s, kRoundingS)) {
      path[frame] = between_frames(seen, before, 0, time_s);
    }
  }
}

Observations flipped(Observations observations) {
  const auto edge = static_cast<float>(observations.picture_size.x - 1);
  for (Observation& seen : observations.frames) {
    for (Peak& peak : seen.peaks) {
      peak.joint = opposite(peak.joint);
      peak.position.x = edge - peak.position.x;
    }
    for (FlowSample& sample : seen.flow) {
      sample.position.x = edge - sample.position.x;
      sample.shift.x = -sample.shift.x;
    }
    seen.body_shift.x = -seen.body_shift.x;
  }
  return observations;
}

}  // namespace kinfant::tracking
