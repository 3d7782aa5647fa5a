#include "tracking/network/pose_network.h"

#include <gtest/gtest.h>

#include <opencv2/core.hpp>

#include "deep_learning/backbone/backbone.h"
#include "deep_learning/onnx_model.h"
#include "support/errors.h"
#include "support/files.h"
#include "tracking/network/peaks.h"

namespace kinfant::tracking {
namespace {

// Just enough of the protocol-buffer encoding to write a tiny ONNX graph. The numbers are the
// fields' numbers in onnx.proto.

std::string varint(std::uint64_t value) {
  std::string bytes;
  for (; value >= 128; value >>= 7) {
    bytes += static_cast<char>(value | 128);
  }
  return bytes + static_cast<char>(value);
}

std::string number(int field, std::uint64_t value) { return varint(field << 3) + varint(value); }

std::string part(int field, const std::string& bytes) {
  return varint(field << 3 | 2) + varint(bytes.size()) + bytes;
}

std::string constant(const std::string& name, const Shape& shape,
                     const std::vector<float>& values) {
  std::string tensor = number(2, 1) + part(8, name);
  for (const std::int64_t extent : shape) {
    tensor += number(1, extent);
  }
  return part(5,
              tensor + part(9, {reinterpret_cast<const char*>(values.data()), 4 * values.size()}));
}

std::string float_value(int field, const std::string& name, const Shape& shape = {}) {
  std::string extents;
  for (const std::int64_t extent : shape) {
    extents += part(1, number(1, extent));
  }
  return part(field, part(1, name) +
                         part(2, part(1, number(1, 1) + (shape.empty() ? "" : part(2, extents)))));
}

std::string list_attribute(const std::string& name, const std::string& values) {
  return part(5, part(1, name) + number(20, 7) + values);
}

std::string maximum_over(int axis, const std::string& output) {
  const std::string drop_axis = part(5, part(1, "keepdims") + number(20, 2) + number(3, 0));
  return part(1, part(1, "maps") + part(2, output) + part(4, "ReduceMax") +
                     list_attribute("axes", number(8, axis)) + drop_axis) +
         float_value(12, output);
}

/// A network that undoes the given normalisation and shows red as every left joint and blue as
/// every other, from 0 to 1. Heatmaps take every fourth pixel.
std::string colour_finder(bool simcc, std::array<float, 3> mean, std::array<float, 3> deviation,
                          int joints = 17) {
  std::vector<float> weights(3 * joints);
  std::vector<float> biases(joints);
  for (int joint = 0; joint < joints; ++joint) {
    const int channel = joint % 2 == 1 ? 0 : 2;
    weights[3 * joint + channel] = deviation[channel] / 255;
    biases[joint] = mean[channel] / 255;
  }
  const std::string stride = number(8, simcc ? 1 : 4);
  const std::string graph =
      part(1, part(1, "image") + part(1, "weights") + part(1, "biases") + part(2, "maps") +
                  part(4, "Conv") + list_attribute("strides", stride + stride)) +
      constant("weights", {joints, 3, 1, 1}, weights) + constant("biases", {joints}, biases) +
      float_value(11, "image", {1, 3, 256, 192}) +
      (simcc ? maximum_over(2, "x") + maximum_over(3, "y") : float_value(12, "maps"));
  return number(1, 7) + part(8, number(2, 11)) + part(7, graph);
}

// As MMPose's and ViTPose's configurations give them.
constexpr std::array<float, 3> kMean = {0.485F * 255, 0.456F * 255, 0.406F * 255};
constexpr std::array<float, 3> kDeviation = {0.229F * 255, 0.224F * 255, 0.225F * 255};

constexpr Point kRed = {150.3, 80.6};
constexpr Point kBlue = {60.8, 170.2};

double bump(Point at, Point centre, double sigma) {
  return std::exp(-0.5 * dot(at - centre, at - centre) / (sigma * sigma));
}

video::Picture two_blobs() {
  cv::Mat_<cv::Vec3b> rgb(256, 192);
  for (int y = 0; y < rgb.rows; ++y) {
    for (int x = 0; x < rgb.cols; ++x) {
      const Point at = {1.0 * x, 1.0 * y};
      rgb(y, x) = cv::Vec3d(204 * bump(at, kRed, 8), 0, 153 * bump(at, kBlue, 8));
    }
  }
  return video::Picture::from_rgb(rgb);
}

class TinyNetwork : public testing::Test {
 protected:
  Pose estimate(const std::string& model, std::string_view family, const Crop& crop) const {
    return PoseNetwork(folder.write("net.onnx", model), family, Device::kCpu)
        .estimate(two_blobs(), crop);
  }

