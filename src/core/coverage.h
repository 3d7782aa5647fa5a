#pragma once

#include <string>

namespace kinfant {

/// How much of one joint, or body part, a recording shows.
struct JointCoverage {
  std::string joint;
  double share = 0;  // Of the usable time, from 0 to 1.
};

}  // namespace kinfant
