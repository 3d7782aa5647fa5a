#pragma once

#include <array>
#include <opencv2/core.hpp>

#include "kinfant/joint.h"
#include "simulation/infant.h"

namespace kinfant::simulation {

/// A rigid part of a body: where it is, and its own three axes as columns.
struct Segment {
  cv::Vec3d origin;
  cv::Matx33d axes;

  [[nodiscard]] cv::Vec3d place(const cv::Vec3d& local) const { return origin + axes * local; }
};

/// Each starts at its joint, with y along the bone and z towards the side that it bends to. The
/// right limbs' axes are mirror images of the left's.
struct LimbSegments {
  Segment upper;
  Segment lower;
  Segment tip;  // The hand or the foot.
};

/// An infant at one moment, in trunk lengths, from the point of the mattress under the middle of
/// the trunk: x is to the infant's left, y to the feet and z up.
struct Body {
  Segment chest;                      // From mid-shoulder.
  Segment pelvis;                     // From mid-hip.
  Segment head;                       // From its centre, in head widths.
  std::array<LimbSegments, 4> limbs;  // In the order of `kLimbs`.

  [[nodiscard]] cv::Vec3d position(Joint joint) const;
};

/// Of the trunk's centre above the mattress, at a girth of 1.
inline constexpr double kSpineHeight = 0.21;

// The landmarks of the head's left side, in its own axes.
inline const cv::Vec3d kEyeOnHead = {0.19, 0.04, 0.48};
inline const cv::Vec3d kEarOnHead = {0.49, 0.10, -0.02};
inline const cv::Vec3d kNoseOnHead = {0, 0.20, 0.56};

/// Bones keep their lengths, and no limb sinks into the mattress.
[[nodiscard]] Body body_at(const Infant& infant, double time_s);

}  // namespace kinfant::simulation
