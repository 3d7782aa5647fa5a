#include "numeric/random_walk.h"

namespace kinfant {

std::vector<WalkEstimate> smooth_random_walk(std::span<const WalkSample> samples) {
  std::vector<WalkEstimate> path(samples.size());
  WalkEstimate known;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const WalkSample& sample = samples[i];
    known = {known.position + sample.step, known.variance + sample.step_variance};
    if (sample.fix.present() && !known.position.present()) {
      known = {sample.fix, sample.fix_variance};
    } else if (sample.fix.present()) {
      const double gain = known.variance / (known.variance + sample.fix_variance);
      known = {known.position + gain * (sample.fix - known.position), (1 - gain) * known.variance};
    }
    path[i] = known;
  }

  for (int i = static_cast<int>(samples.size()) - 2; i >= 0; --i) {
    const WalkSample& next = samples[i + 1];
    const Point from_later = path[i + 1].position - next.step;
    WalkEstimate& here = path[i];
    if (!here.position.present()) {
      here = {from_later, path[i + 1].variance + next.step_variance};
      continue;
    }
    const double gain = here.variance / (here.variance + next.step_variance);
    here = {here.position + gain * (from_later - here.position),
            gain * next.step_variance + gain * gain * path[i + 1].variance};
  }
  return path;
}

}  // namespace kinfant
