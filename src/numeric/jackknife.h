#pragma once

#include <array>
#include <span>
#include <valarray>
#include <vector>

#include "numeric/intervals.h"
#include "numeric/runs.h"

// The delete-a-block jackknife (Künsch 1989), for a series whose neighbouring values are alike.

namespace kinfant::numeric {

/// A statistic of the whole series, and then of the series without each block in turn. Arithmetic
/// on replicates gives those of a derived statistic.
using Replicates = std::valarray<double>;

/// A division of a series into consecutive blocks.
///
/// Its statistics skip the values that are not finite, and are NaN if too few are left. A series is
/// as long as the one that was divided, or empty.
class Blocks {
 public:
  /// No blocks, for a series of any length: replicates hold only the statistic of the whole.
  Blocks() = default;

  /// `count` blocks that hold equal shares of the places that are `present`.
  Blocks(const std::vector<bool>& present, int count);

  [[nodiscard]] int count() const { return static_cast<int>(ends_.size()); }

  /// The block that holds the middle of a window, or 0 if there are none.
  [[nodiscard]] int of(Run window) const;

  [[nodiscard]] Replicates constant(double value) const;

  /// Of the sum of one value for each block, or of a single one if there are no blocks.
  [[nodiscard]] Replicates total(std::span<const double> parts) const;

  [[nodiscard]] Replicates mean(std::span<const double> values) const;
  [[nodiscard]] Replicates variance(std::span<const double> values) const;
  [[nodiscard]] Replicates quantile(std::span<const double> values, double share) const;

  /// The mean of one value for each window. No `weights` means equal ones.
  [[nodiscard]] Replicates mean(std::span<const Run> windows, std::span<const double> values,
                                std::span<const double> weights = {}) const;

 private:
  [[nodiscard]] std::vector<Run> runs(std::size_t size) const;

  /// The count, sum and sum of squares of the values' distances from `centre`.
  [[nodiscard]] std::array<Replicates, 3> moments(std::span<const double> values,
                                                  double centre) const;

  std::vector<int> ends_;
};

/// The statistic with its 95% interval, from Student's t on the scale of `Unbounded`.
/// `other_error` is a standard error that the blocks cannot show. The ends are NaN unless every
/// replicate has a value, and at least three blocks bear on a statistic that any of them changes.
[[nodiscard]] Estimate jackknife_estimate(const Replicates& replicates, double other_error,
                                          double least, double most);

}  // namespace kinfant::numeric
