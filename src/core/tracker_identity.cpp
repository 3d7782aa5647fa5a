#include "core/tracker_identity.h"

#include <fmt/format.h>

#include "core/pose_track.h"

namespace kinfant {

bool TrackerIdentity::may_be(const TrackerIdentity& other) const {
  const auto agree = [](const std::string& a, const std::string& b) {
    return a.empty() || b.empty() || a == b;
  };
  return agree(name, other.name) && agree(weights_sha256, other.weights_sha256);
}

std::string TrackerIdentity::describe() const {
  if (name.empty()) {
    return "an unknown tracker";
  }
  if (name == kSimulatedSource) {
    return "the simulator";
  }
  return fmt::format("the tracker {:?}{}", name,
                     weights_sha256.empty() ? "" : fmt::format(" (weights {:.8})", weights_sha256));
}

}  // namespace kinfant
