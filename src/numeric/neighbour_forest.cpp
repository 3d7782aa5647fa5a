#include "numeric/neighbour_forest.h"

#include <algorithm>
#include <limits>
#include <random>

#include "system/parallel_map.h"

namespace kinfant::numeric {
namespace {

constexpr int kTrees = 16;
constexpr std::size_t kLeafSize = 48;

struct Scored {
  int score = std::numeric_limits<int>::min();
  int place = -1;

  auto operator<=>(const Scored& other) const = default;
};

template <typename Direction>
int dot_product(const ByteVector& a, const Direction& b) {
  int sum = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    sum += a[i] * b[i];
  }
  return sum;
}

/// Halves the vectors again and again, and compares those that stay together.
class ProjectionTree {
 public:
  ProjectionTree(std::span<const ByteVector> vectors, std::span<const int> groups, int seed)
      : vectors_(vectors), groups_(groups), random_(seed), nearest_(vectors.size()) {}

  [[nodiscard]] std::vector<Scored> search() && {
    std::vector<Scored> all(vectors_.size());
    for (int place = 0; Scored& member : all) {
      member.place = place++;
    }
    for (std::vector<std::span<Scored>> pending = {all}; !pending.empty();) {
      const std::span<Scored> members = pending.back();
      pending.pop_back();
      if (members.size() <= kLeafSize) {
        compare(members);
      } else {
        halve(members);
        pending.push_back(members.first(members.size() / 2));
        pending.push_back(members.subspan(members.size() / 2));
      }
    }
    return std::move(nearest_);
  }

 private:
  /// Along the line between two members, which follows the directions in which they vary.
  void halve(std::span<Scored> members) {
    const ByteVector& from = vectors_[members[random_() % members.size()].place];
    const ByteVector& to = vectors_[members[random_() % members.size()].place];
    std::array<std::int16_t, std::tuple_size_v<ByteVector>> direction{};
    std::ranges::transform(to, from, direction.begin(),
                           [](int a, int b) { return static_cast<std::int16_t>(a - b); });
    for (Scored& member : members) {
      member.score = dot_product(vectors_[member.place], direction);
    }
    std::ranges::nth_element(members, members.begin() + std::ssize(members) / 2);
  }

  void compare(std::span<const Scored> members) {
    for (std::size_t i = 0; i < members.size(); ++i) {
      const int a = members[i].place;
      for (std::size_t k = 0; k < i; ++k) {
        if (const int b = members[k].place; groups_[a] != groups_[b]) {
          const int score = dot_product(vectors_[a], vectors_[b]);
          nearest_[a] = std::max(nearest_[a], {score, b});
          nearest_[b] = std::max(nearest_[b], {score, a});
        }
      }
    }
  }

  std::span<const ByteVector> vectors_;
  std::span<const int> groups_;
  std::mt19937_64 random_;
  std::vector<Scored> nearest_;
};

}  // namespace

std::vector<int> nearest_of_other_groups(std::span<const ByteVector> vectors,
                                         std::span<const int> groups, int threads,
                                         const Progress& progress) {
  const auto by_tree = system::parallel_map(kTrees, threads, "", progress, [&](int tree) {
    return ProjectionTree(vectors, groups, tree).search();
  });
  std::vector<int> places(vectors.size());
  for (std::size_t i = 0; i < places.size(); ++i) {
    Scored best;
    for (const std::vector<Scored>& nearest : by_tree) {
      best = std::max(best, nearest[i]);
    }
    places[i] = best.place;
  }
  return places;
}

}  // namespace kinfant::numeric
