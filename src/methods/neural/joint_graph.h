#pragma once

#include "methods/method.h"

namespace kinfant::methods {

/// The setting `head`. It is off by default, since a turned head hides an eye and an ear.
[[nodiscard]] SettingSpec head_setting();

/// For `MethodInfo::inputs`: the twelve limb joints, and with `head` those of it that are offered.
[[nodiscard]] Inputs network_inputs(const Settings& settings, const Inputs& offered);

/// OpenPose's tree of 18 joints, or as much of it as the inputs have.
struct JointGraph {
  /// The inputs' joints and last the neck, which is always the middle of the shoulders.
  std::vector<Joint> joints;
  std::vector<std::pair<int, int>> edges;

  explicit JointGraph(const Inputs& inputs);

  [[nodiscard]] int size() const { return static_cast<int>(joints.size()); }

  /// `size()` if the graph lacks the joint.
  [[nodiscard]] int index(Joint joint) const;
};

/// D^-1/2 (A + I) D^-1/2, as `Architecture::adjacency` of one partition.
[[nodiscard]] std::vector<float> normalised_adjacency(const JointGraph& graph);

/// The three partitions of (A + I) D^-1 that ST-GCN's code makes: each joint itself, the neighbours
/// that are no nearer to the neck, and those that are. As there, all joints two or more edges from
/// the neck count as equally far.
[[nodiscard]] std::vector<float> st_gcn_partitions(const JointGraph& graph);

/// The columns of features that are `step_count` x joints x (x, y), like "left_wrist_x_bin_3".
[[nodiscard]] std::vector<FeatureInfo> step_feature_infos(const JointGraph& graph, int step_count,
                                                          std::string_view step_name);

}  // namespace kinfant::methods
