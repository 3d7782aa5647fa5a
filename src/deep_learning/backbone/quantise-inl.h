// Highway's guard, which lets this file be read once for each set of instructions.
#if defined(KINFANT_BACKBONE_QUANTISE) == defined(HWY_TARGET_TOGGLE)
#ifdef KINFANT_BACKBONE_QUANTISE
#undef KINFANT_BACKBONE_QUANTISE
#else
#define KINFANT_BACKBONE_QUANTISE
#endif

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "deep_learning/backbone/activations.h"
#include "deep_learning/backbone/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kinfant::deep_learning::HWY_NAMESPACE {

// The Euclidean lengths of a filter and of a patch of the input, as integers. Rounding adds at
// most 512 to the patch's and 1,024 to the filter's, and their product stays under 2^31.
constexpr float kFilterLength = 32000;
constexpr float kPatchLength = 64000;
constexpr float kLargestShort = 32000;

/// Upper bounds for a map, or NaN if one of its values is not finite.
struct Magnitudes {
  float pixel_length;
  float value;
};

/// Of the map less the pixel `centre`. It goes by the longest part of a pixel in each of eight
/// groups of channels, however many lanes a vector has.
inline Magnitudes magnitudes_of(const Activations& map, const float* centre) {
  constexpr int kGroups = 8;
  const hn::CappedTag<float, kGroups> d;
  std::array<float, kGroups> longest{};
  auto total = hn::Zero(d);
  for (int group = 0; group < kGroups; group += hn::Lanes(d)) {
    auto most = hn::Zero(d);
    for (std::size_t pixel = 0; pixel < map.pixel_count(); ++pixel) {
      auto squares = hn::Zero(d);
      for (int c = group; c < group + map.channels(); c += kGroups) {
        const auto values = hn::Sub(hn::LoadU(d, map.pixel(pixel) + c), hn::LoadU(d, centre + c));
        squares = hn::Add(hn::Mul(values, values), squares);
      }
      most = hn::Max(most, squares);
      total = hn::Add(total, squares);
    }
    hn::StoreU(most, d, &longest[group]);
  }
  if (!std::isfinite(hn::ReduceSum(d, total))) {
    return {NAN, NAN};
  }
  return {std::sqrt(std::accumulate(longest.begin(), longest.end(), 0.0F)),
          std::sqrt(std::ranges::max(longest))};
}

/// A map in integers, with zeros to the left and right of each row.
struct Quantised {
  hwy::AlignedFreeUniquePtr<std::int16_t[]> values;
  std::size_t pitch;
  int height;
  float step;

  /// Beyond the map, a row of zeros.
  [[nodiscard]] const std::int16_t* row(int y) const {
    return &values[pitch * (y < 0 ? height : std::min(y, height))];
  }
};

/// For filters of that side and stride, and so that a sum of `terms` values fits in 16 bits.
inline Quantised quantised(const Activations& map, const float* centre, int side, int stride,
                           int terms) {
  const Floats d;
  const int lanes = hn::Lanes(d);
  const int channels = map.channels();
  const std::size_t margin = side / 2 * channels;
  // The last tile may reach past the row's end.
  const std::size_t pitch = (map.width() + side + kTile * stride) * channels + 2 * lanes;
  const Magnitudes most = magnitudes_of(map, centre);
  // A patch is no longer than `side` pixels.
  Quantised result{
      hwy::AllocateAligned<std::int16_t>(pitch * (map.height() + 1)), pitch, map.height(),
      std::max(most.pixel_length * side / kPatchLength, most.value * terms / kLargestShort)};
  if (!result.values) {
    throw std::bad_alloc();
  }
  const auto scale = hn::Set(d, std::isnormal(result.step) ? 1 / result.step : 0);
  const float* from = map.pixel(0);
  const auto whole = [&](int c) HWY_ATTR {
    return hn::NearestInt(
        hn::Mul(hn::Sub(hn::LoadU(d, from + c), hn::LoadU(d, centre + c)), scale));
  };
  for (int y = 0; y < map.height(); ++y) {
    std::int16_t* row = result.values.get() + y * pitch;
    std::int16_t* to = std::fill_n(row, margin, 0);
    for (int x = 0; x < map.width(); ++x, from += channels, to += channels) {
      for (int c = 0; c < channels; c += 2 * lanes) {
        hn::StoreU(hn::OrderedDemote2To(Shorts(), whole(c), whole(c + lanes)), Shorts(), to + c);
      }
    }
    std::fill(to, row + pitch, 0);
  }
  std::fill_n(&result.values[pitch * map.height()], pitch, 0);
  return result;
}

}  // namespace kinfant::deep_learning::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
