#include "numeric/jackknife.h"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <numeric>

#include "numeric/square.h"
#include "numeric/statistics.h"
#include "numeric/unbounded.h"

namespace kinfant::numeric {

Blocks::Blocks(const std::vector<bool>& present, int count) {
  const std::int64_t all = std::ranges::count(present, true);
  std::int64_t seen = 0;
  for (int i = 0; i < std::ssize(present) && this->count() + 1 < count; ++i) {
    seen += present[i] ? 1 : 0;
    if (seen * count >= all * (this->count() + 1)) {
      ends_.push_back(i + 1);
    }
  }
  ends_.resize(count, static_cast<int>(present.size()));
}

int Blocks::of(Run window) const {
  const auto end = std::ranges::upper_bound(ends_, std::midpoint(window.begin, window.end));
  return std::max(std::min(static_cast<int>(end - ends_.begin()), count() - 1), 0);
}

Replicates Blocks::constant(double value) const {
  Replicates values(value, count() + 1);
  return values;
}

Replicates Blocks::total(std::span<const double> parts) const {
  Replicates sums = constant(std::accumulate(parts.begin(), parts.end(), 0.0));
  for (int block = 0; block < count(); ++block) {
    sums[block + 1] -= parts[block];
  }
  return sums;
}

std::vector<Run> Blocks::runs(std::size_t size) const {
  std::vector<Run> all(std::max(count(), 1), {0, static_cast<int>(size)});
  for (int block = 0; block < count() && size > 0; ++block) {
    all[block] = {block == 0 ? 0 : ends_[block - 1], ends_[block]};
  }
  return all;
}

std::array<Replicates, 3> Blocks::moments(std::span<const double> values, double centre) const {
  std::array<std::vector<double>, 3> parts;
  for (const Run run : runs(values.size())) {
    double present = 0;
    double sum = 0;
    double squares = 0;
    for (const double value : run.of(values)) {
      if (std::isfinite(value)) {
        ++present;
        sum += value - centre;
        squares += square(value - centre);
      }
    }
    parts[0].push_back(present);
    parts[1].push_back(sum);
    parts[2].push_back(squares);
  }
  return {total(parts[0]), total(parts[1]), total(parts[2])};
}

Replicates Blocks::mean(std::span<const double> values) const {
  const auto [present, sum, squares] = moments(values, 0);
  return sum / present;
}

Replicates Blocks::variance(std::span<const double> values) const {
  const auto [present, sum, squares] = moments(values, numeric::mean(values));
  return std::abs(squares - sum * sum / present) / (present - 1.0);
}

// Whichever block is left out, the quantile lies in one tail of the values, and only that is
// sorted.
Replicates Blocks::quantile(std::span<const double> values, double share) const {
  if (count() == 0) {
    return {numeric::quantile(values, share)};
  }
  const double sign = share > 0.5 ? -1 : 1;
  const double tail_share = std::min(share, 1 - share);
  std::vector<std::pair<double, int>> tail;  // With the number of its replicate.
  tail.reserve(values.size());
  std::vector<double> sizes;
  for (int block = 1; const Run run : runs(values.size())) {
    const std::size_t before = tail.size();
    for (const double value : run.of(values)) {
      if (std::isfinite(value)) {
        tail.emplace_back(sign * value, block);
      }
    }
    sizes.push_back(static_cast<double>(tail.size() - before));
    ++block;
  }
  const Replicates present = total(sizes);
  const auto needed =
      static_cast<std::size_t>(tail_share * present[0] + std::ranges::max(sizes)) + 2;
  const auto by_value = &std::pair<double, int>::first;
  if (needed < tail.size()) {
    std::ranges::nth_element(tail, tail.begin() + static_cast<std::ptrdiff_t>(needed), {},
                             by_value);
    tail.resize(needed);
  }
  std::ranges::sort(tail, {}, by_value);

  Replicates quantiles = constant(kMissing);
  for (int without = 0; without <= count(); ++without) {
    const double rank = tail_share * (present[without] - 1);
    int passed = 0;
    double below = kMissing;
    for (const auto& [value, block] : tail) {
      if (block == without) {
        continue;
      }
      if (passed++ >= rank) {
        quantiles[without] =
            sign * (passed - 1 == rank ? value : std::lerp(below, value, rank - (passed - 2)));
        break;
      }
      below = value;
    }
  }
  return quantiles;
}

Replicates Blocks::mean(std::span<const Run> windows, std::span<const double> values,
                        std::span<const double> weights) const {
  std::vector<double> sums(std::max(count(), 1));
  std::vector<double> masses(sums.size());
  for (std::size_t i = 0; i < windows.size(); ++i) {
    if (std::isfinite(values[i])) {
      const double weight = weights.empty() ? 1 : weights[i];
      sums[of(windows[i])] += weight * values[i];
      masses[of(windows[i])] += weight;
    }
  }
  return total(sums) / total(masses);
}

Estimate jackknife_estimate(const Replicates& replicates, double other_error, double least,
                            double most) {
  constexpr std::size_t kLeastBlocks = 3;
  const double value = std::clamp(replicates[0], least, most);
  const std::size_t blocks = replicates.size() - 1;
  std::vector<double> changed;  // A block without data changes nothing, and is no evidence.
  std::remove_copy(begin(replicates) + 1, end(replicates), std::back_inserter(changed),
                   replicates[0]);
  const auto count = static_cast<double>(changed.empty() ? blocks : changed.size());
  if (count < kLeastBlocks || count_present(changed) < std::ssize(changed)) {
    return {.value = value};
  }
  const double variance =
      changed.empty() ? 0 : square((count - 1) * standard_deviation(changed)) / count;
  const double t = boost::math::quantile(boost::math::students_t(count - 1), 0.975);
  const double reach = std::hypot(t * std::sqrt(variance), kZ95 * other_error);
  if (reach == 0) {
    return {value, value, value};
  }
  const Unbounded scale{least, most, reach};
  const double step = reach * scale.slope(value);
  return {value, scale.inverse(scale(value) - step), scale.inverse(scale(value) + step)};
}

}  // namespace kinfant::numeric
