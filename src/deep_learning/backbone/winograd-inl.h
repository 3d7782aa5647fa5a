// Highway's guard, which lets this file be read once for each set of instructions.
#if defined(KINFANT_BACKBONE_WINOGRAD) == defined(HWY_TARGET_TOGGLE)
#ifdef KINFANT_BACKBONE_WINOGRAD
#undef KINFANT_BACKBONE_WINOGRAD
#else
#define KINFANT_BACKBONE_WINOGRAD
#endif

#include <array>

#include "deep_learning/backbone/convolution.h"
#include "deep_learning/backbone/quantise-inl.h"
#include "deep_learning/backbone/sums-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kinfant::deep_learning::HWY_NAMESPACE {

// Winograd's minimal filtering (Lavin and Gray 2016) gives a square of 2 x 2 outputs of a 3 x 3
// filter from 16 products, and not 36. Filters, inputs and sums each have a transform.

constexpr int kProducts = 16;
constexpr int kTermsPerInput = 4;

/// One input's weights, row by row. None is larger than their Euclidean length.
inline std::array<float, kProducts> transformed_filter(const float* weights) {
  const auto along = [](float a, float b, float c) {
    return std::array{a, (a + b + c) / 2, (a - b + c) / 2, c};
  };
  const auto row = [&](int y) {
    return along(weights[3 * y], weights[3 * y + 1], weights[3 * y + 2]);
  };
  const std::array rows = {row(0), row(1), row(2)};
  std::array<float, kProducts> result{};
  for (int x = 0; x < 4; ++x) {
    for (int y = 0; const float weight : along(rows[0][x], rows[1][x], rows[2][x])) {
      result[4 * y++ + x] = weight;
    }
  }
  return result;
}

/// The 4 x 4 pixels around the square at `y` and `x`, as 16 pixels that lie `pitch` values apart.
HWY_INLINE void transform_input(const Quantised& source, int y, int x, int channels,
                                std::int16_t* HWY_RESTRICT to, std::size_t pitch) {
  const Shorts d;
  const std::array rows = {source.row(y - 1), source.row(y), source.row(y + 1), source.row(y + 2)};
  for (int c = 0; c < channels; c += hn::Lanes(d)) {
    hn::Vec<Shorts> down[4][4];
    HWY_UNROLL(4)
    for (int i = 0; i < 4; ++i) {
      const auto at = [&](int row)
                          HWY_ATTR { return hn::LoadU(d, rows[row] + (x + i) * channels + c); };
      down[0][i] = hn::Sub(at(0), at(2));
      down[1][i] = hn::Add(at(1), at(2));
      down[2][i] = hn::Sub(at(2), at(1));
      down[3][i] = hn::Sub(at(1), at(3));
    }
    HWY_UNROLL(4)
    for (int i = 0; i < 4; ++i) {
      std::int16_t* row = to + 4 * i * pitch + c;
      hn::Store(hn::Sub(down[i][0], down[i][2]), d, row);
      hn::Store(hn::Add(down[i][1], down[i][2]), d, row + pitch);
      hn::Store(hn::Sub(down[i][2], down[i][1]), d, row + 2 * pitch);
      hn::Store(hn::Sub(down[i][1], down[i][3]), d, row + 3 * pitch);
    }
  }
}

/// Makes the square at `y` and `x` from 16 vectors of sums that lie `pitch` apart. Those may have
/// wrapped round, which does no harm, as what they add up to fits.
template <bool kSwish>
HWY_INLINE void store_square(const std::int32_t* sums, std::size_t pitch, Finish<kSwish> finish,
                             int output, int y, int x, Activations& result) {
  if (output >= result.channels()) {
    return;
  }
  hn::Vec<Sums> down[2][4];
  HWY_UNROLL(4)
  for (int i = 0; i < 4; ++i) {
    const auto at = [&](int row)
                        HWY_ATTR { return hn::Load(Sums(), sums + (4 * row + i) * pitch); };
    down[0][i] = hn::Add(hn::Add(at(0), at(1)), at(2));
    down[1][i] = hn::Sub(hn::Sub(at(1), at(2)), at(3));
  }
  const int width = result.width();
  const int outputs = result.channels();
  for (int i = 0; i < std::min(2, result.height() - y); ++i) {
    const auto left = finish(hn::Add(hn::Add(down[i][0], down[i][1]), down[i][2]), output);
    const auto right = finish(hn::Sub(hn::Sub(down[i][1], down[i][2]), down[i][3]), output);
    float* to = result.pixel((y + i) * width + x) + output;
    store_up_to(left, to, outputs - output);
    if (x + 1 < width) {
      store_up_to(right, to + outputs, outputs - output);
    }
  }
}

template <bool kSwish>
HWY_NOINLINE void filter_in_squares(const Quantised& source, int channels,
                                    const Convolution::Packed& filters, Finish<kSwish> finish,
                                    Activations& result) {
  constexpr int kSquaresAtOnce = 2 * kTile;
  const int lanes = hn::Lanes(Sums());
  const int across = hwy::DivCeil(result.width(), 2);
  const int squares = across * hwy::DivCeil(result.height(), 2);
  const std::size_t spacing = hwy::RoundUpTo(channels, hn::Lanes(Shorts()));
  const std::size_t pitch = kSquaresAtOnce * spacing;
  const std::size_t sums_pitch = 2 * lanes * kSquaresAtOnce;
  hwy::AlignedVector<std::int16_t> inputs(kProducts * pitch);
  hwy::AlignedVector<std::int32_t> sums(kProducts * sums_pitch);
  for (int first = 0; first < squares; first += kSquaresAtOnce) {
    const int count = std::min(kSquaresAtOnce, squares - first);
    std::array<int, kSquaresAtOnce> ys{};
    std::array<int, kSquaresAtOnce> xs{};
    for (int i = 0; i < count; ++i) {
      ys[i] = (first + i) / across * 2;
      xs[i] = (first + i) % across * 2;
      transform_input(source, ys[i], xs[i], channels, &inputs[i * spacing], pitch);
    }
    const std::int16_t* weights = filters.weights.data();
    for (int block = 0; block < filters.outputs; block += 2 * lanes) {
      for (int product = 0; product < kProducts; ++product, weights += 4 * lanes * filters.pairs) {
        for (int i = 0; i < count; i += kTile) {
          sum_tile(&inputs[product * pitch + i * spacing], spacing, 0, weights, 1, filters.pairs,
                   &sums[product * sums_pitch + 2 * lanes * i]);
        }
      }
      for (int i = 0; i < 2 * count; ++i) {
        store_square(&sums[i * lanes], sums_pitch, finish, block + i % 2 * lanes, ys[i / 2],
                     xs[i / 2], result);
      }
    }
  }
}

}  // namespace kinfant::deep_learning::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
