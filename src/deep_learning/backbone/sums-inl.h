// Highway's guard, which lets this file be read once for each set of instructions.
#if defined(KINFANT_BACKBONE_SUMS) == defined(HWY_TARGET_TOGGLE)
#ifdef KINFANT_BACKBONE_SUMS
#undef KINFANT_BACKBONE_SUMS
#else
#define KINFANT_BACKBONE_SUMS
#endif

#include <cstring>

#include "deep_learning/backbone/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kinfant::deep_learning::HWY_NAMESPACE {

/// The sums of two vectors of filters over `kTile` patches that lie `spacing` values apart.
HWY_NOINLINE inline void sum_tile(const std::int16_t* patch, std::size_t spacing, std::size_t pitch,
                                  const std::int16_t* weights, int rows, int pairs,
                                  std::int32_t* HWY_RESTRICT sums) {
  const Sums d;
  const std::size_t lanes = hn::Lanes(d);
  hn::Vec<Sums> even[kTile][2];
  hn::Vec<Sums> odd[kTile][2];  // Unused where one instruction adds up a pair.
  HWY_UNROLL(6)
  for (int i = 0; i < kTile; ++i) {
    even[i][0] = even[i][1] = odd[i][0] = odd[i][1] = hn::Zero(d);
  }
  for (int row = 0; row < rows; ++row, patch += pitch) {
    for (const std::int16_t* values = patch; values != patch + 2 * pairs;
         values += 2, weights += 4 * lanes) {
      const auto first = hn::Load(Shorts(), weights);
      const auto second = hn::Load(Shorts(), weights + 2 * lanes);
      HWY_UNROLL(6)
      for (int i = 0; i < kTile; ++i) {
        std::int32_t both = 0;
        std::memcpy(&both, values + i * spacing, sizeof both);
        const auto pair = hn::BitCast(Shorts(), hn::Set(d, both));
        even[i][0] = hn::ReorderWidenMulAccumulate(d, pair, first, even[i][0], odd[i][0]);
        even[i][1] = hn::ReorderWidenMulAccumulate(d, pair, second, even[i][1], odd[i][1]);
      }
    }
  }
  HWY_UNROLL(12)
  for (int i = 0; i < 2 * kTile; ++i) {
    hn::Store(hn::RearrangeToOddPlusEven(even[i / 2][i % 2], odd[i / 2][i % 2]), d,
              sums + i * lanes);
  }
}

/// Turns sums into the values of a layer.
template <bool kSwish>
struct Finish {
  const float* steps;  // For each output.
  const float* biases;

  HWY_INLINE hn::Vec<Floats> operator()(hn::Vec<Sums> sums, int output) const {
    const Floats d;
    const auto value = times_plus(hn::ConvertTo(d, sums), hn::LoadU(d, steps + output),
                                  hn::LoadU(d, biases + output));
    return kSwish ? swish(value) : value;
  }
};

}  // namespace kinfant::deep_learning::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
