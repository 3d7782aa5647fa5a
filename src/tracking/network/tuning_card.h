#pragma once

#include <array>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "kinfant/point.h"

namespace kinfant::tracking {

enum class LabelOrigin { kAnnotation, kCorrection, kModel };

/// How the network did before and after tuning, on labels of one origin that it did not learn from.
struct BeforeAndAfter {
  LabelOrigin origin = LabelOrigin::kModel;
  int joints = 0;
  // Each a share of them, before and after.
  std::array<double, 2> right{};     // Within 0.2 trunks.
  std::array<double, 2> close{};     // Within 0.1.
  std::array<double, 2> reported{};  // Within 0.2, and with the score that tracking needs.
};

/// The chance that a joint lies within 0.2 trunks of the truth, from its score on the common scale.
/// The default values are those of the default network, on photographs of supine infants.
struct Reliability {
  double intercept = -2.7;  // Of its log-odds.
  double slope = 10;

  [[nodiscard]] double chance(double score) const;
};

/// What a tuned network's file says of it, beside its calibration. It names no person and no path.
struct TuningCard {
  std::string version;  // Of Kinfant.
  std::string start;    // The network that the tuning started from.
  int steps = 0;
  std::vector<std::string> learned_from;  // Phrases such as "120 frames of 3 videos".
  std::string held_out;                   // Likewise.
  std::vector<BeforeAndAfter> scores;
  double covered_reported = kMissing;  // The share of covered joints that it claims to see.
  bool simulated = false;              // Whether it saw only simulated infants.
  /// SHA-256 of every video that went into it or into a tuned network that it started from.
  std::set<std::string> videos;
  Reliability reliability;
  std::vector<Point> bias_px;  // See `PoseNetwork`.

  [[nodiscard]] std::map<std::string, std::string> properties() const;

  /// Nothing if there is none among them. Throws InputError, naming `file`, if it is unsound.
  [[nodiscard]] static std::optional<TuningCard> from(
      const std::map<std::string, std::string>& properties, std::string_view file);

  /// A sentence for each of `scores`.
  [[nodiscard]] std::string scores_text() const;

  /// All of it, for a person to read.
  [[nodiscard]] std::vector<std::string> lines() const;
};

}  // namespace kinfant::tracking
