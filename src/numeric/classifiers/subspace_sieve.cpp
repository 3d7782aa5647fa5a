#include "numeric/classifiers/subspace_sieve.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "numeric/classifiers/subspace_sieve.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace kinfant::numeric::HWY_NAMESPACE {

constexpr int kGroupSize = 5;
constexpr int kGroupBytes = kBlockRows << kGroupSize;
static_assert(HWY_IS_LITTLE_ENDIAN);
constexpr int kSubsetsAtOnce = 4;  // So that no addition waits for the one before.

namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, kBlockRows / 4>;
using Bytes = hn::Repartition<std::uint8_t, Floats>;

HWY_INLINE hn::Vec<Bytes> rounded_down(const float* HWY_RESTRICT values, float scale) {
  const Floats d;
  const hn::Repartition<std::int16_t, Floats> halves;
  const auto whole = [&](std::size_t part) HWY_ATTR {
    const auto scaled = hn::Mul(hn::Load(d, values + part * hn::Lanes(d)), hn::Set(d, scale));
    return hn::ConvertInRangeTo(hn::RebindToSigned<Floats>(), hn::Min(scaled, hn::Set(d, 255)));
  };
  return hn::OrderedDemote2To(Bytes(), hn::OrderedDemote2To(halves, whole(0), whole(1)),
                              hn::OrderedDemote2To(halves, whole(2), whole(3)));
}

/// Stores `sum` plus each subset of the first `kCount` terms, at the place that its bits give.
template <int kCount>
HWY_INLINE void store_sums(hn::Vec<Bytes> sum, const hn::Vec<Bytes>* terms, int spare_bits,
                           std::uint8_t* HWY_RESTRICT sums) {
  if constexpr (kCount == 0) {
    hn::Store(hn::ShiftRightSame(sum, spare_bits), Bytes(), sums);
  } else {
    store_sums<kCount - 1>(sum, terms, spare_bits, sums);
    store_sums<kCount - 1>(hn::SaturatedAdd(sum, terms[kCount - 1]), terms, spare_bits,
                           sums + (kBlockRows << (kCount - 1)));
  }
}

}  // namespace

void sum_groups(const float* HWY_RESTRICT differences, int feature_count, float scale,
                std::uint8_t* HWY_RESTRICT sums) {
  // One of many groups is a small part of a bound, so its terms have room for more digits.
  const int spare_bits = std::bit_width<unsigned>(feature_count / (8 * kGroupSize));
  scale = std::ldexp(scale, spare_bits);
  for (int first = 0; first < feature_count; first += kGroupSize, sums += kGroupBytes) {
    for (std::size_t row = 0; row < kBlockRows; row += hn::Lanes(Bytes())) {
      hn::Vec<Bytes> terms[kGroupSize];
      for (int k = 0; k < kGroupSize; ++k) {
        terms[k] = rounded_down(differences + std::min(first + k, feature_count) * kBlockRows + row,
                                scale);
      }
      store_sums<kGroupSize>(hn::Zero(Bytes()), terms, spare_bits, sums + row);
    }
  }
}

