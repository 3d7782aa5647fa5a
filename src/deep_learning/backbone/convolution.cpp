#include "deep_learning/backbone/convolution.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <numeric>

#include "deep_learning/backbone/channelwise.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "deep_learning/backbone/convolution.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "deep_learning/backbone/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kinfant::deep_learning::HWY_NAMESPACE {

// The Euclidean lengths of a filter and of a patch of the input, as integers. Rounding adds at
// most 512 to each, and their product stays under 2^31.
constexpr float kFilterLength = 32000;
constexpr float kPatchLength = 64000;

namespace {

using Sums = hn::RebindToSigned<Floats>;
using Shorts = hn::Repartition<std::int16_t, Floats>;

/// At least the length of any pixel less `centre`, or NaN if one is not finite. It is made up of
/// the longest part in each of eight groups of channels, however many lanes a vector has.
float longest_pixel(const Activations& map, const float* centre) {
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
  return std::isfinite(hn::ReduceSum(d, total))
             ? std::sqrt(std::accumulate(longest.begin(), longest.end(), 0.0F))
             : NAN;
}

/// A map in integers, with zeros to the left and right of each row.
struct Quantised {
  hwy::AlignedFreeUniquePtr<std::int16_t[]> values;
  std::size_t pitch;
  float step;
};

Quantised quantised(const Activations& map, const float* centre, int side, int stride) {
  const Floats d;
  const int lanes = hn::Lanes(d);
  const int channels = map.channels();
  const std::size_t margin = side / 2 * channels;
  // The last tile may reach past the row's end.
  const std::size_t pitch = (map.width() + side + kTile * stride) * channels + 2 * lanes;
  // A patch is no longer than `side` pixels, and one value must fit in 16 bits.
  Quantised result{hwy::AllocateAligned<std::int16_t>(pitch * map.height()), pitch,
                   longest_pixel(map, centre) * std::max(side, 2) / kPatchLength};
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
  return result;
}

/// The biases, plus what the pixel `centre` gives in floats.
std::vector<float> biases_at(const Activations& centre, const Convolution::Packed& filters) {
  const Floats d;
  std::vector<float> biases = filters.biases;
  const float* weights = filters.pointwise.data();
  for (int input = 0; input < centre.channels(); ++input) {
    const auto value = hn::Set(d, centre.pixel(0)[input]);
    for (std::size_t c = 0; c < biases.size(); c += hn::Lanes(d), weights += hn::Lanes(d)) {
      hn::StoreU(times_plus(value, hn::LoadU(d, weights), hn::LoadU(d, &biases[c])), d, &biases[c]);
    }
  }
  return biases;
}

/// The sums of two vectors of filters over `kTile` patches that lie `spacing` values apart.
HWY_NOINLINE void sum_tile(const std::int16_t* patch, std::size_t spacing, std::size_t pitch,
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

/// Turns the sums of the outputs from `block` on into row `y` of the result.
template <bool kSwish>
HWY_NOINLINE void store_row(const std::int32_t* sums, const float* steps, const float* biases,
                            int block, int y, Activations& result) {
  const Floats d;
  const int lanes = hn::Lanes(d);
  const int outputs = result.channels();
  float* to = result.pixel(y * result.width()) + block;
  const auto value = [&](int c) HWY_ATTR {
    const auto sum = times_plus(hn::ConvertTo(d, hn::Load(Sums(), sums + c)),
                                hn::LoadU(d, steps + block + c), hn::LoadU(d, biases + block + c));
    return kSwish ? swish(sum) : sum;
  };
  for (int x = result.width(); x > 0; --x, sums += 2 * lanes, to += outputs) {
    const auto first = value(0);
    const auto second = value(lanes);
    store_up_to(first, to, outputs - block);
    store_up_to(second, to + lanes, outputs - block - lanes);
  }
}

}  // namespace

int block_size() { return 2 * hn::Lanes(Floats()); }

Activations convolve(const Activations& input, const Convolution::Packed& filters) {
  const int side = filters.side;
  const int stride = filters.stride;
  const bool centred = !filters.pointwise.empty();
  const Activations centre =
      centred ? mean_pixel(input) : Activations::zeros(1, 1, input.channels());
  const std::vector<float> biases = centred ? biases_at(centre, filters) : filters.biases;
  const Quantised source = quantised(input, centre.pixel(0), side, stride);
  std::vector<float> steps = filters.steps;
  for (float& step : steps) {
    step *= source.step;
  }
  Activations result(hwy::DivCeil(input.height(), stride), hwy::DivCeil(input.width(), stride),
                     filters.outputs);
  const std::size_t spacing = stride * input.channels();
  hwy::AlignedVector<std::int32_t> sums((result.width() + kTile) * block_size());
  for (int block = 0; block < filters.outputs; block += block_size()) {
    for (int y = 0; y < result.height(); ++y) {
      // The rows of a filter that lie beyond the input add nothing.
      const int top = y * stride - side / 2;
      const int first = std::max(-top, 0);
      const int rows = std::min(side, input.height() - top) - first;
      const std::int16_t* weights =
          &filters.weights[std::size_t{2} * filters.pairs * (block * side + first * block_size())];
      for (int x = 0; x < result.width(); x += kTile) {
        sum_tile(&source.values[(top + first) * source.pitch + x * spacing], spacing, source.pitch,
                 weights, rows, filters.pairs, &sums[x * block_size()]);
      }
      (filters.swish ? store_row<true> : store_row<false>)(sums.data(), steps.data(), biases.data(),
                                                           block, y, result);
    }
  }
  return result;
}

}  // namespace kinfant::deep_learning::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kinfant::deep_learning {

