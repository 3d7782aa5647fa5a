#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace kinfant::numeric {

/// A table of numbers, row after row. It only holds them: map it with Eigen to do algebra.
template <typename T>
struct Matrix {
  int columns = 0;
  std::vector<T> values;

  [[nodiscard]] static Matrix zeros(int row_count, int column_count) {
    return {column_count, std::vector<T>(static_cast<std::size_t>(row_count) * column_count)};
  }

  [[nodiscard]] int rows() const {
    return columns == 0 ? 0 : static_cast<int>(values.size() / columns);
  }
  [[nodiscard]] std::span<T> row(int index) {
    return std::span(values).subspan(static_cast<std::size_t>(index) * columns, columns);
  }
  [[nodiscard]] std::span<const T> row(int index) const {
    return std::span(values).subspan(static_cast<std::size_t>(index) * columns, columns);
  }

  /// Adds whole rows at the end.
  template <typename Range>
  void append(const Range& more) {
    values.insert(values.end(), more.begin(), more.end());
  }

  bool operator==(const Matrix& other) const = default;
};

}  // namespace kinfant::numeric
