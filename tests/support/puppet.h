#pragma once

#include <functional>
#include <vector>

#include "kinfant/finding.h"
#include "kinfant/pose_track.h"

// A stick figure whose every joint moves as a test says, so that the right measures are known.

namespace kinfant {

inline constexpr double kPuppetTrunkPx = 200;

/// A joint's displacement from rest at a time, in trunk lengths. The head is towards -y and the
/// infant's left towards +x.
using Motion = std::function<Point(Joint joint, double time_s)>;

/// In trunk lengths. The arms point out and bend up by 90 degrees; the thighs point 45 degrees out
/// and the shins straight down.
[[nodiscard]] Point rest_position(Joint joint);

[[nodiscard]] Point circle(double radius, double frequency_hz, double time_s);

[[nodiscard]] Motion stillness();
[[nodiscard]] Motion circling(Joint joint, double radius, double frequency_hz);

/// Each elbow, wrist, knee and ankle circles at a pace of its own.
[[nodiscard]] Motion wriggling();

[[nodiscard]] std::vector<double> even_times(double duration_s, double rate_hz);

/// COCO's 17 joints in pixels, head up, with confidence 1.
[[nodiscard]] PoseTrack puppet(const Motion& motion, std::vector<double> times_s);
[[nodiscard]] PoseTrack puppet(const Motion& motion, double duration_s = 30, double rate_hz = 30);

/// Adds noise to every joint that strays by `rms` trunk lengths. It is white, or with `memory_s` it
/// wanders, forgetting where it was in that time.
[[nodiscard]] PoseTrack with_noise(PoseTrack track, double rms, double memory_s = 0,
                                   unsigned seed = 1);

/// Moves every point of the picture during a stretch.
[[nodiscard]] PoseTrack warped(PoseTrack track, Stretch stretch,
                               const std::function<Point(Point pixel, double time_s)>& warp);

[[nodiscard]] PoseTrack without(PoseTrack track, const std::vector<Joint>& joints, Stretch stretch);
[[nodiscard]] PoseTrack without_infant(PoseTrack track, Stretch stretch);

inline constexpr Stretch kAlways{-1e9, 1e9};

}  // namespace kinfant
