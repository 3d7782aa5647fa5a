#pragma once

#include "deep_learning/random_draws.h"
#include "tracking/adapt/labelled_look.h"

// Changes of a labelled picture whose effect on the labels is known.

namespace kinfant::tracking {

/// Turned, resized, shifted, perhaps mirrored, and in other light. A `strength` of 1 suits
/// training.
[[nodiscard]] LabelledLook varied(const LabelledLook& look, double strength,
                                  deep_learning::RandomDraws& random);

/// With a limb, a part of the body or all of it under a cloth or beyond the picture's edge. The
/// joints there are labelled as hidden.
[[nodiscard]] LabelledLook partly_hidden(LabelledLook look, deep_learning::RandomDraws& random);

/// With the head blurred past recognition, as in a video that was made anonymous.
[[nodiscard]] LabelledLook face_blurred(LabelledLook look, deep_learning::RandomDraws& random);

}  // namespace kinfant::tracking
