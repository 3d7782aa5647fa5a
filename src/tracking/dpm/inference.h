#pragma once

#include <optional>
#include <span>
#include <vector>

#include "tracking/dpm/part_tree.h"
#include "tracking/dpm/score_maps.h"

namespace kinfant::tracking {

/// One part of a placed tree.
struct PlacedPart {
  cv::Point cell;
  int filter = 0;
  int spring = -1;       // To its parent.
  float appearance = 0;  // Its filter's score.
  /// By how much it beats the best place over two cells away, with its parent where it is.
  float lead = 0;
  bool occluded = false;
};

struct Placement {
  float score = kForbidden;  // Equation 2 of Khan et al. (2018).
  std::vector<PlacedPart> parts;
};

/// The margin that the maps given to `TreeScores` need.
[[nodiscard]] int map_margin(const PartTree& tree);

/// The responses of all the tree's filters.
[[nodiscard]] ScoreMaps responses_of(const PartTree& tree, const Hog& hog);

/// The best score of every subtree at every place and type, by dynamic programming from the leaves.
/// It is exact.
class TreeScores {
 public:
  /// `appearance` has a map for each filter. `tree` must outlive this.
  TreeScores(const PartTree& tree, ScoreMaps appearance);

  /// The best placements that score over `min_score`, the best first. No two have their roots
  /// within a template's width of each other.
  ///
  /// Given a threshold for each filter, a part that scores below it moves to the best place that
  /// passes, if that costs the tree little, and is otherwise marked occluded. The placement's score
  /// is that before any such move.
  [[nodiscard]] std::vector<Placement> best(int max_count, float min_score,
                                            std::span<const float> thresholds = {}) const;

 private:
  struct Option;

  void pass_to_parent(int part);
  [[nodiscard]] std::optional<Option> best_root(float min_score,
                                                std::span<const Placement> taken) const;
  [[nodiscard]] std::vector<Option> options_for(int part, const PlacedPart& parent) const;
  [[nodiscard]] PlacedPart place(int part, const PlacedPart& parent,
                                 std::span<const float> thresholds) const;

  const PartTree& tree_;
  ScoreMaps appearance_;
  ScoreMaps subtrees_;
};

}  // namespace kinfant::tracking
