#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "formats/poses/npy_array.h"

namespace kinfant::formats {

/// An array of poses, whose axes are told apart by their lengths. That of the coordinates has 2 to
/// 4, that of the points a skeleton's count, and the frames outnumber the people.
class PoseArray {
 public:
  /// `array` must outlive this. `point_counts` are the likely ones, the likeliest first. Throws
  /// InputError, starting with `name`, if the array is not of numbers or has no such axes.
  PoseArray(const NpyArray& array, std::span<const int> point_counts, const std::string& name);

  [[nodiscard]] std::size_t frame_count() const { return frames_.length; }
  [[nodiscard]] std::size_t person_count() const { return people_.length; }
  [[nodiscard]] std::size_t point_count() const { return points_.length; }
  [[nodiscard]] std::size_t value_count() const { return values_.length; }

  [[nodiscard]] double at(std::size_t frame, std::size_t person, std::size_t point,
                          std::size_t value) const;

  /// The same view of an array with one value for each point, such as its score. Nothing if that
  /// has another shape.
  [[nodiscard]] std::optional<PoseArray> alike(const NpyArray& other) const;

 private:
  struct Axis {
    std::size_t length = 1;
    std::size_t stride = 0;
    int rank = -1;  // Among the array's axes.
  };

  bool split_flat_rows(const std::vector<Axis>& axes, std::span<const int> point_counts);
  bool assign(std::vector<Axis> axes, std::span<const int> point_counts);

  const NpyArray* array_;
  Axis frames_;
  Axis people_;
  Axis points_;
  Axis values_;
};

}  // namespace kinfant::formats
