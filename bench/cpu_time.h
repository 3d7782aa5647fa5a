#pragma once

#include <ctime>

namespace kinfant {

/// The CPU seconds that `work` takes, on all threads together.
[[nodiscard]] double cpu_s_of(const auto& work) {
  const std::clock_t start = std::clock();
  work();
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

}  // namespace kinfant
