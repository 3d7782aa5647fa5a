#pragma once

#include <array>
#include <string_view>

namespace kinfant::tracking {

/// How a family of networks wants its picture and gives its joints.
struct Family {
  enum class Coding {
    kSimcc,
    kHeatmap,          // Cell i lies at pixel i x stride.
    kUnbiasedHeatmap,  // The corner cells lie at the corner pixels (UDP, Huang et al. 2020).
  };

  std::string_view name;
  Coding coding;
  std::array<double, 3> mean;  // Of red, green and blue, from 0 to 255.
  std::array<double, 3> deviation;
};

inline constexpr std::array<double, 3> kImageNetMean = {123.675, 116.28, 103.53};
inline constexpr std::array<double, 3> kImageNetDeviation = {58.395, 57.12, 57.375};

/// A network of unknown origin is taken for the first family whose outputs it has.
inline constexpr std::array<Family, 4> kFamilies = {{
    {"rtmpose", Family::Coding::kSimcc, kImageNetMean, kImageNetDeviation},
    {"vitpose", Family::Coding::kUnbiasedHeatmap, kImageNetMean, kImageNetDeviation},
    {"hrnet", Family::Coding::kHeatmap, kImageNetMean, kImageNetDeviation},
    // Qualcomm's export normalises inside the graph.
    {"hrnet-qualcomm", Family::Coding::kHeatmap, {0, 0, 0}, {255, 255, 255}},
}};

}  // namespace kinfant::tracking
