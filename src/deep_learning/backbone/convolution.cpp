#include "deep_learning/backbone/convolution.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "deep_learning/backbone/channelwise.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "deep_learning/backbone/convolution.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "deep_learning/backbone/winograd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kinfant::deep_learning::HWY_NAMESPACE {

namespace {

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

/// Turns the sums of the outputs from `block` on into row `y` of the result.
template <bool kSwish>
HWY_NOINLINE void store_row(const std::int32_t* sums, Finish<kSwish> finish, int block, int y,
                            Activations& result) {
  const int lanes = hn::Lanes(Sums());
  const int outputs = result.channels();
  float* to = result.pixel(y * result.width()) + block;
  for (int x = result.width(); x > 0; --x, sums += 2 * lanes, to += outputs) {
    const auto first = finish(hn::Load(Sums(), sums), block);
    const auto second = finish(hn::Load(Sums(), sums + lanes), block + lanes);
    store_up_to(first, to, outputs - block);
    store_up_to(second, to + lanes, outputs - block - lanes);
  }
}

template <bool kSwish>
void filter(const Quantised& source, int channels, const Convolution::Packed& filters,
            Finish<kSwish> finish, Activations& result) {
  if (filters.winograd()) {
    filter_in_squares(source, channels, filters, finish, result);
    return;
  }
  const int side = filters.side;
  const int block_size = 2 * hn::Lanes(Sums());
  const std::size_t spacing = filters.stride * channels;
  hwy::AlignedVector<std::int32_t> sums((result.width() + kTile) * block_size);
  for (int block = 0; block < filters.outputs; block += block_size) {
    for (int y = 0; y < result.height(); ++y) {
      // The rows of a filter that lie beyond the input add nothing.
      const int top = y * filters.stride - side / 2;
      const int first = std::max(-top, 0);
      const int rows = std::min(side, source.height - top) - first;
      const std::int16_t* weights =
          &filters.weights[std::size_t{2} * filters.pairs * (block * side + first * block_size)];
      for (int x = 0; x < result.width(); x += kTile) {
        sum_tile(source.row(top + first) + x * spacing, spacing, source.pitch, weights, rows,
                 filters.pairs, &sums[x * block_size]);
      }
      store_row(sums.data(), finish, block, y, result);
    }
  }
}

}  // namespace

int block_size() { return 2 * hn::Lanes(Floats()); }

Activations convolve(const Activations& input, const Convolution::Packed& filters) {
  const int stride = filters.stride;
  const bool centred = !filters.pointwise.empty();
  const Activations centre =
      centred ? mean_pixel(input) : Activations::zeros(1, 1, input.channels());
  const std::vector<float> biases = centred ? biases_at(centre, filters) : filters.biases;
  const Quantised source = quantised(input, centre.pixel(0), filters.side, stride,
                                     filters.winograd() ? kTermsPerInput : 1);
  std::vector<float> steps = filters.steps;
  for (float& step : steps) {
    step *= source.step;
  }
  Activations result(hwy::DivCeil(input.height(), stride), hwy::DivCeil(input.width(), stride),
                     filters.outputs);
  if (filters.swish) {
    filter(source, input.channels(), filters, Finish<true>{steps.data(), biases.data()}, result);
  } else {
    filter(source, input.channels(), filters, Finish<false>{steps.data(), biases.data()}, result);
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
    : packed_{filters.outputs, filters.side, filters.stride, filters.swish} {
  const std::size_t block = HWY_DYNAMIC_DISPATCH(block_size)();
  const std::size_t side = filters.side;
  const std::size_t size = filters.inputs * side * side;
  const std::size_t outputs = hwy::RoundUpTo(filters.outputs, block);
  const bool winograd = packed_.winograd();
  const std::size_t rows = winograd ? HWY_NAMESPACE::kProducts : side;
  const std::size_t columns = winograd ? 1 : side;
  packed_.pairs = (columns * filters.inputs + 1) / 2;
  packed_.weights.resize(outputs * rows * packed_.pairs * 2);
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
    for (int input = 0; input < filters.inputs && std::isnormal(step); ++input) {
      const float* weight = &filter[input * side * side];
      std::array<float, HWY_NAMESPACE::kProducts> transformed{};
      if (winograd) {
        transformed = HWY_NAMESPACE::transformed_filter(weight);
        weight = transformed.data();
      }
      for (std::size_t y = 0; y < rows; ++y) {
        for (std::size_t x = 0; x < columns; ++x) {
          const std::size_t along = x * filters.inputs + input;
          const std::size_t pair = (output / block * rows + y) * packed_.pairs + along / 2;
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
