#pragma once

#include <array>
#include <vector>

#include "core/point_path.h"
#include "numeric/jackknife.h"

namespace kinfant::motion {

/// The joints whose movement is measured: for each of kLimbs, the middle and then the distal one.
inline constexpr std::array kMovingJoints = {
    Joint::kLeftElbow, Joint::kLeftWrist, Joint::kRightElbow, Joint::kRightWrist,
    Joint::kLeftKnee,  Joint::kLeftAnkle, Joint::kRightKnee,  Joint::kRightAnkle};

template <typename T>
using PerMovingJoint = std::array<T, kMovingJoints.size()>;

/// A joint must be seen for this long on end to have a spectrum.
inline constexpr double kMinSpectrumS = 2;

/// Powers are in trunk lengths^2/Hz, and NaN if the joint has no spectrum.
struct JointSpectrum {
  std::vector<double> power;
  std::vector<double> noise;  // The part of `power` that tracking noise would give by itself.
  int window_count = 0;       // How many windows `power` is the mean of.
  std::vector<std::vector<double>> without_block;  // `power` without each block's windows.
};

struct NoiseFloor {
  double step_hz = 0;  // Value k of each spectrum is at k times this.
  PerMovingJoint<JointSpectrum> joints;
  std::vector<double> typical;  // The median of the joints' noise.
  double rms = kMissing;        // Of `typical`, in trunk lengths.
};

/// The spectra of an evenly sampled track in the infant's frame, and the noise in them.
///
/// Noise has two parts. Jitter is white, and is read from each joint's own spectrum above the
/// frequencies at which infants move. Wander is slow, and is read from how the trunk's four joints
/// shift against each other while the limbs are quietest.
[[nodiscard]] NoiseFloor estimate_noise_floor(const PoseTrack& body,
                                              const numeric::Blocks& blocks = {});

}  // namespace kinfant::motion
