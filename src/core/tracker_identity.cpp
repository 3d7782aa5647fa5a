#include "core/tracker_identity.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/tracker_name.h"
#include "kinfant/pose_track.h"

namespace kinfant {
namespace {

/// Whether two names say the same of how weights were used, whatever their file was called.
bool same_use(const TrackerName& a, const TrackerName& b) {
  return a.is_flow_tracker() == b.is_flow_tracker() && a.with_flow == b.with_flow &&
         a.no_adapt == b.no_adapt;
}

bool names_and_weights_agree(const TrackerIdentity& a, const TrackerIdentity& b) {
  const bool nameless = a.name.empty() || b.name.empty();
  if (a.weights_sha256.empty() || b.weights_sha256.empty()) {
    return nameless || a.name == b.name;
  }
  return a.weights_sha256 == b.weights_sha256 &&
         (nameless || same_use(TrackerName::parse(a.name), TrackerName::parse(b.name)));
}

}  // namespace

bool TrackerIdentity::may_be(const TrackerIdentity& other) const {
  const auto unknown = [](const TrackerIdentity& t) { return t.name.empty() && t.revision == 0; };
  return names_and_weights_agree(*this, other) &&
         (unknown(*this) || unknown(other) || revision_or_first() == other.revision_or_first());
}

bool TrackerIdentity::may_be_a_revision_of(const TrackerIdentity& other) const {
  const bool both_ours = revision > 0 && other.revision > 0;
  return names_and_weights_agree(*this, other) && (both_ours || name == other.name);
}

int TrackerIdentity::revision_or_first() const { return std::max(revision, kFirstTrackerRevision); }

std::string TrackerIdentity::describe() const {
  const std::string of = revision > 0 ? fmt::format("revision {} of ", revision) : "";
  if (name.empty()) {
    return revision > 0 ? of + "a tracker of Kinfant's" : "an unknown tracker";
  }
  if (name == kSimulatedSource) {
    return "the simulator";
  }
  return fmt::format("{}the tracker {:?}{}", of, name,
                     weights_sha256.empty() ? "" : fmt::format(" (weights {:.8})", weights_sha256));
}

TrackerIdentity with_implied_revision(TrackerIdentity tracker, bool simulated) {
  const TrackerName name = TrackerName::parse(tracker.name);
  if (!tracker.weights_sha256.empty() || name.with_flow || name.part_model ||
      name.is_flow_tracker() || (simulated && tracker.name.empty())) {
    tracker.revision = kFirstTrackerRevision;
  }
  return tracker;
}

}  // namespace kinfant
