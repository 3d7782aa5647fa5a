#include "methods/classified/limb_weights.h"

#include <numeric>

#include "numeric/classifiers/classifier.h"

namespace kinfant::methods {
namespace {

numeric::Matrix<float> with_only(LimbSet kept, numeric::Matrix<float> z_scores,
                                 std::span<const FeatureInfo> infos) {
  for (std::size_t i = 0; i < z_scores.values.size(); ++i) {
    if ((infos[i % infos.size()].limbs & ~kept).any()) {
      z_scores.values[i] = 0;
    }
  }
  return z_scores;
}

}  // namespace

std::vector<double> limb_weights(
    const numeric::Matrix<float>& z_scores, std::span<const FeatureInfo> infos,
    const std::function<double(const numeric::Matrix<float>&)>& score) {
  std::array<double, 1U << kLimbs.size()> scores{};
  for (unsigned kept = 0; kept < scores.size(); ++kept) {
    scores[kept] = score(with_only(kept, z_scores, infos));
  }
  // In how many of the 24 orders a limb comes after a given set of 0, 1, 2 or 3 others.
  constexpr std::array kOrders = {6.0 / 24, 2.0 / 24, 2.0 / 24, 6.0 / 24};
  std::vector<double> sizes;
  for (unsigned limb = 1; limb < scores.size(); limb <<= 1) {
    double value = 0;
    for (unsigned others = 0; others < scores.size(); ++others) {
      if ((others & limb) == 0) {
        value += kOrders[LimbSet(others).count()] * (scores[others | limb] - scores[others]);
      }
    }
    sizes.push_back(std::abs(value));
  }
  constexpr double kLeastEffect = 0.01;
  return std::reduce(sizes.begin(), sizes.end()) > kLeastEffect
             ? numeric::as_shares(std::move(sizes))
             : std::vector<double>();
}

}  // namespace kinfant::methods
