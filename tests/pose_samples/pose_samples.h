#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "kinfant/pose_track.h"

// Pose files made from each format's description, sharing no code with the readers and writers.

namespace kinfant {

inline constexpr double kSampleFps = 25;
inline constexpr Point kSamplePictureSize = {1024, 512};

/// A kicking, waving infant with a trunk of 100 pixels around (300, 250), in COCO-17. Frame 3 is
/// empty, and frame 5 lacks the left wrist.
PoseTrack sample_motion(int frame_count);

struct PoseSample {
  std::string name;
  std::string format;  // As `read_pose_file` should report it.
  std::string source;
  /// Writes the track's limb joints, and other points where the format has them, to `path`, which
  /// becomes a file or a folder.
  void (*write)(const std::filesystem::path& path, const PoseTrack& track);
};

const std::vector<PoseSample>& pose_samples();

/// A folder of OpenPose frames in COCO-18 with id -1. The order of the people changes every frame.
void write_openpose_crowd(const std::filesystem::path& folder,
                          const std::vector<PoseTrack>& people);

void write_deeplabcut_table(const std::filesystem::path& path, const PoseTrack& track);
void write_deeplabcut_fixed(const std::filesystem::path& path, const PoseTrack& track);
void write_sleap_h5(const std::filesystem::path& path, const PoseTrack& track);
void write_sleap_h5_frames_first(const std::filesystem::path& path, const PoseTrack& track);
void write_npy(const std::filesystem::path& path, const PoseTrack& track);
void write_npz(const std::filesystem::path& path, const PoseTrack& track);

/// These members of each point of each frame, in that order.
std::vector<double> values_of(const PoseTrack& track,
                              const std::vector<double Keypoint::*>& members);

/// An .npy file of NumPy's `type`, such as "<f4", or of doubles.
std::string npy_bytes(std::string_view type, const std::vector<int>& shape, std::string_view data,
                      bool fortran_order = false);
std::string npy_bytes(const std::vector<int>& shape, const std::vector<double>& values,
                      bool fortran_order = false);

/// An .npz file of such files, by their names.
std::string npz_bytes(const std::vector<std::pair<std::string, std::string>>& arrays);

}  // namespace kinfant
