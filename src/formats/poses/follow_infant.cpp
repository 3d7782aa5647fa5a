#include "formats/poses/follow_infant.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <limits>
#include <numeric>

#include "core/error.h"
#include "formats/poses/link_people.h"
#include "formats/poses/person_traits.h"
#include "formats/text.h"

namespace kinfant::formats {
namespace {

/// Whoever has less than this share of the best-seen person's presence is a passer-by or a ghost.
constexpr double kMinPresenceShare = 0.15;

/// A doll's reach varies by less than this, in trunk lengths, through the tracker's jitter alone.
constexpr double kStillMovement = 0.06;

/// A stretch of poses elsewhere in the picture is the infant again (the camera moved) only if its
/// size is within this factor. Where no frame shows two people, only an adult is kept out.
constexpr double kSameSizeRatio = 1.2;
constexpr double kAdultSizeRatio = 1.5;
constexpr double kSameAdultness = 0.5;

constexpr std::size_t kMostListed = 8;

struct Person {
  std::vector<int> entries;
  PersonTraits traits;
};

/// Best seen first.
std::vector<Person> find_people(const Detections& detections, const Skeleton& skeleton) {
  std::vector<Person> people;
  for (std::vector<int>& entries : link_people(detections, skeleton)) {
    const PersonTraits traits = traits_of(entries, detections, skeleton);
    people.push_back({std::move(entries), traits});
  }
  std::ranges::stable_sort(people, std::greater(),
                           [](const Person& person) { return person.traits.presence; });
  return people;
}

std::span<const Person> often_seen(const std::vector<Person>& people, double min_share) {
  const auto end = std::ranges::find_if(people, [&](const Person& person) {
    return person.traits.presence < min_share * people.front().traits.presence;
  });
  return {people.begin(), end};
}

/// Lower for whoever is smaller, has an infant's proportions, moves and is seen more. An adult's
/// proportions weigh as much as being three times the size, and stillness nearly twice the size.
double unlikeness(const Person& person) {
  constexpr double kUnknownSize = 1e12;
  constexpr double kUnknownAdultness = 0.5;
  constexpr double kAdultWeight = 1.1;
  constexpr double kStillWeight = 0.6;
  constexpr double kPresenceWeight = 0.4;
  const PersonTraits& traits = person.traits;
  const double size = std::isnan(traits.size) ? kUnknownSize : traits.size;
  const double adultness = std::isnan(traits.adultness) ? kUnknownAdultness : traits.adultness;
  return std::log(size) + kAdultWeight * adultness +
         (traits.movement < kStillMovement ? kStillWeight : 0) -
         kPresenceWeight * std::log1p(traits.presence);
}

/// The file's id for the person, or else a number from 1 in the order of `people`.
std::string label_of(const Person& person, const std::vector<Person>& people,
                     const Detections& detections) {
  const int id = detections.entries()[person.entries.front()].person;
  if (detections.people().empty()) {
    return std::to_string(&person - people.data() + 1);
  }
  return id == Detections::kAnonymous ? "without an id" : excerpt(detections.people()[id]);
}

std::string describe(const Person& person, const std::vector<Person>& people,
                     const Detections& detections) {
  return fmt::format("person {} (first at {:.0f},{:.0f}, in {} frames)",
                     label_of(person, people, detections), person.traits.centre.x,
                     person.traits.centre.y, person.entries.size());
}

std::string describe_all(const std::vector<Person>& people, const Detections& detections) {
  std::vector<std::string> texts;
  for (std::size_t i = 0; i < std::min(people.size(), kMostListed); ++i) {
    texts.push_back(describe(people[i], people, detections));
  }
  return fmt::format("{}", fmt::join(texts, ", "));
}

const Person& choose(const std::vector<Person>& people, const Detections& detections,
                     const Skeleton& skeleton, const PoseReadOptions& options) {
  if (!options.person.empty()) {
    const auto found = std::ranges::find(people, options.person, [&](const Person& person) {
      return label_of(person, people, detections);
    });
    if (found == people.end()) {
      throw input_error("{}: has no person '{}'. It has {}.", detections.name(), options.person,
                        describe_all(people, detections));
    }
    return *found;
  }
  if (!options.subject) {
    return *std::ranges::min_element(often_seen(people, kMinPresenceShare), {}, unlikeness);
  }
  // A ghost of a few frames may lie nearer to the point than the infant does.
  const auto distance_of = [&](const Person& person) {
    return std::fmin(distance_to_person(*options.subject, person.entries, detections, skeleton),
                     std::numeric_limits<double>::max());
  };
  for (const double min_share : {kMinPresenceShare / 3, 0.0}) {
    const Person& nearest =
        *std::ranges::min_element(often_seen(people, min_share), {}, distance_of);
    if (distance_of(nearest) < std::numeric_limits<double>::max()) {
      return nearest;
    }
  }
  throw input_error("{}: nobody is at `subject` {},{}. It has {}.", detections.name(),
                    options.subject->x, options.subject->y, describe_all(people, detections));
}

bool could_be_same(const PersonTraits& infant, const PersonTraits& other, bool crowded) {
  const double ratio = other.size / infant.size;
  if (!crowded) {
    return !(ratio > kAdultSizeRatio) &&
           !(ratio > 1 / kSameSizeRatio && other.adultness - infant.adultness > kSameAdultness);
  }
  return ratio < kSameSizeRatio && ratio > 1 / kSameSizeRatio &&
         !(std::abs(other.adultness - infant.adultness) > kSameAdultness);
}

/// Whether `other` turns up away from the infant while the infant is unseen, and the infant is then
/// back in its place. The camera has not moved then, so that is somebody else.
bool stands_in_elsewhere(const Person& infant, const Person& other, const Detections& detections,
                         const Skeleton& skeleton) {
  const auto frame_of = [&](int entry) { return detections.entries()[entry].frame; };
  const auto back =
      std::ranges::upper_bound(infant.entries, frame_of(other.entries.front()), {}, frame_of);
  return back != infant.entries.begin() && back != infant.entries.end() &&
         std::isnan(distance_to_person(other.traits.centre, {*back}, detections, skeleton));
}

/// Whether two who look like the infant, and move, are often in one frame. A look-alike who turns
/// up elsewhere might then be either.
bool has_twins(const Person& infant, const std::vector<Person>& people,
               const Detections& detections) {
  std::vector<int> alike_in_frame(detections.frame_count());
  for (const Person& person : people) {
    if (could_be_same(infant.traits, person.traits, true) &&
        !(person.traits.movement < kStillMovement)) {
      for (const int entry : person.entries) {
        ++alike_in_frame[detections.entries()[entry].frame - detections.first_frame()];
      }
    }
  }
  const auto together = std::ranges::count_if(alike_in_frame, [](int count) { return count > 1; });
  return together > kMinPresenceShare * std::ssize(infant.entries);
}

/// The infant's entries, with those of look-alikes who are never in a frame with the infant.
std::vector<int> with_later_sightings(const Person& infant, const std::vector<Person>& people,
                                      const Detections& detections, const Skeleton& skeleton,
                                      bool crowded) {
  if (has_twins(infant, people, detections)) {
    return infant.entries;
  }
  std::vector<bool> taken(detections.frame_count());
  const auto slot = [&](int entry) {
    return taken[detections.entries()[entry].frame - detections.first_frame()];
  };
  std::vector<int> entries;
  const auto take = [&](const Person& person) {
    for (const int entry : person.entries) {
      slot(entry) = true;
      entries.push_back(entry);
    }
  };
  take(infant);
  for (const Person& person : people) {
    if (could_be_same(infant.traits, person.traits, crowded) &&
        std::ranges::none_of(person.entries, slot) &&
        !stands_in_elsewhere(infant, person, detections, skeleton)) {
      take(person);
    }
  }
  return entries;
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

FollowedInfant follow_infant(const Detections& detections, const Skeleton& skeleton,
                             const PoseReadOptions& options) {
  const std::vector<std::vector<int>> frames = entries_by_frame(detections);
  const auto crowd = std::ranges::find_if(frames, [](const auto& in) { return in.size() > 1; });
  const bool crowded = crowd != frames.end();
  const std::vector<std::string>& ids = detections.people();
  const bool only_person = ids.size() == 1 && ids.front() == kOnlyPerson;
  if (only_person && crowded) {
    throw input_error("{}: frame {} comes twice. Keep one row for each frame of one recording.",
                      detections.name(), detections.entries()[crowd->front()].frame);
  }
  if (!options.person.empty() && !ids.empty() && !only_person) {
    return {.entries = entries_with_id(detections, options.person, frames)};
  }
  const bool one_id = ids.size() == 1 && !crowded &&
                      std::ranges::count(detections.entries(), Detections::kAnonymous,
                                         &Detections::Entry::person) == 0;
  if (one_id || detections.entries().empty()) {
    std::vector<int> all(detections.entries().size());
    std::iota(all.begin(), all.end(), 0);
    return {.entries = std::move(all)};
  }
  const std::vector<Person> people = find_people(detections, skeleton);
  const Person& infant = choose(people, detections, skeleton, options);
  FollowedInfant followed = {
      .entries = with_later_sightings(infant, people, detections, skeleton, crowded)};
  if (followed.entries.size() < detections.entries().size()) {
    followed.findings.push_back(
        {.code = "several_people",
         .message = format_message(
             "The file holds poses of more than one person. Person {}, first seen at "
             "{:.0f},{:.0f}, was taken for the infant, and {} other poses were left out. If that "
             "is the wrong one, choose with `subject` X,Y or `person`.",
             label_of(infant, people, detections), infant.traits.centre.x, infant.traits.centre.y,
             detections.entries().size() - followed.entries.size())});
  }
  return followed;
}

}  // namespace kinfant::formats
