#include "tracking/network/calibration.h"

#include <algorithm>

#include "core/error.h"
#include "core/parse_number.h"

namespace kinfant::tracking {
namespace {

constexpr const char* kDoubtfulKey = "kinfant.doubtful_score";
constexpr const char* kTypicalKey = "kinfant.typical_score";

}  // namespace

double ScoreCalibration::apply(double raw) const {
  const double share = (raw - doubtful) / (typical - doubtful);
  return std::max(0.0, std::lerp(kMinJointScore, kTypicalJointScore, share));
}

std::map<std::string, std::string> ScoreCalibration::properties() const {
  return {{kDoubtfulKey, fmt::to_string(doubtful)}, {kTypicalKey, fmt::to_string(typical)}};
}

ScoreCalibration ScoreCalibration::from(const std::map<std::string, std::string>& properties,
                                        std::string_view file) {
  if (!properties.contains(kDoubtfulKey) && !properties.contains(kTypicalKey)) {
    return {};
  }
  const auto number = [&](const char* key) {
    return properties.contains(key) ? parse_number<double>(properties.at(key)).value_or(kMissing)
                                    : kMissing;
  };
  const ScoreCalibration calibration{number(kDoubtfulKey), number(kTypicalKey)};
  const double gap = calibration.typical - calibration.doubtful;
  if (!std::isfinite(gap) || gap <= 0) {
    throw input_error("{}: its metadata must give {} and a higher {}, or neither.", file,
                      kDoubtfulKey, kTypicalKey);
  }
  return calibration;
}

}  // namespace kinfant::tracking
