#include "numeric/memd/envelope_sums.h"

#include <algorithm>
#include <limits>

// Highway compiles this file once for each instruction set, and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "numeric/memd/envelope_sums.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace kinfant::numeric::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Cubic = EnvelopeSums::Cubic;
using Sextic = std::array<double, 7>;
constexpr hn::CappedTag<double, 4> kChannelTag;
constexpr hn::CappedTag<double, 8> kTimeTag;

HWY_INLINE auto load(const MemdSample& sample, std::size_t channel) {
  return hn::Load(kChannelTag, &sample[channel]);
}

// The same cubic in powers of the time since `step` later.
HWY_INLINE Cubic shifted(const Cubic& cubic, double step) {
  const auto by = hn::Set(kChannelTag, step);
  Cubic moved;
  for (std::size_t c = 0; c < kMemdChannels; c += hn::Lanes(kChannelTag)) {
    const auto third = load(cubic[3], c);
    const auto second_once = hn::MulAdd(third, by, load(cubic[2], c));
    const auto second_twice = hn::MulAdd(third, by, second_once);
    const auto first_once = hn::MulAdd(second_once, by, load(cubic[1], c));
    hn::Store(hn::MulAdd(first_once, by, load(cubic[0], c)), kChannelTag, &moved[0][c]);
    hn::Store(hn::MulAdd(second_twice, by, first_once), kChannelTag, &moved[1][c]);
    hn::Store(hn::MulAdd(third, by, second_twice), kChannelTag, &moved[2][c]);
    hn::Store(third, kChannelTag, &moved[3][c]);
  }
  return moved;
}

// A piece in powers of the time since its first knot.
HWY_INLINE Cubic cubic_of(const Spline& spline, std::size_t piece) {
  const SplineKnot from = spline.knots[piece];
  const SplineKnot to = spline.knots[piece + 1];
  const auto length = hn::Set(kChannelTag, to.time - from.time);
  const auto per_length = hn::Set(kChannelTag, 1.0 / (to.time - from.time));
  const auto per_three_lengths = hn::Mul(per_length, hn::Set(kChannelTag, 1.0 / 3));
  Cubic cubic;
  for (std::size_t c = 0; c < kMemdChannels; c += hn::Lanes(kChannelTag)) {
    const auto value = load(spline.signal[from.sample], c);
    const auto second = load(spline.bends[piece], c);
    const auto third =
        hn::Mul(hn::Sub(load(spline.bends[piece + 1], c), second), per_three_lengths);
    const auto slope = hn::Mul(hn::Sub(load(spline.signal[to.sample], c), value), per_length);
    hn::Store(value, kChannelTag, &cubic[0][c]);
    hn::Store(hn::NegMulAdd(hn::MulAdd(third, length, second), length, slope), kChannelTag,
              &cubic[1][c]);
    hn::Store(second, kChannelTag, &cubic[2][c]);
    hn::Store(third, kChannelTag, &cubic[3][c]);
  }
  return cubic;
}

// The last piece goes on for ever.
HWY_INLINE int end_of(const Spline& spline, std::size_t piece) {
  return piece + 2 == spline.knots.size() ? std::numeric_limits<int>::max()
                                          : spline.knots[piece + 1].time;
}

HWY_INLINE void add_to(MemdSample* sum, const MemdSample& term) {
  for (std::size_t c = 0; c < kMemdChannels; c += hn::Lanes(kChannelTag)) {
    hn::Store(hn::Add(load(*sum, c), load(term, c)), kChannelTag, &(*sum)[c]);
  }
}

