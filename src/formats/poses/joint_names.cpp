#include "formats/poses/joint_names.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "core/error.h"
#include "formats/encoding.h"
#include "formats/table.h"
#include "formats/text.h"

namespace kinfant::formats {
namespace {

/// How well a point's name fits a joint, best first.
enum class Fit { kChosen, kExact, kSame, kAlias, kStandIn, kLastResort };

struct Match {
  Joint joint;  // The left one, in the tables below.
  Fit fit;
};

using Vocabulary = std::map<std::string_view, Match>;
using enum Joint;
using enum Fit;

const Vocabulary kMidline = {{"nose", {kNose, kSame}},       {"nosevertex", {kNose, kAlias}},
                             {"nosetip", {kNose, kAlias}},   {"neck", {kNeck, kSame}},
                             {"upperneck", {kNeck, kAlias}}, {"head", {kHead, kSame}},
                             {"headtop", {kHead, kAlias}},   {"crown", {kHead, kAlias}}};

const Vocabulary kSided = {
    {"eye", {kLeftEye, kSame}},           {"ear", {kLeftEar, kSame}},
    {"shoulder", {kLeftShoulder, kSame}}, {"sho", {kLeftShoulder, kAlias}},
    {"elbow", {kLeftElbow, kSame}},       {"elb", {kLeftElbow, kAlias}},
    {"wrist", {kLeftWrist, kSame}},       {"wri", {kLeftWrist, kAlias}},
    {"hand", {kLeftWrist, kStandIn}},     {"hip", {kLeftHip, kSame}},
    {"knee", {kLeftKnee, kSame}},         {"kne", {kLeftKnee, kAlias}},
    {"ankle", {kLeftAnkle, kSame}},       {"ank", {kLeftAnkle, kAlias}},
    {"heel", {kLeftAnkle, kStandIn}},     {"foot", {kLeftAnkle, kLastResort}}};

/// Body models name a point after the bone that starts there. Their "shoulder" is the collar.
const Vocabulary kSidedBones = {
    {"eye", {kLeftEye, kSame}},       {"upperarm", {kLeftShoulder, kSame}},
    {"forearm", {kLeftElbow, kSame}}, {"hand", {kLeftWrist, kSame}},
    {"thigh", {kLeftHip, kSame}},     {"calf", {kLeftKnee, kSame}},
    {"foot", {kLeftAnkle, kSame}}};

std::string squash(std::string_view name) {
  std::string letters = point_key(name);
  std::erase_if(letters, [](char c) { return c == '_' || c == '.'; });
  return letters;
}

bool names_bones(const std::vector<std::string>& names) {
  const auto any_has = [&](std::string_view word) {
    return std::ranges::any_of(names, [&](const std::string& name) {
      return squash(name).find(word) != std::string::npos;
    });
  };
  return any_has("upperarm") && any_has("forearm") && !any_has("elb");
}

std::optional<Match> match_name(const std::string& name, const Vocabulary& sided) {
  if (const std::optional<Joint> joint = joint_named(name); joint && &sided == &kSided) {
    return Match{*joint, kExact};
  }
  const std::string word = squash(name);
  if (const auto found = kMidline.find(word); found != kMidline.end()) {
    return found->second;
  }
  for (const auto& [part, match] : sided) {
    for (const std::string side : {"left", "l", "right", "r"}) {
      if (word == side + std::string(part) || word == std::string(part) + side) {
        return Match{side.front() == 'l' ? match.joint : opposite(match.joint), match.fit};
      }
    }
  }
  return std::nullopt;
}

std::vector<std::optional<Match>> match_names(const std::vector<std::string>& names,
                                              const std::map<std::string, std::string>& chosen,
                                              const std::string& where) {
  const Vocabulary& sided = names_bones(names) ? kSidedBones : kSided;
  std::vector<std::optional<Match>> matches;
  std::vector<std::string> shown;
  for (const std::string& name : names) {
    matches.push_back(match_name(name, sided));
    shown.push_back(excerpt(name));
  }
  for (const auto& [theirs, ours] : chosen) {
    const std::optional<Joint> joint = joint_named(column_key(ours));
    if (!joint) {
      throw input_error("`joint_names`: '{}' is not one of Kinfant's joints: {}, neck, head.", ours,
                        fmt::join(Skeleton::coco17().names(), ", "));
    }
    const auto found = std::ranges::find(names, point_key(theirs), point_key);
    if (found == names.end()) {
      throw input_error("{}: has no point '{}' for `joint_names`. Its points are: {}.", where,
                        theirs, fmt::join(shown, ", "));
    }
    matches[found - names.begin()] = Match{*joint, kChosen};
  }
  return matches;
}

/// For each joint that any point fits, the index of the point that fits it best.
std::map<Joint, int> best_points(const std::vector<std::string>& names,
                                 const std::vector<std::optional<Match>>& matches,
                                 const std::string& where) {
  std::map<Joint, int> best;
  for (int fit = 0; fit <= static_cast<int>(kLastResort); ++fit) {
    for (int i = 0; i < std::ssize(matches); ++i) {
      if (!matches[i] || static_cast<int>(matches[i]->fit) != fit) {
        continue;
      }
      const Joint joint = matches[i]->joint;
      const int rival = best.emplace(joint, i).first->second;
      if (rival != i && matches[rival]->fit == matches[i]->fit) {
        throw input_error(
            "{}: both '{}' and '{}' could be the {}. Rename one, or choose with `joint_names` "
            "{}=NAME.",
            where, excerpt(names[rival]), excerpt(names[i]), joint_name(joint), joint_name(joint));
      }
    }
  }
  return best;
}

}  // namespace

std::string point_key(std::string_view name) { return column_key(to_nfkc(name)); }

MatchedJoints match_joints(const std::vector<std::string>& names,
                           const std::map<std::string, std::string>& chosen,
                           const std::string& where) {
  const std::vector<std::optional<Match>> matches = match_names(names, chosen, where);
  std::vector<std::string> result(names.size());
  std::vector<std::string> stand_ins;
  std::set<std::string> taken;
  for (const auto& [joint, i] : best_points(names, matches, where)) {
    result[i] = joint_name(joint);
    taken.insert(result[i]);
    if (matches[i]->fit >= kStandIn) {
      stand_ins.push_back(fmt::format("'{}' as the {}", names[i], result[i]));
    }
  }
  // The other points keep their names, with a number where the name is taken or is a joint's.
  for (int i = 0; i < std::ssize(names); ++i) {
    const std::string own(trim(names[i]).empty() ? "point" : trim(names[i]));
    for (int copy = 1; result[i].empty(); ++copy) {
      const std::string name = copy == 1 ? own : fmt::format("{}_{}", own, copy);
      if (!joint_named(name) && taken.insert(column_key(name)).second) {
        result[i] = name;
      }
    }
  }
  MatchedJoints matched = {.skeleton = Skeleton(std::move(result))};
  if (!stand_ins.empty()) {
    matched.findings.push_back(
        {.code = "stand_in_joints",
         .message = fmt::format("For want of better points, the measures take {}. Compare this "
                                "recording only with others that were tracked the same way.",
                                fmt::join(stand_ins, ", "))});
  }
  return matched;
}

}  // namespace kinfant::formats
