#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "kinfant/point.h"
#include "numeric/repeatability.h"

namespace kinfant::norms {

/// With fewer, an ICC's interval spans nearly all that is possible.
inline constexpr int kLeastPairs = 6;

/// The ICC from which Koo and Li (2016) call reliability good.
inline constexpr double kGoodIcc = 0.75;

/// Two measurements of one infant. Each has the catalogue's measures, NaN where there is none.
struct MeasuredPair {
  std::array<std::string, 2> recordings;
  std::array<std::vector<double>, 2> measures;
  double usable_s = 0;          // Of one of the two, on average.
  std::optional<int> age_days;  // At the first.
};

/// NaN where there is no figure.
struct MeasureReliability {
  int infants = 0;
  numeric::Estimate icc;
  numeric::Estimate sem;
  double mdc = kMissing;  // The change that chance exceeds in 5% of pairs.
  numeric::Estimate
      difference;  // The second less the first: its mean, and the limits of agreement.
  /// The usable minutes that would give `kGoodIcc`, by the Spearman-Brown formula. Only if the
  /// ICC's interval is above 0, and never less than was measured.
  numeric::Estimate minutes;
  std::string why_none;
};

/// For each measure of the catalogue.
[[nodiscard]] std::vector<MeasureReliability> reliability_of(std::span<const MeasuredPair> pairs);

/// One way of pairing, and what came of it.
struct ReliabilityOfKind {
  std::string kind;  // "split_half" or "retest".
  std::vector<MeasuredPair> pairs;
  std::vector<MeasureReliability> measures;
};

}  // namespace kinfant::norms
