#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tracking/pose.h"
#include "video/picture.h"

namespace kinfant::tracking {

/// Past this many labelled images, training would need over 4 GB.
inline constexpr int kMaxTrainingImages = 2000;
inline constexpr int kMinTrainingImages = 10;
inline constexpr int kMaxBackgrounds = 200;

/// A small copy of a picture, with the infant's joints in it.
struct PartExample {
  video::Picture picture;
  Pose pose;      // All missing in a picture without an infant.
  int group = 0;  // Cross-validation keeps the examples of a group together.
};

struct PartExamples {
  std::vector<PartExample> infants;
  // Where negatives are sought.
  std::vector<PartExample> backgrounds;  // Around some of those infants.
  std::vector<PartExample> empties;
};

/// Why these labels cannot be learned from, as a clause; nothing if they can.
[[nodiscard]] std::optional<std::string> label_problem(const Pose& labels, cv::Size picture);

/// A close-up of an infant whose labels have no problem. Without a neck among them it gets the
/// middle of the shoulders.
[[nodiscard]] PartExample infant_example(const video::Picture& picture, Pose labels, int group);

/// The surroundings of such an infant, whose place is remembered so that it is not taken for one.
[[nodiscard]] PartExample background_example(const video::Picture& picture, const Pose& labels);

/// A picture in which there is no infant.
[[nodiscard]] PartExample empty_example(const video::Picture& picture);

}  // namespace kinfant::tracking
