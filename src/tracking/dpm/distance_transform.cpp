#include "tracking/dpm/distance_transform.h"

#include "tracking/dpm/score_maps.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tracking/dpm/distance_transform.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace kinfant::tracking::HWY_NAMESPACE {

void raise_blocks(std::span<float> best, const float* scores, int step,
                  const StretchScores& stretches) {
  namespace hn = hwy::HWY_NAMESPACE;
  constexpr int kVectors = 4;  // So that no comparison waits for the one before.
  const hn::CappedTag<float, kMapBlock / kVectors> d;
  const std::size_t width = hn::Lanes(d);
  for (std::size_t i = 0; i < best.size(); i += kVectors * width) {
    hn::Vec<decltype(d)> highest[kVectors];
    for (int v = 0; v < kVectors; ++v) {
      highest[v] = hn::LoadU(d, &best[i + v * width]);
    }
    for (int stretch = -kSpringReach; stretch <= kSpringReach; ++stretch) {
      const auto gain = hn::Set(d, stretches[stretch + kSpringReach]);
      const float* source = scores + i + stretch * step;
      for (int v = 0; v < kVectors; ++v) {
        highest[v] = hn::Max(highest[v], hn::Add(hn::LoadU(d, source + v * width), gain));
      }
    }
    for (int v = 0; v < kVectors; ++v) {
      hn::StoreU(highest[v], d, &best[i + v * width]);
    }
  }
}

}  // namespace kinfant::tracking::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kinfant::tracking {

HWY_EXPORT(raise_blocks);

StretchScores stretch_scores(float square, float linear, float bias) {
  StretchScores scores;
  for (int d = -kSpringReach; d <= kSpringReach; ++d) {
    scores[d + kSpringReach] = bias - square * d * d - linear * d;
  }
  return scores;
}

void raise_by_transform(std::span<float> best, const float* scores, int step,
                        const StretchScores& stretches) {
  HWY_DYNAMIC_DISPATCH(raise_blocks)(best, scores, step, stretches);
}

}  // namespace kinfant::tracking
#endif
