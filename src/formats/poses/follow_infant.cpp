#include "formats/poses/follow_infant.h"

#include <algorithm>

#include "core/error.h"
#include "formats/poses/find_people.h"
#include "formats/poses/link_people.h"
#include "formats/text.h"

namespace kinfant::formats {
namespace {

std::string describe_all(const People& people) {
  std::vector<std::string> texts;
  for (std::size_t i = 0; i < people.bodies.size(); ++i) {
    const Point centre = people.bodies[i].visits.front().first.centre;
    texts.push_back(fmt::format("person {} (first at {:.0f},{:.0f}, in {} frames)",
                                people.bodies[i].name, centre.x, centre.y,
                                people.entries[i].size()));
  }
  return first_few(texts);
}

bool has_ids(const Detections& detections) {
  return !detections.people().empty() && detections.people().front() != kOnlyPerson;
}

/// With at least one body. Poses that are all of adults are read, and a finding leaves them out.
subject::Choice choose_among(const People& people, const Detections& detections,
                             const PoseReadOptions& options, Stretch wanted, bool one_person) {
  subject::Hint hint = {.point = options.subject, .wanted = wanted};
  if (one_person && people.bodies.size() == 1 && (hint.point || !options.person.empty())) {
    hint.body = 0;
  } else if (!options.person.empty()) {
    const auto named = std::ranges::find(people.bodies, options.person, &subject::Person::name);
    if (named == people.bodies.end()) {
      throw input_error("{}: has no person '{}'. It has {}.", detections.name(), options.person,
                        describe_all(people));
    }
    hint.body = static_cast<int>(named - people.bodies.begin());
  }
  subject::Choice choice = subject::choose_infant(people.bodies, hint);
  if (!choice.bodies.empty()) {
    return choice;
  }
  if (hint.point) {
    throw input_error("{}: nobody is at `subject` {},{}. It has {}.", detections.name(),
                      hint.point->x, hint.point->y, describe_all(people));
  }
  choice.bodies = subject::choose_infant(people.bodies, {.body = 0}).bodies;
  choice.findings.front().stretch = {0, 0};
  for (const subject::Person& body : people.bodies) {
    choice.findings.front().stretch->end_s =
        std::max(choice.findings.front().stretch->end_s, body.stretch().end_s);
  }
  return choice;
}

/// The entries that carry the file's id `name`, the first of each frame.
std::vector<int> entries_with_id(const Detections& detections, const std::string& name,
                                 const std::vector<std::vector<int>>& frames) {
  const std::vector<std::string>& ids = detections.people();
  const auto id = std::ranges::find(ids, name) - ids.begin();
  if (id == std::ssize(ids)) {
    std::vector<std::string> shown(ids.size());
    std::ranges::transform(ids, shown.begin(), excerpt);
    throw input_error("{}: has no person '{}'. Its ids are {}.", detections.name(), name,
                      first_few(shown));
  }
  std::vector<int> entries;
  for (const std::vector<int>& frame : frames) {
    const auto found = std::ranges::find(
        frame, id, [&](int entry) { return std::ptrdiff_t{detections.entries()[entry].person}; });
    if (found != frame.end()) {
      entries.push_back(*found);
    }
  }
  return entries;
}

}  // namespace

bool people_overlie(const Detections& detections, const Skeleton& skeleton,
                    const PoseReadOptions& options) {
  constexpr double kAtOrigin = 0.05;  // Of the distance to the pose's furthest point.
  if (!skeleton.has(Joint::kLeftHip) || !skeleton.has(Joint::kRightHip) ||
      (has_ids(detections) && !options.person.empty())) {
    return false;
  }
  bool centred = false;
  for (int entry = 0; entry < std::ssize(detections.entries()); ++entry) {
    const std::span<const Keypoint> pose = detections.pose(entry);
    const int left = skeleton.index(Joint::kLeftHip);
    const int right = skeleton.index(Joint::kRightHip);
    const Point middle = midpoint(pose[left].position(), pose[right].position());
    // MMPose stands each pose on the floor, so only the place on the floor is the origin.
    const double z = (detections.z(entry, left) + detections.z(entry, right)) / 2;
    const double hips = std::fmin(norm(middle), norm({middle.x, z}));
    const bool here = std::ranges::any_of(
        pose, [&](const Keypoint& point) { return hips < kAtOrigin * norm(point.position()); });
    if (!here && !std::isnan(hips)) {
      return false;
    }
    centred = centred || here;
  }
  const auto several = [](const std::vector<int>& frame) { return frame.size() > 1; };
  return centred && (detections.people().size() > 1 ||
                     std::ranges::any_of(entries_by_frame(detections), several));
}

Finding overlying_people(std::span<const double> times_s) {
  return {"several_people",
          format_message("The file holds several people, each centred on their own hips, so their "
                         "places cannot tell them apart. Use the tool's 2D output, export the "
                         "infant alone, or give the infant's id in the file with `person`."),
          Stretch{0, times_s.back() + (times_s.size() > 1 ? times_s[1] - times_s[0] : 1)}};
}

FollowedInfant follow_infant(const Detections& detections, const Skeleton& skeleton,
                             std::span<const double> times_s, const PoseReadOptions& options,
                             Stretch wanted, bool chosen_before) {
  const std::vector<Detections::Entry>& entries = detections.entries();
  const std::vector<std::vector<int>> frames = entries_by_frame(detections);
  const auto crowd = std::ranges::find_if(frames, [](const auto& in) { return in.size() > 1; });
  const bool crowded = crowd != frames.end();
  if (crowded && !has_ids(detections) && !detections.people().empty()) {
    throw input_error("{}: frame {} comes twice. Keep one row for each frame of one recording.",
                      detections.name(), entries[crowd->front()].frame);
  }
  if (!options.person.empty() && has_ids(detections)) {
    return {.entries = entries_with_id(detections, options.person, frames)};
  }
  std::vector<int> all;
  for (const std::vector<int>& frame : frames) {
    all.insert(all.end(), frame.begin(), frame.end());
  }
  // Without a trunk, as in an animal, nothing says that one pose after another is someone else's.
  const bool has_trunk =
      std::ranges::all_of(kTrunkJoints, [&](Joint joint) { return skeleton.has(joint); });
  if (all.empty() || (!crowded && (chosen_before || !has_trunk))) {
    return {.entries = all};
  }
  const bool one_person =
      !crowded && detections.people().size() == 1 &&
      std::ranges::count(entries, Detections::kAnonymous, &Detections::Entry::person) == 0;
  const People people = find_people(
      one_person ? std::vector<std::vector<int>>{all} : link_people(detections, skeleton),
      detections, skeleton, times_s);
  const subject::Choice choice = choose_among(people, detections, options, wanted, one_person);
  const bool adults = !choice.findings.empty() && choice.findings.front().code == "adult_only";

  FollowedInfant followed = {.findings = choice.findings};
  if (one_person) {
    followed = {all, adults ? choice.findings : std::vector<Finding>()};
    for (int i = 0; !adults && i < std::ssize(people.bodies); ++i) {
      const Stretch stretch = people.bodies[i].stretch();
      if (std::ranges::count(choice.bodies, i) == 0 && stretch.end_s > wanted.start_s &&
          stretch.start_s < wanted.end_s) {
        followed.findings.push_back(subject::infant_elsewhere(people.bodies[i], stretch));
      }
    }
    return followed;
  }
  for (const int i : choice.bodies) {
    std::ranges::copy_if(people.entries[i], std::back_inserter(followed.entries), [&](int entry) {
      return adults || !choice.in_doubt(times_s[entries[entry].frame - detections.first_frame()]);
    });
  }
  if (followed.entries.size() < all.size() && (adults || choice.findings.empty())) {
    followed.findings.push_back(subject::several_people(people.bodies[choice.bodies.front()]));
  }
  return followed;
}

}  // namespace kinfant::formats
