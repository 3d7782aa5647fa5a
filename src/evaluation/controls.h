#pragma once

#include <string_view>
#include <vector>

#include "methods/method_table.h"

// A control predicts from something that ought not to predict the target. It runs as a method does,
// on the same folds. A method that does no better has shown nothing more.

namespace kinfant::evaluation {

/// Logistic regressions on tracking quality, amount of movement, usable time, age and the filming
/// set-up. `with_site_control` adds one more.
[[nodiscard]] std::vector<methods::MethodChoice> control_choices();

struct ControlWording {
  std::string_view name;
  std::string_view subject;  // For a sentence: "age".
  std::string_view doubt;    // What a method may have picked up instead, for a sentence.
};

inline constexpr ControlWording kSetUpControl = {"control:set-up", "filming set-up",
                                                 "how the infants were filmed"};
inline constexpr ControlWording kSiteControl = {"control:site", "site",
                                                "where the infants were filmed"};

/// Null for a name that is not one of our controls'.
[[nodiscard]] const ControlWording* control_wording(std::string_view name);

}  // namespace kinfant::evaluation
