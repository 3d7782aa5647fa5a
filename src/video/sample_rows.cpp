#include "video/sample_rows.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "video/sample_rows.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace kinfant::video::HWY_NAMESPACE {
namespace {

static_assert(HWY_IS_LITTLE_ENDIAN);
namespace hn = hwy::HWY_NAMESPACE;
using Shorts = hn::ScalableTag<std::uint16_t>;

template <typename Sample>
void weigh(std::span<const Sample* const> rows, std::span<const std::uint16_t> weights, int bits,
           std::span<std::uint16_t> sum) {
  const Shorts d;
  const std::size_t lanes = hn::Lanes(d);
  const std::uint16_t rounding = weights.size() / 2;  // Makes up for each product's being floored.
  if (sum.size() < 2 * lanes) {
    std::ranges::fill(sum, rounding);
    for (std::size_t tap = 0; tap < weights.size(); ++tap) {
      for (std::size_t x = 0; x < sum.size(); ++x) {
        sum[x] += (std::uint32_t{rows[tap][x]} * weights[tap]) >> bits;
      }
    }
    return;
  }
  const auto factor = hn::Set(d, 1 << (16 - bits));
  for (std::size_t block = 0; block < sum.size(); block += 2 * lanes) {
    const std::size_t x = std::min(block, sum.size() - 2 * lanes);
    auto first = hn::Set(d, rounding);
    auto second = first;
    for (std::size_t tap = 0; tap < weights.size(); ++tap) {
      const auto weight = hn::Set(d, weights[tap]);
      const auto add = [&](auto total, auto samples)
                           HWY_ATTR { return hn::Add(total, hn::MulHigh(samples, weight)); };
      if constexpr (sizeof(Sample) == 1) {
        const auto pairs = hn::BitCast(d, hn::LoadU(hn::ScalableTag<Sample>(), rows[tap] + x));
        first = add(first, hn::ShiftLeft<8>(pairs));
        second = add(second, hn::And(pairs, hn::Set(d, 0xff00)));
      } else {
        const auto filled = [&](std::size_t at) HWY_ATTR {
          const auto samples = hn::LoadU(d, rows[tap] + at);
          return bits == 16 ? samples : hn::Mul(samples, factor);
        };
        first = add(first, filled(x));
        second = add(second, filled(x + lanes));
      }
    }
    if constexpr (sizeof(Sample) == 1) {
      hn::StoreInterleaved2(first, second, d, &sum[x]);
    } else {
      hn::StoreU(first, d, &sum[x]);
      hn::StoreU(second, d, &sum[x + lanes]);
    }
  }
}

}  // namespace

void weigh_bytes(std::span<const std::uint8_t* const> rows, std::span<const std::uint16_t> weights,
                 int bits, std::span<std::uint16_t> sum) {
  weigh(rows, weights, bits, sum);
}

void weigh_shorts(std::span<const std::uint16_t* const> rows,
                  std::span<const std::uint16_t> weights, int bits, std::span<std::uint16_t> sum) {
  weigh(rows, weights, bits, sum);
}

void interpolate(const cv::Mat& source, cv::Point2f start, cv::Point2f step,
                 std::span<std::uint16_t> row) {
  const hn::ScalableTag<float> floats;
  const hn::RebindToSigned<decltype(floats)> d;
  const hn::Rebind<std::uint16_t, decltype(d)> shorts;
  const auto* upper = source.ptr<std::int32_t>();
  const auto* lower = reinterpret_cast<const std::int32_t*>(source.data + source.step);
  const auto pitch = hn::Set(d, static_cast<int>(source.step));
  const auto between = [&](auto from, auto to, auto share)
                           HWY_ATTR { return hn::Add(hn::Mul(hn::Sub(to, from), share), from); };
  const auto last_x = hn::Set(floats, source.cols - 1);
  const auto last_y = hn::Set(floats, source.rows - 1);
  auto steps = hn::Iota(floats, 0);
  for (std::size_t i = 0; i < row.size(); i += hn::Lanes(d)) {
    const auto place = [&](float first, float each, auto last) HWY_ATTR {
      const auto free = hn::Add(hn::Mul(steps, hn::Set(floats, each)), hn::Set(floats, first));
      return hn::Clamp(free, hn::Zero(floats), last);
    };
    const auto x = place(start.x, step.x, last_x);
    const auto y = place(start.y, step.y, last_y);
    const auto column = hn::ConvertInRangeTo(d, x);
    const auto line = hn::ConvertInRangeTo(d, y);
    const auto offset = hn::Add(hn::Mul(line, pitch), hn::Add(column, column));
    const auto along = [&](const std::int32_t* samples) HWY_ATTR {
      const auto pair = hn::GatherOffset(d, samples, offset);
      const auto low = hn::Set(d, 0xffff);
      return between(hn::ConvertTo(floats, hn::And(pair, low)),
                     hn::ConvertTo(floats, hn::And(hn::ShiftRight<16>(pair), low)),
                     hn::Sub(x, hn::ConvertTo(floats, column)));
    };
    const auto value = between(along(upper), along(lower), hn::Sub(y, hn::ConvertTo(floats, line)));
    hn::StoreN(hn::DemoteTo(shorts, hn::ConvertInRangeTo(d, value)), shorts, &row[i],
               row.size() - i);
    steps = hn::Add(steps, hn::Set(floats, hn::Lanes(d)));
  }
}

}  // namespace kinfant::video::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kinfant::video {

HWY_EXPORT(weigh_bytes);
HWY_EXPORT(weigh_shorts);
HWY_EXPORT(interpolate);

void weigh_rows(std::span<const std::uint8_t* const> rows, std::span<const std::uint16_t> weights,
                int bits, std::span<std::uint16_t> sum) {
  HWY_DYNAMIC_DISPATCH(weigh_bytes)(rows, weights, bits, sum);
}

void weigh_rows(std::span<const std::uint16_t* const> rows, std::span<const std::uint16_t> weights,
                int bits, std::span<std::uint16_t> sum) {
  HWY_DYNAMIC_DISPATCH(weigh_shorts)(rows, weights, bits, sum);
}

void interpolate_row(const cv::Mat& source, cv::Point2f start, cv::Point2f step,
                     std::span<std::uint16_t> row) {
  HWY_DYNAMIC_DISPATCH(interpolate)(source, start, step, row);
}

}  // namespace kinfant::video
#endif
