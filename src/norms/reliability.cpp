#include "norms/reliability.h"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>

#include "core/words.h"
#include "kinfant/kinematics.h"
#include "numeric/statistics.h"

namespace kinfant::norms {
namespace {

MeasureReliability reliability_at(std::size_t measure, std::span<const MeasuredPair> pairs) {
  numeric::Matrix<double> table{.columns = 2};
  std::vector<double> differences;
  std::vector<double> lengths_s;
  for (const MeasuredPair& pair : pairs) {
    const std::array values = {pair.measures[0][measure], pair.measures[1][measure]};
    if (std::isfinite(values[1] - values[0])) {
      table.append(values);
      differences.push_back(values[1] - values[0]);
      lengths_s.push_back(pair.usable_s);
    }
  }
  MeasureReliability result{.infants = table.rows()};
  if (table.rows() < kLeastPairs) {
    result.why_none = fmt::format("It was measured twice in {}, and {} are needed.",
                                  count_in_words(table.rows(), "infant"), kLeastPairs);
    return result;
  }
  // Rounding alone must not pass for variation.
  constexpr double kRounding = 1e-9;
  const double least = kRounding * std::max(numeric::root_mean_square(table.values), 1.0);
  if (numeric::standard_deviation(table.values) <= least) {
    result.why_none = "It has the same value in every recording.";
    return result;
  }
  if (numeric::root_mean_square(differences) <= least) {
    result.why_none =
        "Its two values are the same in every infant, as they are in copies of a recording.";
    return result;
  }
  const auto [icc, sem] = numeric::repeatability_of(table);
  result.icc = icc;
  result.sem = sem;
  result.mdc = numeric::kZ95 * std::numbers::sqrt2 * sem.value;
  const double bias = numeric::mean(differences);
  const double reach = numeric::kZ95 * numeric::standard_deviation(differences);
  result.difference = {bias, bias - reach, bias + reach};
  // The error's variance goes as one over the length, so the lengths' harmonic mean stands for all.
  std::ranges::transform(lengths_s, lengths_s.begin(),
                         [](double length_s) { return 60 / length_s; });
  const auto minutes_at = [per_minute = numeric::mean(lengths_s)](double share) {
    return std::max(kGoodIcc / (1 - kGoodIcc) * (1 - share) / share, 1.0) / per_minute;
  };
  if (icc.low > 0) {
    result.minutes = {minutes_at(icc.value), minutes_at(icc.high), minutes_at(icc.low)};
  }
  return result;
}

}  // namespace

std::vector<MeasureReliability> reliability_of(std::span<const MeasuredPair> pairs) {
  std::vector<MeasureReliability> all(measure_catalogue().size());
  for (std::size_t measure = 0; measure < all.size(); ++measure) {
    all[measure] = reliability_at(measure, pairs);
  }
  return all;
}

}  // namespace kinfant::norms
