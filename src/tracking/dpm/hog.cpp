#include "tracking/dpm/hog.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <opencv2/core.hpp>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tracking/dpm/hog.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace kinfant::tracking::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Lanes = hn::CappedTag<float, 16>;
using Floats = hn::Vec<Lanes>;

/// Rows and planes are worked on in whole vectors, which may run this far past their end.
constexpr int kSlack = 128;

/// A cell takes votes from its own pixels and half of each neighbour's, by how near they lie.
constexpr std::array<float, 2 * kCellPx> kVoteShares = {0.125, 0.375, 0.625, 0.875,
                                                        0.875, 0.625, 0.375, 0.125};

/// Each pixel's gradient. Rows are as long as the picture's.
struct Gradients {
  std::vector<float> strength;
  std::vector<float> bin;
};

Floats load_bytes(const uchar* bytes) {
  const Lanes d;
  const hn::RebindToSigned<Lanes> whole;
  return hn::ConvertTo(d, hn::PromoteTo(whole, hn::LoadU(hn::Rebind<uchar, Lanes>(), bytes)));
}

Floats nearest_bin(Floats dx, Floats dy) {
  static const auto directions = [] {
    std::array<cv::Point2f, kUnsignedBins> units;
    for (int bin = 0; bin < kUnsignedBins; ++bin) {
      const double angle_rad = bin * std::numbers::pi / kUnsignedBins;
      units[bin] = cv::Point2d(std::cos(angle_rad), std::sin(angle_rad));
    }
    return units;
  }();
  const Lanes d;
  Floats best = hn::Zero(d);
  Floats best_bin = best;
  for (int bin = 0; bin < kUnsignedBins; ++bin) {
    const Floats along =
        hn::MulAdd(dx, hn::Set(d, directions[bin].x), hn::Mul(dy, hn::Set(d, directions[bin].y)));
    const auto nearer = hn::Gt(hn::Abs(along), hn::Abs(best));
    best = hn::IfThenElse(nearer, along, best);
    best_bin = hn::IfThenElse(nearer, hn::Set(d, bin), best_bin);
  }
  return hn::Add(best_bin,
                 hn::IfThenElseZero(hn::Lt(best, hn::Zero(d)), hn::Set(d, kUnsignedBins)));
}

/// Central differences in the colour channel where they are strongest.
Gradients gradients_of(const cv::Mat& rgb, std::span<const cv::Range> covered) {
  const Lanes d;
  const int width = rgb.cols;
  const int area = rgb.rows * width;
  std::vector<uchar> bytes(3 * area + kSlack);
  std::array<cv::Mat, 3> planes;
  for (int colour = 0; colour < 3; ++colour) {
    planes[colour] = cv::Mat(rgb.size(), CV_8U, &bytes[colour * area]);
  }
  cv::split(rgb, planes.data());

  Gradients gradients{std::vector<float>(area + kSlack), std::vector<float>(area + kSlack)};
  for (int y = 1; y < rgb.rows - 1; ++y) {
    const int start = std::max({covered[y].start + 1, covered[y - 1].start, covered[y + 1].start});
    const int end = std::min({covered[y].end - 1, covered[y - 1].end, covered[y + 1].end});
    for (int x = start; x < end; x += hn::Lanes(d)) {
      Floats dx = hn::Zero(d);
      Floats dy = dx;
      Floats square = dx;
      for (const cv::Mat& plane : planes) {
        const uchar* pixel = plane.data + y * width + x;
        const Floats across = hn::Sub(load_bytes(pixel + 1), load_bytes(pixel - 1));
        const Floats down = hn::Sub(load_bytes(pixel + width), load_bytes(pixel - width));
        const Floats own = hn::MulAdd(across, across, hn::Mul(down, down));
        const auto stronger = hn::Gt(own, square);
        dx = hn::IfThenElse(stronger, across, dx);
        dy = hn::IfThenElse(stronger, down, dy);
        square = hn::Max(own, square);
      }
      hn::StoreU(hn::IfThenElseZero(hn::FirstN(d, end - x), hn::Sqrt(square)), d,
                 &gradients.strength[y * width + x]);
      hn::StoreU(nearest_bin(dx, dy), d, &gradients.bin[y * width + x]);
    }
  }
  return gradients;
}

