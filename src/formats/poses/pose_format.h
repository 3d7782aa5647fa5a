#pragma once

#include <string_view>

#include "formats/poses/detections.h"
#include "formats/poses/pose_input.h"

namespace kinfant::formats {

/// One way of storing poses. Both functions are called only with an input of its `kind`.
struct PoseFormat {
  std::string_view name;    // For people.
  std::string_view source;  // The tool, for poses whose file names no other origin.
  PoseInput::Kind kind;
  bool (*recognises)(const PoseInput&);
  Detections (*read)(const PoseInput&);
};

extern const PoseFormat kAlphaPoseFolder;
extern const PoseFormat kAlphaPoseJson;
extern const PoseFormat kDeepLabCutCsv;
extern const PoseFormat kDeepLabCutH5;
extern const PoseFormat kKinfantCsv;
extern const PoseFormat kLongTable;
extern const PoseFormat kMediaPipeCsv;
extern const PoseFormat kMiniRgbdFolder;
extern const PoseFormat kMmPoseFolder;
extern const PoseFormat kMmPoseJson;
extern const PoseFormat kNtnuCsv;
extern const PoseFormat kNumPyArrays;
extern const PoseFormat kOpenPoseFolder;
extern const PoseFormat kOpenPoseJson;
extern const PoseFormat kSleapCsv;
extern const PoseFormat kSleapH5;
extern const PoseFormat kYoloFolder;

}  // namespace kinfant::formats
