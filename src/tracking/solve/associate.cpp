#include "tracking/solve/associate.h"

#include <algorithm>

#include "numeric/square.h"
#include "tracking/solve/flow_field.h"

namespace kinfant::tracking {
namespace {

constexpr double kLogJump = -16;  // The weight of going on from any candidate to any later one.
constexpr double kTail = 6;       // Degrees of freedom of Student's t.
constexpr double kLinkDrift = 4;  // The flow's errors in successive steps tend the same way.
constexpr double kLogStart = -2;  // That of starting at any.
constexpr double kLogLeap = -11;  // A link as poor as this is a jump too.
constexpr double kMaxLinkS = 1;
constexpr double kLogNegligible = -5;
constexpr double kLogZero = -1e300;

double log_sum(double a, double b) {
  return std::max(a, b) + std::log1p(std::exp(-std::abs(a - b)));
}

struct Link {
  int from;
  int to;
  double log_weight;
};

/// The weights of the paths that end in each candidate.
struct Forward {
  std::vector<double> log_total;
  std::vector<double> log_by_jump;
  std::vector<Link> links;  // In the order of `to`.
  double log_all = 0;       // Of all paths, the empty one included.
};

Forward forward_pass(std::span<const Candidate> candidates, const Observations& observations) {
  struct Live {
    int index;
    Carried place;
  };
  Forward forward;
  std::vector<Live> live;
  int next = 0;
  for (int frame = 0; next < std::ssize(candidates); ++frame) {
    const Observation& seen = observations.frames[frame];
    std::erase_if(live, [&](const Live& old) {
      return forward.log_total[old.index] < forward.log_all + kLogJump + kLogNegligible ||
             seen.time_s - observations.frames[candidates[old.index].frame].time_s > kMaxLinkS;
    });
    for (Live& old : live) {
      old.place = carry(observations, old.place, frame - 1, frame);
    }
    const int first = next;
    for (; next < std::ssize(candidates) && candidates[next].frame == frame; ++next) {
      const Candidate& candidate = candidates[next];
      forward.log_by_jump.push_back(forward.log_all + kLogJump + candidate.log_weight);
      double total = log_sum(forward.log_by_jump.back(), kLogStart + candidate.log_weight);
      for (const Live& old : live) {
        const double variance =
            candidates[old.index].variance + candidate.variance + kLinkDrift * old.place.variance;
        const double link = log_agreement(distance(old.place.position, candidate.position),
                                          variance, seen.trunk_px);
        if (link > kLogJump + kLogNegligible) {
          forward.links.push_back({old.index, next, link});
          const double by_link = forward.log_total[old.index] + link + candidate.log_weight;
          total = log_sum(total, by_link);
          if (link < kLogLeap) {
            forward.log_by_jump.back() = log_sum(forward.log_by_jump.back(), by_link);
          }
        }
      }
      forward.log_total.push_back(total);
    }
    for (int index = first; index < next; ++index) {
      forward.log_all = log_sum(forward.log_all, forward.log_total[index]);
      live.push_back({index, {candidates[index].position}});
    }
  }
  return forward;
}

}  // namespace

double log_agreement(double gap_px, double variance, double trunk_px) {
  constexpr double kUsualGap = 0.1;  // In trunks.
  return -std::log1p(variance / numeric::square(kUsualGap * trunk_px)) -
         (kTail + 2) / 2 * std::log1p(numeric::square(gap_px) / (kTail * variance));
}

std::vector<Association> associate(std::span<const Candidate> candidates,
                                   const Observations& observations) {
  const Forward forward = forward_pass(candidates, observations);
  std::vector<Association> associations(candidates.size());
  // The weights of all that can follow each candidate, at first by its links alone.
  std::vector<double> log_after(candidates.size(), kLogZero);
  double log_later = kLogZero;      // Of the paths that start in a later frame,
  double log_from_here = kLogZero;  // and in this frame or a later one.
  auto link = forward.links.rbegin();
  for (int i = static_cast<int>(candidates.size()) - 1; i >= 0; --i) {
    if (i + 1 < std::ssize(candidates) && candidates[i + 1].frame != candidates[i].frame) {
      log_later = log_from_here;
    }
    log_after[i] = log_sum(log_sum(log_after[i], 0), kLogJump + log_later);
    const double log_onward = candidates[i].log_weight + log_after[i];
    log_from_here = log_sum(log_from_here, log_onward);
    for (; link != forward.links.rend() && link->to == i; ++link) {
      log_after[link->from] = log_sum(log_after[link->from], link->log_weight + log_onward);
    }
    associations[i] = {std::exp(forward.log_total[i] + log_after[i] - forward.log_all),
                       std::exp(forward.log_by_jump[i] + log_after[i] - forward.log_all)};
  }
  return associations;
}

}  // namespace kinfant::tracking
