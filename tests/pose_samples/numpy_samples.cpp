#include <fmt/ranges.h>

#include <boost/crc.hpp>
#include <fstream>

#include "pose_samples/pose_samples.h"

namespace kinfant {
namespace {

std::string little_endian(std::size_t value, int width) {
  std::string bytes;
  for (int i = 0; i < width; ++i, value >>= 8U) {
    bytes += static_cast<char>(value & 255U);
  }
  return bytes;
}

}  // namespace

std::string npy_bytes(std::string_view type, const std::vector<int>& shape, std::string_view data,
                      bool fortran_order) {
  const std::string header = fmt::format(
      "{{'descr': '{}', 'fortran_order': {}, 'shape': ({}{}), }}\n", type,
      fortran_order ? "True" : "False", fmt::join(shape, ", "), shape.size() == 1 ? "," : "");
  return std::string("\x93NUMPY\x01\x00", 8) + little_endian(header.size(), 2) + header +
         std::string(data);
}

std::string npy_bytes(const std::vector<int>& shape, const std::vector<double>& values,
                      bool fortran_order) {
  return npy_bytes("<f8", shape,
                   {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(double)},
                   fortran_order);
}

// A zip archive without compression, as numpy.savez writes it.
std::string npz_bytes(const std::vector<std::pair<std::string, std::string>>& arrays) {
  std::string members;
  std::string directory;
  for (const auto& [key, bytes] : arrays) {
    const std::string name = key + ".npy";
    boost::crc_32_type crc;
    crc.process_bytes(bytes.data(), bytes.size());
    const std::string facts = little_endian(20, 2) + std::string(8, '\0') +
                              little_endian(crc.checksum(), 4) + little_endian(bytes.size(), 4) +
                              little_endian(bytes.size(), 4) + little_endian(name.size(), 4);
    directory += fmt::format("PK\x01\x02{}{}{}{}{}", little_endian(20, 2), facts,
                             std::string(10, '\0'), little_endian(members.size(), 4), name);
    members += fmt::format("PK\x03\x04{}{}{}", facts, name, bytes);
  }
  return members + directory + "PK\x05\x06" + std::string(4, '\0') +
         little_endian(arrays.size(), 2) + little_endian(arrays.size(), 2) +
         little_endian(directory.size(), 4) + little_endian(members.size(), 4) +
         std::string(2, '\0');
}

std::vector<double> values_of(const PoseTrack& track,
                              const std::vector<double Keypoint::*>& members) {
  std::vector<double> values;
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    for (const Keypoint& point : track.pose(frame)) {
      for (const auto member : members) {
        values.push_back(point.*member);
      }
    }
  }
  return values;
}

void write_npy(const std::filesystem::path& path, const PoseTrack& track) {
  std::ofstream(path) << npy_bytes(
      {track.frame_count(), track.skeleton().size(), 3},
      values_of(track, {&Keypoint::x, &Keypoint::y, &Keypoint::confidence}));
}

void write_npz(const std::filesystem::path& path, const PoseTrack& track) {
  constexpr std::size_t kLongestName = 16;
  std::string names;
  for (std::string name : track.skeleton().names()) {
    name.resize(kLongestName);
    for (const char letter : name) {
      names += little_endian(letter, 4);
    }
  }
  const int frames = track.frame_count();
  const int points = track.skeleton().size();
  std::ofstream(path) << npz_bytes(
      {{"keypoint",
        npy_bytes({1, frames, points, 2}, values_of(track, {&Keypoint::x, &Keypoint::y}))},
       {"keypoint_score",
        npy_bytes({1, frames, points}, values_of(track, {&Keypoint::confidence}))},
       {"joint_names", npy_bytes("<U16", {points}, names)},
       {"fps", npy_bytes({}, {kSampleFps})}});
}

}  // namespace kinfant
