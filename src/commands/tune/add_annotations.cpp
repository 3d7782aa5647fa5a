#include <algorithm>
#include <opencv2/core.hpp>

#include "commands/label_sources.h"
#include "commands/tune/tuning_inputs.h"
#include "core/error.h"
#include "core/words.h"
#include "formats/coco_keypoints.h"
#include "system/worker_pool.h"
#include "tracking/picture_geometry.h"
#include "tracking/tune/examine.h"
#include "tracking/tune/label_pictures.h"
#include "video/read_image.h"

namespace kinfant::commands {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t kMaxStills = 4000;  // Their crops then take 1.2 GB.

struct LabelledStill {
  std::vector<tracking::LabelledLook> looks;
  std::string source;  // Empty if it is not known.
  fs::path folder;
  cv::Size size;
  cv::Mat_<float> colours;  // The share of the picture that has each of a few.
};

cv::Mat_<float> colours_of(const video::Picture& picture) {
  constexpr int kSide = 32;
  constexpr int kLevels = 6;
  const cv::Size2d step(1.0 * picture.size().width / kSide, 1.0 * picture.size().height / kSide);
  const cv::Mat_<cv::Vec3b> small = picture.rgb(
      {{step.width, 0, step.width / 2, 0, step.height, step.height / 2}, {kSide, kSide}});
  cv::Mat_<float> shares(1, kLevels * kLevels * kLevels, 0.0F);
  for (const cv::Vec3b& pixel : small) {
    const auto level = [&](int channel) { return pixel[channel] * kLevels / 256; };
    shares((level(0) * kLevels + level(1)) * kLevels + level(2)) += 1.0F / (kSide * kSide);
  }
  return shares;
}

/// Without a stated source, pictures of one size and like colours count as frames of one video.
void guess_sources(std::vector<LabelledStill>& stills) {
  constexpr double kAlike = 0.6;  // From 0 for the same colours to 2 for none in common.
  for (std::size_t seed = 0; seed < stills.size(); ++seed) {
    std::vector<std::size_t> found;
    if (stills[seed].source.empty()) {
      stills[seed].source = fmt::format("like {}", seed);
      found.push_back(seed);
    }
    for (std::size_t next = 0; next < found.size(); ++next) {
      const LabelledStill& known = stills[found[next]];
      for (std::size_t i = seed; i < stills.size(); ++i) {
        if (stills[i].source.empty() && stills[i].size == known.size &&
            cv::norm(stills[i].colours, known.colours, cv::NORM_L1) < kAlike) {
          stills[i].source = known.source;
          found.push_back(i);
        }
      }
    }
  }
}

/// Those of one person with a trunk.
std::vector<ImagePose> usable_poses(const ImagePoses& labels, const fs::path& path,
                                    std::size_t most, const TuningNotes& tell) {
  std::map<std::int64_t, int> people;
  for (const ImagePose& pose : labels.poses) {
    ++people[pose.image_id];
  }
  std::vector<ImagePose> usable;
  std::set<std::string> others;
  for (const ImagePose& pose : labels.poses) {
    if (people[pose.image_id] == 1 &&
        spine_of(labels_from(labels.skeleton, pose.keypoints)).length() >= 1) {
      usable.push_back(pose);
    } else {
      others.insert(pose.file_name);
    }
  }
  if (!others.empty()) {
    tell(fmt::format("{}: left out, for several people or without both shoulders and hips: {}.",
                     path.string(), list_some({others.begin(), others.end()}, 5)));
  }
  if (usable.size() > most) {
    tell(fmt::format("{}: {} of its {} images are used.", path.string(), most, usable.size()));
  }
  return tracking::evenly_thinned(std::move(usable), most);
}

LabelledStill read_still(const ImagePose& pose, const Skeleton& skeleton, const fs::path& path,
                         const TuningContext& context) {
  const fs::path image = find_still(path, pose.file_name, context.request.images);
  const video::Picture picture = video::read_labelled_image(image, {pose.width, pose.height});
  const Pose labels = labels_from(skeleton, pose.keypoints);
  const auto reaches = [&](const Keypoint& keypoint) {
    return std::hypot(keypoint.x, keypoint.y) > 3 * (picture.size().width + picture.size().height);
  };
  if (!tracking::on_picture(spine_of(labels).centre(), picture.size()) ||
      std::ranges::any_of(labels, reaches)) {
    throw input_error("{}: its labels lie outside the picture, which is {} by {} pixels.",
                      image.string(), picture.size().width, picture.size().height);
  }
  return {tracking::label_still(
              picture, labels, skeleton,
              *context.start.network),  // A video's address names a moment after "&t=".
          pose.source.substr(0, pose.source.find("&t=")), fs::weakly_canonical(image).parent_path(),
          picture.size(), colours_of(picture)};
}

std::vector<LabelledStill> read_stills(const fs::path& path, std::size_t most,
                                       const TuningContext& context) {
  constexpr int kAtOnce = 16;
  const ImagePoses labels = formats::read_coco_keypoints(path).labels;
  const std::vector<ImagePose> poses = usable_poses(labels, path, most, context.tell);
  std::vector<LabelledStill> stills;
  system::WorkerPool pool(context.request.threads);
  for (int first = 0; first < std::ssize(poses); first += kAtOnce) {
    report_progress(context.progress, "Reading the images", first, poses.size());
    std::ranges::move(
        pool.map(
            std::min<int>(kAtOnce, poses.size() - first),
            [&](int i) { return read_still(poses[first + i], labels.skeleton, path, context); }),
        std::back_inserter(stills));
  }
  std::vector<tracking::LabelledLook> close(stills.size());
  std::ranges::transform(stills, close.begin(), [](const auto& one) { return one.looks.front(); });
  if (tracking::has_sides_exchanged(*context.start.network, close, context.request.threads)) {
    throw input_error(
        "{}: its left and right seem to be the viewer's. Label them as the infant's own: with the "
        "head at the top, the left arm is on the right of the picture.",
        path.string());
  }
  return stills;
}

}  // namespace

void add_annotations(TuningPictures& pictures, const std::vector<fs::path>& paths,
                     const TuningContext& context) {
  std::vector<LabelledStill> stills;
  for (const fs::path& path : paths) {
    std::ranges::move(read_stills(path, kMaxStills / paths.size(), context),
                      std::back_inserter(stills));
  }
  std::set<fs::path> folders;
  for (const LabelledStill& still : stills) {
    if (still.source.empty()) {
      folders.insert(still.folder);
    }
  }
  // Up to three may be sets for training, validation and testing, and no videos.
  const bool by_folder = folders.size() > 3;
  if (!folders.empty()) {
    context.tell(
        fmt::format("Images that name no image_source: {}. Those {} are taken to be of one video.",
                    std::ranges::count(stills, "", &LabelledStill::source),
                    by_folder ? "in one folder" : "that look alike"));
  }
  for (LabelledStill& still : stills) {
    if (by_folder && still.source.empty()) {
      still.source = still.folder.filename() /
                     std::to_string(std::distance(folders.begin(), folders.find(still.folder)));
    }
  }
  guess_sources(stills);
  for (LabelledStill& still : stills) {
    tracking::TuningGroup& group = pictures.groups["stills of " + still.source];
    group.kind = tracking::TuningGroup::Kind::kStills;
    std::ranges::move(still.looks, std::back_inserter(group.looks));
    pictures.simulated = false;
  }
}

}  // namespace kinfant::commands
