#include "pipeline/export/shared_trackers.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/pose_track.h"
#include "core/sha256.h"
#include "core/tracker_name.h"
#include "formats/text.h"
#include "pipeline/parts/part_model_file.h"
#include "study/new_id.h"
#include "tracking/network/model_store.h"

namespace kinfant {
namespace {

constexpr const char* kKind = "tracker";

bool is_public(const TrackerName& name, const std::string& weights_sha256) {
  static const std::set<std::string_view> tools = {
      "",        kSimulatedSource, "alphapose", "deeplabcut", "mediapipe", "mini-rgbd", "mmpose",
      "movenet", "ntnu",           "openpose",  "rtmpose",    "sleap",     "vitpose"};
  const std::string model = lower_case(name.model);
  const auto has_weights = [&](const std::string& hash) {
    return weights_sha256.empty() || weights_sha256 == hash;
  };
  if (is_new_id(model, kKind)) {  // A bundle that is passed on.
    return weights_sha256.empty();
  }
  if (name.part_model) {
    return model == kDemoPartModelName && has_weights(sha256(demo_part_model_bytes()));
  }
  const auto is_it = [&](const ListedModel& listed) {
    return model == listed.name && has_weights(listed.sha256);
  };
  // The flow tracker's weights only place its marks.
  return (model == kFlowTrackerName && !name.with_flow) ||
         (tools.contains(model) && weights_sha256.empty()) ||
         std::ranges::any_of(listed_models(), is_it);
}

std::string shared_name(const std::string& tracker, const std::string& weights_sha256,
                        ExportKey& key) {
  TrackerName name = TrackerName::parse(tracker);
  if (is_public(name, weights_sha256)) {
    return tracker;
  }
  const TrackerName file{.model = name.model, .part_model = name.part_model};
  name.model = key.id_for(kKind, fmt::format("{} {}", file.text(), weights_sha256));
  return name.text();
}

}  // namespace

SharedTrackers shared_trackers(const Cohort& cohort, ExportKey& key) {
  // As in training, a pose file counts as made with the weights of its name.
  std::map<std::string, std::string> weights_of;
  for (const CohortRecording& recording : cohort.recordings) {
    if (!recording.weights_sha256.empty()) {
      weights_of.try_emplace(recording.tracker, recording.weights_sha256);
    }
  }
  SharedTrackers names;
  for (const CohortRecording& recording : cohort.recordings) {
    const std::string& weights = recording.weights_sha256;
    if (const auto [entry, is_new] = names.try_emplace({recording.tracker, weights}); is_new) {
      entry->second = shared_name(recording.tracker,
                                  weights.empty() ? weights_of[recording.tracker] : weights, key);
    }
  }
  return names;
}

}  // namespace kinfant
