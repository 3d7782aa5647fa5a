#include "cleaning/wording.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/words.h"

namespace kinfant {
namespace {

constexpr int kMaxFindingsPerFault = 3;

constexpr std::string_view kFrameAdvice =
    "Film from straight above and far enough away to keep the whole body in the picture, with arms "
    "and legs bare and nothing over them.";
constexpr std::string_view kTrackingAdvice =
    "Good light, bare limbs and a plain sheet without toys or cables help the tracker.";

// `seen` may hold {joints}.
struct Wording {
  Fault fault;
  std::string_view code;
  std::string_view seen;
  std::string_view advice;
};

constexpr auto kWordings = std::to_array<Wording>({
    {Fault::kNoInfant, "no_infant", "The infant was out of view, covered or not recognised.",
     "Keep the infant in the picture, with no blanket or hands in the way."},
    {Fault::kOutOfView, "joints_out_of_view",
     "Too little of the body was in view: the {joints} could not be seen.", kFrameAdvice},
    {Fault::kMisshapen, "implausible_proportions",
     "The tracked skeleton did not have the shape of an infant's body.",
     "The tracker may have followed something else, or the camera was at a steep slant. Film from "
     "straight above, on a plain sheet."},
    {Fault::kAdult, "implausible_proportions",
     "The tracked person had the long legs and small head of an adult.",
     "Keep adults out of the picture, or point at the infant with --subject."},
    {Fault::kTwisted, "side_swap", "The tracker mixed up left and right at the shoulders or hips.",
     kTrackingAdvice},
    {Fault::kOnSide, "not_supine",
     "The infant seems to have been lying on one side, or was filmed from the side.",
     "Lay the infant on the back, and film from straight above."},
    {Fault::kProne, "not_supine",
     "Left and right were reversed: the infant was lying face down, or the tracker mixed up the "
     "sides.",
     "Lay the infant on the back. If the infant was, and the video is a mirror image, try "
     "--mirror."},
    {Fault::kCarried, "not_supine",
     "The infant was lifted, propped up or carried, or the camera moved abruptly.",
     "Let the infant lie undisturbed, and hold the camera still."},
    {Fault::kJumped, "implausible_bone_lengths",
     "The tracked skeleton jumped to another place or size, as no body can.", kTrackingAdvice},
    {Fault::kStrayed, "implausible_bone_lengths",
     "Many tracked joints jumped about, or the bones between them stretched.", kTrackingAdvice},
    {Fault::kSparse, "low_frame_rate", "The infant was seen in too few frames a second.",
     "Record at 25 frames a second or more, in good light."},
    {Fault::kPartsLost, "parts_lost", "Too few body parts were marked or could be followed.",
     "Mark the head, the trunk and the limbs in more frames, and give the marks with --marks."},
    {Fault::kMotionless, "no_movement",
     "Nothing moved more than the tracking noise: the infant may have been asleep, or the tracker "
     "may have followed a doll or the bedding.",
     "Record while the infant is awake, or point at the infant with --subject."},
    {Fault::kJointHidden, "joints_out_of_view", "The {joints} could not be seen.", kFrameAdvice},
    {Fault::kJointAstray, "implausible_bone_lengths",
     "The tracked {joints} jumped, or lay too far from the next joint.", kTrackingAdvice},
    {Fault::kSwapped, "side_swap", "The tracker swapped left and right at the {joints}.",
     kTrackingAdvice},
});

// Such as "left wrist, knees and ankles".
std::string list_joints(JointSet joints) {
  const auto has = [joints](Joint joint) { return joints[static_cast<int>(joint)]; };
  std::vector<std::string> names;
  for (const Joint joint : kLimbJoints) {
    const std::string name = name_in_words(joint_name(joint));
    if (has(joint) && !has(opposite(joint))) {
      names.push_back(name);
    } else if (has(joint) && name.starts_with("left")) {
      names.push_back(name.substr(name.find(' ') + 1) + "s");
    }
  }
  if (names.size() < 2) {
    return names.empty() ? "limbs" : names.front();
  }
  return fmt::format("{} and {}", fmt::join(names.begin(), names.end() - 1, ", "), names.back());
}

std::string consequence(const Incident& incident, bool throughout) {
  const std::string times = incident.count == 1 ? "once" : fmt::format("{} times", incident.count);
  const double total_s = std::max(incident.total_s, 0.1);
  if (incident.fault == Fault::kSwapped) {
    return fmt::format(
        "This happened {}, for {:.1f} s in all. The sides were put back where that was safe, and "
        "left out elsewhere.",
        times, total_s);
  }
  if (incident.fault == Fault::kJointHidden || incident.fault == Fault::kJointAstray) {
    return fmt::format(
        "This happened {}, for {:.1f} s in all, and only the joints concerned were left out.",
        times, total_s);
  }
  if (incident.count > 1) {
    return fmt::format("{} stretches, {:.1f} s in all, were left out.", incident.count, total_s);
  }
  return throughout ? "The whole recording was left out." : "This stretch was left out.";
}

}  // namespace

std::vector<Finding> describe(const std::vector<Incident>& incidents, Stretch whole) {
  std::vector<Finding> findings;
  for (const Wording& wording : kWordings) {
    std::vector<Incident> own;
    std::ranges::copy_if(incidents, std::back_inserter(own),
                         [&](const Incident& incident) { return incident.fault == wording.fault; });

    for (const Incident& incident : merge_closest(std::move(own), kMaxFindingsPerFault)) {
      const bool throughout = incident.count == 1 && incident.stretch.start_s <= whole.start_s &&
                              incident.stretch.end_s >= whole.end_s;
      const std::string seen =
          fmt::format(fmt::runtime(wording.seen), fmt::arg("joints", list_joints(incident.joints)));
      findings.push_back({.code = std::string(wording.code),
                          .message = fmt::format("{} {} {}", seen,
                                                 consequence(incident, throughout), wording.advice),
                          .stretch = throughout ? std::nullopt : std::optional(incident.stretch)});
    }
  }
  return findings;
}

Finding never_seen() {
  return {"no_infant",
          "No infant was found. Film the infant lying on the back, from above, with the whole body "
          "in the picture and in good light."};
}

Finding mostly_out_of_view(JointSet joints, bool measurable) {
  return {"joints_out_of_view",
          fmt::format("The {} could not be seen for most of the recording, so {}. {}",
                      list_joints(joints),
                      measurable ? "some measures may be missing" : "nothing can be measured",
                      kFrameAdvice)};
}

Finding too_short(double usable_s, double duration_s, double min_usable_s) {
  // Rounded down, so that too little never reads as just enough.
  const auto tenths = [](double time_s) { return std::floor(time_s * 10 + 1e-6) / 10; };
  const std::string found =
      tenths(usable_s) == tenths(duration_s)
          ? fmt::format("The recording lasts only {:.1f} s", tenths(duration_s))
          : fmt::format("Only {:.1f} s of the {:.1f} s can be used", tenths(usable_s),
                        tenths(duration_s));
  return {"too_short", fmt::format("{}, and at least {:g} s are needed. Record for three to five "
                                   "minutes while the infant is awake and calm.",
                                   found, min_usable_s)};
}

Finding low_frame_rate(double rate_hz, bool measurable) {
  return {"low_frame_rate",
          fmt::format("The infant was seen in only {:.2g} frames a second, {}. Record at 25 frames "
                      "a second or more, in good light.",
                      rate_hz,
                      measurable ? "so quick movements are missed and speeds may be too low"
                                 : "which is too few to measure movement")};
}

Finding noisy_tracking(double noise_rms, bool measurable) {
  return {"noisy_tracking",
          fmt::format("The tracked joints jitter by {:.0f}% of the trunk's length, {}. Fill the "
                      "picture with the infant. {}",
                      100 * noise_rms,
                      measurable ? "so small movements are missed and the measures are rough"
                                 : "which is too much to measure movement",
                      kTrackingAdvice)};
}

}  // namespace kinfant
