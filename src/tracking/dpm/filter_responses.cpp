#include "tracking/dpm/filter_responses.h"

#include <algorithm>
#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tracking/dpm/filter_responses.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace kinfant::tracking::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Lanes = hn::CappedTag<float, 16>;

// A tile of the product, whose sums all stay in registers. AVX-512 has 32, and the others 16.
constexpr int kTileFilters = 6;
constexpr int kTileVectors = HWY_MAX_BYTES >= 64 ? 4 : 2;

using TileFilters = std::array<const float*, kTileFilters>;

/// One tile of the product of the filters with the matrix whose columns are the windows. That
/// matrix is never built: each of its rows is a plane of the features, shifted.
void multiply_tile(const Hog& hog, int first_cell, const TileFilters& filters, int stride,
                   float* HWY_RESTRICT products) {
  const Lanes d;
  hn::Vec<Lanes> sums[kTileFilters][kTileVectors];
  for (auto& row : sums) {
    for (auto& sum : row) {
      sum = hn::Zero(d);
    }
  }
  int weight = 0;
  for (int channel = 0; channel < kHogChannels; ++channel) {
    for (int y = 0; y < kTemplateCells; ++y) {
      const float* row = hog.plane(channel) + y * hog.size.width + first_cell;
      HWY_UNROLL(1)
      for (int x = 0; x < kTemplateCells; ++x, ++weight) {
        hn::Vec<Lanes> features[kTileVectors];
        for (int v = 0; v < kTileVectors; ++v) {
          features[v] = hn::LoadU(d, row + x + v * hn::Lanes(d));
        }
        for (int f = 0; f < kTileFilters; ++f) {
          const auto factor = hn::Set(d, filters[f][weight]);
          for (int v = 0; v < kTileVectors; ++v) {
            sums[f][v] = hn::MulAdd(factor, features[v], sums[f][v]);
          }
        }
      }
    }
  }
  for (int f = 0; f < kTileFilters; ++f) {
    for (int v = 0; v < kTileVectors; ++v) {
      hn::StoreU(sums[f][v], d, products + f * stride + first_cell + v * hn::Lanes(d));
    }
  }
}

}  // namespace

ScoreMaps multiply_filters(const Hog& hog, std::span<const float> filters,
                           std::span<const int> wanted, int margin) {
  const cv::Size size = hog.size - cv::Size(kTemplateCells - 1, kTemplateCells - 1);
  ScoreMaps maps(static_cast<int>(filters.size() / kTemplateSize), size, margin);
  // Windows that wrap around the end of a row are computed too, and left behind.
  const int cell_count = size.height * hog.size.width;
  const int stride = cell_count + kMapBlock;
  std::vector<float> products(kTileFilters * stride);
  for (std::size_t first = 0; first < wanted.size(); first += kTileFilters) {
    const auto group =
        wanted.subspan(first, std::min<std::size_t>(kTileFilters, wanted.size() - first));
    TileFilters tile;
    for (std::size_t f = 0; f < tile.size(); ++f) {
      tile[f] = &filters[group[f % group.size()] * kTemplateSize];
    }
    for (int cell = 0; cell < cell_count; cell += kTileVectors * hn::Lanes(Lanes())) {
      multiply_tile(hog, cell, tile, stride, products.data());
    }
    for (std::size_t f = 0; f < group.size(); ++f) {
      for (int y = 0; y < size.height; ++y) {
        std::copy_n(&products[f * stride + y * hog.size.width], size.width,
                    &maps.at(group[f], {0, y}));
      }
    }
  }
  return maps;
}

}  // namespace kinfant::tracking::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kinfant::tracking {

HWY_EXPORT(multiply_filters);

ScoreMaps filter_responses(const Hog& hog, std::span<const float> filters,
                           std::span<const int> wanted, int margin) {
  return HWY_DYNAMIC_DISPATCH(multiply_filters)(hog, filters, wanted, margin);
}

}  // namespace kinfant::tracking
#endif
