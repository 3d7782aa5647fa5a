#include "numeric/classifiers/classifier.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace kinfant::numeric {

std::vector<double> as_shares(std::vector<double> amounts) {
  const double total = std::accumulate(amounts.begin(), amounts.end(), 0.0);
  for (double& amount : amounts) {
    amount /= total;
  }
  return amounts;
}

std::vector<double> softmax(std::vector<double> logits) {
  const double highest = std::ranges::max(logits);
  for (double& logit : logits) {
    logit = std::exp(logit - highest);
  }
  return as_shares(std::move(logits));
}

}  // namespace kinfant::numeric
