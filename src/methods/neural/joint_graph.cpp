#include "methods/neural/joint_graph.h"

#include <algorithm>
#include <cmath>

#include "core/body_segments.h"

namespace kinfant::methods {
namespace {

/// Each edge in both directions, and each joint with itself.
std::vector<std::pair<int, int>> links_of(const JointGraph& graph) {
  std::vector<std::pair<int, int>> links = graph.edges;
  for (const auto& [from, to] : graph.edges) {
    links.emplace_back(to, from);
  }
  for (int joint = 0; joint < graph.size(); ++joint) {
    links.emplace_back(joint, joint);
  }
  return links;
}

double degree(const std::vector<std::pair<int, int>>& links, int joint) {
  return std::ranges::count(links, joint, &std::pair<int, int>::first);
}

}  // namespace

SettingSpec head_setting() {
  return switch_setting("head", false, "Nose, eyes and ears too, which must then be in view");
}

Inputs network_inputs(const Settings& settings, const Inputs& offered) {
  const auto is_offered = [&](Joint joint) {
    return std::ranges::count(offered.joints, joint) > 0;
  };
  Inputs inputs = limb_joints_only(settings, offered);
  if (!settings.is_on("head")) {
    return inputs;
  }
  // The head's one point stands in for the nose.
  std::ranges::copy_if(kHeadJoints, std::back_inserter(inputs.joints), [&](Joint joint) {
    return is_offered(joint) && !(joint == Joint::kHead && is_offered(Joint::kNose));
  });
  std::ranges::sort(inputs.joints);
  return inputs;
}

JointGraph::JointGraph(const Inputs& inputs) : joints(inputs.joints) {
  using enum Joint;
  joints.push_back(kNeck);
  const Joint face = index(kHead) < size() ? kHead : kNose;
  std::vector<std::pair<Joint, Joint>> bones = {
      {kNeck, face},           {face, kLeftEye},          {face, kRightEye},
      {kLeftEye, kLeftEar},    {kRightEye, kRightEar},    {kNeck, kLeftShoulder},
      {kNeck, kRightShoulder}, {kLeftShoulder, kLeftHip}, {kRightShoulder, kRightHip}};
  for (const Limb& limb : kLimbs) {
    bones.emplace_back(limb.proximal, limb.middle);
    bones.emplace_back(limb.middle, limb.distal);
  }
  for (const auto& [from, to] : bones) {
    if (index(from) < size() && index(to) < size()) {
      edges.emplace_back(index(from), index(to));
    }
  }
}

int JointGraph::index(Joint joint) const {
  return static_cast<int>(std::ranges::find(joints, joint) - joints.begin());
}

std::vector<float> normalised_adjacency(const JointGraph& graph) {
  const auto links = links_of(graph);
  std::vector<float> adjacency(graph.size() * graph.size());
  for (const auto& [from, to] : links) {
    adjacency[from * graph.size() + to] = 1 / std::sqrt(degree(links, from) * degree(links, to));
  }
  return adjacency;
}

std::vector<float> st_gcn_partitions(const JointGraph& graph) {
  const auto links = links_of(graph);
  const int neck = graph.index(Joint::kNeck);
  const auto hops = [&](int joint) {
    return joint == neck ? 0 : 2 - std::ranges::count(links, std::pair(neck, joint));
  };
  std::vector<float> partitions(3 * graph.size() * graph.size());
  for (const auto& [from, to] : links) {
    const int partition = from == to ? 0 : (hops(from) >= hops(to) ? 1 : 2);
    partitions[(partition * graph.size() + from) * graph.size() + to] = 1 / degree(links, to);
  }
  return partitions;
}

std::vector<FeatureInfo> step_feature_infos(const JointGraph& graph, int step_count,
                                            std::string_view step_name) {
  std::vector<FeatureInfo> infos;
  for (int step = 0; step < step_count; ++step) {
    for (const Joint joint : graph.joints) {
      for (const char axis : {'x', 'y'}) {
        infos.push_back(
            {fmt::format("{}_{}_{}_{}", joint_name(joint), axis, step_name, step), limb_of(joint)});
      }
    }
  }
  return infos;
}

}  // namespace kinfant::methods
