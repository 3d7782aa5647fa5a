#include "sharing/shown_frames.h"

#include <algorithm>

namespace kinfant::sharing {
namespace {

constexpr double kTrackedMarginS = 0.25;  // A tracker goes wrong before it gives up.
constexpr double kLookIntervalS = 1;
constexpr double kBystanderMarginS =
    2;  // Someone who comes or goes is not found while half in view.
constexpr double kShortestShownS = 0.5;

void hide_around(std::vector<bool>& shown, std::span<const double> times_s, int frame,
                 double reach_s) {
  const numeric::Run near = frames_around(times_s, frame, reach_s);
  std::fill_n(shown.begin() + near.begin, near.size(), false);
}

std::vector<numeric::Run> tracked_runs(std::span<const double> times_s,
                                       const InfantPlaces& places) {
  const int count = static_cast<int>(places.size());
  std::vector<bool> tracked(count, true);
  for (int frame = 0; frame < count; ++frame) {
    if (!places[frame]) {
      hide_around(tracked, times_s, frame, kTrackedMarginS);
    }
  }
  std::vector<numeric::Run> runs =
      numeric::runs_where(count, [&](int frame) -> bool { return tracked[frame]; });
  std::erase_if(runs, [times_s](numeric::Run run) {
    return times_s[run.end - 1] - times_s[run.begin] < kShortestShownS;
  });
  return runs;
}

std::vector<int> checks_in(numeric::Run run, std::span<const double> times_s) {
  std::vector<int> frames = {run.begin};
  for (int frame = run.begin + 1; frame < run.end; ++frame) {
    if (frame + 1 == run.end || times_s[frame + 1] - times_s[frames.back()] > kLookIntervalS) {
      frames.push_back(frame);
    }
  }
  return frames;
}

}  // namespace

numeric::Run frames_around(std::span<const double> times_s, int frame, double reach_s) {
  const auto first = std::ranges::lower_bound(times_s, times_s[frame] - reach_s);
  const auto end = std::ranges::upper_bound(times_s, times_s[frame] + reach_s);
  return {static_cast<int>(first - times_s.begin()), static_cast<int>(end - times_s.begin())};
}

std::vector<int> frames_to_check(std::span<const double> times_s, const InfantPlaces& places) {
  std::vector<int> frames;
  for (const numeric::Run run : tracked_runs(times_s, places)) {
    std::ranges::copy(checks_in(run, times_s), std::back_inserter(frames));
  }
  return frames;
}

std::vector<bool> shown_frames(std::span<const double> times_s, const InfantPlaces& places,
                               const std::map<int, Sight>& looks) {
  const auto alone = [&looks](int frame) {
    return looks.contains(frame) && looks.at(frame) == Sight::kInfantAlone;
  };
  std::vector<bool> shown(places.size(), false);
  for (const numeric::Run run : tracked_runs(times_s, places)) {
    const std::vector<int> checks = checks_in(run, times_s);
    for (std::size_t i = 1; i < checks.size(); ++i) {
      if (alone(checks[i - 1]) && alone(checks[i])) {
        std::fill(shown.begin() + checks[i - 1], shown.begin() + checks[i] + 1, true);
      }
    }
  }
  for (const auto& [frame, sight] : looks) {
    if (sight == Sight::kSomeoneElse) {
      hide_around(shown, times_s, frame, kBystanderMarginS);
    }
  }
  return shown;
}

}  // namespace kinfant::sharing
