#include "tracking/network/pose_network.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <opencv2/core.hpp>

#include "core/error.h"
#include "tracking/network/peaks.h"
#include "tracking/picture_geometry.h"

namespace kinfant::tracking {
namespace {

constexpr int kCocoJoints = 17;
constexpr int kHalpeJoints = 26;
constexpr int kWholeBodyJoints = 133;
constexpr const char* kAdaptedName = "the adapted network";

cv::Size input_size_in(const Shape& shape, const std::filesystem::path& path) {
  constexpr int kMaxSide = 1024;
  if (shape.size() != 4 || (shape[1] != 3 && shape[1] > 0) || shape[2] > kMaxSide ||
      shape[3] > kMaxSide) {
    throw input_error("{}: its input is {}, but a pose network takes batch x 3 x height x width.",
                      path.string(), fmt::join(shape, " x "));
  }
  const cv::Size usual(192, 256);
  return shape[2] > 0 && shape[3] > 0 ? cv::Size(shape[3], shape[2]) : usual;
}

Tensor blank_image(cv::Size size) {
  return {{1, 3, size.height, size.width}, std::vector<float>(3 * size.area())};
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
  throw input_error(
      "{}: its outputs are not those of {} network. Kinfant reads two SimCC outputs (RTMPose) or "
      "one of heatmaps (ViTPose, HRNet).",
      path.string(), name.empty() ? "a pose" : fmt::format("a '{}'", name));
}

/// Of row `row` of the outputs, in the pixels of the network's input.
std::vector<Mode> modes_of(std::vector<Tensor>& outputs, int row, Family::Coding coding,
                           cv::Size input) {
  std::vector<Mode> modes;
  cv::Size grid;
  if (coding == Family::Coding::kSimcc) {
    grid = cv::Size(outputs[0].shape[2], outputs[1].shape[2]);
    modes = simcc_modes(std::span(outputs[0].values).subspan(row * grid.width, grid.width),
                        std::span(outputs[1].values).subspan(row * grid.height, grid.height));
  } else {
    grid = cv::Size(outputs[0].shape[3], outputs[0].shape[2]);
    modes = heatmap_modes(cv::Mat(grid, CV_32F, &outputs[0].values[row * grid.area()]));
  }
  const double less = coding == Family::Coding::kUnbiasedHeatmap ? 1 : 0;
  const Point cell{(input.width - less) / (grid.width - less),
                   (input.height - less) / (grid.height - less)};
  for (Mode& mode : modes) {
    mode.position = {mode.position.x * cell.x, mode.position.y * cell.y};
    mode.width *= cell.y;
  }
  return modes;
}

}  // namespace

PoseNetwork::PoseNetwork(const std::filesystem::path& path, std::string_view family, Device device)
    : device_(device),
      session_(path, device),
      calibration_(ScoreCalibration::from(session_.properties(), path.string())),
      card_(TuningCard::from(session_.properties(), path.string())),
      input_size_(input_size_in(session_.input_shape(), path)) {
  // Graphs often leave their outputs' shapes open, so only a run tells them.
  const std::vector<Tensor> outputs = session_.run(blank_image(input_size_));
  family_ = find_family(outputs, family, path);
  const std::int64_t joints = outputs[0].shape[1];
  if (joints != kCocoJoints && joints != kHalpeJoints && joints != kWholeBodyJoints) {
    throw input_error(
        "{}: the network gives {} joints. Kinfant knows the joints of COCO (17), Halpe (26) and "
        "COCO-WholeBody (133).",
        path.string(), joints);
  }
  for (int index = 0; index < kCocoJoints; ++index) {
    joints_.push_back(static_cast<Joint>(index));
  }
  if (joints == kHalpeJoints) {
    joints_.insert(joints_.end(), {Joint::kHead, Joint::kNeck});
  }
  bias_ = card_ ? card_->bias_px : bias_;
  if (!bias_.empty() && bias_.size() != joints_.size()) {
    throw input_error("{}: its card is of a network with other joints.", path.string());
  }
}

PoseNetwork::PoseNetwork(const PoseNetwork& like, std::string_view model, std::vector<Point> bias)
    : device_(like.device_),
      session_(kAdaptedName, model, device_),
      calibration_(ScoreCalibration::from(session_.properties(), kAdaptedName)),
      input_size_(like.input_size_),
      family_(like.family_),
      joints_(like.joints_),
      bias_(std::move(bias)) {}

Skeleton PoseNetwork::skeleton() const {
  std::vector<std::string> names;
  names.reserve(joints_.size());
  for (int index = 0; index < std::ssize(joints_); ++index) {
    names.emplace_back(joint_name(static_cast<Joint>(index)));
  }
  return Skeleton(std::move(names));
}

Tensor PoseNetwork::input_for(const cv::Mat& rgb) const {
  Tensor image = blank_image(rgb.size());
  std::array<cv::Mat, 3> channels;
  cv::split(rgb, channels.data());
  for (int c = 0; c < 3; ++c) {
    cv::Mat plane(rgb.size(), CV_32F, &image.values[c * rgb.total()]);
    cv::Mat_<float> levels(1, 256);  // `convertTo` rounds differently on each kind of processor.
    for (int level = 0; level < levels.cols; ++level) {
      levels(level) = static_cast<float>((level - family_.mean[c]) / family_.deviation[c]);
    }
    cv::LUT(channels[c], levels, plane);
  }
  return image;
}

std::vector<Tensor> PoseNetwork::run(const cv::Mat& rgb) const {
  return session_.run(input_for(rgb));
}

std::vector<Peak> PoseNetwork::peaks_in(const cv::Mat& rgb, const video::View& view) const {
  std::vector<Tensor> outputs = run(rgb);
  std::vector<Peak> peaks;
  for (int row = 0; const Joint joint : joints_) {
    const Point bias = bias_.empty() ? Point{0, 0} : bias_[row];
    for (const Mode& mode : modes_of(outputs, row++, family_.coding, input_size_)) {
      peaks.push_back({is_mirrored(view) ? opposite(joint) : joint,
                       SmallPoint::of(to_picture(view, mode.position - bias)),
                       static_cast<float>(calibration_.apply(mode.score)),
                       static_cast<float>(mode.width * scale_of(view))});
    }
  }
  return peaks;
}

Look PoseNetwork::look(const video::Picture& picture, const Crop& crop) const {
  const video::View view = view_of(crop, input_size_);
  const cv::Mat rgb = picture.rgb(view);
  return {peaks_in(rgb, view), view, rgb};
}

Pose PoseNetwork::estimate(const video::Picture& picture, const Crop& crop) const {
  return best_pose(look(picture, crop).peaks);
}

}  // namespace kinfant::tracking
