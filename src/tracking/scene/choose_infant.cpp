#include "tracking/scene/choose_infant.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "core/error.h"
#include "tracking/scene/build.h"

namespace kinfant::tracking {
namespace {

using Bodies = std::span<const BodySummary>;

constexpr double kMinReach = 0.08;      // Tracking noise on a doll stays below this.
constexpr double kClearlyOlder = 0.25;  // A difference in build.
constexpr double kUnmistakableScore = 0.4;
constexpr double kMinRivalryS = 2;
constexpr double kMaxJumpTrunks = 1.25;  // Two infants side by side lie further apart.

bool adult(const BodySummary& body) { return body.build >= kAdultBuild; }

Stretch overlap(const BodySummary& a, const BodySummary& b) {
  return {std::max(a.stretch.start_s, b.stretch.start_s),
          std::min(a.stretch.end_s, b.stretch.end_s)};
}

/// From where the earlier body was last to where the later one was first, in pixels.
double jump_px(const BodySummary& a, const BodySummary& b) {
  return a.stretch.start_s < b.stretch.start_s ? distance(a.last_centre, b.first_centre)
                                               : distance(b.last_centre, a.first_centre);
}

/// Whether `other` is surely someone else, seen together with `body`.
bool beside(const BodySummary& body, const BodySummary& other) {
  return &body != &other && overlap(body, other).duration_s() >= kMinRivalryS &&
         other.score >= kUnmistakableScore;
}

double trunks_from(Point point, const BodySummary& body) {
  double nearest = distance(point, body.first_centre);
  for (const Keypoint& keypoint : body.first_pose) {
    nearest = std::fmin(nearest, distance(point, keypoint.position()));
  }
  return nearest / body.trunk_px;
}

/// The nearest of those that were first to lie at the point.
std::optional<int> body_at(Point subject, Bodies bodies) {
  constexpr double kMaxTrunksAway = 0.5;
  std::optional<int> best;
  for (int i = 0; i < std::ssize(bodies); ++i) {
    const double away = trunks_from(subject, bodies[i]);
    if (away > kMaxTrunksAway) {
      continue;
    }
    if (!best || (overlap(bodies[i], bodies[*best]).duration_s() > 0
                      ? away < trunks_from(subject, bodies[*best])
                      : bodies[i].stretch.start_s < bodies[*best].stretch.start_s)) {
      best = i;
    }
  }
  return best;
}

/// Those that move first, then the longest seen.
std::vector<int> ranking(Bodies bodies) {
  std::vector<int> order(bodies.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](int i) {
    return std::pair(moves(bodies[i]), bodies[i].stretch.duration_s() * bodies[i].score);
  });
  return order;
}

std::optional<int> likeliest_infant(Bodies bodies) {
  std::optional<int> best;
  for (const int i : ranking(bodies)) {
    const BodySummary& body = bodies[i];
    const bool younger = best && beside(bodies[*best], body) && moves(body) &&
                         body.build < bodies[*best].build - kClearlyOlder;
    if (!adult(body) && (!best || younger)) {
      best = i;
    }
  }
  return best;
}

bool coincide(const BodySummary& a, const BodySummary& b) {
  return &a == &b || overlap(a, b).duration_s() > 0;
}

bool apart_in_time(const BodySummary& body, const std::vector<int>& chosen, Bodies bodies) {
  return std::ranges::none_of(chosen, [&](int i) { return coincide(body, bodies[i]); });
}

/// How one body stands to those that have been taken for the infant so far.
struct Standing {
  bool coincides = false;
  double to_infant_px = std::numeric_limits<double>::infinity();
  double to_other_px = std::numeric_limits<double>::infinity();  // Seen beside the infant.
};

/// The standing of every body, once `infant` is taken too.
std::vector<Standing> after_taking(const BodySummary& infant, std::vector<Standing> standings,
                                   Bodies bodies) {
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    standings[i].coincides = standings[i].coincides || coincide(bodies[i], infant);
    standings[i].to_infant_px = std::min(standings[i].to_infant_px, jump_px(bodies[i], infant));
  }
  for (const BodySummary& other : bodies) {
    if (!beside(infant, other)) {
      continue;
    }
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      standings[i].to_other_px = std::min(standings[i].to_other_px, jump_px(bodies[i], other));
    }
  }
  return standings;
}

