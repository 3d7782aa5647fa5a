#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "kinfant/track_correction.h"
#include "tracking/solve/solve.h"

namespace kinfant::tracking {

/// Gives a track with a person's corrections, without the video. It remembers what it has solved,
/// so one more correction costs the solving of one joint.
class Corrector {
 public:
  /// `observed` is what `track` was solved from, in its pixels. Where there is none, a correction
  /// changes only its own frames. Frames that are `closed` stay empty. The first two must outlive
  /// this object.
  Corrector(const PoseTrack& track, std::span<const Observations> observed,
            std::vector<bool> closed);

  /// False if the track lacks its joint, or has no frame of it that is open.
  [[nodiscard]] bool applies(const TrackCorrection& correction) const;

  /// Those that apply, without the swaps that this track does not need.
  [[nodiscard]] std::vector<TrackCorrection> in_force(
      std::span<const TrackCorrection> corrections) const;

  /// The `added` ones, with each swap's `position` as this track has it after the `earlier` ones.
  [[nodiscard]] std::vector<TrackCorrection> anchored(std::span<const TrackCorrection> earlier,
                                                      std::vector<TrackCorrection> added) const;

  /// Joints that no correction names stay exactly as they are, and one that is hidden is so in just
  /// those frames.
  [[nodiscard]] PoseTrack corrected(std::span<const TrackCorrection> corrections);

 private:
  /// By frame; nothing where the joint is hidden.
  using Places = std::map<int, std::optional<std::pair<double, double>>>;

  struct SolvedJoint {
    Places places;
    std::vector<Keypoint> path;  // For each frame of the track.
  };

  [[nodiscard]] std::vector<Keypoint> path_through(Joint joint, const Places& places);
  void solve_into(std::vector<Keypoint>& path, std::size_t body, Joint joint, const Places& places);

  const PoseTrack* track_;
  std::span<const Observations> observed_;
  std::vector<bool> closed_;
  std::vector<std::optional<JointSolver>> solvers_;  // One for each of `observed_`.
  PerJoint<SolvedJoint> solved_;
};

/// The same observations of the picture's mirror image.
[[nodiscard]] Observations flipped(Observations observations);

}  // namespace kinfant::tracking