/// The votes of each column of pixels for one row of cells. Each bin's lie `stride` apart.
void vote_down(const Gradients& gradients, cv::Size pixels, int cell_row, int stride,
               float* HWY_RESTRICT columns) {
  const Lanes d;
  const int top = kCellPx * cell_row - kCellPx / 2;
  const int end = std::min(top + 2 * kCellPx, pixels.height);
  for (int x = 0; x < pixels.width; x += hn::Lanes(d)) {
    Floats sums[kSignedBins];
    for (Floats& sum : sums) {
      sum = hn::Zero(d);
    }
    for (int y = std::max(top, 0); y < end; ++y) {
      const Floats bins = hn::LoadU(d, &gradients.bin[y * pixels.width + x]);
      const Floats vote = hn::Mul(hn::LoadU(d, &gradients.strength[y * pixels.width + x]),
                                  hn::Set(d, kVoteShares[y - top]));
      HWY_UNROLL(18)
      for (int bin = 0; bin < kSignedBins; ++bin) {
        sums[bin] = hn::MaskedAddOr(sums[bin], hn::Eq(bins, hn::Set(d, bin)), sums[bin], vote);
      }
    }
    for (int bin = 0; bin < kSignedBins; ++bin) {
      hn::StoreU(hn::IfThenElseZero(hn::FirstN(d, pixels.width - x), sums[bin]), d,
                 columns + bin * stride + x);
    }
  }
}

/// A plane of cells for each signed bin, `kSlack` apart.
std::vector<float> histograms_of(const Gradients& gradients, cv::Size pixels) {
  const Lanes d;
  const cv::Size cells = pixels / kCellPx;
  const int stride = pixels.width + kSlack;
  std::vector<float> columns(kSignedBins * stride);
  std::vector<float> histograms(kSignedBins * (cells.area() + kSlack));
  for (int row = 0; row < cells.height; ++row) {
    vote_down(gradients, pixels, row, stride, &columns[kCellPx / 2]);
    for (int bin = 0; bin < kSignedBins; ++bin) {
      for (int x = 0; x < cells.width; x += hn::Lanes(d)) {
        Floats sum = hn::Zero(d);
        for (int half = 0; half < 2; ++half) {
          Floats votes[kCellPx];
          hn::LoadInterleaved4(d, &columns[bin * stride + kCellPx * (x + half)], votes[0], votes[1],
                               votes[2], votes[3]);
          for (int i = 0; i < kCellPx; ++i) {
            sum = hn::MulAdd(votes[i], hn::Set(d, kVoteShares[kCellPx * half + i]), sum);
          }
        }
        hn::StoreU(sum, d, &histograms[bin * (cells.area() + kSlack) + row * cells.width + x]);
      }
    }
  }
  return histograms;
}

/// For the block of 2 x 2 cells that each cell starts, one over the root of its unsigned energy.
std::vector<float> block_gains(const std::vector<float>& histograms, cv::Size cells) {
  constexpr float kEpsilon = 1e-4;
  const Lanes d;
  const int plane = cells.area() + kSlack;
  std::vector<float> energy(plane + cells.width);
  for (int i = 0; i < cells.area(); i += hn::Lanes(d)) {
    Floats sum = hn::Zero(d);
    for (int bin = 0; bin < kUnsignedBins; ++bin) {
      const Floats both = hn::Add(hn::LoadU(d, &histograms[bin * plane + i]),
                                  hn::LoadU(d, &histograms[(bin + kUnsignedBins) * plane + i]));
      sum = hn::MulAdd(both, both, sum);
    }
    hn::StoreU(sum, d, &energy[i]);
  }
  std::vector<float> gains(plane);
  for (int i = 0; i < cells.area(); i += hn::Lanes(d)) {
    Floats sum = hn::Set(d, kEpsilon);
    for (const int offset : {0, 1, cells.width, cells.width + 1}) {
      sum = hn::Add(sum, hn::LoadU(d, &energy[i + offset]));
    }
    hn::StoreU(hn::Div(hn::Set(d, 1), hn::Sqrt(sum)), d, &gains[i]);
  }
  return gains;
}

