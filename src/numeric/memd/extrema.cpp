#include "numeric/memd/extrema.h"

#include <algorithm>
#include <bit>
#include <cstdint>

// Highway compiles this file once for each instruction set, and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "numeric/memd/extrema.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace kinfant::numeric::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// Lists the inner samples at which the series neither keeps rising nor keeps falling, and the last
// few unseen. Returns how many.
std::size_t list_candidates(std::span<const double> series, int* candidates) {
  constexpr std::size_t kWordBits = 64;
  const hn::CappedTag<double, 8> tag;
  std::size_t count = 0;
  std::size_t start = 1;
  for (; start + kWordBits < series.size(); start += kWordBits) {
    std::uint64_t passing = 0;
    for (std::size_t i = 0; i < kWordBits; i += hn::Lanes(tag)) {
      const auto previous = hn::LoadU(tag, &series[start + i - 1]);
      const auto here = hn::LoadU(tag, &series[start + i]);
      const auto next = hn::LoadU(tag, &series[start + i + 1]);
      const auto between =
          hn::Lt(hn::Zero(tag), hn::Mul(hn::Sub(here, previous), hn::Sub(next, here)));
      passing |= hn::BitsFromMask(tag, between) << i;
    }
    for (std::uint64_t left = ~passing; left != 0; left &= left - 1) {
      candidates[count++] = static_cast<int>(start) + std::countr_zero(left);
    }
  }
  for (; start + 1 < series.size(); ++start) {
    candidates[count++] = static_cast<int>(start);
  }
  return count;
}

}  // namespace
}  // namespace kinfant::numeric::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kinfant::numeric {

HWY_EXPORT(list_candidates);

namespace {

// Knots beyond one end, outwards: of the kind of the turning point nearest that end, and of the
// other kind.
struct Mirrored {
  std::vector<SplineKnot> same;
  std::vector<SplineKnot> other;
  bool same_is_maxima = false;
};

// `inwards` holds the three to five turning points nearest to the sample `end`, from there inwards.
Mirrored mirror(std::span<const double> series, int end, const std::vector<int>& inwards) {
  const auto reflected = [&](int axis, std::initializer_list<std::size_t> turns) {
    std::vector<SplineKnot> knots;
    for (const std::size_t turn : turns) {
      if (turn < inwards.size()) {
        knots.push_back({2 * axis - inwards[turn], inwards[turn]});
      }
    }
    return knots;
  };
  const auto reaches_end = [&](const std::vector<SplineKnot>& knots) {
    return end == 0 ? knots.back().time <= end : knots.back().time >= end;
  };

  const bool maximum = series[inwards[0]] > series[inwards[1]];
  const double opposite = series[inwards[1]];
  if (maximum ? series[end] <= opposite : series[end] >= opposite) {
    return {reflected(end, {0, 2}), {{end, end}, reflected(end, {1}).front()}, maximum};
  }
  Mirrored about_turn{reflected(inwards[0], {2, 4}), reflected(inwards[0], {1, 3}), maximum};
  if (reaches_end(about_turn.same) && reaches_end(about_turn.other)) {
    return about_turn;
  }
  return {reflected(end, {0, 2}), reflected(end, {1, 3}), maximum};
}

}  // namespace

void KnotFinder::find_turning_points(std::span<const double> series) {
  candidates_.resize(series.size());
  const std::size_t count = HWY_DYNAMIC_DISPATCH(list_candidates)(series, candidates_.data());
  turns_.clear();
  for (const std::size_t first : std::span(candidates_).first(count)) {
    const double value = series[first];
    if (value == series[first - 1]) {
      continue;
    }
    std::size_t after = first + 1;
    while (after < series.size() && series[after] == value) {
      ++after;
    }
    if (after < series.size() && (value > series[first - 1]) == (value > series[after])) {
      turns_.push_back(static_cast<int>((first + after - 1) / 2));
    }
  }
}

const EnvelopeKnots* KnotFinder::find(std::span<const double> series) {
  find_turning_points(series);
  const int count = static_cast<int>(turns_.size());
  if (count < 3) {
    return nullptr;
  }
  const int near = std::min(count, 5);
  const Mirrored left = mirror(series, 0, {turns_.begin(), turns_.begin() + near});
  const Mirrored right = mirror(series, static_cast<int>(series.size()) - 1,
                                {turns_.rbegin(), turns_.rbegin() + near});

  for (const bool maxima : {true, false}) {
    std::vector<SplineKnot>& knots = maxima ? knots_.maxima : knots_.minima;
    const auto& before = left.same_is_maxima == maxima ? left.same : left.other;
    const auto& after = right.same_is_maxima == maxima ? right.same : right.other;
    knots.assign(before.rbegin(), before.rend());
    const int first = left.same_is_maxima == maxima ? 0 : 1;
    knots.resize(before.size() + (count - first + 1) / 2);
    for (int i = first; i < count; i += 2) {
      knots[before.size() + i / 2] = {turns_[i], turns_[i]};
    }
    knots.insert(knots.end(), after.begin(), after.end());
  }
  return &knots_;
}

}  // namespace kinfant::numeric
#endif