  static void expect_blobs(const Pose& pose, Joint red, Joint blue) {
    EXPECT_LT(distance(pose[red].position(), kRed), 0.15);
    EXPECT_LT(distance(pose[blue].position(), kBlue), 0.15);
    EXPECT_NEAR(pose[red].confidence, 0.8, 0.04);
    EXPECT_NEAR(pose[blue].confidence, 0.6, 0.04);
  }

  TempFolder folder;
  const Crop whole = crop_of_all({192, 256}, 0);
};

TEST_F(TinyNetwork, RtmPoseGetsNormalisedRgbAndItsJointsReturnToThePicture) {
  const std::string model = colour_finder(true, kMean, kDeviation);
  expect_blobs(estimate(model, "", whole), Joint::kLeftWrist, Joint::kRightWrist);
  expect_blobs(estimate(model, "", {{100, 120}, 300, 2.2}), Joint::kLeftWrist, Joint::kRightWrist);
}

/// A padded convolution that sums a pixel's colours, and then their maximum in each column.
std::string column_finder(const std::string& domain) {
  const std::string pads = number(8, 0) + number(8, 0) + number(8, 0) + number(8, 0);
  const std::string graph =
      part(1, part(1, "image") + part(1, "weights") + part(2, "maps") + part(4, "Conv") +
                  list_attribute("pads", pads) + part(7, domain)) +
      constant("weights", {1, 3, 1, 1}, {1, 1, 1}) + float_value(11, "image", {1, 3, 2, 2}) +
      maximum_over(2, "x");
  return number(1, 7) + part(8, number(2, 11)) + part(7, graph);
}

TEST_F(TinyNetwork, TheBackboneFeedsTheRestOfTheGraph) {
  const std::string model = column_finder("");
  ASSERT_TRUE(deep_learning::Backbone::of(deep_learning::read_graph(model)));
  const OnnxSession session(folder.write("net.onnx", model), Device::kCpu);
  EXPECT_EQ(session.input_shape(), Shape({1, 3, 2, 2}));
  const Tensor sums = session.run({{1, 3, 2, 2}, {1, 2, 3, -4, 1, 1, 1, 1, 0, 5, 0, 0}}).at(0);
  ASSERT_EQ(sums.shape, Shape({1, 1, 2}));
  EXPECT_NEAR(sums.values[0], 4, 0.001);
  EXPECT_NEAR(sums.values[1], 8, 0.001);
}

TEST_F(TinyNetwork, AConvolutionOfAnotherDomainIsNoBackbone) {
  EXPECT_FALSE(
      deep_learning::Backbone::of(deep_learning::read_graph(column_finder("com.microsoft.nchwc"))));
}

TEST_F(TinyNetwork, AMirroredCropExchangesTheSides) {
  const Crop mirrored = {{100, 120}, 300, 0.4, true};
  expect_blobs(estimate(colour_finder(true, kMean, kDeviation), "rtmpose", mirrored),
               Joint::kRightWrist, Joint::kLeftWrist);
}

TEST_F(TinyNetwork, HrNetsCellsLieAtMultiplesOfTheStride) {
  expect_blobs(estimate(colour_finder(false, kMean, kDeviation), "hrnet", whole), Joint::kLeftKnee,
               Joint::kRightKnee);
  expect_blobs(estimate(colour_finder(false, {0, 0, 0}, {255, 255, 255}), "hrnet-qualcomm", whole),
               Joint::kLeftKnee, Joint::kRightKnee);
}

TEST_F(TinyNetwork, VitPosesCornerCellsLieAtTheCornerPixels) {
  const Pose pose = estimate(colour_finder(false, kMean, kDeviation), "", whole);
  EXPECT_NEAR(pose[Joint::kLeftHip].x, kRed.x / 4 * 191 / 47, 0.1);
  EXPECT_NEAR(pose[Joint::kLeftHip].y, kRed.y / 4 * 255 / 63, 0.1);
}

TEST_F(TinyNetwork, ItsFilesCalibrationPutsScoresOnTheCommonScale) {
  const std::string plain = colour_finder(true, kMean, kDeviation);
  const Pose pose = estimate(
      deep_learning::rewritten(plain, {}, ScoreCalibration{0.6, 0.8}.properties()), "", whole);
  EXPECT_NEAR(pose[Joint::kLeftWrist].confidence, kTypicalJointScore, 0.02);
  EXPECT_NEAR(pose[Joint::kRightWrist].confidence, kMinJointScore, 0.02);
  const std::string reversed =
      deep_learning::rewritten(plain, {}, ScoreCalibration{0.8, 0.6}.properties());
  EXPECT_THAT([&] { (void)estimate(reversed, "", whole); }, FailsWith("a higher"));
}

TEST_F(TinyNetwork, SaysWhyAFileIsNoPoseNetwork) {
  const auto load = [&](const std::string& model, std::string_view family) {
    return [=, this] { (void)estimate(model, family, whole); };
  };
  EXPECT_THAT(load("not a network", ""), FailsWith("cannot be loaded as an ONNX network"));
  EXPECT_THAT(load(colour_finder(false, kMean, kDeviation, 16), ""), FailsWith("gives 16 joints"));
  EXPECT_THAT(load(colour_finder(false, kMean, kDeviation), "rtmpose"),
              FailsWith("not those of a 'rtmpose' network"));
}

TEST(HeatmapPeak, AgreesWithTheReferenceOnALopsidedPeak) {
  cv::Mat_<float> heatmap(64, 48);
  for (int y = 0; y < heatmap.rows; ++y) {
    for (int x = 0; x < heatmap.cols; ++x) {
      const Point at = {1.0 * x, 1.0 * y};
      heatmap(y, x) = 0.8 * bump(at, {20.3, 30.6}, 2) + 0.3 * bump(at, {23, 28}, 3);
    }
  }
  const Mode peak = heatmap_modes(heatmap).front();
  // From post_dark_udp in rtmlib 0.0.16, with ViTPose's kernel of 11.
  EXPECT_NEAR(peak.position.x, 20.81891, 1e-3);
  EXPECT_NEAR(peak.position.y, 30.10009, 1e-3);
  EXPECT_NEAR(peak.score, 0.911714, 1e-5);
}

TEST(HeatmapPeak, GivesAFlatMapNoScore) {
  EXPECT_EQ(heatmap_modes(cv::Mat::zeros(64, 48, CV_32F)).front().score, 0);
}

TEST(HeatmapPeak, KeepsASecondMode) {
  cv::Mat_<float> heatmap(64, 48);
  heatmap.forEach([](float& cell, const int* place) {
    const Point at = {1.0 * place[1], 1.0 * place[0]};
    cell = 0.8 * bump(at, {12, 20}, 2) + 0.5 * bump(at, {33.4, 41}, 2);
  });
  const std::vector<Mode> modes = heatmap_modes(heatmap);
  ASSERT_EQ(modes.size(), 2);
  EXPECT_LT(distance(modes[1].position, {33.4, 41}), 0.02);
  EXPECT_NEAR(modes[1].score, 0.5, 0.02);
}

TEST(SimccModes, GivesEachPeakWithItsWidth) {
  const auto row = [](const std::vector<Mode>& peaks) {
    std::vector<float> scores(400);
    for (int bin = 0; bin < 400; ++bin) {
      for (const Mode& peak : peaks) {
        scores[bin] += peak.score * bump({1.0 * bin, 0}, peak.position, peak.width);
      }
    }
    return scores;
  };
  const std::vector<Mode> modes =
      simcc_modes(row({{{100.3, 0}, 0.8, 6}, {{200, 0}, 0.1, 6}, {{300, 0}, 0.5, 6}}),
                  row({{{50.6, 0}, 0.7, 6}}));
  ASSERT_EQ(modes.size(), 2);
  EXPECT_LT(distance(modes[0].position, {100.3, 50.6}), 0.05);
  EXPECT_NEAR(modes[0].score, 0.7, 0.01);
  EXPECT_NEAR(modes[0].width, 6, 0.2);
  EXPECT_LT(distance(modes[1].position, {300, 50.6}), 0.05);
  EXPECT_NEAR(modes[1].score, 0.5, 0.01);
}

}  // namespace
}  // namespace kinfant::tracking
