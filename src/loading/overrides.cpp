#include <algorithm>

#include "cleaning/stretches.h"
#include "core/corrections.h"
#include "core/error.h"
#include "formats/left_out_file.h"
#include "formats/recording_facts.h"
#include "loading/tracked_recording.h"

namespace kinfant {
namespace {

void note_trim(Recording& recording, const Overrides& overrides) {
  const double duration_s = recording.raw.duration_s();
  overrides.validate(duration_s);
  if (const std::optional<double> start_s = overrides.start_s) {
    recording.settings.push_back({"start_s", *start_s});
    if (*start_s > 0) {
      recording.findings.push_back({"trimmed",
                                    with_option_names("Left out as asked, with `start_s`."),
                                    Stretch{0, *start_s}});
    }
  }
  if (const std::optional<double> end_s = overrides.end_s) {
    recording.settings.push_back({"end_s", *end_s});
    if (*end_s <= recording.raw.times_s().back()) {
      recording.findings.push_back({"trimmed",
                                    with_option_names("Left out as asked, with `end_s`."),
                                    Stretch{*end_s, duration_s}});
    }
  }
}

void blank(Recording& recording, Stretch stretch) {
  const numeric::Run frames = cleaning::frames_of(stretch, recording.raw.times_s());
  for (int frame = frames.begin; frame < frames.end; ++frame) {
    std::ranges::fill(recording.raw.pose(frame), Keypoint{});
    if (!recording.motion.samples.empty()) {
      recording.motion.samples[frame] = {};
    }
  }
}

/// The picture's last column or, where its width is unknown, the furthest that any joint lies.
double right_edge_px(const Recording& recording) {
  if (!std::isnan(recording.width_px)) {
    return recording.width_px - 1;
  }
  double edge = kMissing;
  for (int frame = 0; frame < recording.raw.frame_count(); ++frame) {
    for (const Keypoint& keypoint : recording.raw.pose(frame)) {
      edge = std::fmax(edge, keypoint.x);
    }
  }
  return edge;
}

/// A tracker names the sides by their looks, so in a mirror image it has them exchanged.
void flip(Recording& recording) {
  const double edge = right_edge_px(recording);
  PoseTrack& track = recording.raw;
  for (int index = 0; index < track.skeleton().size(); ++index) {
    const int other = track.skeleton().opposite(index);
    for (int frame = 0; frame < track.frame_count(); ++frame) {
      if (other > index) {
        std::swap(track.at(frame, index), track.at(frame, other));
      }
      track.at(frame, index).x = edge - track.at(frame, index).x;
    }
  }
  for (MotionSample& sample : recording.motion.samples) {
    sample.centroid.x = edge - sample.centroid.x;
    for (PatchMotion& end : sample.limb_ends) {
      end.position.x = edge - end.position.x;
      end.velocity.x = -end.velocity.x;
    }
  }
  recording.settings.push_back({"mirror", true});
}

}  // namespace

void Overrides::validate(double duration_s) const {
  check_corrections(corrections);
  const double from_s = start_s.value_or(0);
  if (!std::isfinite(from_s) || from_s < 0) {
    throw input_error("`start_s` is {}. Give the seconds from the recording's beginning.", from_s);
  }
  if (end_s && !(std::isfinite(*end_s) && *end_s > from_s)) {
    throw input_error("`end_s` is {}. Give a time in seconds after the start at {} s.", *end_s,
                      from_s);
  }
  if (rotate_deg && !(std::abs(*rotate_deg) <= 360)) {
    throw input_error("`rotate_deg` is {}. Give degrees from -360 to 360.", *rotate_deg);
  }
  if (start_s && *start_s >= duration_s) {
    throw input_error("`start_s` is {} s, but the recording lasts only {:.1f} s.", *start_s,
                      duration_s);
  }
}

Recording loading::trimmed_and_flipped(Recording recording, const Overrides& overrides) {
  formats::require_consistent(recording);
  note_trim(recording, overrides);
  for (const Finding& finding : recording.findings) {
    // Like a rater's marks, for which they stand, listed stretches leave only the measures.
    if (finding.stretch && finding.code != formats::kLeftOutCode) {
      blank(recording, *finding.stretch);
    }
  }
  if (overrides.mirror && !formats::is_mirrored(recording)) {
    flip(recording);
  }
  return recording;
}

Recording apply_overrides(Recording recording, const Overrides& overrides) {
  recording = loading::trimmed_and_flipped(std::move(recording), overrides);
  loading::require_correctable(recording, overrides);
  return loading::with_corrections({std::move(recording)}, overrides.corrections);
}

}  // namespace kinfant
