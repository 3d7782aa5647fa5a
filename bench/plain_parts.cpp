#include "plain_parts.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>

namespace kinfant {
namespace {

constexpr float kInfinity = std::numeric_limits<float>::infinity();

using Histogram = std::array<float, tracking::kSignedBins>;

/// The strength and the bin of the gradient in the strongest colour.
std::pair<float, int> gradient_at(const cv::Mat3b& rgb, int x, int y) {
  static const auto directions = [] {
    std::array<cv::Point2f, tracking::kUnsignedBins> units;
    for (int bin = 0; bin < tracking::kUnsignedBins; ++bin) {
      units[bin] = cv::Point2d(std::cos(bin * std::numbers::pi / tracking::kUnsignedBins),
                               std::sin(bin * std::numbers::pi / tracking::kUnsignedBins));
    }
    return units;
  }();
  cv::Point2f gradient;
  for (int colour = 0; colour < 3; ++colour) {
    const cv::Point2f own(rgb(y, x + 1)[colour] - rgb(y, x - 1)[colour],
                          rgb(y + 1, x)[colour] - rgb(y - 1, x)[colour]);
    gradient = own.dot(own) > gradient.dot(gradient) ? own : gradient;
  }
  float most = 0;
  int nearest = 0;
  for (int bin = 0; bin < tracking::kUnsignedBins; ++bin) {
    if (const float along = gradient.dot(directions[bin]); std::abs(along) > most) {
      most = std::abs(along);
      nearest = along > 0 ? bin : bin + tracking::kUnsignedBins;
    }
  }
  return {std::sqrt(gradient.dot(gradient)), nearest};
}

std::vector<Histogram> histograms_of(const cv::Mat3b& rgb, std::span<const cv::Range> covered) {
  const cv::Rect cells({}, rgb.size() / tracking::kCellPx);
  std::vector<Histogram> histograms(cells.area());
  const auto shown = [&](int x, int y) { return x >= covered[y].start && x < covered[y].end; };
  for (int y = 1; y < rgb.rows - 1; ++y) {
    for (int x = 1; x < rgb.cols - 1; ++x) {
      if (!(shown(x - 1, y) && shown(x + 1, y) && shown(x, y - 1) && shown(x, y + 1))) {
        continue;
      }
      const auto [strength, bin] = gradient_at(rgb, x, y);
      const cv::Point2f at((x + 0.5F) / tracking::kCellPx - 0.5F,
                           (y + 0.5F) / tracking::kCellPx - 0.5F);
      for (int corner = 0; corner < 4; ++corner) {
        const cv::Point cell(cvFloor(at.x) + corner % 2, cvFloor(at.y) + corner / 2);
        if (cells.contains(cell)) {
          histograms[cell.y * cells.width + cell.x][bin] +=
              strength * (1 - std::abs(at.x - cell.x)) * (1 - std::abs(at.y - cell.y));
        }
      }
    }
  }
  return histograms;
}

void add_block(const Histogram& votes, float block_energy, int block, float* features) {
  const float gain = 1 / std::sqrt(block_energy + 1e-4F);
  for (int bin = 0; bin < tracking::kSignedBins; ++bin) {
    const float share = std::min(gain * votes[bin], 0.2F);
    features[bin] += 0.5F * share;
    features[tracking::kEnergyChannel + block] += 0.2357F * share;
  }
  for (int bin = 0; bin < tracking::kUnsignedBins; ++bin) {
    features[tracking::kSignedBins + bin] +=
        0.5F * std::min(gain * (votes[bin] + votes[bin + tracking::kUnsignedBins]), 0.2F);
  }
}

cv::Mat1f response_of(const float* filter, const PlainHog& hog) {
  constexpr int kCells = tracking::kTemplateCells * tracking::kTemplateCells;
  std::array<float, tracking::kTemplateSize> by_cell{};
  for (int i = 0; i < tracking::kTemplateSize; ++i) {
    by_cell[i % kCells * tracking::kHogChannels + i / kCells] = filter[i];
  }
  constexpr int kRow = tracking::kTemplateCells * tracking::kHogChannels;
  cv::Mat1f response(hog.size -
                     cv::Size(tracking::kTemplateCells - 1, tracking::kTemplateCells - 1));
  for (int y = 0; y < response.rows; ++y) {
    for (int x = 0; x < response.cols; ++x) {
      float sum = 0;
      for (int row = 0; row < tracking::kTemplateCells; ++row) {
        const float* features = hog.cell(x, y + row);
        for (int i = 0; i < kRow; ++i) {
          sum += by_cell[row * kRow + i] * features[i];
        }
      }
      response(y, x) = sum;
    }
  }
  return response;
}

/// Along each row, the most of f(q) - a d^2 - b d with d = q - p - anchor, by the envelope of
/// parabolas (Felzenszwalb and Huttenlocher 2012). The result is transposed.
cv::Mat1f transform_rows(const cv::Mat1f& scores, float a, float b, int anchor) {
  cv::Mat1f result(scores.cols, scores.rows);
  std::vector<int> peaks(scores.cols);
  std::vector<float> starts(scores.cols + 1);
  for (int row = 0; row < scores.rows; ++row) {
    const float* f = scores[row];
    const auto crossing = [&](int q, int r) {
      return (f[r] - f[q] + a * (q * q - r * r) + b * (q - r)) / (2 * a * (q - r));
    };
    int top = 0;
    starts[0] = -kInfinity;
    for (int q = 1; q < scores.cols; ++q) {
      while (top > 0 && crossing(q, peaks[top]) <= starts[top]) {
        --top;
      }
      starts[top + 1] = crossing(q, peaks[top]);
      peaks[++top] = q;
    }
    starts[top + 1] = kInfinity;
    for (int p = 0, i = 0; p < scores.cols; ++p) {
      while (starts[i + 1] < p + anchor) {
        ++i;
      }
      const int d = peaks[i] - p - anchor;
      result(p, row) = f[peaks[i]] - a * d * d - b * d;
    }
  }
  return result;
}

}  // namespace

PlainHog plain_hog(const cv::Mat3b& rgb, std::span<const cv::Range> covered) {
  const int width = rgb.cols / tracking::kCellPx;
  const std::vector<Histogram> histograms = histograms_of(rgb, covered);
  std::vector<float> energies(histograms.size());
  for (std::size_t i = 0; i < histograms.size(); ++i) {
    for (int bin = 0; bin < tracking::kUnsignedBins; ++bin) {
      const float both = histograms[i][bin] + histograms[i][bin + tracking::kUnsignedBins];
      energies[i] += both * both;
    }
  }
  PlainHog hog{.size = rgb.size() / tracking::kCellPx - cv::Size(2, 2)};
  hog.values.resize(hog.size.area() * tracking::kHogChannels);
  for (int y = 1; y <= hog.size.height; ++y) {
    for (int x = 1; x <= hog.size.width; ++x) {
      float* features = &hog.values[((y - 1) * hog.size.width + x - 1) * tracking::kHogChannels];
      const cv::Point middle = tracking::kCellPx * cv::Point(x, y) +
                               cv::Point(tracking::kCellPx / 2, tracking::kCellPx / 2);
      if (middle.x < covered[middle.y].start || middle.x >= covered[middle.y].end) {
        features[tracking::kPaddingChannel] = 1;
        continue;
      }
      for (int block = 0; block < 4; ++block) {
        const float* corner = &energies[(y - block % 2) * width + x - block / 2];
        add_block(histograms[y * width + x],
                  corner[0] + corner[1] + corner[width] + corner[width + 1], block, features);
      }
    }
  }
  return hog;
}

float plain_best_score(const tracking::PartTree& tree, const PlainHog& hog) {
  constexpr float kNoSpring = -1e4;
  std::vector<cv::Mat1f> scores(tree.filter_count());
  for (int filter = 0; filter < tree.filter_count(); ++filter) {
    scores[filter] = response_of(&tree.weights[filter * tracking::kTemplateSize], hog);
  }
  for (int part = tree.part_count() - 1; part > 0; --part) {
    const tracking::TreePart& parent = tree.parts[tree.parts[part].parent];
    for (int type = 0; type < parent.type_count; ++type) {
      cv::Mat1f message(scores[0].size(), kNoSpring);
      for (int index = 0; index < std::ssize(tree.springs); ++index) {
        const tracking::TypeSpring& spring = tree.springs[index];
        if (spring.part != part || spring.parent_type != type) {
          continue;
        }
        const auto w = tree.spring_weights(index);
        const cv::Mat1f& child = scores[tree.parts[part].first_filter + spring.type];
        const cv::Mat1f moved = transform_rows(transform_rows(child, w[0], w[1], spring.anchor.x),
                                               w[2], w[3], spring.anchor.y);
        for (std::size_t i = 0; i < message.total(); ++i) {
          message[0][i] = std::max(message[0][i], moved[0][i] + w[4]);
        }
      }
      for (std::size_t i = 0; i < message.total(); ++i) {
        scores[parent.first_filter + type][0][i] += message[0][i];
      }
    }
  }
  float best = -kInfinity;
  for (int type = 0; type < tree.parts[0].type_count; ++type) {
    best = std::max(best, *std::max_element(scores[type].begin(), scores[type].end()));
  }
  return best + tracking::kRootBiasGain * tree.weights[tree.bias_offset()];
}

}  // namespace kinfant
