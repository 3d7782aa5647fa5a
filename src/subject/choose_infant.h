#pragma once

#include <limits>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "kinfant/finding.h"
#include "kinfant/point.h"

// Which of the bodies in a video or a pose file is the infant.

namespace kinfant::subject {

/// Whoever is seen for less than this is too brief to be a rival or another child.
inline constexpr double kMinRivalryS = 2;

/// Where a body lies and how large it looks, in pixels.
struct Spot {
  Point centre;
  double trunk_px = kMissing;
};

/// Whether a body at `before` and one at `after` are too far apart, or too unlike in size, to be
/// taken for one child when nothing shows how it got there.
[[nodiscard]] bool displaced(Spot before, Spot after);

/// A time in which a body was seen without a break.
struct Visit {
  Stretch stretch;
  Spot first;
  Spot last;
};

/// What tells one body from another.
struct Person {
  std::vector<Visit> visits;  // At least one, in order.
  double score = 0;           // The median `body_score` of its poses.
  double build = 0;           // See `build_of`.
  double reach = 0;           // See `reach_of`.
  std::vector<Point> first_points;
  std::string name;  // What a pose file calls it.

  [[nodiscard]] Stretch stretch() const {
    return {visits.front().stretch.start_s, visits.back().stretch.end_s};
  }
  [[nodiscard]] bool adult() const;

  /// Whether a limb ranged further than tracking noise does on a doll.
  [[nodiscard]] bool moves() const;
};

/// What the user has said.
struct Hint {
  std::optional<Point> point;  // On the infant, when first seen.
  std::optional<int> body;     // It overrules the point.
  Stretch wanted = {0, std::numeric_limits<double>::infinity()};
};

struct Choice {
  std::vector<int> bodies;  // Those that are the infant, the surest first. No two are seen at once.
  /// Who else was there. A finding's stretch is one in which the infant cannot be told.
  std::vector<Finding> findings;

  [[nodiscard]] bool in_doubt(double time_s) const;
};

/// Picks the infant: the body that the user means, or else the one that is built like an infant and
/// moves. The infant may be several bodies, one after another. If it is none, a finding says why.
[[nodiscard]] Choice choose_infant(std::span<const Person> bodies, const Hint& hint);

/// Findings: someone else was in view beside `infant`; `other` was left out, and may be a child.
[[nodiscard]] Finding several_people(const Person& infant);
[[nodiscard]] Finding infant_elsewhere(const Person& other, Stretch stretch);

}  // namespace kinfant::subject
