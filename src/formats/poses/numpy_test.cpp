#include <map>
#include <random>

#include "support/pose_reading.h"

namespace kinfant::formats {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

constexpr int kArrayFrames = 30;

/// `order` lists the axes: Frames, People, Keypoints and Coordinates. A second person is absent.
std::string array_in(const PoseTrack& track, std::string order, bool fortran_order) {
  const auto length = [&](char axis) {
    return axis == 'F' ? kArrayFrames : axis == 'K' ? 17 : axis == 'C' ? 3 : 2;
  };
  std::vector<int> shape;
  int size = 1;
  for (const char axis : order) {
    shape.push_back(length(axis));
    size *= length(axis);
  }
  if (!fortran_order) {
    std::ranges::reverse(order);
  }
  std::vector<double> values;
  for (int element = 0; element < size; ++element) {
    std::map<char, int> at;
    int rest = element;
    for (const char axis : order) {
      at[axis] = rest % length(axis);
      rest /= length(axis);
    }
    const Keypoint point = at['P'] == 0 ? track.at(at['F'], at['K']) : Keypoint();
    values.push_back(std::array{point.x, point.y, point.confidence}[at['C']]);
  }
  return npy_bytes(shape, values, fortran_order);
}

TEST(NumPy, TellsTheAxesApartInEitherOrderOfStorage) {
  const PoseTrack motion = sample_motion(kArrayFrames);
  for (const char* order : {"FKC", "FPKC", "PFKC", "FCK", "CFK", "KFC", "KCF"}) {
    for (const bool fortran_order : {false, true}) {
      const PoseReadResult read =
          read_text_as_poses(array_in(motion, order, fortran_order), {.fps = 25});
      EXPECT_THAT(limb_positions(read.track), are_those_of(motion)) << order;
      EXPECT_EQ(read.track.at(0, 0).confidence, 1) << order;
    }
  }
  const std::string flat =
      npy_bytes({kArrayFrames, 34}, values_of(motion, {&Keypoint::x, &Keypoint::y}));
  EXPECT_THAT(limb_positions(read_text_as_poses(flat, {.fps = 25}).track), are_those_of(motion));
}

TEST(NumPy, ReadsEachTypeOfNumber) {
  using namespace std::string_literals;
  // 100 and -2, as Python's struct packs them.
  for (const auto& [type, data] : {std::pair("<f2", "\x40\x56\x00\xC0"s),
                                   {">f4", "\x42\xC8\x00\x00\xC0\x00\x00\x00"s},
                                   {"<i2", "\x64\x00\xFE\xFF"s},
                                   {">i4", "\x00\x00\x00\x64\xFF\xFF\xFF\xFE"s}}) {
    const PoseTrack track = read_text_as_poses(npy_bytes(type, {1, 1, 2}, data), {.fps = 25}).track;
    EXPECT_EQ(track.at(0, 0).x, 100) << type;
    EXPECT_EQ(track.at(0, 0).y, -2) << type;
  }
}

TEST(NumPy, TellsDepthFromConfidenceOrAsks) {
  const PoseTrack motion = sample_motion(kArrayFrames);
  const auto array_of = [&](const auto& triplet) {
    std::vector<double> values;
    for (int frame = 0; frame < kArrayFrames; ++frame) {
      for (const Keypoint& point : motion.pose(frame)) {
        std::ranges::copy(triplet(point), std::back_inserter(values));
      }
    }
    return npy_bytes({kArrayFrames, 17, 3}, values);
  };
  const auto upright = [&](double unit) {
    return array_of(
        [=](Keypoint point) { return std::array{unit * point.x, unit, unit * point.y}; });
  };
  for (const std::string& content : {upright(1), npz_bytes({{"keypoints_3d", upright(0.001)}})}) {
    const PoseReadResult read = read_text_as_poses(content, {.fps = 25});
    EXPECT_THAT(limb_positions(read.track), are_those_of(motion));
    EXPECT_THAT(codes_of(read), ElementsAre("poses_from_3d"));
  }
  EXPECT_THAT(reading(upright(0.001)), FailsWith("or x, y and z in metres"));

  std::mt19937 random(3);
  const std::string fractions = array_of([&](Keypoint point) {
    return std::array{point.x / kSamplePictureSize.x, point.y / kSamplePictureSize.y,
                      std::uniform_real_distribution(0.5, 1.0)(random)};
  });
  const PoseReadResult read = read_text_as_poses(fractions, kSampleOptions);
  EXPECT_THAT(limb_positions(read.track), are_those_of(motion));
  EXPECT_THAT(read.findings, IsEmpty());
}

TEST(NumPy, TakesAnArchivesFrameNumbersAndTimes) {
  const PoseTrack track =
      read_text_as_poses(npz_bytes({{"poses", npy_bytes({2, 1, 2}, {50, 60, 51, 61})},
                                    {"frames", npy_bytes({2}, {4, 6})},
                                    {"timestamps", npy_bytes({2}, {0, 80})}}))
          .track;
  EXPECT_THAT(track.times_s(), ElementsAre(0, 0.04, 0.08));
  EXPECT_EQ(track.at(2, 0).x, 51);
}

TEST(NumPy, NamesTheCauseOfWhatItCannotRead) {
  const std::string pose = npy_bytes({1, 1, 2}, {50, 60});
  const std::vector<std::pair<std::string, std::string>> cases = {
      {pose.substr(0, pose.size() - 1), "cut short"},
      {npy_bytes("|O", {3}, "a pickle"), "never unpickled"},
      {npy_bytes({5}, {1, 2, 3, 4, 5}), "shape is (5)"},
      {npy_bytes("<f4", {0, 17, 2}, ""), "shape is (0, 17, 2)"},
      {npy_bytes("<f4", {2'000'000, 17, 2}, ""), "more than 60000000 values"},
      {npz_bytes({{"a", pose}, {"b", pose}}), "which of its arrays (a, b)"},
      {npz_bytes({{"a", pose}}).substr(0, 60), "cut short"}};
  for (const auto& [content, cause] : cases) {
    EXPECT_THAT(reading(content), FailsWith(cause));
  }
}

}  // namespace
}  // namespace kinfant::formats