HWY_EXPORT(block_size);
HWY_EXPORT(convolve);

Convolution::Convolution(const Filters& filters)
    : packed_{filters.outputs, filters.side, filters.stride, filters.swish,
              (filters.side * filters.inputs + 1) / 2} {
  const std::size_t block = HWY_DYNAMIC_DISPATCH(block_size)();
  const std::size_t side = filters.side;
  const std::size_t size = filters.inputs * side * side;
  const std::size_t outputs = hwy::RoundUpTo(filters.outputs, block);
  packed_.weights.resize(outputs * side * packed_.pairs * 2);
  packed_.steps.resize(outputs);
  packed_.biases.resize(outputs);
  const bool centred = filters.centred && side == 1;
  packed_.pointwise.resize(centred ? size * outputs : 0);
  std::ranges::copy(filters.biases, packed_.biases.begin());
  for (int output = 0; output < filters.outputs; ++output) {
    const std::span filter = filters.weights.subspan(output * size, size);
    const float step = packed_.steps[output] =
        std::sqrt(std::transform_reduce(filter.begin(), filter.end(), filter.begin(), 0.0)) /
        HWY_NAMESPACE::kFilterLength;
    for (std::size_t input = 0; centred && input < size; ++input) {
      packed_.pointwise[input * outputs + output] = filter[input];
    }
    const float* weight = filter.data();
    for (int input = 0; input < filters.inputs && std::isnormal(step); ++input) {
      for (std::size_t y = 0; y < side; ++y) {
        for (std::size_t x = 0; x < side; ++x) {
          const std::size_t along = x * filters.inputs + input;
          const std::size_t pair = (output / block * side + y) * packed_.pairs + along / 2;
          packed_.weights[2 * (pair * block + output % block) + along % 2] =
              static_cast<std::int16_t>(std::lrint(*weight++ / step));
        }
      }
    }
  }
}

Activations Convolution::operator()(const Activations& input) const {
  return HWY_DYNAMIC_DISPATCH(convolve)(input, packed_);
}

}  // namespace kinfant::deep_learning
#endif
