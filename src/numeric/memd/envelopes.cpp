#include "numeric/memd/envelopes.h"

#include <algorithm>

// Highway compiles this file once for each instruction set, and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "numeric/memd/envelopes.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#ifndef KINFANT_ENVELOPES_SHARED
#define KINFANT_ENVELOPES_SHARED
namespace kinfant::numeric {
constexpr int kTile = 8;   // Samples: as many as the widest vector that is used.
constexpr int kBatch = 8;  // Directions that share one pass over the signal.
}  // namespace kinfant::numeric
#endif

HWY_BEFORE_NAMESPACE();
namespace kinfant::numeric::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

void project(const double* HWY_RESTRICT tiles, const MemdSample* HWY_RESTRICT directions,
             std::size_t stride, double* HWY_RESTRICT projections) {
  const hn::CappedTag<double, kTile> tag;
  for (std::size_t t = 0; t < stride; t += hn::Lanes(tag)) {
    const double* tile = tiles + (t - t % kTile) * kMemdChannels + t % kTile;
    for (int d = 0; d < kBatch; ++d) {
      auto sum = hn::Zero(tag);
      for (int c = 0; c < kMemdChannels; ++c) {
        sum = hn::MulAdd(hn::Set(tag, directions[d][c]), hn::LoadU(tag, tile + c * kTile), sum);
      }
      hn::StoreU(sum, tag, projections + d * stride + t);
    }
  }
}

}  // namespace
}  // namespace kinfant::numeric::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kinfant::numeric {

HWY_EXPORT(project);

namespace {

// Rehman and Mandic's test takes no absolute value. It is kept so that results match theirs.
bool counts_as_flat(std::span<const double> series) {
  return std::ranges::all_of(series, [](double value) { return value < 1e-5; });
}

}  // namespace

EnvelopeFinder::EnvelopeFinder(int sample_count)
    : stride_((sample_count + kTile - 1) / kTile * kTile),
      tiles_(static_cast<std::size_t>(stride_) * kMemdChannels),
      projections_(static_cast<std::size_t>(stride_) * kBatch),
      sums_(sample_count) {}

const Envelopes* EnvelopeFinder::find(std::span<const MemdSample> signal, int amplitude_count) {
  for (std::size_t t = 0; t < signal.size(); ++t) {
    for (int c = 0; c < kMemdChannels; ++c) {
      tiles_[(t - t % kTile) * kMemdChannels + c * kTile + t % kTile] = signal[t][c];
    }
  }
  sums_.restart(amplitude_count);
  for (int d = 0; d < kMemdDirections; ++d) {
    if (d % kBatch == 0) {
      HWY_DYNAMIC_DISPATCH(project)(tiles_.data(), &directions_[d], stride_, projections_.data());
    }
    const auto series = std::span(projections_).subspan(d % kBatch * stride_, signal.size());
    if (const EnvelopeKnots* knots = counts_as_flat(series) ? nullptr : knots_.find(series)) {
      sums_.add(*knots, signal);
    }
  }
  return sums_.average();
}

}  // namespace kinfant::numeric
#endif
