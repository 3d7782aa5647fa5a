#include "subject/choose_infant.h"

#include <algorithm>
#include <numeric>

#include "core/error.h"
#include "subject/build.h"

namespace kinfant::subject {
namespace {

using Bodies = std::span<const Person>;

constexpr double kMinReach = 0.08;      // Tracking noise on a doll stays below this.
constexpr double kClearlyOlder = 0.25;  // A difference in build.
constexpr double kClearlyLarger = 1.5;  // A ratio of trunks.
constexpr double kSameSizeRatio = 1.3;
constexpr double kUnmistakableScore = 0.4;
constexpr double kMaxGlimpseS = 0.5;
constexpr double kMaxJumpTrunks = 1.25;  // Two infants side by side lie further apart.

Spot first_spot(const Person& body) { return body.visits.front().first; }

Stretch overlap(Stretch a, Stretch b) {
  return {std::max(a.start_s, b.start_s), std::min(a.end_s, b.end_s)};
}

/// The body's first visit that ends after this time.
auto visit_after(const Person& body, double time_s) {
  return std::ranges::upper_bound(body.visits, time_s, {},
                                  [](const Visit& visit) { return visit.stretch.end_s; });
}

double seen_s(const Person& body, Stretch during) {
  double total_s = 0;
  for (auto visit = visit_after(body, during.start_s);
       visit != body.visits.end() && visit->stretch.start_s < during.end_s; ++visit) {
    total_s += overlap(visit->stretch, during).duration_s();
  }
  return total_s;
}

double together_s(const Person& a, const Person& b) {
  if (a.visits.size() > b.visits.size()) {
    return together_s(b, a);
  }
  double total_s = 0;
  for (const Visit& visit : a.visits) {
    total_s += seen_s(b, visit.stretch);
  }
  return total_s;
}

/// Seen so briefly that it may be a ghost, and that its size is unsure.
bool glimpsed(const Person& body) { return seen_s(body, body.stretch()) < kMaxGlimpseS; }

/// Where each of two bodies was when the later one turned up.
std::pair<Spot, Spot> handover(const Person& a, const Person& b) {
  const auto last_spot = [](const Person& earlier, const Person& later) {
    const auto next = visit_after(earlier, later.stretch().start_s);
    return (next == earlier.visits.begin() ? next : std::prev(next))->last;
  };
  return a.stretch().start_s < b.stretch().start_s ? std::pair(last_spot(a, b), first_spot(b))
                                                   : std::pair(first_spot(a), last_spot(b, a));
}

/// Whether `other` is surely someone else, seen together with `body`.
bool beside(const Person& body, const Person& other) {
  return &body != &other && other.score >= kUnmistakableScore &&
         together_s(body, other) >= kMinRivalryS;
}

double trunks_from(Point point, const Person& body) {
  double nearest = distance(point, first_spot(body).centre);
  for (const Point own : body.first_points) {
    nearest = std::fmin(nearest, distance(point, own));
  }
  return nearest / first_spot(body).trunk_px;
}

/// The nearest of those that were first to lie at the point. A glimpse counts only if all are.
std::optional<int> body_at(Point point, Bodies bodies) {
  constexpr double kMaxTrunksAway = 0.5;
  const auto better = [point](const Person& a, const Person& b) {
    if (glimpsed(a) != glimpsed(b)) {
      return glimpsed(b);
    }
    return together_s(a, b) > 0 ? trunks_from(point, a) < trunks_from(point, b)
                                : a.stretch().start_s < b.stretch().start_s;
  };
  std::optional<int> best;
  for (int i = 0; i < std::ssize(bodies); ++i) {
    if (trunks_from(point, bodies[i]) <= kMaxTrunksAway &&
        (!best || better(bodies[i], bodies[*best]))) {
      best = i;
    }
  }
  return best;
}

/// Those that are more than glimpsed and move first, then the longest seen.
std::vector<int> ranking(Bodies bodies, Stretch wanted) {
  std::vector<int> order(bodies.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](int i) {
    const double time_s = seen_s(bodies[i], wanted);
    return std::tuple(time_s >= kMaxGlimpseS, bodies[i].moves(), time_s * bodies[i].score);
  });
  return order;
}

/// Whether `body` is more like an infant than `best`, by its build or else by its size.
bool younger(const Person& body, const Person& best, Stretch wanted) {
  constexpr double kMinShareSeen = 0.15;
  const bool smaller = first_spot(best).trunk_px > kClearlyLarger * first_spot(body).trunk_px &&
                       together_s(best, body) > 0 && !(body.build > best.build + kClearlyOlder) &&
                       seen_s(body, wanted) > kMinShareSeen * seen_s(best, wanted);
  // An infant whose hips are hidden has no reach, and must not yield to a parent who has one.
  const bool lively = body.moves() || (std::isnan(body.reach) && !(best.build < kInfantBuild));
  return (smaller && lively) ||
         (beside(best, body) && body.moves() && body.build < best.build - kClearlyOlder);
}

/// How one body stands to those that have been taken for the infant so far.
struct Standing {
  bool coincides = false;
  double to_infant_px = std::numeric_limits<double>::infinity();  // Unless it is displaced.
  double to_other_px = std::numeric_limits<double>::infinity();   // Seen beside the infant.
};

/// The standing of every body, once `infant` is taken too.
std::vector<Standing> after_taking(const Person& infant, bool leads_on,
                                   std::vector<Standing> standings, Bodies bodies) {
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    Standing& standing = standings[i];
    standing.coincides |= &bodies[i] == &infant || together_s(bodies[i], infant) > 0;
    auto [there, here] = handover(infant, bodies[i]);
    if (here.trunk_px < kClearlyLarger * there.trunk_px && glimpsed(bodies[i])) {
      here.trunk_px = there.trunk_px;
    }
    if (leads_on && !displaced(there, here)) {
      standing.to_infant_px = std::min(standing.to_infant_px, distance(there.centre, here.centre));
    }
  }
  for (const Person& other : bodies) {
    for (std::size_t i = 0, count = beside(infant, other) ? bodies.size() : 0; i < count; ++i) {
      const auto [there, here] = handover(other, bodies[i]);
      standings[i].to_other_px =
          std::min(standings[i].to_other_px, distance(there.centre, here.centre));
    }
  }
  return standings;
}

