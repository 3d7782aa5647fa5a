#include "numeric/rank_tests.h"

#include <algorithm>
#include <boost/math/special_functions/beta.hpp>
#include <boost/math/special_functions/gamma.hpp>
#include <cmath>
#include <numbers>
#include <numeric>

namespace kinfant::numeric {
namespace {

/// The sum of the squared distances of the ranks from their mean. Ties lower it.
double rank_spread(std::span<const double> ranks) {
  const double centre = (ranks.size() + 1) / 2.0;
  double spread = 0;
  for (const double rank : ranks) {
    spread += (rank - centre) * (rank - centre);
  }
  return spread;
}

bool has_ties(std::vector<double> values) {
  std::ranges::sort(values);
  return std::ranges::adjacent_find(values) != values.end();
}

/// The chance that Mann and Whitney's U is at most `u`. Its generating function is the product,
/// over i up to `few`, of (1 - q^(many + i)) / (1 - q^i).
double exact_lower_tail(int u, int few, int many) {
  std::vector<double> ways(u + 1);
  ways[0] = 1;
  double arrangements = 1;
  for (int i = 1; i <= few; ++i) {
    for (int k = u; k >= many + i; --k) {
      ways[k] -= ways[k - many - i];
    }
    for (int k = i; k <= u; ++k) {
      ways[k] += ways[k - i];
    }
    arrangements = arrangements * (many + i) / i;
  }
  return std::reduce(ways.begin(), ways.end()) / arrangements;
}

}  // namespace

std::vector<double> midranks(std::span<const double> values) {
  std::vector<double> sorted(values.begin(), values.end());
  std::ranges::sort(sorted);
  std::vector<double> ranks(values.size());
  std::ranges::transform(values, ranks.begin(), [&](double value) {
    const auto equals = std::ranges::equal_range(sorted, value);
    return (equals.begin() - sorted.begin()) + (equals.size() + 1) / 2.0;
  });
  return ranks;
}

KruskalWallis kruskal_wallis(const std::vector<std::vector<double>>& groups) {
  std::vector<double> all;
  for (const std::vector<double>& group : groups) {
    all.insert(all.end(), group.begin(), group.end());
  }
  const std::vector<double> ranks = midranks(all);
  const double spread = rank_spread(ranks);
  if (spread == 0) {
    return {};
  }
  double between = 0;
  for (auto first = ranks.begin(); const std::vector<double>& group : groups) {
    const double mean_rank = std::reduce(first, first + std::ssize(group)) / group.size();
    between += group.size() * std::pow(mean_rank - (all.size() + 1) / 2.0, 2);
    first += std::ssize(group);
  }
  const double h = (all.size() - 1) * between / spread;
  return {h, boost::math::gamma_q((groups.size() - 1) / 2.0, h / 2)};
}

double rank_sum_p(std::span<const double> a, std::span<const double> b) {
  constexpr int kMaxExact = 8;  // As SciPy has it.
  std::vector<double> all(a.begin(), a.end());
  all.insert(all.end(), b.begin(), b.end());
  const std::vector<double> ranks = midranks(all);
  const double n_a = a.size();
  const double n = all.size();
  const double pairs = n_a * b.size();
  const double u = std::reduce(ranks.begin(), ranks.begin() + std::ssize(a)) - n_a * (n_a + 1) / 2;

  const int few = static_cast<int>(std::min(a.size(), b.size()));
  if (few <= kMaxExact && !has_ties(all)) {
    const int lower = static_cast<int>(std::min(u, pairs - u));
    return std::min(1.0, 2 * exact_lower_tail(lower, few, static_cast<int>(n) - few));
  }
  const double distance = std::abs(u - pairs / 2) - 0.5;
  return distance <= 0 ? 1
                       : normal_p(distance / std::sqrt(pairs * rank_spread(ranks) / (n * (n - 1))));
}

double sign_test_p(int above, int below) {
  if (above == below) {
    return 1;
  }
  const double fewer = std::min(above, below);
  const double more = std::max(above, below);
  return std::min(1.0, 2 * boost::math::ibeta(more, fewer + 1, 0.5));
}

double normal_p(double z) { return std::erfc(std::abs(z) / std::numbers::sqrt2); }

}  // namespace kinfant::numeric
