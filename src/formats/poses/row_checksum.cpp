#include "formats/poses/row_checksum.h"

#include "formats/table.h"
#include "system/sha256.h"

namespace kinfant::formats {
namespace {

/// Sums stay below it, where no spreadsheet gives them a thousands separator.
constexpr double kModulus = 997;

}  // namespace

// Stored files hold these sums, so neither the weights nor the sum may change.
RowChecksum::RowChecksum(const std::vector<std::string>& point_names) {
  for (const std::string& name : point_names) {
    const std::string digits = system::sha256(column_key(name));
    const auto weight = [&](std::size_t at) {
      return 1 + std::stoi(digits.substr(at, 4), nullptr, 16) / 65536.0;
    };
    weights_.push_back({weight(0), weight(4), weight(8)});
  }
}

double RowChecksum::of(double time_s, std::span<const Keypoint> pose) const {
  double sum = 10 * time_s;
  for (std::size_t i = 0; i < pose.size(); ++i) {
    if (pose[i].present()) {
      const auto [x, y, confidence] = weights_[i];
      sum += x * pose[i].x + y * pose[i].y +
             (std::isfinite(pose[i].confidence) ? confidence * pose[i].confidence : 0);
    }
  }
  return std::round(1000 * std::fmod(sum, kModulus)) / 1000;
}

bool RowChecksum::agrees(double stored, double time_s, std::span<const Keypoint> pose) const {
  constexpr double kTolerance = 0.02;
  return std::abs(std::remainder(of(time_s, pose) - stored, kModulus)) < kTolerance;
}

}  // namespace kinfant::formats
