#include "numeric/memd/memd.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/interrupt.h"
#include "numeric/memd/envelopes.h"

namespace kinfant::numeric {
namespace {

// Rilling's rule: the local mean must be small against the amplitude nearly everywhere, and
// nowhere large.
constexpr double kSmallMean = 0.075;
constexpr double kLargeMean = 0.75;
constexpr double kToleratedShare = 0.075;
constexpr int kMaxSifts = 1000;

// Below this share of the input's peak, what is left is rounding error.
constexpr double kNegligible = 1e-10;

double peak(std::span<const MemdSample> signal) {
  double largest = 0;
  for (const MemdSample& sample : signal) {
    for (const double value : sample) {
      largest = std::max(largest, std::abs(value));
    }
  }
  return largest;
}

struct Verdict {
  bool needs_sifting = false;  // If not, samples without an amplitude could still say that it does.
  double share_not_small = 0;  // Of the samples with one.
};

Verdict judge(const Envelopes& envelopes) {
  double not_small = 0;
  bool any_large = false;
  for (std::size_t t = 0; t < envelopes.amplitude.size(); ++t) {
    const MemdSample& mean = envelopes.mean[t];
    const double size = std::sqrt(std::inner_product(mean.begin(), mean.end(), mean.begin(), 0.0));
    any_large = any_large || size > kLargeMean * envelopes.amplitude[t];
    not_small += size > kSmallMean * envelopes.amplitude[t] ? 1 : 0;
  }
  return {any_large || not_small > kToleratedShare * static_cast<double>(envelopes.mean.size()),
          not_small / static_cast<double>(envelopes.amplitude.size())};
}

// The amplitude costs more than the mean, and serves only to decide whether to go on. That is
// certain once enough samples with a mean that is not small have been seen. So it is first found
// for as many samples as should show that, and for all only if they do not.
int samples_to_judge(int sample_count, double last_share_not_small) {
  constexpr double kLeastFallPerSift = 0.6;
  const double expected = std::max(kLeastFallPerSift * last_share_not_small, kToleratedShare);
  return static_cast<int>(std::ceil(sample_count * (kToleratedShare / expected)));
}

std::vector<MemdSample> minus(std::vector<MemdSample> signal, std::span<const MemdSample> part) {
  for (std::size_t t = 0; t < signal.size(); ++t) {
    for (int c = 0; c < kMemdChannels; ++c) {
      signal[t][c] -= part[t][c];
    }
  }
  return signal;
}

struct Sifted {
  std::vector<MemdSample> mode;  // Empty if the signal does not oscillate.
  int envelope_evaluations = 0;
};

Sifted sift(std::vector<MemdSample> mode, EnvelopeFinder& finder) {
  const int count = static_cast<int>(mode.size());
  Verdict verdict{.share_not_small = 1};
  for (int sifts = 0;; ++sifts) {
    throw_if_interrupted();
    const Envelopes* envelopes =
        finder.find(mode, samples_to_judge(count, verdict.share_not_small));
    if (envelopes == nullptr) {
      return sifts == 0 ? Sifted() : Sifted{std::move(mode), sifts + 1};
    }
    verdict = judge(*envelopes);
    if (!verdict.needs_sifting && std::ssize(envelopes->amplitude) < count) {
      envelopes = finder.find(mode, count);
      verdict = judge(*envelopes);
    }
    if (!verdict.needs_sifting || sifts == kMaxSifts) {
      return {std::move(mode), sifts + 1};
    }
    mode = minus(std::move(mode), envelopes->mean);
  }
}

}  // namespace

MemdResult memd(std::span<const MemdSample> signal, const MemdOptions& options) {
  MemdResult result{.remainder = {signal.begin(), signal.end()}};
  const double negligible = kNegligible * peak(signal);
  EnvelopeFinder finder(static_cast<int>(signal.size()));
  while (std::ssize(result.modes) < options.max_modes && peak(result.remainder) > negligible) {
    Sifted sifted = sift(result.remainder, finder);
    if (sifted.mode.empty()) {
      break;
    }
    result.envelope_evaluations += sifted.envelope_evaluations;
    result.remainder = minus(std::move(result.remainder), sifted.mode);
    result.modes.push_back(std::move(sifted.mode));
  }
  return result;
}

}  // namespace kinfant::numeric
