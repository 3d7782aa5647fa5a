#include "tracking/dpm/part_model.h"

#include <algorithm>
#include <set>

#include "tracking/dpm/infant_tree.h"
#include "tracking/dpm/refine_joints.h"

namespace kinfant::tracking {
namespace {

constexpr int kSpringColumns = 5;

void require(bool holds, std::string_view array) {
  if (!holds) {
    throw input_error("the array '{}' holds a value that is out of range", array);
  }
}

std::vector<float> numbers(const NamedArrays& arrays, std::string_view name, int count) {
  constexpr float kLargest = 1e4;  // Far above any that is learned, and far from overflow.
  const auto values = arrays.get<float>(name, {count});
  require(std::ranges::all_of(values, [](float value) { return std::abs(value) < kLargest; }),
          name);
  return {values.begin(), values.end()};
}

PartTree tree_from(const NamedArrays& arrays) {
  PartTree tree;
  for (const int count : arrays.get<std::int32_t>("types", {kInfantPartCount})) {
    require(count >= 1 && count <= kMaxPartTypes, "types");
    tree.add_part(kInfantParts[tree.parts.size()].parent, count);
  }
  const auto within = [](int value, int low, int high) { return value >= low && value <= high; };
  const auto rows = arrays.get<std::int32_t>("springs", {NamedArrays::kAny, kSpringColumns});
  std::set<std::array<int, 3>> pairs;
  for (std::size_t i = 0; i < rows.size(); i += kSpringColumns) {
    const TypeSpring spring{rows[i], rows[i + 1], rows[i + 2], {rows[i + 3], rows[i + 4]}};
    require(within(spring.part, 1, kInfantPartCount - 1), "springs");
    const TreePart& part = tree.parts[spring.part];
    require(within(spring.type, 0, part.type_count - 1) &&
                within(spring.parent_type, 0, tree.parts[part.parent].type_count - 1) &&
                within(spring.anchor.x, -kMaxAnchorCells, kMaxAnchorCells) &&
                within(spring.anchor.y, -kMaxAnchorCells, kMaxAnchorCells) &&
                pairs.insert({spring.part, spring.type, spring.parent_type}).second,
            "springs");
    tree.springs.push_back(spring);
  }
  tree.weights = numbers(arrays, "weights", tree.weight_count());
  return tree;
}

}  // namespace

NamedArrays to_arrays(const PartModel& model) {
  std::vector<std::int32_t> types(model.tree.parts.size());
  std::ranges::transform(model.tree.parts, types.begin(), &TreePart::type_count);
  std::vector<std::int32_t> springs;
  for (const TypeSpring& spring : model.tree.springs) {
    springs.insert(springs.end(), {spring.part, spring.type, spring.parent_type, spring.anchor.x,
                                   spring.anchor.y});
  }
  NamedArrays arrays;
  arrays.add("types", types);
  arrays.add("springs",
             Array{{static_cast<int>(model.tree.springs.size()), kSpringColumns}, springs});
  arrays.add("weights", model.tree.weights);
  arrays.add("low_appearance", model.low_appearance);
  arrays.add("low_score", std::vector{model.low_score});
  arrays.add("locates_head", std::vector<std::int32_t>{model.locates_head ? 1 : 0});
  arrays.add("refinement", model.refinement);
  return arrays;
}

PartModel part_model_from(const NamedArrays& arrays) {
  PartModel model{.tree = tree_from(arrays)};
  model.low_appearance = numbers(arrays, "low_appearance", model.tree.filter_count());
  model.low_score = numbers(arrays, "low_score", 1).front();
  model.locates_head = arrays.get<std::int32_t>("locates_head", {1}).front() != 0;
  model.refinement = numbers(arrays, "refinement", kRefinementSize);
  for (int end = kAxisRegressionSize; end <= kRefinementSize; end += kAxisRegressionSize) {
    require(model.refinement[end - 1] > 0, "refinement");  // A variance.
  }
  return model;
}

}  // namespace kinfant::tracking
