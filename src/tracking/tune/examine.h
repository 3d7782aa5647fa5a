#pragma once

#include <span>
#include <string>
#include <vector>

#include "tracking/adapt/answers.h"

// Judging a tuned network on pictures that it did not learn from.

namespace kinfant::tracking {

inline constexpr int kLeastExamined = 40;
inline constexpr int kMostExamined = 150;

/// Shows each look as it is, varied, with its face blurred, and partly covered. The same looks give
/// the same questions in the same order, whatever the network. Fewer looks than `least` are shown
/// several times, each time otherwise.
[[nodiscard]] std::vector<Answer> examine_held_out(const PoseNetwork& network,
                                                   std::span<const LabelledLook> looks, int least,
                                                   int threads);

/// One for each origin of labels, from the pictures in which nothing was covered.
[[nodiscard]] std::vector<BeforeAndAfter> held_out_scores(std::span<const Answer> before,
                                                          std::span<const Answer> after);

/// Labels teach a network to guess at joints that it cannot see. So its line of doubt is raised
/// towards the score that few covered joints reach.
[[nodiscard]] ScoreCalibration strict_calibration_for(std::span<const Answer> answers);

/// The answers must be calibrated, here and below.
[[nodiscard]] double covered_share_reported(std::span<const Answer> answers);

/// Fitted to annotations, if there are enough. Agreement with the tracker's own labels would
/// overstate it, and corrections understate it, so otherwise it is the default, which is that of
/// the common scale.
[[nodiscard]] Reliability reliability_of(std::span<const Answer> answers);

/// Why the network of this card must not be used, as a clause; or else empty.
[[nodiscard]] std::string why_refused(const TuningCard& card);

/// Whether the network agrees better with a person's labels if left and right are exchanged.
[[nodiscard]] bool has_sides_exchanged(const PoseNetwork& network,
                                       std::span<const LabelledLook> looks, int threads);

}  // namespace kinfant::tracking
