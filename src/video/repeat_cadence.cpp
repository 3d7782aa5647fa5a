#include "video/repeat_cadence.h"

#include <algorithm>

namespace kinfant::video {
namespace {

constexpr int kLongestCycle = 18;  // Of 25 frames a second at 90.
constexpr std::size_t kKnownFrames = 96;
constexpr int kLeastRepeats = 8;
constexpr int kLeastRepeatsInPhase = 3;
constexpr double kLeastAgreement = 0.8;

}  // namespace

/// Empty if the repeats do not keep to this period.
std::vector<bool> RepeatCadence::cycle_of(int period) const {
  std::vector<int> frames(period);
  std::vector<int> repeats(period);
  for (const auto& [frame, repeat] : known_) {
    ++frames[frame % period];
    repeats[frame % period] += repeat ? 1 : 0;
  }
  std::vector<bool> cycle(period);
  int explained = 0;
  for (int phase = 0; phase < period; ++phase) {
    cycle[phase] =
        repeats[phase] >= kLeastRepeatsInPhase && repeats[phase] >= kLeastAgreement * frames[phase];
    explained += cycle[phase] ? repeats[phase] : 0;
  }
  const bool holds = explained >= kLeastRepeats &&
                     explained >= kLeastAgreement * std::ranges::count_if(known_, &Known::repeat);
  return holds ? cycle : std::vector<bool>();
}

void RepeatCadence::learn(int frame, int count) {
  for (int i = 0; i <= count; ++i) {
    known_.push_back({frame + i, i < count});
  }
  while (known_.size() > kKnownFrames) {
    known_.pop_front();
  }
  cycle_.clear();
  for (int period = 2; period <= kLongestCycle && cycle_.empty(); ++period) {
    cycle_ = cycle_of(period);
  }
}

std::optional<int> RepeatCadence::repeats_from(int frame) const {
  if (cycle_.empty()) {
    return std::nullopt;
  }
  int count = 0;
  while (count < std::ssize(cycle_) && cycle_[(frame + count) % cycle_.size()]) {
    ++count;
  }
  return count;
}

}  // namespace kinfant::video