int find_open(const std::uint8_t* HWY_RESTRICT sums, std::span<const std::uint16_t> picks,
              std::span<const std::uint8_t> limits, int* HWY_RESTRICT open) {
  const Bytes d;
  const std::size_t steps = limits.size() / kSubsetsAtOnce;
  const std::size_t step_picks = picks.size() / steps;
  int count = 0;
  for (std::size_t step = 0; step < steps; ++step) {
    bool within[kSubsetsAtOnce] = {};
    for (std::size_t row = 0; row < kBlockRows; row += hn::Lanes(d)) {
      hn::Vec<Bytes> totals[kSubsetsAtOnce];
      std::fill_n(totals, kSubsetsAtOnce, hn::Zero(d));
      for (std::size_t i = step * step_picks; i < (step + 1) * step_picks; i += kSubsetsAtOnce) {
        for (int k = 0; k < kSubsetsAtOnce; k += 2) {
          std::uint32_t two = 0;  // Loads are what takes the time.
          std::memcpy(&two, &picks[i + k], sizeof two);
          totals[k] = hn::SaturatedAdd(totals[k], hn::Load(d, sums + row + (two & 0xFFFF)));
          totals[k + 1] = hn::SaturatedAdd(totals[k + 1], hn::Load(d, sums + row + (two >> 16)));
        }
      }
      for (int k = 0; k < kSubsetsAtOnce; ++k) {
        const auto limit = hn::Set(d, limits[step * kSubsetsAtOnce + k]);
        within[k] |= !hn::AllFalse(d, hn::Eq(hn::Min(totals[k], limit), totals[k]));
      }
    }
    for (int k = 0; k < kSubsetsAtOnce; ++k) {
      open[count] = static_cast<int>(step) * kSubsetsAtOnce + k;
      count += within[k] ? 1 : 0;
    }
  }
  return count;
}

}  // namespace kinfant::numeric::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kinfant::numeric {
namespace {

using HWY_NAMESPACE::kGroupBytes;
using HWY_NAMESPACE::kGroupSize;
using HWY_NAMESPACE::kSubsetsAtOnce;

std::size_t padded(std::size_t subsets) { return hwy::RoundUpTo(subsets, kSubsetsAtOnce); }

int group_count(int feature_count) { return (feature_count + kGroupSize - 1) / kGroupSize; }

}  // namespace

HWY_EXPORT(sum_groups);
HWY_EXPORT(find_open);

SubspaceSieve::SubspaceSieve(int feature_count, const std::vector<std::vector<int>>& subsets)
    : feature_count_(feature_count), subset_count_(static_cast<int>(subsets.size())) {
  constexpr int kLeastSubsets = 16;
  const int groups = group_count(feature_count);
  if (subset_count_ < kLeastSubsets || groups > (1 << 16) / kGroupBytes) {
    return;
  }
  picks_.resize(padded(subset_count_) * groups);
  for (std::size_t i = 0; i < picks_.size(); ++i) {
    picks_[i] = static_cast<std::uint16_t>(i / kSubsetsAtOnce % groups * kGroupBytes);
  }
  for (std::size_t subset = 0; subset < subsets.size(); ++subset) {
    for (const int feature : subsets[subset]) {
      const std::size_t group = subset / kSubsetsAtOnce * groups + feature / kGroupSize;
      picks_[group * kSubsetsAtOnce + subset % kSubsetsAtOnce] |= kBlockRows
                                                                  << (feature % kGroupSize);
    }
  }
}

SubspaceSieve::Scratch SubspaceSieve::scratch() const {
  const int bytes = picks_.empty() ? 1 : group_count(feature_count_) * kGroupBytes;
  return {.sums = hwy::AllocateAligned<std::uint8_t>(bytes),
          .open = std::vector<int>(padded(subset_count_)),
          .limits = std::vector<std::uint8_t>(padded(subset_count_))};
}

void SubspaceSieve::set_bounds(std::span<const float> bounds, Scratch& scratch) const {
  // The largest bound becomes 254, so that a sum which overflows at 255 is past all of them.
  const float scale = 254 / std::ranges::max(bounds);
  if (!picks_.empty() && std::isnormal(scale)) {
    constexpr float kRounding = 1.001F;  // Of the distances themselves, which are sums of floats.
    scratch.scale = scale;
    std::ranges::transform(bounds, scratch.limits.begin(), [scale](float bound) {
      return static_cast<std::uint8_t>(bound * scale * kRounding);
    });
  }
}

std::span<const int> SubspaceSieve::open_subsets(const float* differences, Scratch& scratch) const {
  int* open = scratch.open.data();
  if (scratch.scale == 0) {
    std::iota(open, open + subset_count_, 0);
    return {open, open + subset_count_};
  }
  HWY_DYNAMIC_DISPATCH(sum_groups)(differences, feature_count_, scratch.scale, scratch.sums.get());
  const int count =
      HWY_DYNAMIC_DISPATCH(find_open)(scratch.sums.get(), picks_, scratch.limits, open);
  if (8 * count > 7 * subset_count_) {
    scratch.scale = 0;
  }
  return {open, std::lower_bound(open, open + count, subset_count_)};
}

}  // namespace kinfant::numeric
#endif
