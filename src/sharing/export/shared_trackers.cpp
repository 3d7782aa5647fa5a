#include "sharing/export/shared_trackers.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "cohort/new_id.h"
#include "core/tracker_name.h"
#include "formats/text.h"
#include "kinfant/pose_track.h"
#include "loading/part_model_file.h"
#include "system/sha256.h"
#include "tracking/network/model_store.h"

namespace kinfant::sharing {
namespace {

constexpr const char* kKind = "tracker";

/// Whether it can be trusted to name no person, where there are no weights to go by.
bool is_public(const TrackerName& name) {
  static const std::set<std::string_view> tools = {
      "",          kSimulatedSource, "alphapose", "deeplabcut", "mediapipe",
      "mini-rgbd", "mmpose",         "movenet",   "ntnu",       "openpose",
      "rtmpose",   "sleap",          "vitpose",   "yolo",       "edited"};
  const std::string model = formats::lower_case(name.model);
  if (cohort::is_new_id(model, kKind)) {  // A bundle that is passed on.
    return true;
  }
  if (name.part_model) {
    return model == loading::kDemoPartModelName;
  }
  return tools.contains(model) ||
         std::ranges::count(tracking::listed_models(), model, &tracking::ListedModel::name) > 0;
}

/// Gives one set of weights one name, whatever its files were called.
class TrackerNamer {
 public:
  explicit TrackerNamer(study::ExportKey& key) : key_(key) {
    model_of_[system::sha256(loading::demo_part_model_bytes())] = loading::kDemoPartModelName;
    for (const tracking::ListedModel& listed : tracking::listed_models()) {
      model_of_[listed.sha256] = listed.name;
    }
  }

  std::string shared_name(const std::string& tracker, const std::string& weights_sha256) {
    if (TrackerName::parse(formats::lower_case(tracker))
            .is_flow_tracker()) {  // Its weights only place its marks.
      return tracker;
    }
    TrackerName name = TrackerName::parse(tracker);
    if (!weights_sha256.empty()) {
      std::string& model = model_of_[weights_sha256];
      if (model.empty()) {
        model = new_id(name, weights_sha256);
      }
      name.model = model;
    } else if (!is_public(name)) {
      name.model = new_id(name, "");
    }
    return name.text();
  }

 private:
  std::string new_id(TrackerName name, const std::string& weights_sha256) {
    name.with_flow = false;
    name.no_adapt = false;
    return key_.id_for(kKind, fmt::format("{} {}", name.text(), weights_sha256));
  }

  study::ExportKey& key_;
  std::map<std::string, std::string> model_of_;  // By the weights' hash.
};

}  // namespace

SharedTrackers shared_trackers(const Cohort& cohort, study::ExportKey& key) {
  // As in training, a pose file counts as made with the weights of its name.
  std::map<std::string, std::string> weights_of;
  for (const CohortRecording& recording : cohort.recordings) {
    if (!recording.tracker.weights_sha256.empty()) {
      weights_of.try_emplace(recording.tracker.name, recording.tracker.weights_sha256);
    }
  }
  TrackerNamer namer(key);
  SharedTrackers names;
  for (const CohortRecording& recording : cohort.recordings) {
    const std::string& weights = recording.tracker.weights_sha256;
    if (const auto [entry, is_new] = names.try_emplace({recording.tracker.name, weights}); is_new) {
      entry->second = namer.shared_name(
          recording.tracker.name, weights.empty() ? weights_of[recording.tracker.name] : weights);
    }
  }
  return names;
}

}  // namespace kinfant::sharing
