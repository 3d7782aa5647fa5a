#pragma once

#include "methods/method_table.h"

namespace kinfant::methods {

[[nodiscard]] Inputs offered_by(const Skeleton& skeleton, bool motion_signal);

/// What both offer.
[[nodiscard]] Inputs common_inputs(const Inputs& a, const Inputs& b);

/// `Learner::extract`, or no rows and the reason if the recording lacks what the method takes: a
/// joint, a limb joint for most of the time, or the frame differences of a video.
///
/// Training, evaluation and analysis all come through here, so they refuse the same recordings.
[[nodiscard]] Features extract_features(const ReadyMethod& ready,
                                        const AssessedRecording& recording);

}  // namespace kinfant::methods
