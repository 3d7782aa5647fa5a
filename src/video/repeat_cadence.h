#pragma once

#include <deque>
#include <optional>
#include <vector>

namespace kinfant::video {

/// An export at a higher rate repeats frames in a fixed cycle. This learns the cycle from the
/// latest frames that clearly are repeats or clearly are not, to judge those that are unclear.
class RepeatCadence {
 public:
  /// `count` repeats from this frame on, and then a new picture.
  void learn(int frame, int count);

  /// How many repeats the cycle has from this frame on, if it explains most of those seen.
  [[nodiscard]] std::optional<int> repeats_from(int frame) const;

 private:
  struct Known {
    int frame;
    bool repeat;
  };

  [[nodiscard]] std::vector<bool> cycle_of(int period) const;

  std::deque<Known> known_;
  std::vector<bool> cycle_;  // Whether a frame is a repeat, by its number modulo the size.
};

}  // namespace kinfant::video
