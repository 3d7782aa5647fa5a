#include "numeric/structured_svm.h"

#include <algorithm>
#include <limits>
#include <stdexcept>
#include <unordered_map>

#include "core/interrupt.h"
#include "numeric/packed_vector.h"
#include "numeric/shuffle.h"

namespace kinfant::numeric {
namespace {

struct Member {
  PackedVector vector;
  double margin = 0;
  double square = 0;  // Of the vector's norm.
  double dual = 0;
  int idle_passes = 0;
};

struct SlackGroup {
  double cost = 0;
  std::vector<Member> members;  // Their duals sum to at most the cost.
};

}  // namespace

void SvmConstraint::add(int offset, std::span<const float> values, float factor) {
  std::vector<float>& run = runs[offset];
  run.resize(values.size());
  for (std::size_t i = 0; i < run.size(); ++i) {
    run[i] += factor * values[i];
  }
}

struct StructuredSvm::State {
  std::vector<float> floors;
  /// The constraints' vectors times their duals. A weight is this, or its floor if that is higher.
  std::vector<float> sums;
  std::vector<SlackGroup> groups;
  std::unordered_map<std::int64_t, int> places;
  std::uint64_t seed = 0;
  std::uint64_t passes = 0;

  [[nodiscard]] double shortfall(const Member& member) const {
    return member.margin - member.vector.dot_floored(sums, floors);
  }

  void change_dual(Member* member, double change) {
    if (member != nullptr) {
      member->dual += change;
      member->vector.add_to(sums, static_cast<float>(change));
    }
  }

  /// Moves dual weight from the member that needs it least to the one that needs it most. The
  /// group's unspent cost counts as a member, null here, with no vector and no shortfall. Changing
  /// one dual at a time would stall once the cost is spent. Returns the slack before the move.
  double improve(SlackGroup& group) {
    double unspent = group.cost;
    for (const Member& member : group.members) {
      unspent -= member.dual;
    }
    Member* taker = nullptr;
    Member* giver = nullptr;
    double most = 0;
    double least = unspent > 1e-9 * group.cost ? 0 : std::numeric_limits<double>::infinity();
    for (Member& member : group.members) {
      const double need = shortfall(member);
      if (need > most) {
        most = need;
        taker = &member;
      }
      if (need < least && member.dual > 0) {
        least = need;
        giver = &member;
      }
      member.idle_passes = member.dual > 0 || need > 0 ? 0 : member.idle_passes + 1;
    }
    if (most > least) {
      double curvature = (taker ? taker->square : 0) + (giver ? giver->square : 0);
      curvature -= taker && giver ? 2 * taker->vector.dot(giver->vector) : 0;
      const double held = giver ? giver->dual : unspent;
      const double amount = curvature > 0 ? std::min(held, (most - least) / curvature) : held;
      change_dual(taker, amount);
      change_dual(giver, -amount);
    }
    return most;
  }

  [[nodiscard]] double slack_cost() const {
    double sum = 0;
    for (const SlackGroup& group : groups) {
      double slack = 0;
      for (const Member& member : group.members) {
        slack = std::max(slack, shortfall(member));
      }
      sum += group.cost * slack;
    }
    return sum;
  }

  [[nodiscard]] SvmObjectives objectives(double cost_of_slack) const {
    SvmObjectives result{.primal = cost_of_slack};
    for (std::size_t i = 0; i < sums.size(); ++i) {
      const double weight = std::max(sums[i], floors[i]);
      result.primal += weight * weight / 2;
      result.dual += weight * (weight / 2 - sums[i]);
    }
    for (const SlackGroup& group : groups) {
      for (const Member& member : group.members) {
        result.dual += member.dual * member.margin;
      }
    }
    return result;
  }
};

StructuredSvm::StructuredSvm(std::vector<float> floors, std::uint64_t seed)
    : state_(std::make_unique<State>()) {
  state_->sums.resize(floors.size());
  state_->floors = std::move(floors);
  state_->seed = seed;
}

StructuredSvm::~StructuredSvm() = default;

void StructuredSvm::add(const SvmConstraint& constraint) {
  Member member{.vector = PackedVector(constraint.runs), .margin = constraint.margin};
  if (member.vector.end() > state_->sums.size()) {
    throw std::invalid_argument("A constraint is longer than the weights.");
  }
  member.square = member.vector.dot(member.vector);
  const auto [place, is_new] = state_->places.try_emplace(constraint.group, state_->groups.size());
  if (is_new) {
    state_->groups.push_back({.cost = constraint.cost});
  }
  std::vector<Member>& members = state_->groups[place->second].members;
  if (std::ranges::none_of(members, [&](const Member& other) {
        return other.margin == member.margin && other.vector == member.vector;
      })) {
    members.push_back(std::move(member));
  }
}

SvmObjectives StructuredSvm::solve(const SvmSolveOptions& options) {
  State& state = *state_;
  const auto close = [&](const SvmObjectives& at) {
    return at.primal - at.dual <= options.max_gap * at.primal;
  };
  for (int pass = 0; pass < options.max_passes; ++pass) {
    throw_if_interrupted();
    double cost_seen = 0;
    for (const int index : shuffled_indices(state.groups.size(), state.seed, state.passes++)) {
      cost_seen += state.groups[index].cost * state.improve(state.groups[index]);
    }
    // The slack seen on the way is nearly the true one, which takes a pass of its own.
    if (close(state.objectives(cost_seen))) {
      if (const SvmObjectives exact = state.objectives(state.slack_cost()); close(exact)) {
        return exact;
      }
    }
  }
  return state.objectives(state.slack_cost());
}

void StructuredSvm::forget_idle(int passes) {
  for (SlackGroup& group : state_->groups) {
    std::erase_if(group.members,
                  [&](const Member& member) { return member.idle_passes >= passes; });
  }
}

std::vector<float> StructuredSvm::weights() const {
  std::vector<float> weights(state_->sums.size());
  std::ranges::transform(state_->sums, state_->floors, weights.begin(), std::ranges::max);
  return weights;
}

std::size_t StructuredSvm::bytes() const {
  std::size_t sum = 0;
  for (const SlackGroup& group : state_->groups) {
    for (const Member& member : group.members) {
      sum += member.vector.bytes();
    }
  }
  return sum;
}

}  // namespace kinfant::numeric
