#include "numeric/memd/spline.h"

#include <algorithm>

// Highway compiles this file once for each instruction set, and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "numeric/memd/spline.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace kinfant::numeric::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<double, 4> kTag;

// The factors of a knot's bend and of its neighbours' in the equation for that knot.
struct Equation {
  double lower;
  double diagonal;
  double upper;
};

// Not-a-knot makes the bend linear over the two outer pieces, which takes the outermost bend out of
// the first and the last equation.
HWY_INLINE Equation equation(double before, double after, bool first, bool last) {
  const double both = before + after;
  if (first && last) {
    return {0, 3 * both, 0};
  }
  if (first) {
    return {0, both * (both + after) / after, both * (after - before) / after};
  }
  if (last) {
    return {both * (before - after) / before, both * (both + before) / before, 0};
  }
  return {before, 2 * both, after};
}

// The reciprocal pivots of a tridiagonal system, as ratios of its leading minors. Unlike the usual
// recurrence, this one has no division that the next step must wait for.
class Pivots {
 public:
  HWY_INLINE double next(const Equation& row) {
    constexpr double kRescaleAt = 0x1p800;
    const double earlier = minor_;
    minor_ = row.diagonal * minor_ - row.lower * coupling_;
    coupling_ = row.upper * earlier;
    const double reciprocal = earlier / minor_;
    if (HWY_UNLIKELY(minor_ > kRescaleAt)) {
      minor_ /= kRescaleAt;
      coupling_ /= kRescaleAt;
    }
    return reciprocal;
  }

 private:
  double minor_ = 1;
  double coupling_ = 0;
};

// The forward half of the tridiagonal algorithm. What one step hands to the next is kept in local
// variables, and so in registers.
void eliminate(std::span<const SplineKnot> knots, const MemdSample* HWY_RESTRICT signal,
               MemdSample* HWY_RESTRICT bends, double* HWY_RESTRICT upper) {
  constexpr int kLookAhead = 12;
  const int last = static_cast<int>(knots.size()) - 2;
  double before = knots[1].time - knots[0].time;
  MemdSample slope;  // Three times that of the piece before the knot.
  MemdSample carried{};
  for (int c = 0; c < kMemdChannels; ++c) {
    slope[c] = 3 * (signal[knots[1].sample][c] - signal[knots[0].sample][c]) / before;
  }
  Pivots pivots;
  for (int i = 1; i <= last; ++i) {
    const MemdSample& ahead = signal[knots[std::min(i + kLookAhead, last)].sample];
    hwy::Prefetch(&ahead.front());
    hwy::Prefetch(&ahead.back());
    const double after = knots[i + 1].time - knots[i].time;
    const Equation row = equation(before, after, i == 1, i == last);
    const double per_pivot = pivots.next(row);
    upper[i] = row.upper * per_pivot;
    for (std::size_t c = 0; c < kMemdChannels; c += hn::Lanes(kTag)) {
      const auto rise = hn::Sub(hn::Load(kTag, &signal[knots[i + 1].sample][c]),
                                hn::Load(kTag, &signal[knots[i].sample][c]));
      const auto next_slope = hn::Mul(hn::Set(kTag, 3 / after), rise);
      const auto turn = hn::Sub(next_slope, hn::Load(kTag, &slope[c]));
      const auto rest = hn::NegMulAdd(hn::Set(kTag, row.lower), hn::Load(kTag, &carried[c]), turn);
      const auto bend = hn::Mul(hn::Set(kTag, per_pivot), rest);
      hn::Store(next_slope, kTag, &slope[c]);
      hn::Store(bend, kTag, &carried[c]);
      hn::Store(bend, kTag, &bends[i][c]);
    }
    before = after;
  }
}

void solve_inner_bends(std::span<const SplineKnot> knots, const MemdSample* signal,
                       MemdSample* bends, double* upper) {
  eliminate(knots, signal, bends, upper);
  MemdSample carried{};
  for (std::size_t i = knots.size() - 2; i >= 1; --i) {
    const auto factor = hn::Set(kTag, upper[i]);
    for (std::size_t c = 0; c < kMemdChannels; c += hn::Lanes(kTag)) {
      const auto bend =
          hn::NegMulAdd(factor, hn::Load(kTag, &carried[c]), hn::Load(kTag, &bends[i][c]));
      hn::Store(bend, kTag, &carried[c]);
      hn::Store(bend, kTag, &bends[i][c]);
    }
  }
}

}  // namespace
}  // namespace kinfant::numeric::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kinfant::numeric {

HWY_EXPORT(solve_inner_bends);

Spline SplineSolver::solve(std::span<const SplineKnot> knots, std::span<const MemdSample> signal) {
  if (bends_.size() < knots.size()) {
    bends_.resize(knots.size());
    upper_.resize(knots.size());
  }
  HWY_DYNAMIC_DISPATCH(solve_inner_bends)(knots, signal.data(), bends_.data(), upper_.data());

  const auto extend = [&](int end, int inwards) {
    const int near = end + inwards;
    const int far = knots.size() == 3 ? near : near + inwards;
    const double reach = static_cast<double>(knots[end].time - knots[near].time) /
                         (knots[near].time - knots[near + inwards].time);
    for (int c = 0; c < kMemdChannels; ++c) {
      bends_[end][c] = bends_[near][c] + reach * (bends_[near][c] - bends_[far][c]);
    }
  };
  extend(0, 1);
  extend(static_cast<int>(knots.size()) - 1, -1);
  return {knots, signal, std::span(bends_).first(knots.size())};
}

}  // namespace kinfant::numeric
#endif
