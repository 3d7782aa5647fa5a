#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "kinfant/finding.h"
#include "kinfant/pose_track.h"
#include "kinfant/track_correction.h"

namespace kinfant {

/// How a small patch of the picture moved since the frame before.
struct PatchMotion {
  Point position;  // In the picture's pixels.
  Point velocity;  // In pixels a second.
};

/// What a video shows of movement in one frame, beside the joints.
struct MotionSample {
  /// The share of the pixels around the infant that changed since the frame 1/30 s before; missing
  /// where the infant is not seen.
  double quantity = kMissing;
  Point centroid;  // Their centre, in the picture's pixels; missing if none changed.
  /// The optical flow just beyond the wrists and ankles. Only its position says whose each one is.
  std::array<PatchMotion, kLimbs.size()> limb_ends;
};

struct MotionSignal {
  /// One for each frame of a video's pose track. None where the input was no video.
  std::vector<MotionSample> samples;

  [[nodiscard]] bool has_limb_ends() const {
    return std::ranges::any_of(samples, [](const MotionSample& sample) {
      return std::ranges::any_of(sample.limb_ends, &Point::present, &PatchMotion::velocity);
    });
  }
};

/// What made some poses. Each tracker has its own errors, so a model suits only its own.
struct KINFANT_API TrackerIdentity {
  std::string name;            // The poses' `source`; empty if unknown.
  std::string weights_sha256;  // Empty if unknown, as for any pose file.
  int revision = 0;            // 0 unless one of Kinfant's trackers is known to have made them.

  /// False if what is known of both differs.
  [[nodiscard]] bool may_be(const TrackerIdentity& other) const;

  /// Whether the two may be one tracker of Kinfant's, whatever their revisions.
  [[nodiscard]] bool may_be_a_revision_of(const TrackerIdentity& other) const;

  /// With none counted as the first, whose poses cannot always be told from another tool's.
  [[nodiscard]] int revision_or_first() const;

  [[nodiscard]] bool is_earlier_than(int other) const { return revision != 0 && revision < other; }

  /// For a sentence, such as "the tracker 'openpose'".
  [[nodiscard]] std::string describe() const;

  bool operator==(const TrackerIdentity& other) const = default;
};

/// An option that affected the result.
struct Setting {
  std::string name;  // In snake_case, with its unit.
  std::variant<bool, std::int64_t, double, std::string> value;
};

/// One recording of one infant, as the analysis takes it.
///
/// `read_poses`, `track_video` and `simulate` give one. For poses in memory, write
/// `Recording{.raw = track}`. Its first frame is at time 0.
struct Recording {
  PoseTrack raw;  // As the tracker saw it, before any cleaning.
  MotionSignal motion;
  /// Its name is the `source` of `raw`, except for a tracked video of a simulated infant.
  TrackerIdentity tracker;
  std::vector<Finding> findings;  // From reading or tracking.
  double width_px = kMissing;     // Of the picture, where that is known.
  std::string input_name;         // What results call the input. It names no folder.
  std::string input_sha256;
  std::vector<Setting> settings;  // The options that affected `raw`.
};

/// What the user says of a recording that Kinfant would otherwise decide, or cannot know.
struct KINFANT_API Overrides {
  std::optional<double> start_s;
  std::optional<double> end_s;
  std::optional<double> rotate_deg;  // Clockwise, to bring the infant head-up. For videos only.
  bool mirror = false;               // Whether the picture is a mirror image.
  /// `track_video` carries them into the frames around. Elsewhere they change only their own.
  std::vector<TrackCorrection> corrections;

  /// What the trim keeps. Without `end_s` it has no end.
  [[nodiscard]] Stretch kept() const {
    return {start_s.value_or(0), end_s.value_or(std::numeric_limits<double>::infinity())};
  }

  /// Throws InputError for values that mean nothing, or a start past a recording of this length.
  void validate(double duration_s = std::numeric_limits<double>::infinity()) const;
};

/// Trims, flips and corrects a recording. Frames keep their times, and those that are trimmed off,
/// like those in the stretch of any of its findings, become missing: the written poses then give
/// the same measures again. A recording is never flipped twice. Throws InputError if the trim
/// leaves nothing, or for a correction of a joint, a frame or a place that the recording lacks.
[[nodiscard]] KINFANT_API Recording apply_overrides(Recording recording,
                                                    const Overrides& overrides);

}  // namespace kinfant
