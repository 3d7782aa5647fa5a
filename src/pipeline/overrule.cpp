#include "pipeline/overrule.h"

#include <algorithm>

#include "cleaning/stretches.h"
#include "core/error.h"
#include "formats/left_out_file.h"

namespace kinfant {
namespace {

void note_trim(Recording& recording, const Overrules& overrules) {
  const double duration_s = recording.raw.duration_s();
  check_start(overrules, duration_s);
  if (const std::optional<double> start_s = overrules.start_s) {
    recording.settings.push_back({"start_s", *start_s});
    if (*start_s > 0) {
      recording.findings.push_back(
          {"trimmed", "Left out as asked, with --start.", Stretch{0, *start_s}});
    }
  }
  if (const std::optional<double> end_s = overrules.end_s) {
    recording.settings.push_back({"end_s", *end_s});
    if (*end_s <= recording.raw.times_s().back()) {
      recording.findings.push_back(
          {"trimmed", "Left out as asked, with --end.", Stretch{*end_s, duration_s}});
    }
  }
}

void blank(Recording& recording, Stretch stretch) {
  const Run frames = frames_of(stretch, recording.raw.times_s());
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
  }
  recording.settings.push_back({"mirror", true});
}

}  // namespace

void check_overrules(const Overrules& overrules) {
  const double start_s = overrules.start_s.value_or(0);
  if (!std::isfinite(start_s) || start_s < 0) {
    throw InputError("--start is {}. Give the seconds from the recording's beginning.", start_s);
  }
  if (overrules.end_s && !(std::isfinite(*overrules.end_s) && *overrules.end_s > start_s)) {
    throw InputError("--end is {}. Give a time in seconds after the start at {} s.",
                     *overrules.end_s, start_s);
  }
  if (overrules.rotate_deg && !(std::abs(*overrules.rotate_deg) <= 360)) {
    throw InputError("--rotate is {}. Give degrees from -360 to 360.", *overrules.rotate_deg);
  }
}

void check_start(const Overrules& overrules, double duration_s) {
  if (overrules.start_s && *overrules.start_s >= duration_s) {
    throw InputError("--start is {} s, but the recording lasts only {:.1f} s.", *overrules.start_s,
                     duration_s);
  }
}

Recording overrule(Recording recording, const Overrules& overrules) {
  note_trim(recording, overrules);
  for (const Finding& finding : recording.findings) {
    // Like a rater's marks, for which they stand, listed stretches leave only the measures.
    if (finding.stretch && finding.code != kLeftOutCode) {
      blank(recording, *finding.stretch);
    }
  }
  if (overrules.mirror && !is_mirrored(recording)) {
    flip(recording);
  }
  return recording;
}

}  // namespace kinfant
