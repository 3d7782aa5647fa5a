#include "core/tracker_identity.h"

#include <fmt/format.h>

#include "core/pose_track.h"
#include "core/tracker_name.h"

namespace kinfant {
namespace {

/// Whether two names say the same of how weights were used, whatever their file was called.
bool same_use(const TrackerName& a, const TrackerName& b) {
  return a.is_flow_tracker() == b.is_flow_tracker() && a.with_flow == b.with_flow &&
         a.no_adapt == b.no_adapt;
}

}  // namespace

bool TrackerIdentity::may_be(const TrackerIdentity& other) const {
  const bool nameless = name.empty() || other.name.empty();
  if (weights_sha256.empty() || other.weights_sha256.empty()) {
    return nameless || name == other.name;
  }
  return weights_sha256 == other.weights_sha256 &&
         (nameless || same_use(TrackerName::parse(name), TrackerName::parse(other.name)));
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