/// `first`, and then the bodies that are the infant again, before or after it. One that lies
/// elsewhere might be too, but so might a twin.
std::vector<int> with_continuations(int first, Bodies bodies, const std::vector<int>& order) {
  std::vector<int> chosen = {first};
  std::vector<Standing> standings(bodies.size());
  const auto continues = [&](int i) {
    const bool older =
        bodies[i].adult() && !(bodies[i].build <= bodies[first].build + kClearlyOlder);
    return !standings[i].coincides && !older &&
           standings[i].to_infant_px < standings[i].to_other_px;
  };
  while (true) {
    // A ghost between two children must not lead from the one to the other.
    const Person& taken = bodies[chosen.back()];
    standings =
        after_taking(taken, chosen.size() == 1 || !glimpsed(taken), std::move(standings), bodies);
    const auto next = std::ranges::find_if(order, continues);
    if (next == order.end()) {
      return chosen;
    }
    chosen.push_back(*next);
  }
}

std::string place(const Person& body) {
  return fmt::format("{:.0f},{:.0f}{}", first_spot(body).centre.x, first_spot(body).centre.y,
                     body.name.empty() ? "" : fmt::format(" (person {})", body.name));
}

std::vector<Finding> others_in_view(const std::vector<int>& chosen, Bodies bodies,
                                    bool user_chose) {
  std::vector<Finding> findings;
  bool accompanied = false;
  for (const int i : chosen) {
    const Person& infant = bodies[i];
    for (const Person& other : bodies) {
      if (!beside(infant, other)) {
        continue;
      }
      accompanied = true;
      // Size settles nothing, since one twin may lie nearer to the camera.
      const bool alike = !other.adult() && other.moves() == infant.moves() &&
                         !(other.build > infant.build + kClearlyOlder);
      if (alike && !user_chose) {
        findings.push_back({"several_infants",
                            format_message("Two bodies in view could each be the infant. Say which "
                                           "with `subject` {} or `subject` {}, or film one alone.",
                                           place(infant), place(other)),
                            overlap(infant.stretch(), other.stretch())});
      }
    }
  }
  if (accompanied && findings.empty()) {
    findings.push_back(several_people(bodies[chosen.front()]));
  }
  return findings;
}

