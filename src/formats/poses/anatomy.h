#pragma once

#include <optional>

#include "formats/poses/detections.h"
#include "kinfant/skeleton.h"

// How much a file's points look like a human body, if a given skeleton names them.

namespace kinfant::formats {

/// Of the better poses among a sample, since a tracker also finds people where there are none.
struct AnatomyFit {
  /// The log of how much likelier the distances between the joints are in a body than by chance.
  double evidence = 0;
  /// The same for one distance: 1 or more for most bodies, and below 0 for most other orders of
  /// their points. NaN if too few joints are seen to tell.
  double per_distance = kMissing;

  [[nodiscard]] bool is_known() const { return !std::isnan(per_distance); }
};

/// By x and y alone. Where they may be fractions of the picture, it is the best fit for
/// `picture_size` or, without one, for the usual shapes of a picture.
[[nodiscard]] AnatomyFit fit_in_picture(const Detections& detections, const Skeleton& skeleton,
                                        std::optional<Point> picture_size);

/// By x, y and z, taken to be in one unit. Unknown without z.
[[nodiscard]] AnatomyFit fit_in_space(const Detections& detections, const Skeleton& skeleton);

[[nodiscard]] AnatomyFit better_fit(const AnatomyFit& a, const AnatomyFit& b);

}  // namespace kinfant::formats
