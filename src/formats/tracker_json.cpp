#include "formats/tracker_json.h"

#include <nlohmann/json.hpp>

#include <limits>

#include "formats/array_file.h"

namespace kinfant::formats {

using nlohmann::json;

json tracker_to_json(const TrackerIdentity& tracker) {
  return {{"tracker", tracker.name},
          {"weights_sha256", tracker.weights_sha256},
          {"tracker_revision", tracker.revision > 0 ? json(tracker.revision) : json()}};
}

TrackerIdentity tracker_from_json(const json& object, bool simulated) {
  const auto text = [&object](const char* key) {
    return object.at(key).is_null() ? "" : object.at(key).get<std::string>();
  };
  TrackerIdentity tracker{text("tracker"), text("weights_sha256")};
  const auto revision = object.find("tracker_revision");
  if (revision == object.end()) {
    return with_implied_revision(std::move(tracker), simulated);
  }
  if (!revision->is_null()) {
    tracker.revision = whole_number(*revision, 1, std::numeric_limits<int>::max());
  }
  return tracker;
}

}  // namespace kinfant::formats
