// NumPy's arrays of poses: one .npy file, or an .npz archive that may also hold their scores, the
// points' names, the frames' numbers and times, and the frame rate.

#include <fmt/ranges.h>

#include <algorithm>
#include <deque>
#include <map>

#include "core/error.h"
#include "formats/poses/clock.h"
#include "formats/poses/numbered_skeletons.h"
#include "formats/poses/pose_array.h"
#include "formats/poses/pose_format.h"
#include "formats/sheets/zip_archive.h"
#include "formats/text.h"

namespace kinfant::formats {
namespace {

constexpr std::size_t kMaxUnpackedBytes = 512 << 20;
constexpr std::size_t kMaxArrays = 100;

/// By `column_key` of their names.
using Arrays = std::map<std::string, NpyArray>;

bool holds_any(std::string_view key, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(
      words, [key](std::string_view word) { return key.find(word) != std::string_view::npos; });
}

bool is_score(std::string_view key) { return holds_any(key, {"score", "conf", "likeli", "visib"}); }

/// `members` keeps the bytes that the arrays point into.
Arrays unpack(const PoseInput& input, std::deque<std::string>& members) {
  const std::string name = input.path.string();
  Arrays arrays;
  if (is_npy(input.content)) {
    arrays.try_emplace("", input.content, name);
    return arrays;
  }
  ZipReader archive(input.content, name, kMaxUnpackedBytes, "Save the poses by themselves.");
  const std::vector<std::string> names = archive.names();
  if (names.size() > kMaxArrays) {
    throw input_error("{}: holds more than {} arrays, which is the limit.", name, kMaxArrays);
  }
  for (const std::string& member : names) {
    if (constexpr std::string_view kEnding = ".npy"; member.ends_with(kEnding)) {
      members.push_back(archive.read(member).value_or(""));
      arrays.try_emplace(column_key(member.substr(0, member.size() - kEnding.size())),
                         members.back(), name);
    }
  }
  return arrays;
}

/// The only array that can be the poses. Of several, it is the one named so, and 2D before 3D.
std::string key_of_poses(const Arrays& arrays, const std::string& name) {
  std::vector<std::string> keys;
  for (const auto& [key, array] : arrays) {
    keys.push_back(key);
  }
  const auto prefer = [&keys](const auto& test) {
    if (std::ranges::any_of(keys, test)) {
      std::erase_if(keys, std::not_fn(test));
    }
  };
  prefer([](const std::string& key) { return !is_score(key); });
  prefer([&](const std::string& key) { return arrays.at(key).shape().size() >= 2; });
  prefer([&](const std::string& key) { return arrays.at(key).shape().size() >= 3; });
  prefer([](const std::string& key) {
    return holds_any(key, {"keypoint", "kp", "pose", "landmark", "joint", "position", "xy"});
  });
  prefer([](const std::string& key) { return !holds_any(key, {"3d", "world"}); });
  if (keys.size() != 1) {
    std::ranges::transform(keys, keys.begin(), excerpt);
    throw input_error("{}: which of its arrays ({}) holds the poses? Save only one as 'keypoints'.",
                      name, first_few(keys));
  }
  return keys.front();
}

/// The first of these that holds so many numbers.
const Arrays::value_type* find_numbers(const Arrays& arrays, std::span<const std::string_view> keys,
                                       std::size_t size) {
  for (const std::string_view key : keys) {
    const auto found = arrays.find(std::string(key));
    if (found != arrays.end() && found->second.holds_numbers() && found->second.size() == size) {
      return &*found;
    }
  }
  return nullptr;
}

std::vector<std::string> point_names(const Arrays& arrays) {
  std::vector<std::string> names;
  for (const auto& [key, array] : arrays) {
    if (names.empty() && array.holds_text() && array.size() > 1 &&
        array.size() <= kMaxPointsPerPose && !holds_any(key, {"track", "file", "image", "img"}) &&
        holds_any(key, {"name", "joint", "keypoint", "node", "part", "landmark", "label"})) {
      for (std::size_t i = 0; i < array.size(); ++i) {
        names.push_back(array.text(i));
      }
    }
  }
  return names;
}

/// The number of each frame, with its time where the arrays give one.
std::vector<int> add_frames(Detections& detections, const Arrays& arrays, std::size_t count) {
  constexpr std::array<std::string_view, 8> kWordsForFrames = {
      "frame",     "frames",     "frame_idx",     "frame_id",
      "frame_ids", "frame_inds", "frame_indices", "frame_numbers"};
  constexpr std::array<std::string_view, 3> kWordsForRate = {"fps", "frame_rate", "framerate"};
  const auto* numbers = find_numbers(arrays, kWordsForFrames, count);
  const auto* times = find_numbers(arrays, kWordsForTime, count);
  const auto* rate = find_numbers(arrays, kWordsForRate, 1);
  std::vector<int> frames;
  std::vector<double> ticks;
  for (std::size_t i = 0; i < count; ++i) {
    frames.push_back(detections.add_frame(numbers != nullptr ? numbers->second.number(i)
                                                             : static_cast<double>(i)));
    if (times != nullptr) {
      ticks.push_back(times->second.number(i));
    }
  }
  const auto clock = times != nullptr ? video_clock(times->first, ticks) : std::nullopt;
  detections.has_computer_times = times != nullptr && !clock;
  const double rate_hz = rate != nullptr ? rate->second.number(0) : kMissing;
  for (std::size_t i = 0; i < count && (clock || rate_hz > 0); ++i) {
    detections.add_time(frames[i], clock ? ticks[i] / clock->ticks_per_s : frames[i] / rate_hz,
                        detections.name());
  }
  return frames;
}

/// What one of the values does, over all points that are there.
struct ValueSummary {
  double low = kMissing;
  double high = kMissing;
  double travel = 0;  // From frame to frame, in sum.
};

ValueSummary summary_of(const PoseArray& poses, std::size_t value) {
  ValueSummary summary;
  for (std::size_t track = 0; track < poses.person_count() * poses.point_count(); ++track) {
    const std::size_t person = track / poses.point_count();
    const std::size_t point = track % poses.point_count();
    double before = kMissing;
    for (std::size_t frame = 0; frame < poses.frame_count(); ++frame) {
      const Point place = {poses.at(frame, person, point, 0), poses.at(frame, person, point, 1)};
      const double now = place.present() && !marks_missing(place)
                             ? poses.at(frame, person, point, value)
                             : kMissing;
      summary.low = std::fmin(summary.low, now);
      summary.high = std::fmax(summary.high, now);
      summary.travel += std::fmax(0, std::abs(now - before));
      before = now;
    }
  }
  return summary;
}

/// Whether the third of three values is z and not a confidence. Throws InputError if it may be
/// either.
bool third_is_depth(const PoseArray& poses, const PoseInput& input) {
  constexpr double kLowestScore = -0.05;
  constexpr double kHighestUsualScore = 1.5;
  constexpr double kHighestScore = 15;  // Some networks' are not probabilities.
  constexpr double kOutsidePicture = 0.1;
  constexpr double kRougherThanPlaces = 3;
  const ValueSummary x = summary_of(poses, 0);
  const ValueSummary y = summary_of(poses, 1);
  const ValueSummary third = summary_of(poses, 2);
  const double low = std::min(x.low, y.low);
  const double high = std::max(x.high, y.high);
  if (third.low < kLowestScore && third.low != -1) {
    return true;
  }
  if (!(third.high > third.low)) {
    return false;
  }
  if (high - low > Detections::kUsualFractionMargin) {
    return third.high > kHighestScore;
  }
  if (third.travel > kRougherThanPlaces * std::max(x.travel, y.travel)) {
    return false;
  }
  if (third.high > kHighestUsualScore) {
    return true;
  }
  if (input.options.picture_size) {
    return false;
  }
  if (low < -kOutsidePicture || high > 1 + kOutsidePicture) {
    return true;
  }
  throw input_error(
      "{}: its values may be x, y and a confidence in fractions of the picture, or x, y and z in "
      "metres. For the first, give the video's size with `picture_size`. For the second, save "
      "them in millimetres, or with numpy.savez under the name keypoints_3d.",
      input.path.string());
}

Detections read_numpy(const PoseInput& input) {
  Detections detections(input.path.string());
  std::deque<std::string> members;
  const Arrays arrays = unpack(input, members);
  const std::string key = key_of_poses(arrays, detections.name());
  std::vector<std::string> names = point_names(arrays);
  const PoseArray poses(arrays.at(key),
                        names.empty() ? likely_point_counts(input.options.skeleton)
                                      : std::vector{static_cast<int>(names.size())},
                        detections.name());
  require_pose_limits(static_cast<std::int64_t>(poses.frame_count() * poses.person_count()),
                      static_cast<std::int64_t>(poses.point_count()), detections.name());
  std::optional<PoseArray> scores;
  for (const auto& [other, array] : arrays) {
    scores = !scores && other != key && is_score(other) ? poses.alike(array) : scores;
  }
  const std::vector<int> frames = add_frames(detections, arrays, poses.frame_count());
  const bool has_z =
      poses.value_count() == 4 ||
      (poses.value_count() == 3 &&
       (scores || holds_any(key, {"3d", "world", "xyz"}) || third_is_depth(poses, input)));
  const bool has_confidence = poses.value_count() > (has_z ? 3 : 2);
  constexpr std::size_t kMediaPipeCount = 33;
  detections.z_points_from_camera = poses.point_count() == kMediaPipeCount;

  std::vector<Keypoint> pose(poses.point_count());
  std::vector<double> depths(has_z ? pose.size() : 0);
  if (names.size() == pose.size()) {
    detections.set_point_names(std::move(names));
  }
  detections.number_points_once(pose);
  for (std::size_t slot = 0; slot < frames.size(); ++slot) {
    for (std::size_t person = 0; person < poses.person_count(); ++person) {
      for (std::size_t point = 0; point < pose.size(); ++point) {
        const auto value = [&](std::size_t which) { return poses.at(slot, person, point, which); };
        const double own = has_confidence ? value(poses.value_count() - 1) : kMissing;
        pose[point] = {value(0), value(1), scores ? scores->at(slot, person, point, 0) : own};
        if (has_z) {
          depths[point] = value(2);
        }
      }
      detections.add_pose(frames[slot], poses.person_count() == 1 ? kOnlyPerson : "", pose, depths);
    }
  }
  return detections;
}

}  // namespace

const PoseFormat kNumPyArrays = {"NumPy array", "", PoseInput::Kind::kNumPy,
                                 [](const PoseInput&) { return true; }, read_numpy};

}  // namespace kinfant::formats
