#include "cleaning/stretches.h"

#include <algorithm>

#include "cleaning/body_track.h"

namespace kinfant::cleaning {

Stretch whole_stretch(std::span<const double> times_s, double step_s) {
  return {times_s.front(), times_s.back() + step_s};
}

Stretch stretch_of(numeric::Run frames, std::span<const double> times_s, double step_s) {
  const double last_s = times_s[frames.end - 1];
  const bool next_is_near = frames.end < std::ssize(times_s) &&
                            times_s[frames.end] - last_s <= std::max(kMaxBridgedS, step_s);
  return {times_s[frames.begin], next_is_near ? times_s[frames.end] : last_s + step_s};
}

std::vector<Stretch> unite(std::vector<Stretch> stretches) {
  std::ranges::sort(stretches, {}, &Stretch::start_s);
  std::vector<Stretch> united;
  for (const Stretch next : stretches) {
    if (united.empty() || next.start_s > united.back().end_s) {
      united.push_back(next);
    }
    united.back().end_s = std::max(united.back().end_s, next.end_s);
  }
  return united;
}

std::vector<Stretch> remainder(Stretch whole, std::span<const Stretch> removed) {
  std::vector<Stretch> left;
  for (const Stretch next : removed) {
    left.push_back({whole.start_s, std::min(next.start_s, whole.end_s)});
    whole.start_s = std::max(whole.start_s, next.end_s);
  }
  left.push_back(whole);
  std::erase_if(left, [](Stretch stretch) { return stretch.duration_s() <= 0; });
  return left;
}

numeric::Run frames_of(Stretch stretch, std::span<const double> times_s) {
  const auto first_from = [times_s](double time_s) {
    return static_cast<int>(std::ranges::lower_bound(times_s, time_s) - times_s.begin());
  };
  return {first_from(stretch.start_s), first_from(stretch.end_s)};
}

double total_duration_s(std::span<const Stretch> stretches) {
  double total_s = 0;
  for (const Stretch stretch : stretches) {
    total_s += stretch.duration_s();
  }
  return total_s;
}

std::vector<bool> within(std::span<const Stretch> stretches, std::span<const double> times_s) {
  std::vector<bool> inside(times_s.size(), false);
  auto next = stretches.begin();
  for (std::size_t i = 0; i < times_s.size(); ++i) {
    while (next != stretches.end() && next->end_s <= times_s[i]) {
      ++next;
    }
    inside[i] = next != stretches.end() && next->contains(times_s[i]);
  }
  return inside;
}

}  // namespace kinfant::cleaning
