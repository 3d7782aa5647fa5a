#include "report/attention_section.h"

#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include <algorithm>

#include "core/words.h"
#include "report/thinning.h"
#include "report/wording.h"

namespace kinfant::report {
namespace {

using nlohmann::json;

double rounded(double value) { return to_decimals(value, 3); }

/// Some joint always has the most, so one is named only if it stands out.
std::string describe_joints(std::vector<JointAttention> joints) {
  constexpr double kStandsOut = 1.5;  // Even shares.
  constexpr std::size_t kMostNamed = 3;
  const double even = 1.0 / joints.size();
  std::ranges::stable_sort(joints, std::greater(), &JointAttention::weight);
  std::vector<std::string> named;
  for (const JointAttention& own : joints) {
    if (own.weight >= kStandsOut * even && named.size() < kMostNamed) {
      named.push_back(
          fmt::format("{} {}", name_in_words(joint_name(own.joint)), format_percent(own.weight)));
    }
  }
  return fmt::format("{} An even share would be {}.",
                     named.empty() ? "No joint stands out."
                                   : fmt::format("Most weight: {}.", fmt::join(named, ", ")),
                     format_percent(even));
}

/// The head first, then each limb's joints together.
std::vector<JointAttention> by_limb(std::vector<JointAttention> joints) {
  std::ranges::stable_sort(joints, {}, [](const JointAttention& own) {
    const auto* limb = std::ranges::find_if(kLimbs, [&](const Limb& l) {
      return own.joint == l.proximal || own.joint == l.middle || own.joint == l.distal;
    });
    return limb == kLimbs.end() ? -1 : limb - kLimbs.begin();
  });
  return joints;
}

}  // namespace

json attention_text(const Attention& attention) {
  if (attention.joints.empty() && attention.moments.empty()) {
    return nullptr;
  }
  json text;
  text["joints"] = attention.joints.empty() ? json() : json(describe_joints(attention.joints));
  text["has_bands"] = !attention.joints.empty() && !attention.bands.empty();
  text["has_moments"] = !attention.moments.empty();
  return text;
}

json attention_data(const Attention& attention) {
  json data;
  data["joints"] = data["bands"] = data["moments"] = json::array();
  for (const JointAttention& own : by_limb(attention.joints)) {
    std::vector<double> times_even(own.band_weights.size());
    std::ranges::transform(own.band_weights, times_even.begin(),
                           [&](double weight) { return rounded(weight * times_even.size()); });
    json& joint = data["joints"].emplace_back();
    joint["name"] = joint_name(own.joint);
    joint["label"] = label_of(joint_name(own.joint));
    joint["weight"] = own.weight;
    joint["bandsTimesEven"] = times_even;
  }
  for (const AttentionBand band : attention.bands) {
    data["bands"].push_back(std::array{rounded(band.low_hz), rounded(band.high_hz)});
  }
  double total_s = 0;
  for (const MomentAttention& moment : attention.moments) {
    total_s += moment.stretch.duration_s();
  }
  for (const auto& [stretch, weight] : attention.moments) {
    data["moments"].push_back(std::array{rounded(stretch.start_s), rounded(stretch.end_s),
                                         rounded(weight * total_s / stretch.duration_s())});
  }
  return data;
}

}  // namespace kinfant::report
