#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "tracking/dpm/cell_grid.h"
#include "tracking/dpm/infant_tree.h"
#include "tracking/dpm/training/part_examples.h"

namespace kinfant::tracking {

template <typename T>
using PerPart = std::array<T, kInfantPartCount>;

/// An infant on a grid at the filters' scale, nearly head-up. It refers to its example's picture.
struct PositiveView {
  const video::Picture* picture;
  CellGrid grid;
  PerPart<Point> places;  // Missing where there is no label.
};

/// A grid on which no infant is to be found.
struct NegativeView {
  const video::Picture* picture;
  CellGrid grid;
  std::vector<Point> avoided;  // The places of the joints of an infant who could be found there.
};

/// The side in pixels of the part boxes in each pose. Each bone gives an estimate, from its length
/// against its median length in all the poses; the 75th percentile of those is taken, since a bone
/// that points at the camera looks short. The median box is half a trunk wide.
[[nodiscard]] std::vector<double> part_box_sides(std::span<const Pose> poses);

/// Each infant as it is and flipped, turned by -15 to 15 degrees in steps of 5: 14 views, each also
/// a little shifted and scaled. They come in a random order.
[[nodiscard]] std::vector<PositiveView> positive_views(std::span<const PartExample> infants,
                                                       std::uint64_t seed);

/// Windows on the backgrounds and the empty pictures by turns, at any turn and at two scales an
/// octave. An infant who lies sideways or head-down in one is a negative too.
[[nodiscard]] std::vector<NegativeView> negative_views(const PartExamples& examples, int count,
                                                       std::uint64_t seed);

}  // namespace kinfant::tracking
