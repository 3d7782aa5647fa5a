#include "formats/poses/pose_array.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/error.h"

namespace kinfant::formats {

PoseArray::PoseArray(const NpyArray& array, std::span<const int> point_counts,
                     const std::string& name)
    : array_(&array) {
  if (!array.holds_numbers()) {
    throw input_error(
        "{}: holds Python objects or records, which are never unpickled. Save one array of "
        "numbers, "
        "with the shape (frames, points, 2) and NaN where a point is missing.",
        name);
  }
  std::vector<Axis> axes;
  axes.reserve(array.shape().size());
  for (std::size_t rank = 0; rank < array.shape().size(); ++rank) {
    axes.push_back({array.shape()[rank], array.stride(rank), static_cast<int>(rank)});
  }
  constexpr std::size_t kFewestAxes = 3;
  for (std::size_t i = axes.size(); i-- > 0 && axes.size() > kFewestAxes;) {
    if (axes[i].length == 1) {
      axes.erase(axes.begin() + static_cast<std::ptrdiff_t>(i));
    }
  }
  if (array.size() == 0 ||
      !(axes.size() == 2 ? split_flat_rows(axes, point_counts) : assign(axes, point_counts))) {
    throw input_error(
        "{}: the array's shape is ({}). Save it as (frames, points, 2), with a third value for the "
        "confidence or z, and for several people as (frames, people, points, 2).",
        name, fmt::join(array.shape(), ", "));
  }
}

bool PoseArray::split_flat_rows(const std::vector<Axis>& axes, std::span<const int> point_counts) {
  for (const std::size_t count : point_counts) {
    for (const std::size_t values : {2, 3, 4}) {
      if (count * values == axes[1].length) {
        frames_ = axes[0];
        points_ = {count, values * axes[1].stride, 1};
        values_ = {values, axes[1].stride};
        return true;
      }
    }
  }
  return false;
}

bool PoseArray::assign(std::vector<Axis> axes, std::span<const int> point_counts) {
  const auto take = [&axes](auto place) {
    const Axis axis = *place;
    axes.erase(place);
    return axis;
  };
  const auto has_values = [](const Axis& axis) { return axis.length >= 2 && axis.length <= 4; };
  const auto has_points = [&](const Axis& axis) {
    return std::ranges::count(point_counts, static_cast<int>(axis.length)) > 0;
  };
  if (axes.size() < 3 || axes.size() > 4 || std::ranges::none_of(axes, has_values)) {
    return false;
  }
  values_ = take(has_values(axes.back()) ? axes.end() - 1 : std::ranges::find_if(axes, has_values));
  // The points come last, unless a shorter axis has a skeleton's count and the last has none.
  auto points = axes.end() - 1;
  if (const auto known = std::ranges::find_if(axes, has_points);
      !has_points(*points) && known != axes.end() && known->length < points->length) {
    points = known;
  }
  points_ = take(points);
  frames_ = take(std::ranges::max_element(axes, {}, &Axis::length));
  people_ = axes.empty() ? Axis() : axes.front();
  return true;
}

double PoseArray::at(std::size_t frame, std::size_t person, std::size_t point,
                     std::size_t value) const {
  return array_->number(frame * frames_.stride + person * people_.stride + point * points_.stride +
                        value * values_.stride);
}

std::optional<PoseArray> PoseArray::alike(const NpyArray& other) const {
  PoseArray view = *this;
  view.array_ = &other;
  view.values_ = {};
  std::vector<Axis*> axes = {&view.frames_, &view.people_, &view.points_};
  std::erase_if(axes, [](const Axis* axis) { return axis->length == 1; });
  std::ranges::sort(axes, {}, &Axis::rank);
  auto axis = axes.begin();
  for (std::size_t rank = 0; rank < other.shape().size(); ++rank) {
    if (other.shape()[rank] == 1) {
      continue;
    }
    if (axis == axes.end() || (*axis)->length != other.shape()[rank]) {
      return std::nullopt;
    }
    (*axis++)->stride = other.stride(rank);
  }
  return axis == axes.end() && other.holds_numbers() ? std::optional(view) : std::nullopt;
}

}  // namespace kinfant::formats