/// From when `other` turns up until it leaves or the infant is back; empty if they are seen at
/// once.
std::optional<Stretch> instead_of(const std::vector<int>& chosen, const Person& other,
                                  Bodies bodies) {
  Stretch stretch = other.stretch();
  for (const int i : chosen) {
    if (&bodies[i] == &other || together_s(bodies[i], other) > 0) {
      return std::nullopt;
    }
    if (const auto back = visit_after(bodies[i], stretch.start_s); back != bodies[i].visits.end()) {
      stretch.end_s = std::min(stretch.end_s, std::nextafter(back->stretch.start_s, 0.0));
    }
  }
  return stretch;
}

}  // namespace

bool displaced(Spot before, Spot after) {
  const auto [small, large] = std::minmax(before.trunk_px, after.trunk_px);
  return distance(before.centre, after.centre) >= kMaxJumpTrunks * small ||
         large > kSameSizeRatio * small;
}

bool Person::adult() const { return build >= kAdultBuild; }

bool Person::moves() const { return reach >= kMinReach; }

bool Choice::in_doubt(double time_s) const {
  return std::ranges::any_of(findings, [&](const Finding& finding) {
    return finding.stretch && time_s >= finding.stretch->start_s &&
           time_s <= finding.stretch->end_s;
  });
}

Finding several_people(const Person& infant) {
  return {"several_people",
          format_message("Someone else, or a doll, is in view. The body first seen at pixel {} was "
                         "followed. If that is not the infant, point at the infant with `subject` "
                         "X,Y.",
                         place(infant))};
}

Finding infant_elsewhere(const Person& other, Stretch stretch) {
  return {"infant_elsewhere",
          format_message("Someone was seen in another place or at another size, at pixel {}, and "
                         "left out, since it may be another child. To analyse that stretch, give "
                         "`start_s` and `end_s`.",
                         place(other)),
          stretch};
}

Choice choose_infant(Bodies bodies, const Hint& hint) {
  const std::vector<int> order = ranking(bodies, hint.wanted);
  const bool user_chose = hint.body || hint.point;
  std::optional<int> first = hint.body || !hint.point ? hint.body : body_at(*hint.point, bodies);
  for (const int i : order) {
    if (!user_chose && !bodies[i].adult() &&
        (!first || younger(bodies[i], bodies[*first], hint.wanted))) {
      first = i;
    }
  }
  if (!first && hint.point) {
    return {
        .findings = {{"subject_not_found",
                      format_message("Nobody was found at pixel {:.0f},{:.0f}. Give `subject` a "
                                     "point on the infant's trunk as the video starts.",
                                     hint.point->x, hint.point->y)}}};
  }
  if (!first && !bodies.empty()) {
    return {
        .findings = {{"adult_only",
                      format_message("The only body found is built like an adult's. If it is the "
                                     "infant, say so with `subject` {}.",
                                     place(bodies[order.front()]))}}};
  }
  if (!first) {
    return {};
  }
  const std::vector<int> chosen = with_continuations(*first, bodies, order);
  Choice choice{chosen, others_in_view(chosen, bodies, user_chose)};
  for (const int i : order) {
    const Person& other = bodies[i];
    if (!other.moves() || other.adult() || seen_s(other, hint.wanted) < kMinRivalryS) {
      continue;
    }
    if (const std::optional<Stretch> stretch = instead_of(chosen, other, bodies)) {
      choice.findings.push_back(infant_elsewhere(other, *stretch));
      break;
    }
  }
  return choice;
}

}  // namespace kinfant::subject