Hog normalised(const std::vector<float>& histograms, cv::Size cells) {
  constexpr float kClip = 0.2;
  constexpr float kEnergyGain = 0.2357;  // One over the root of 18.
  const Lanes d;
  const std::vector<float> gains = block_gains(histograms, cells);
  Hog hog{.size = cells - cv::Size(2, 2)};
  hog.values.resize(kHogChannels * hog.size.area() + kSlack);
  const std::array<int, 4> blocks = {0, -cells.width, -1, -cells.width - 1};
  for (int y = 0; y < hog.size.height; ++y) {
    for (int x = 0; x < hog.size.width; x += hn::Lanes(d)) {
      const int cell = (y + 1) * cells.width + x + 1;
      const auto store = [&](int channel, Floats sum, float gain) HWY_ATTR {
        hn::StoreN(hn::Mul(sum, hn::Set(d, gain)), d,
                   &hog.values[channel * hog.size.area() + y * hog.size.width + x],
                   hog.size.width - x);
      };
      const auto votes = [&](int bin) HWY_ATTR {
        return hn::LoadU(d, &histograms[bin * (cells.area() + kSlack) + cell]);
      };
      Floats energies[4] = {hn::Zero(d), hn::Zero(d), hn::Zero(d), hn::Zero(d)};
      for (int channel = 0; channel < kEnergyChannel; ++channel) {
        const bool is_signed = channel < kSignedBins;
        const Floats vote =
            is_signed ? votes(channel)
                      : hn::Add(votes(channel - kSignedBins), votes(channel - kUnsignedBins));
        Floats sum = hn::Zero(d);
        for (int block = 0; block < 4; ++block) {
          const Floats share =
              hn::Min(hn::Mul(vote, hn::LoadU(d, &gains[cell + blocks[block]])), hn::Set(d, kClip));
          sum = hn::Add(sum, share);
          energies[block] = is_signed ? hn::Add(energies[block], share) : energies[block];
        }
        store(channel, sum, 0.5);
      }
      for (int block = 0; block < 4; ++block) {
        store(kEnergyChannel + block, energies[block], kEnergyGain);
      }
    }
  }
  return hog;
}

}  // namespace

Hog unpadded_hog(const cv::Mat& rgb, std::span<const cv::Range> covered) {
  return normalised(histograms_of(gradients_of(rgb, covered), rgb.size()), rgb.size() / kCellPx);
}

}  // namespace kinfant::tracking::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kinfant::tracking {

HWY_EXPORT(unpadded_hog);

std::vector<float> Hog::window(cv::Point corner) const {
  std::vector<float> window(kTemplateSize);
  auto next = window.begin();
  for (int channel = 0; channel < kHogChannels; ++channel) {
    for (int y = corner.y; y < corner.y + kTemplateCells; ++y) {
      next = std::copy_n(plane(channel) + y * size.width + corner.x, kTemplateCells, next);
    }
  }
  return window;
}

Hog hog_of(const cv::Mat& rgb, std::span<const cv::Range> covered) {
  CV_Assert(rgb.type() == CV_8UC3 && rgb.cols % kCellPx == 0 && rgb.rows % kCellPx == 0 &&
            std::min(rgb.cols, rgb.rows) >= 3 * kCellPx && std::ssize(covered) == rgb.rows);
  Hog hog = HWY_DYNAMIC_DISPATCH(unpadded_hog)(rgb, covered);
  const auto middle_px = [](int cell) { return kCellPx * (cell + 1) + kCellPx / 2; };
  for (int y = 0; y < hog.size.height; ++y) {
    const cv::Range shown = covered[middle_px(y)];
    for (int x = 0; x < hog.size.width; ++x) {
      if (middle_px(x) >= shown.start && middle_px(x) < shown.end) {
        continue;
      }
      for (int channel = 0; channel < kHogChannels; ++channel) {
        hog.values[channel * hog.size.area() + y * hog.size.width + x] =
            channel == kPaddingChannel ? 1 : 0;
      }
    }
  }
  return hog;
}

}  // namespace kinfant::tracking
#endif
