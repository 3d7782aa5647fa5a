#pragma once

#include <vector>

#include "core/body_segments.h"
#include "methods/method.h"
#include "numeric/memd/signal.h"

namespace kinfant::methods {

inline constexpr double kCimaRateHz = 30;
inline constexpr int kPeriodSamples = 150;

struct Period {
  Stretch stretch;
  int first_sample = 0;
  std::bitset<kSegmentCount> seen;  // The segments that were tracked for four fifths of it.
};

/// The usable time of a recording as MEMD takes it.
struct SegmentSignal {
  /// x then y of each of `kBodySegments`, head-up, in trunk lengths from their means. The usable
  /// stretches follow each other, joined by short straight lines that are in no period.
  std::vector<numeric::MemdSample> samples;
  std::vector<Period> periods;  // Each lies within one usable stretch.
};

struct SegmentSignalOptions {
  std::vector<Joint> head_joints;  // Of a skeleton, those that place the head. May be none.
  /// Takes the trunk's movement in the picture for the infant's own. Otherwise it is removed with
  /// the camera's, and the trunk's two channels are 0.
  bool fixed_camera = false;
  /// Keeps only the band of infants' movement. MEMD counts its modes from the fastest thing in the
  /// signal, so without this the frame rate and the tracker's jitter decide which mode is which.
  bool low_pass = true;
};

[[nodiscard]] SegmentSignal segment_signal(const AssessedRecording& recording,
                                           const SegmentSignalOptions& options);

}  // namespace kinfant::methods
