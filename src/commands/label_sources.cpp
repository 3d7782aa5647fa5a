#include "commands/label_sources.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "core/error.h"
#include "formats/coco_keypoints.h"
#include "formats/mirrored_poses.h"
#include "formats/text.h"
#include "loading/video_labels.h"
#include "tracking/dpm/training/part_examples.h"
#include "video/read_image.h"
#include "video/video_reader.h"

namespace kinfant::commands {
namespace fs = std::filesystem;
namespace {

LabelSource read_annotations(const fs::path& path, const LabelOptions& options,
                             const Progress& progress) {
  const formats::CocoAnnotations file =
      formats::read_coco_keypoints(path, options.poses.joint_names);
  const ImagePoses& annotations = file.labels;
  std::map<std::string, int> people;
  for (const ImagePose& pose : annotations.poses) {
    ++people[pose.file_name];
  }
  LabelSource source{.labels_file = path, .kind = "from COCO annotations"};
  int done = 0;
  for (const ImagePose& pose : annotations.poses) {
    report_progress(progress, "Checking the annotations", done++, annotations.poses.size());
    const int count = std::exchange(people[pose.file_name], 0);
    if (count == 0) {
      continue;
    }
    LabelledImage image{.labels = labels_from(annotations.skeleton, pose.keypoints),
                        .still = find_still(path, pose.file_name, options.images)};
    const cv::Size size = video::read_labelled_image(image.still, {pose.width, pose.height}).size();
    const std::optional<std::string> problem = count > 1
                                                   ? "several people are labelled in it"
                                                   : tracking::label_problem(image.labels, size);
    if (problem) {
      source.left_out.push_back(fmt::format("{} is left out: {}.", image.still.string(), *problem));
    } else {
      source.images.push_back(std::move(image));
    }
  }
  return source;
}

fs::path poses_beside(const fs::path& video) {
  for (const char* extension : {".csv", ".json", ".h5", ".npz", ".npy"}) {
    if (fs::path path = fs::path(video).replace_extension(extension); fs::exists(path)) {
      return path;
    }
  }
  throw input_error(
      "{}: has no pose file beside it. Save its labels as {}; the poses.csv that 'kinfant analyze' "
      "writes will do.",
      video.string(), fs::path(video).replace_extension(".csv").string());
}

LabelSource read_labelled_video(const fs::path& path, const LabelOptions& options) {
  const video::VideoInfo video = video::VideoReader(path).info();
  const fs::path poses = poses_beside(path);
  const formats::PoseReadResult read = loading::read_video_labels(poses, path, options.poses);
  if (formats::says_mirrored(read.findings)) {
    throw input_error(
        "{}: was made with --mirror, so its poses are not in the video's pixels. Analyse the video "
        "without --mirror for its labels; the model will serve with --mirror too.",
        poses.string());
  }
  const PoseTrack& track = read.track;
  const int steps = track.frame_count() - 1;
  LabelSource source{.video = path,
                     .labels_file = poses,
                     .last_frame = read.first_frame + steps,
                     .frame_s = steps > 0 ? track.time_s(steps) / steps : 0,
                     .kind = loading::origin_of(track),
                     .simulated = video.comment == kSimulatedSource};
  int bad_count = 0;
  std::string first_problem;
  for (int row = 0; row <= steps; ++row) {
    const double time_s = read.first_frame * source.frame_s + track.time_s(row);
    const LabelledImage image{.labels = labels_from(track.skeleton(), track.pose(row)),
                              .frame = read.first_frame + row};
    if (!options.trim.contains(time_s) || std::ranges::none_of(image.labels, &Keypoint::present)) {
      continue;
    }
    const std::optional<std::string> problem = tracking::label_problem(image.labels, video.size);
    if (!problem) {
      source.images.push_back(image);
    } else if (bad_count++ == 0) {
      first_problem = fmt::format("In frame {}, the first, {}.", image.frame, *problem);
    }
  }
  if (bad_count > 0) {
    source.left_out.push_back(fmt::format("{}: {} of {} labelled frames are left out. {}",
                                          poses.string(), bad_count,
                                          bad_count + source.images.size(), first_problem));
  } else if (source.images.empty()) {
    source.left_out.push_back(fmt::format("{}: no frame to be used has labels.", poses.string()));
  }
  return source;
}

}  // namespace

Pose labels_from(const Skeleton& skeleton, std::span<const Keypoint> keypoints) {
  Pose labels;
  for (int index = 0; index < skeleton.size(); ++index) {
    const std::optional<Joint> joint = joint_named(skeleton.names()[index]);
    if (joint && !(keypoints[index].confidence < tracking::kMinJointScore)) {
      labels[*joint] = keypoints[index];
    }
  }
  return labels;
}

fs::path find_still(const fs::path& annotations, const fs::path& name, const fs::path& images) {
  const fs::path beside = annotations.parent_path();
  for (const fs::path& folder :
       images.empty() ? std::vector{beside, beside / "images"} : std::vector{images}) {
    if (fs::exists(folder / name)) {
      return folder / name;
    }
  }
  throw input_error("{}: the image {} is not in {}. Name the images' folder with --images.",
                    annotations.string(), formats::excerpt(name.string()),
                    images.empty() ? "the same folder" : images.string());
}

LabelSource read_label_source(const fs::path& input, const LabelOptions& options,
                              const Progress& progress) {
  if (!formats::is_pose_input(input)) {
    return read_labelled_video(input, options);
  }
  if (formats::lower_case(input.extension().string()) != ".json") {
    throw input_error(
        "{}: is neither a video nor COCO annotations in a .json file. For a pose file, name the "
        "video that lies beside it; for a folder, the videos in it.",
        input.string());
  }
  return read_annotations(input, options, progress);
}

std::vector<LabelSource> thinned(std::vector<LabelSource> sources, int count) {
  std::vector<int> order(sources.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](int i) { return sources[i].images.size(); });
  std::size_t sources_left = sources.size();
  for (const int index : order) {
    const std::vector<LabelledImage> all = std::exchange(sources[index].images, {});
    const std::size_t share = std::min(all.size(), count / sources_left--);
    for (std::size_t i = 0; i < share; ++i) {
      sources[index].images.push_back(all[(2 * i + 1) * all.size() / (2 * share)]);
    }
    count -= static_cast<int>(share);
  }
  return sources;
}

}  // namespace kinfant::commands