void add_spline(const Spline& spline, Cubic* HWY_RESTRICT block_starts,
                MemdSample* HWY_RESTRICT jumps) {
  constexpr std::size_t kLookAhead = 12;
  const int count = static_cast<int>(spline.signal.size());
  const std::span<const SplineKnot> knots = spline.knots;
  const MemdSample* bends = spline.bends.data();
  MemdSample earlier_third{};
  int block_start = 0;
  for (std::size_t piece = 0; piece + 1 < knots.size() && knots[piece].time < count; ++piece) {
    const int start = knots[piece].time;
    const int ahead = knots[std::min(piece + kLookAhead, knots.size() - 1)].time;
    hwy::Prefetch(&jumps[std::clamp(ahead, 0, count)].front());
    hwy::Prefetch(&jumps[std::clamp(ahead, 0, count)].back());
    // Jumps up to time 0 go where they are never read.
    MemdSample& jump = jumps[std::max(start, 0)];
    const auto per_three_lengths =
        hn::Set(kChannelTag, (1.0 / 3) / (knots[piece + 1].time - start));
    for (std::size_t c = 0; c < kMemdChannels; c += hn::Lanes(kChannelTag)) {
      const auto third =
          hn::Mul(hn::Sub(load(bends[piece + 1], c), load(bends[piece], c)), per_three_lengths);
      const auto change = hn::Sub(third, load(earlier_third, c));
      hn::Store(hn::Add(load(jump, c), change), kChannelTag, &jump[c]);
      hn::Store(third, kChannelTag, &earlier_third[c]);
    }
    const int end = std::min(end_of(spline, piece), count);
    if (block_start >= end) {
      continue;
    }
    const Cubic cubic = cubic_of(spline, piece);
    for (; block_start < end; block_start += EnvelopeSums::kBlock) {
      const Cubic there = shifted(cubic, block_start - start);
      for (int power = 0; power < 4; ++power) {
        add_to(&block_starts[block_start / EnvelopeSums::kBlock][power], there[power]);
      }
    }
  }
}

// A spline, walked piece by piece.
class Walk {
 public:
  explicit Walk(const Spline& spline) : cubic_(cubic_of(spline, 0)), spline_(spline) {}

  // The spline from `time` up to `end()`, in powers of the time since. Times must not go back.
  [[nodiscard]] HWY_INLINE Cubic from(int time) {
    while (end() <= time) {
      cubic_ = cubic_of(spline_, ++piece_);
    }
    return shifted(cubic_, time - spline_.knots[piece_].time);
  }

  [[nodiscard]] HWY_INLINE int end() const { return end_of(spline_, piece_); }

 private:
  Cubic cubic_;
  Spline spline_;
  std::size_t piece_ = 0;
};

HWY_INLINE Sextic squared_distance(const Cubic& a, const Cubic& b) {
  auto p0 = hn::Zero(kChannelTag);
  auto p1 = p0, p2 = p0, p3 = p0, p4 = p0, p5 = p0, p6 = p0;
  for (std::size_t c = 0; c < kMemdChannels; c += hn::Lanes(kChannelTag)) {
    const auto d0 = hn::Sub(load(a[0], c), load(b[0], c));
    const auto d1 = hn::Sub(load(a[1], c), load(b[1], c));
    const auto d2 = hn::Sub(load(a[2], c), load(b[2], c));
    const auto d3 = hn::Sub(load(a[3], c), load(b[3], c));
    const auto twice_d0 = hn::Add(d0, d0);
    const auto twice_d1 = hn::Add(d1, d1);
    p0 = hn::MulAdd(d0, d0, p0);
    p1 = hn::MulAdd(twice_d0, d1, p1);
    p2 = hn::MulAdd(twice_d0, d2, hn::MulAdd(d1, d1, p2));
    p3 = hn::MulAdd(twice_d0, d3, hn::MulAdd(twice_d1, d2, p3));
    p4 = hn::MulAdd(twice_d1, d3, hn::MulAdd(d2, d2, p4));
    p5 = hn::MulAdd(hn::Add(d2, d2), d3, p5);
    p6 = hn::MulAdd(d3, d3, p6);
  }
  return {hn::ReduceSum(kChannelTag, p0), hn::ReduceSum(kChannelTag, p1),
          hn::ReduceSum(kChannelTag, p2), hn::ReduceSum(kChannelTag, p3),
          hn::ReduceSum(kChannelTag, p4), hn::ReduceSum(kChannelTag, p5),
          hn::ReduceSum(kChannelTag, p6)};
}

// Writes the values at 0 to `count - 1`, and more up to a whole vector.
HWY_INLINE void tabulate(const Sextic& polynomial, std::size_t count, double* values) {
  auto time = hn::Iota(kTimeTag, 0);
  for (std::size_t t = 0; t < count; t += hn::Lanes(kTimeTag)) {
    auto value = hn::Set(kTimeTag, polynomial[6]);
    for (int power = 5; power >= 0; --power) {
      value = hn::MulAdd(value, time, hn::Set(kTimeTag, polynomial[power]));
    }
    hn::StoreU(value, kTimeTag, values + t);
    time = hn::Add(time, hn::Set(kTimeTag, hn::Lanes(kTimeTag)));
  }
}

