#include "cleaning/body_track.h"

#include <algorithm>

#include "cleaning/resample_track.h"
#include "cleaning/sightings.h"
#include "cleaning/stretches.h"
#include "cleaning/trunk.h"
#include "core/error.h"
#include "core/limits.h"

namespace kinfant::cleaning {
namespace {

// Keeping an even recording's own frames, or every n-th, leaves its noise white. Interpolating
// between them would not, and the noise floor could no longer be read from the spectrum.
numeric::ResampleOptions grid_for(const PoseTrack& track) {
  constexpr double kTargetHz = 30;
  constexpr double kLowestHz = 23.9;
  constexpr double kMaxOversampling = 16;
  if (track.frame_count() == 0) {
    return {};
  }
  const double span_s = track.times_s().back() - track.time_s(0);
  if (span_s > kMaxDurationS) {
    throw input_error("The poses span {:.0f} s, and the limit is {:.0f} s. Analyse a part of them.",
                      span_s, kMaxDurationS);
  }
  FrameRate rate = frame_rate_of(track);
  if (!std::isfinite(rate.typical_hz)) {
    rate = {kTargetHz, kTargetHz};
  }
  const double divisor =
      std::min(std::round(rate.typical_hz / kTargetHz), std::floor(rate.typical_hz / kLowestHz));
  const double rate_hz = rate.typical_hz / std::max(divisor, 1.0);
  return {.start_s = track.time_s(0),
          .rate_hz = rate_hz,
          .count = static_cast<int>(std::lround(span_s * rate_hz)) + 1,
          .oversampling = static_cast<int>(
              std::clamp(std::round(rate.highest_hz / rate_hz), 1.0, kMaxOversampling)),
          .max_gap_s = kMaxBridgedS};
}

// Shorter dropouts are crossed by the spline, which loses next to nothing.
void mark_bridges(PoseTrack& body, int index, const PoseTrack& trusted, double rate_hz) {
  const int source = *trusted.skeleton().find(body.skeleton().names()[index]);
  const double half_step_s = 0.5 / rate_hz;
  double previous_s = kMissing;
  for (int frame = 0; frame < trusted.frame_count(); ++frame) {
    if (!trusted.at(frame, source).present()) {
      continue;
    }
    const double time_s = trusted.time_s(frame);
    if ((time_s - previous_s) * rate_hz > numeric::kMaxCurvedSteps) {
      const numeric::Run run =
          frames_of({previous_s + half_step_s, time_s - half_step_s}, body.times_s());
      for (int i = run.begin; i < run.end; ++i) {
        body.at(i, index).confidence = body.at(i, index).present() ? 0 : kMissing;
      }
    }
    previous_s = time_s;
  }
}

}  // namespace

PoseTrack to_body_track(const PoseTrack& trusted) {
  const numeric::ResampleOptions grid = grid_for(trusted);
  const Skeleton skeleton = joints_of(trusted.skeleton());
  const std::vector<std::optional<BodyFit>> fits = fit_body_frames(trusted);
  const auto path_of = [&](int index) {
    return body_path(trusted, *trusted.skeleton().find(skeleton.names()[index]), fits);
  };
  PoseTrack body = resample_track(skeleton, trusted.times_s(), path_of, grid);
  for (int index = 0; index < skeleton.size(); ++index) {
    mark_bridges(body, index, trusted, grid.rate_hz);
  }
  body.set_source(trusted.source());
  return body;
}

}  // namespace kinfant::cleaning
