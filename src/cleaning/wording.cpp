#include "cleaning/wording.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/error.h"
#include "core/words.h"

namespace kinfant::cleaning {
namespace {

constexpr int kMaxFindingsPerFault = 3;

// Advice on filming is given outright only where the filming is known to be the cause.
constexpr std::string_view kTrackingAdvice =
    "Good light, bare limbs and a plain sheet without toys or cables help the tracker.";

// `seen` may hold {joints}. Where there is no `advice`, it follows from the cause of the loss.
struct Wording {
  Fault fault;
  std::string_view code;
  std::string_view seen;
  std::string_view advice;
};

constexpr auto kWordings = std::to_array<Wording>({
    {Fault::kNoInfant, "no_infant",
     "The tracker did not find the infant, who may have been out of view, covered or just not "
     "recognised.",
     "If something was in the way, keep blankets and hands clear of the infant."},
    {Fault::kOutOfView, "joints_out_of_view",
     "Too little of the body was tracked: the {joints} could not be seen."},
    {Fault::kMisshapen, "implausible_proportions",
     "The tracked skeleton did not have the shape of an infant's body.",
     "The tracker may have followed something else, or the camera was at a steep slant. If it was "
     "slanted, hold it over the infant; otherwise a plain sheet helps the tracker."},
    {Fault::kAdult, "implausible_proportions",
     "The tracked person had the long legs and small head of an adult.",
     "If an adult was in the picture, point at the infant with `subject`."},
    {Fault::kTwisted, "side_swap", "The tracker mixed up left and right at the shoulders or hips.",
     kTrackingAdvice},
    {Fault::kOnSide, "not_supine",
     "The tracked trunk was narrow: the infant was lying on one side or was filmed from the side, "
     "or the tracker misplaced the shoulders.",
     "If the infant rolled or the camera was slanted, lay the infant on the back under the "
     "camera."},
    {Fault::kProne, "not_supine",
     "Left and right were reversed: the infant was lying face down, or the tracker mixed up the "
     "sides.",
     "If the infant lay on the back and the video is a mirror image, try `mirror`."},
    {Fault::kCarried, "not_supine",
     "The tracked trunk moved abruptly: the infant was lifted, propped up or carried, the camera "
     "moved, or the tracker slipped.",
     "If the infant or the camera was moved, leave both at rest while filming."},
    {Fault::kJumped, "implausible_bone_lengths",
     "The tracked skeleton jumped to another place or size, as no body can.", kTrackingAdvice},
    {Fault::kStrayed, "implausible_bone_lengths",
     "Many tracked joints jumped about, or the bones between them stretched.", kTrackingAdvice},
    {Fault::kSparse, "low_frame_rate",
     "The infant was tracked in too few frames a second: the recording lacks frames, or the "
     "tracker lost the infant in them.",
     "Good light keeps a camera's frame rate up, and helps the tracker."},
    {Fault::kSegmentsLost, "parts_lost", "Too few body parts were marked or could be followed.",
     "Mark the head, the trunk and the limbs in more frames, and give the marks with "
     "`seed_points`."},
    {Fault::kMotionless, "no_movement",
     "Nothing moved more than the tracking noise: the infant may have been asleep, or the tracker "
     "may have followed a doll or the bedding.",
     "If the infant was asleep, record again when awake; otherwise point at the infant with "
     "`subject`."},
    {Fault::kJointHidden, "joints_out_of_view", "The {joints} could not be seen."},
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

// What is known of the cause, and then a sentence of advice.
std::string advice_for(LossCause cause) {
  if (cause.place == LossPlace::kAtEdge) {
    return "This was at the edge of the picture. Film from further away, so that the whole body "
           "stays in the picture, also when arms and legs stretch.";
  }
  std::string_view pace;
  if (cause.pace != LossPace::kUnknown) {
    pace = cause.pace == LossPace::kMoving ? " during movement" : " at rest";
  }
  if (cause.place == LossPlace::kInPicture) {
    return fmt::format(
        "This was inside the picture{}, so the framing was not the cause: something was in the "
        "way, or the tracker failed. {}",
        pace, kTrackingAdvice);
  }
  return fmt::format(
      "The poses do not show whether the picture's edge, a cover or the tracker caused this{}. If "
      "the picture cut the body off, film from further away to keep the whole body in it; "
      "otherwise good light and bare limbs help the tracker.",
      pace);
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

std::vector<Finding> describe(const std::vector<Incident>& incidents, Stretch whole,
                              const std::function<LossCause(const Incident&)>& cause_of) {
  std::vector<Finding> findings;
  for (const Wording& wording : kWordings) {
    std::vector<Incident> own;
    std::ranges::copy_if(incidents, std::back_inserter(own),
                         [&](const Incident& incident) { return incident.fault == wording.fault; });

    for (const Incident& incident : merge_closest(std::move(own), kMaxFindingsPerFault)) {
      const bool throughout = incident.count == 1 && incident.stretch.start_s <= whole.start_s &&
                              incident.stretch.end_s >= whole.end_s;
      const std::string seen = fmt::format(fmt::runtime(with_option_names(wording.seen)),
                                           fmt::arg("joints", list_joints(incident.joints)));
      const std::string advice = wording.advice.empty()
                                     ? advice_for(cause_of ? cause_of(incident) : LossCause())
                                     : with_option_names(wording.advice);
      findings.push_back(
          {.code = std::string(wording.code),
           .message = fmt::format("{} {} {}", seen, consequence(incident, throughout), advice),
           .stretch = throughout ? std::nullopt : std::optional(incident.stretch)});
    }
  }
  return findings;
}

Finding never_seen() {
  return {"no_infant",
          "No infant was found: none was in view, or the tracker did not recognise one. It works "
          "best on an infant who lies on the back under the camera, with the whole body in the "
          "picture and in good light."};
}

Finding mostly_out_of_view(JointSet joints, LossCause cause, bool measurable) {
  return {"joints_out_of_view",
          fmt::format("The {} could not be seen for most of the recording, so {}. {}",
                      list_joints(joints),
                      measurable ? "some measures may be missing" : "nothing can be measured",
                      advice_for(cause))};
}

Finding not_measured(JointSet joints, motion::Measurability verdict, LossCause cause) {
  const auto finding = [&](std::string code, std::string_view why) {
    return Finding{
        std::move(code),
        fmt::format("The {} {}. Measures that need {} are left empty. {}", list_joints(joints), why,
                    joints.count() == 1 ? "it" : "them", advice_for({.place = cause.place}))};
  };
  switch (verdict) {
    case motion::Measurability::kLostInMovement:
      return finding("lost_in_movement",
                     "went missing when the infant moved, so what was seen would understate the "
                     "movement");
    case motion::Measurability::kMayMoveUnseen:
      return finding("gaps_may_mislead",
                     "went missing again and again, and the moments in between may not be typical");
    case motion::Measurability::kNotComparable:
      return finding("gaps_may_mislead",
                     "went missing for too much of the other side's movement for the sides to be "
                     "compared");
    case motion::Measurability::kSeenTooLittle:
    case motion::Measurability::kMeasurable:
      break;
  }
  return finding("joints_out_of_view", "could not be followed for long enough");
}

Finding filled_gaps(JointSet joints) {
  return {"filled_gaps",
          fmt::format("Another tool seems to have filled gaps of the {}, with the last place or a "
                      "straight line. Those stretches count as missing. Give the poses as the "
                      "tracker wrote them, with their confidences.",
                      list_joints(joints))};
}

Finding too_short(double usable_s, double duration_s, double min_usable_s) {
  // Rounded down, so that too little never reads as just enough.
  const auto tenths = [](double time_s) { return std::floor(time_s * 10 + 1e-6) / 10; };
  constexpr std::string_view kLonger =
      "Record for three to five minutes while the infant is awake and calm.";
  const std::string found =
      tenths(usable_s) == tenths(duration_s)
          ? fmt::format("The recording lasts only {:.1f} s", tenths(duration_s))
          : fmt::format("Only {:.1f} s of the {:.1f} s can be used", tenths(usable_s),
                        tenths(duration_s));
  return {"too_short", fmt::format("{}, and at least {:g} s are needed. {}", found, min_usable_s,
                                   duration_s < 2 * min_usable_s
                                       ? kLonger
                                       : "The other findings say why the rest was left out.")};
}

Finding low_frame_rate(double rate_hz, double frames_hz, bool measurable) {
  constexpr double kMinTrackedShare = 0.8;
  return {"low_frame_rate",
          fmt::format(
              "The infant was seen in only {:.2g} frames a second, {}. {}", rate_hz,
              measurable ? "so quick movements are missed and speeds may be too low"
                         : "which is too few to measure movement",
              rate_hz < kMinTrackedShare * frames_hz
                  ? fmt::format(
                        "The recording has {:.0f}, but the tracker gave no pose for the others. {}",
                        frames_hz, kTrackingAdvice)
                  : "Record at 25 frames a second or more, in good light.")};
}

Finding noisy_tracking(double noise_rms, bool measurable) {
  return {"noisy_tracking",
          fmt::format("The tracked joints jitter by {:.0f}% of the trunk's length, {}. If the "
                      "infant is small in the picture, film from nearer. {}",
                      100 * noise_rms,
                      measurable ? "so small movements are missed and the measures are rough"
                                 : "which is too much to measure movement",
                      kTrackingAdvice)};
}

}  // namespace kinfant::cleaning
