#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "kinfant/joint.h"

namespace kinfant {

/// The named points of a pose, in order.
///
/// A point whose name is that of a `Joint` is that joint. Any other point (a toe, a mouse's tail)
/// is carried along and never interpreted.
class KINFANT_API Skeleton {
 public:
  /// Throws InputError if a name is empty or repeated.
  explicit Skeleton(std::vector<std::string> names);

  /// COCO's 17 joints, in the order of `Joint`.
  [[nodiscard]] static Skeleton coco17();

  [[nodiscard]] int size() const { return static_cast<int>(names_.size()); }
  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
  [[nodiscard]] std::optional<int> find(std::string_view name) const;
  [[nodiscard]] bool has(Joint joint) const { return indices_[static_cast<int>(joint)] >= 0; }

  /// Throws std::out_of_range if the skeleton lacks the joint.
  [[nodiscard]] int index(Joint joint) const;

  /// The point named like this one but for "left_" and "right_", or else the point itself.
  [[nodiscard]] int opposite(int index) const;

  /// The lines of a stick figure, as pairs of indices, between the joints that are present.
  [[nodiscard]] std::vector<std::pair<int, int>> bones() const;

  bool operator==(const Skeleton& other) const = default;

 private:
  std::vector<std::string> names_;
  std::array<int, kJointCount> indices_{};
};

}  // namespace kinfant
