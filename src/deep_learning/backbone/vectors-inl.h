// Highway's guard, which lets this file be read once for each set of instructions.
#if defined(KINFANT_BACKBONE_VECTORS) == defined(HWY_TARGET_TOGGLE)
#ifdef KINFANT_BACKBONE_VECTORS
#undef KINFANT_BACKBONE_VECTORS
#else
#define KINFANT_BACKBONE_VECTORS
#endif

#include <hwy/highway.h>

#include <numbers>

HWY_BEFORE_NAMESPACE();
namespace kinfant::deep_learning::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, 16>;
using Sums = hn::RebindToSigned<Floats>;
using Shorts = hn::Repartition<std::int16_t, Floats>;

constexpr int kTile = 6;  // Pixels at once. With two vectors of sums each, they fill AVX2.

/// Not fused, which only some processors could do. Rounding to integers would magnify the last
/// digit's difference, so all these layers give the same bits on every processor.
HWY_INLINE hn::Vec<Floats> times_plus(hn::Vec<Floats> a, hn::Vec<Floats> b, hn::Vec<Floats> c) {
  return hn::Add(hn::Mul(a, b), c);
}

/// The product of a value and its own sigmoid, to 4 parts in a million.
HWY_INLINE hn::Vec<Floats> swish(hn::Vec<Floats> x) {
  const Floats d;
  const Sums bits;
  const auto largest = hn::Set(d, 60);  // Keeps the result from being subnormal, which is slow.
  const auto power =
      hn::Clamp(hn::Mul(x, hn::Set(d, -std::numbers::log2e_v<float>)), hn::Neg(largest), largest);
  // Adding this leaves the nearest integer in the lowest bits.
  const auto rounder = hn::Set(d, 0x1.8p23F);
  const auto whole = hn::Add(power, rounder);
  const auto part = hn::Sub(power, hn::Sub(whole, rounder));
  // 2^part, interpolated at Chebyshev's points.
  const auto square = hn::Mul(part, part);
  const auto low = times_plus(part, hn::Set(d, 0.69312105F), hn::Set(d, 1));
  const auto high = times_plus(part, hn::Set(d, 0.05592198F), hn::Set(d, 0.24022349F));
  const auto odds = times_plus(times_plus(square, hn::Set(d, 0.00966637F), high), square, low);
  const auto scaled = hn::Add(hn::BitCast(bits, odds), hn::ShiftLeft<23>(hn::BitCast(bits, whole)));
  return hn::Div(x, hn::Add(hn::BitCast(d, scaled), hn::Set(d, 1)));
}

/// At most `count` lanes. A masked store is slow on some processors, so a whole one is preferred.
HWY_INLINE void store_up_to(hn::Vec<Floats> values, float* HWY_RESTRICT to, int count) {
  if (HWY_LIKELY(count >= static_cast<int>(hn::Lanes(Floats())))) {
    hn::StoreU(values, Floats(), to);
  } else if (count > 0) {
    hn::StoreN(values, Floats(), to, count);
  }
}

}  // namespace kinfant::deep_learning::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