// Both arrays need room for a whole vector at the last of `count` samples.
void add_distances(const Spline& a, const Spline& b, int count, double* HWY_RESTRICT squares,
                   double* HWY_RESTRICT distances) {
  Walk walk_a(a);
  Walk walk_b(b);
  for (int t = 0; t < count;) {
    const Sextic square = squared_distance(walk_a.from(t), walk_b.from(t));
    const int end = std::min({walk_a.end(), walk_b.end(), count});
    tabulate(square, end - t, squares + t);
    t = end;
  }
  for (int t = 0; t < count; t += static_cast<int>(hn::Lanes(kTimeTag))) {
    const auto distance = hn::Sqrt(hn::ZeroIfNegative(hn::LoadU(kTimeTag, squares + t)));
    hn::StoreU(hn::Add(hn::LoadU(kTimeTag, distances + t), distance), kTimeTag, distances + t);
  }
}

// The factors are stepped on from one sample to the next.
void integrate(const Cubic* block_starts, const MemdSample* jumps, double scale,
               std::span<MemdSample> values) {
  const auto three = hn::Set(kChannelTag, 3);
  for (std::size_t start = 0; start < values.size(); start += EnvelopeSums::kBlock) {
    const Cubic& cubic = block_starts[start / EnvelopeSums::kBlock];
    const std::size_t end = std::min(start + EnvelopeSums::kBlock, values.size());
    for (std::size_t c = 0; c < kMemdChannels; c += hn::Lanes(kChannelTag)) {
      auto value = load(cubic[0], c);
      auto first = load(cubic[1], c);
      auto second = load(cubic[2], c);
      auto third = load(cubic[3], c);
      for (std::size_t t = start; t < end; ++t) {
        hn::Store(hn::Mul(hn::Set(kChannelTag, scale), value), kChannelTag, &values[t][c]);
        value = hn::Add(value, hn::Add(first, hn::Add(second, third)));
        first = hn::Add(first, hn::MulAdd(three, third, hn::Add(second, second)));
        second = hn::MulAdd(three, third, second);
        third = hn::Add(third, load(jumps[t + 1], c));
      }
    }
  }
}

}  // namespace
}  // namespace kinfant::numeric::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kinfant::numeric {

HWY_EXPORT(add_spline);
HWY_EXPORT(add_distances);
HWY_EXPORT(integrate);

EnvelopeSums::EnvelopeSums(int sample_count)
    : block_starts_(sample_count / kBlock + 1),
      jumps_(sample_count + 1),
      distances_(sample_count + kBlock),
      squares_(sample_count + kBlock),
      average_{.mean = std::vector<MemdSample>(sample_count)} {}

void EnvelopeSums::restart(int amplitude_count) {
  pair_count_ = 0;
  std::ranges::fill(block_starts_, Cubic{});
  std::ranges::fill(jumps_, MemdSample{});
  std::ranges::fill(distances_, 0);
  average_.amplitude.resize(amplitude_count);
}

void EnvelopeSums::add(const EnvelopeKnots& knots, std::span<const MemdSample> signal) {
  const Spline upper = upper_.solve(knots.maxima, signal);
  HWY_DYNAMIC_DISPATCH(add_spline)(upper, block_starts_.data(), jumps_.data());
  const Spline lower = lower_.solve(knots.minima, signal);
  HWY_DYNAMIC_DISPATCH(add_spline)(lower, block_starts_.data(), jumps_.data());
  const int count = static_cast<int>(average_.amplitude.size());
  HWY_DYNAMIC_DISPATCH(add_distances)(upper, lower, count, squares_.data(), distances_.data());
  ++pair_count_;
}

const Envelopes* EnvelopeSums::average() {
  if (pair_count_ == 0) {
    return nullptr;
  }
  const double share = 0.5 / pair_count_;
  HWY_DYNAMIC_DISPATCH(integrate)(block_starts_.data(), jumps_.data(), share, average_.mean);
  for (std::size_t t = 0; t < average_.amplitude.size(); ++t) {
    average_.amplitude[t] = share * distances_[t];
  }
  return &average_;
}

}  // namespace kinfant::numeric
#endif