/// Whether `body` is the infant again, before or after the bodies chosen so far. One that lies
/// elsewhere might be too, but so might a twin.
bool continues(const BodySummary& body, const Standing& standing, const BodySummary& infant) {
  const bool older = adult(body) && !(body.build <= infant.build + kClearlyOlder);
  return !standing.coincides && !older && standing.to_infant_px < standing.to_other_px &&
         standing.to_infant_px < kMaxJumpTrunks * std::min(infant.trunk_px, body.trunk_px);
}

/// `first`, and then the bodies that continue it.
std::vector<int> with_continuations(int first, Bodies bodies) {
  std::vector<int> chosen = {first};
  std::vector<Standing> standings(bodies.size());
  const std::vector<int> order = ranking(bodies);
  while (true) {
    standings = after_taking(bodies[chosen.back()], std::move(standings), bodies);
    const auto next = std::ranges::find_if(
        order, [&](int i) { return continues(bodies[i], standings[i], bodies[first]); });
    if (next == order.end()) {
      return chosen;
    }
    chosen.push_back(*next);
  }
}

std::string place(const BodySummary& body) {
  return fmt::format("{:.0f},{:.0f}", body.first_centre.x, body.first_centre.y);
}

std::vector<Finding> others_in_view(const std::vector<int>& chosen, Bodies bodies,
                                    bool user_chose) {
  std::vector<Finding> findings;
  bool accompanied = false;
  for (const int i : chosen) {
    const BodySummary& infant = bodies[i];
    for (const BodySummary& other : bodies) {
      if (!beside(infant, other)) {
        continue;
      }
      accompanied = true;
      const bool alike = !adult(other) && moves(other) == moves(infant) &&
                         !(other.build > infant.build + kClearlyOlder);
      if (alike && !user_chose) {
        findings.push_back({"several_infants",
                            format_message("Two bodies in view could each be the infant. Say which "
                                           "with `subject` {} or `subject` {}, or film one alone.",
                                           place(infant), place(other)),
                            overlap(infant, other)});
      }
    }
  }
  if (accompanied && findings.empty()) {
    findings.push_back(
        {"several_people",
         format_message(
             "Someone else, or a doll, is in view. The body first seen at pixel {} was "
             "followed. If that is not the infant, point at the infant with `subject` X,Y.",
             place(bodies[chosen.front()]))});
  }
  return findings;
}

/// An infant who was seen only while the chosen one was not, and in another place.
std::optional<Finding> stranger(const std::vector<int>& chosen, Bodies bodies) {
  for (const int i : ranking(bodies)) {
    const BodySummary& body = bodies[i];
    if (moves(body) && !adult(body) && body.stretch.duration_s() >= kMinRivalryS &&
        apart_in_time(body, chosen, bodies)) {
      return Finding{
          "infant_elsewhere",
          format_message(
              "An infant was seen in another place, at pixel {}, and left out, since it may "
              "be another child. To analyse that stretch, give `start_s` and `end_s`.",
              place(body)),
          body.stretch};
    }
  }
  return std::nullopt;
}

}  // namespace

bool moves(const BodySummary& body) { return body.reach >= kMinReach; }

Choice choose_infant(Bodies bodies, std::optional<Point> subject) {
  const std::optional<int> first = subject ? body_at(*subject, bodies) : likeliest_infant(bodies);
  if (!first && subject) {
    return {
        .findings = {{"subject_not_found",
                      format_message("Nobody was found at pixel {:.0f},{:.0f}. Give `subject` a "
                                     "point on the infant's trunk as the video starts.",
                                     subject->x, subject->y)}}};
  }
  if (!first && !bodies.empty()) {
    return {
        .findings = {{"adult_only",
                      format_message("The only body found is built like an adult's. If it is the "
                                     "infant, say so with `subject` {}.",
                                     place(bodies[ranking(bodies).front()]))}}};
  }
  if (!first) {
    return {};
  }
  const std::vector<int> chosen = with_continuations(*first, bodies);
  Choice choice{chosen, others_in_view(chosen, bodies, subject.has_value())};
  if (const std::optional<Finding> finding = stranger(chosen, bodies)) {
    choice.findings.push_back(*finding);
  }
  return choice;
}

}  // namespace kinfant::tracking
