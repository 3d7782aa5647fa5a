#include "deep_learning/backbone/channelwise.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "deep_learning/backbone/channelwise.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "deep_learning/backbone/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kinfant::deep_learning::HWY_NAMESPACE {
namespace {

/// A map like `input`, whose vector at each pixel and channel is `value_at(y, x, channel)`.
template <typename Value>
HWY_INLINE Activations each_vector(const Activations& input, const Value& value_at) {
  Activations result(input.height(), input.width(), input.channels());
  const int channels = input.channels();
  float* pixel = result.pixel(0);
  for (int y = 0; y < input.height(); ++y) {
    for (int x = 0; x < input.width(); ++x, pixel += channels) {
      for (int c = 0; c < channels; c += hn::Lanes(Floats())) {
        store_up_to(value_at(y, x, c), pixel + c, channels - c);
      }
    }
  }
  return result;
}

HWY_INLINE hn::Vec<Floats> vector_at(const Activations& map, int y, int x, int channel) {
  return hn::LoadU(Floats(), map.pixel(y * map.width() + x) + channel);
}

}  // namespace

Activations filter_channels(const Activations& input, const Activations& weights,
                            const Activations& biases, bool activate) {
  const Floats d;
  const int side = weights.width();
  const int channels = input.channels();
  Activations padded =
      Activations::zeros(input.height() + side - 1, input.width() + side + kTile, channels);
  for (int y = 0; y < input.height(); ++y) {
    std::copy_n(input.pixel(y * input.width()), input.width() * channels,
                padded.pixel((y + side / 2) * padded.width() + side / 2));
  }
  Activations result(input.height(), input.width(), channels);
  const auto filter_tile = [&](int y, int x, int c) HWY_ATTR {
    hn::Vec<Floats> sums[kTile];
    HWY_UNROLL(6)
    for (auto& sum : sums) {
      sum = vector_at(biases, 0, 0, c);
    }
    const float* factors = weights.pixel(0) + c;
    for (int down = 0; down < side; ++down) {
      const float* values = padded.pixel((y + down) * padded.width() + x) + c;
      for (int across = 0; across < side; ++across, values += channels, factors += channels) {
        const auto factor = hn::LoadU(d, factors);
        HWY_UNROLL(6)
        for (int i = 0; i < kTile; ++i) {
          sums[i] = times_plus(hn::LoadU(d, values + i * channels), factor, sums[i]);
        }
      }
    }
    float* to = result.pixel(y * input.width() + x) + c;
    HWY_UNROLL(6)
    for (int i = 0; i < kTile; ++i) {
      if (x + i < input.width()) {
        store_up_to(activate ? swish(sums[i]) : sums[i], to + i * channels, channels - c);
      }
    }
  };
  for (int y = 0; y < input.height(); ++y) {
    for (int x = 0; x < input.width(); x += kTile) {
      for (int c = 0; c < channels; c += hn::Lanes(d)) {
        filter_tile(y, x, c);
      }
    }
  }
  return result;
}

Activations highest_within(const Activations& input, int down, int across) {
  return each_vector(input, [&](int y, int x, int c) HWY_ATTR {
    auto most = vector_at(input, y, x, c);
    for (int row = std::max(y - down, 0); row <= std::min(y + down, input.height() - 1); ++row) {
      for (int at = std::max(x - across, 0); at <= std::min(x + across, input.width() - 1); ++at) {
        most = hn::Max(most, vector_at(input, row, at, c));
      }
    }
    return most;
  });
}

Activations average_pixels(const Activations& input) {
  const Floats d;
  const auto share = hn::Set(d, 1.0F / input.pixel_count());
  Activations mean = Activations::zeros(1, 1, input.channels());
  for (std::size_t pixel = 0; pixel < input.pixel_count(); ++pixel) {
    for (int c = 0; c < input.channels(); c += hn::Lanes(d)) {
      const auto values = hn::LoadU(d, input.pixel(pixel) + c);
      store_up_to(times_plus(values, share, vector_at(mean, 0, 0, c)), mean.pixel(0) + c,
                  input.channels() - c);
    }
  }
  return mean;
}

Activations combine(const Activations& input, Arithmetic how, const Activations& other) {
  const int step = other.pixel_count() == 1 ? 0 : 1;
  return each_vector(input, [&](int y, int x, int c) HWY_ATTR {
    const auto a = vector_at(input, y, x, c);
    const auto b = vector_at(other, step * y, step * x, c);
    return how == Arithmetic::kAdd ? hn::Add(a, b) : hn::Mul(a, b);
  });
}

}  // namespace kinfant::deep_learning::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kinfant::deep_learning {

HWY_EXPORT(filter_channels);
HWY_EXPORT(highest_within);
HWY_EXPORT(average_pixels);
HWY_EXPORT(combine);

DepthwiseConvolution::DepthwiseConvolution(const Filters& filters)
    : weights_(filters.side, filters.side, filters.outputs),
      biases_(1, 1, filters.outputs),
      swish_(filters.swish) {
  const std::size_t taps = weights_.pixel_count();
  for (int c = 0; c < filters.outputs; ++c) {
    biases_.pixel(0)[c] = filters.biases.empty() ? 0 : filters.biases[c];
    for (std::size_t tap = 0; tap < taps; ++tap) {
      weights_.pixel(tap)[c] = filters.weights[c * taps + tap];
    }
  }
}

Activations DepthwiseConvolution::operator()(const Activations& input) const {
  return HWY_DYNAMIC_DISPATCH(filter_channels)(input, weights_, biases_, swish_);
}

Activations max_pool(const Activations& input, int side) {
  const auto highest = HWY_DYNAMIC_POINTER(highest_within);
  return highest(highest(input, 0, side / 2), side / 2, 0);
}

Activations mean_pixel(const Activations& input) {
  return HWY_DYNAMIC_DISPATCH(average_pixels)(input);
}

Activations combined(const Activations& input, Arithmetic how, const Activations& other) {
  return HWY_DYNAMIC_DISPATCH(combine)(input, how, other);
}

}  // namespace kinfant::deep_learning
#endif
