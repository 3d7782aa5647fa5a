#include "tracking/network/pose_network.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <opencv2/core.hpp>

#include "core/error.h"
#include "tracking/network/peaks.h"
#include "tracking/picture_geometry.h"

namespace kinfant {
namespace {

constexpr int kCocoJoints = 17;
constexpr int kHalpeJoints = 26;
constexpr int kWholeBodyJoints = 133;
constexpr int kHalpeHead = 17;
constexpr int kHalpeNeck = 18;

cv::Size input_size(const Shape& shape, const std::filesystem::path& path) {
  constexpr int kMaxSide = 1024;
  if (shape.size() != 4 || (shape[1] != 3 && shape[1] > 0) || shape[2] > kMaxSide ||
      shape[3] > kMaxSide) {
    throw InputError("{}: its input is {}, but a pose network takes batch x 3 x height x width.",
                     path.string(), fmt::join(shape, " x "));
  }
  const cv::Size usual(192, 256);
  return shape[2] > 0 && shape[3] > 0 ? cv::Size(shape[3], shape[2]) : usual;
}

Tensor blank_image(cv::Size size) {
  return {{1, 3, size.height, size.width}, std::vector<float>(3 * size.area())};
}

Tensor normalise(const cv::Mat& rgb, const Family& family) {
  Tensor image = blank_image(rgb.size());
  std::array<cv::Mat, 3> channels;
  cv::split(rgb, channels.data());
  for (int c = 0; c < 3; ++c) {
    cv::Mat plane(rgb.size(), CV_32F, &image.values[c * rgb.total()]);
    channels[c].convertTo(plane, CV_32F, 1 / family.deviation[c],
                          -family.mean[c] / family.deviation[c]);
  }
  return image;
}

bool has_coding(const std::vector<Tensor>& outputs, Family::Coding coding) {
  const bool simcc = coding == Family::Coding::kSimcc;
  const auto fits = [&](const Tensor& output) {
    return output.shape.size() == (simcc ? 3 : 4) && output.shape[1] == outputs[0].shape[1] &&
           output.shape[2] > 1 && output.shape.back() > 1 && !output.values.empty();
  };
  return outputs.size() == (simcc ? 2 : 1) && std::ranges::all_of(outputs, fits);
}

Family find_family(const std::vector<Tensor>& outputs, std::string_view name,
                   const std::filesystem::path& path) {
  for (const Family& family : kFamilies) {
    if ((name.empty() || name == family.name) && has_coding(outputs, family.coding)) {
      return family;
    }
  }
  throw InputError(
      "{}: its outputs are not those of {} network. Kinfant reads two SimCC outputs (RTMPose) or "
      "one of heatmaps (ViTPose, HRNet).",
      path.string(), name.empty() ? "a pose" : fmt::format("a '{}'", name));
}

}  // namespace

PoseNetwork::PoseNetwork(const std::filesystem::path& path, std::string_view family, Device device)
    : session_(path, device), input_size_(input_size(session_.input_shape(), path)) {
  // Graphs often leave their outputs' shapes open, so only a run tells them.
  const std::vector<Tensor> outputs = session_.run(blank_image(input_size_));
  family_ = find_family(outputs, family, path);
  const std::int64_t joints = outputs[0].shape[1];
  if (joints != kCocoJoints && joints != kHalpeJoints && joints != kWholeBodyJoints) {
    throw InputError(
        "{}: the network gives {} joints. Kinfant knows the joints of COCO (17), Halpe (26) and "
        "COCO-WholeBody (133).",
        path.string(), joints);
  }
  has_head_ = joints == kHalpeJoints;
}

Skeleton PoseNetwork::skeleton() const {
  std::vector<std::string> names = Skeleton::coco17().names();
  if (has_head_) {
    names.emplace_back(joint_name(Joint::kNeck));
    names.emplace_back(joint_name(Joint::kHead));
  }
  return Skeleton(std::move(names));
}

Keypoint PoseNetwork::decode(std::vector<Tensor>& outputs, int index) const {
  Keypoint peak;
  cv::Size grid;
  if (family_.coding == Family::Coding::kSimcc) {
    grid = cv::Size(outputs[0].shape[2], outputs[1].shape[2]);
    peak = simcc_peak(std::span(outputs[0].values).subspan(index * grid.width, grid.width),
                      std::span(outputs[1].values).subspan(index * grid.height, grid.height));
  } else {
    grid = cv::Size(outputs[0].shape[3], outputs[0].shape[2]);
    peak = heatmap_peak(cv::Mat(grid, CV_32F, &outputs[0].values[index * grid.area()]));
  }
  const double less = family_.coding == Family::Coding::kUnbiasedHeatmap ? 1 : 0;
  peak.x *= (input_size_.width - less) / (grid.width - less);
  peak.y *= (input_size_.height - less) / (grid.height - less);
  return peak;
}

Pose PoseNetwork::estimate(const Picture& picture, const Crop& crop) const {
  const View view = view_of(crop, input_size_);
  std::vector<Tensor> outputs = session_.run(normalise(picture.rgb(view), family_));
  const auto joint = [&](int index) {
    const Keypoint peak = decode(outputs, index);
    return keypoint_at(to_picture(view, peak.position()), peak.confidence);
  };
  Pose pose;
  for (int index = 0; index < kCocoJoints; ++index) {
    pose[index] = joint(index);
  }
  if (has_head_) {
    pose[Joint::kHead] = joint(kHalpeHead);
    pose[Joint::kNeck] = joint(kHalpeNeck);
  }
  return crop.mirrored ? swap_sides(pose) : pose;
}

}  // namespace kinfant
