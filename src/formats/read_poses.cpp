#include "formats/read_poses.h"

#include <algorithm>
#include <array>
#include <boost/regex.hpp>

#include "core/error.h"
#include "core/input_file.h"
#include "core/sha256.h"
#include "formats/mirrored_poses.h"
#include "formats/poses/follow_infant.h"
#include "formats/poses/frame_times.h"
#include "formats/poses/joint_names.h"
#include "formats/poses/pose_format.h"
#include "formats/text.h"

namespace kinfant {
namespace fs = std::filesystem;
namespace {

/// The first that recognises an input reads it, so a loose layout stands after the strict ones.
constexpr std::array kFormats = {&kOpenPoseFolder, &kMiniRgbdFolder, &kOpenPoseJson,
                                 &kMmPoseJson,     &kAlphaPoseJson,  &kSleapH5,
                                 &kDeepLabCutH5,   &kDeepLabCutCsv,  &kSleapCsv,
                                 &kNtnuCsv,        &kMediaPipeCsv,   &kKinfantCsv};

[[noreturn]] void refuse_unknown(const PoseInput& input) {
  constexpr std::string_view kAdvice =
      "Kinfant reads its own pose files and those of OpenPose, DeepLabCut, MMPose, AlphaPose, "
      "SLEAP, MediaPipe, MINI-RGBD and NTNU.";
  if (input.table) {
    throw InputError(
        "{}: is not a pose file: the header, which starts with '{}', has no columns "
        "such as left_wrist_x and left_wrist_y. {}",
        input.table->where(), excerpt(input.table->header().front()), kAdvice);
  }
  throw InputError("{}: is {}, but holds no poses in a known layout. {}", input.path.string(),
                   input.kind == PoseInput::Kind::kJson ? "JSON" : "HDF5", kAdvice);
}

bool marked_as_mirrored(TableReader table) {
  static const boost::regex one("1([.,]0+)?");
  const std::optional<int> column = table.find_column(kMirrored);
  return column && table.next_row() && regex_match(table.text(*column), one);
}

struct FileContent {
  const PoseFormat* format;
  Detections detections;
  bool mirrored;
};

/// The file's text is freed on return, before the track takes its memory.
FileContent read_detections(const fs::path& path) {
  const PoseInput input(path);
  for (const PoseFormat* format : kFormats) {
    if (format->kind == input.kind && format->recognises(input)) {
      return {format, format->read(input), input.table && marked_as_mirrored(*input.table)};
    }
  }
  refuse_unknown(input);
}

bool holds_fractions(const Detections& detections) {
  const auto [low, high] = detections.coordinate_range();
  return !detections.from_3d && low >= -detections.fraction_margin &&
         high <= 1 + detections.fraction_margin;
}

/// Asks for all that is lacking at once.
void require_picture_size(const Detections& detections, const PoseReadOptions& options) {
  if (!options.picture_size) {
    throw InputError(
        "{}: its coordinates are fractions of the picture's width and height, and angles depend "
        "on both. Give the video's size with --picture-size, as in 1920x1080.{}",
        detections.name(),
        detections.times().empty() && !options.fps
            ? " It holds no frame rate either: give that with --fps."
            : "");
  }
}

Finding finding_for_3d() {
  return {.code = "poses_from_3d",
          .message =
              "The file holds a network's 3D estimates, not places in the picture. They were "
              "taken as the camera sees them, in millimetres, and cannot show who is who. The "
              "tool's 2D output is the better input."};
}

}  // namespace

bool is_pose_input(const fs::path& path) {
  if (fs::is_directory(path)) {
    return true;
  }
  // Every video container has zero bytes near its start, but for raw frames behind a text header.
  const std::string start = read_start(path);
  return is_hdf5(start) || has_utf16_byte_order_mark(start) ||
         (start.find('\0') == std::string::npos && !start.starts_with("YUV4MPEG"));
}

PoseReadResult read_poses(const fs::path& path, PoseReadOptions options,
                          const std::function<double()>& rate_hz) {
  if (!is_pose_input(path)) {
    throw InputError(
        "{}: is not a pose file, which is text or HDF5. To get poses from a video, run "
        "'kinfant analyze'. Save a workbook as CSV.",
        path.string());
  }
  auto [format, detections, mirrored] = read_detections(path);
  if (detections.frame_count() == 0) {
    throw InputError("{}: holds no frames. Export the poses again.", path.string());
  }
  if (detections.point_names().empty()) {  // Nobody was ever found.
    detections.set_point_names(Skeleton::coco17().names());
  }
  require_pose_limits(detections.frame_count(), std::ssize(detections.point_names()),
                      path.string());
  if (rate_hz && !options.fps && detections.times().empty()) {
    options.fps = rate_hz();
  }
  if (holds_fractions(detections)) {
    require_picture_size(detections, options);
    detections.transform({0, 0}, *options.picture_size);
  }
  std::vector<double> times_s = frame_times_s(detections, options.fps);
  auto [skeleton, findings] =
      match_joints(detections.point_names(), options.joint_names, path.string());
  const FollowedInfant infant = follow_infant(detections, skeleton, options);
  findings.insert(findings.end(), infant.findings.begin(), infant.findings.end());
  if (detections.from_3d) {
    findings.push_back(finding_for_3d());
  }
  if (mirrored) {
    findings.push_back(mirrored_finding());
  }

  PoseTrack track(std::move(skeleton), std::move(times_s));
  for (const int entry : infant.entries) {
    const int frame = detections.entries()[entry].frame - detections.first_frame();
    std::ranges::copy(detections.pose(entry), track.pose(frame).begin());
  }
  track.set_source(detections.source.empty() ? std::string(format->source) : detections.source);
  return {std::move(track), std::string(format->name), std::move(findings),
          detections.first_frame(), detections.tracker_revision};
}

std::string sha256_of_input(const fs::path& path) {
  if (!fs::is_directory(path)) {
    return sha256_of_file(path);
  }
  std::string listing;
  for (const FrameFile& file : list_frame_files(path)) {
    listing += fmt::format("{} {}\n", sha256_of_file(file.path), file.number);
  }
  return sha256(listing);
}

}  // namespace kinfant
