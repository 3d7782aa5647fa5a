#include <nlohmann/json.hpp>

#include <algorithm>

#include "commands/tune/tuning_inputs.h"
#include "core/error.h"
#include "core/tracker_identity.h"
#include "loading/video_pictures.h"
#include "system/checksummed_file.h"
#include "system/sha256.h"
#include "tracking/tune/label_pictures.h"

namespace kinfant::commands {
namespace {

using nlohmann::json;

/// Without their pictures, which show a child. CBOR keeps every number as it is, even NaN.
std::string to_kept_labels(const std::vector<tracking::LabelledLook>& looks) {
  json rows = json::array();
  for (const tracking::LabelledLook& look : looks) {
    json joints = json::array();
    for (const tracking::JointLabel& label : look.joints) {
      joints.push_back({label.position.x, label.position.y, label.weight, label.error_px});
    }
    rows.push_back({look.time_s, look.trunk_px, look.view.to_picture.val, std::move(joints)});
  }
  std::string bytes;
  json::to_cbor(rows, bytes);
  return bytes;
}

std::vector<tracking::LabelledLook> kept_labels_in(const std::string& bytes, cv::Size size) {
  std::vector<tracking::LabelledLook> looks;
  for (const json& row : json::from_cbor(bytes)) {
    tracking::LabelledLook look{
        .time_s = row.at(0),
        .view = {cv::Matx23d(row.at(2).get<std::array<double, 6>>().data()), size},
        .trunk_px = row.at(1)};
    for (int joint = 0; joint < kJointCount; ++joint) {
      const json& label = row.at(3).at(joint);
      look.joints[joint] = {{label.at(0), label.at(1)}, label.at(2), label.at(3)};
    }
    looks.push_back(std::move(look));
  }
  return looks;
}

}  // namespace

void add_video(TuningPictures& pictures, const std::filesystem::path& path,
               const TuningContext& context) {
  const std::string sha256 = system::sha256_of_file(path);
  if (pictures.videos.contains(sha256)) {
    return;
  }
  const tracking::PoseNetwork& network = *context.start.network;
  const std::filesystem::path kept =
      context.work / system::sha256(fmt::format("{} {} {} {}", sha256, context.start.file.sha256,
                                                kTrackerRevision, context.looks_per_video));
  loading::VideoPictures video(path, context.request.threads);
  std::vector<tracking::LabelledLook> looks;
  if (const std::optional<std::string> bytes = system::read_checksummed_file(kept)) {
    looks = tracking::with_pictures(kept_labels_in(*bytes, network.input_size()), video.source());
  } else {
    looks = tracking::label_video(video.source(), network, context.looks_per_video,
                                  context.request.threads);
    context.before_saving();
    system::write_checksummed_file(kept, to_kept_labels(looks));
  }
  if (looks.empty()) {
    context.tell(
        fmt::format("{} is left out: no infant that moves was followed in it.", path.string()));
    return;
  }
  pictures.videos.insert(sha256);
  pictures.simulated = pictures.simulated && video.info().comment == kSimulatedSource;
  const bool of_study = pictures.group_of.contains(sha256);
  tracking::TuningGroup& group =
      pictures.groups[of_study ? pictures.group_of[sha256] : "video " + sha256];
  group.of_study = of_study;
  std::ranges::move(looks, std::back_inserter(group.looks));
}

}  // namespace kinfant::commands
