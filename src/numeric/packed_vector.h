#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

namespace kinfant::numeric {

/// A long vector that is zero outside a few runs, with its values held as bfloat16: half the memory
/// of floats, and half the time to read them.
class PackedVector {
 public:
  /// The runs by where they start.
  explicit PackedVector(const std::map<int, std::vector<float>>& runs);

  /// Where the last run ends.
  [[nodiscard]] std::size_t end() const;
  [[nodiscard]] std::size_t bytes() const { return values_.size() * sizeof(values_[0]); }

  /// Runs of the two must be in the same place or not overlap.
  [[nodiscard]] double dot(const PackedVector& other) const;

  /// The product with the greater of `values` and `floors`, place by place.
  [[nodiscard]] double dot_floored(std::span<const float> values,
                                   std::span<const float> floors) const;

  void add_to(std::span<float> values, float factor) const;

  bool operator==(const PackedVector& other) const = default;

 private:
  struct Run {
    int offset;
    int size;
    int first_value;

    bool operator==(const Run& other) const = default;
  };

  std::vector<Run> runs_;
  std::vector<std::uint16_t> values_;
};

}  // namespace kinfant::numeric
