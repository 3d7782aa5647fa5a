#include "video/picture_log.h"

#include <algorithm>
#include <optional>
#include <ranges>
#include <span>

#include "kinfant/point.h"
#include "numeric/runs.h"
#include "numeric/statistics.h"

namespace kinfant::video {
namespace {

using Pictures = std::span<const LoggedPicture>;

// In the grey levels of a `PictureChange`.
constexpr double kClearMovement = 0.3;
constexpr double kLeastMovement = 0.1;
constexpr double kNoMovement = 0.05;
constexpr double kNoNoise = 0.08;
constexpr double kRefreshed = 1;  // What a new key frame may change in a frozen picture.

constexpr int kSettlingPictures = 8;  // An encoder goes on improving a picture that has frozen.
constexpr int kLeadingPictures = 3;   // And it lets a jump leak into the B-frames before it.
constexpr double kAbruptShare = 0.2;
constexpr double kFullPaceShare = 0.6;
constexpr double kJoinS = 2;  // Less between two faults is not usable anyway.

double quantile_over(Pictures pictures, numeric::Run run, double PictureChange::* value,
                     double share) {
  std::vector<double> values;
  for (int i = std::max(run.begin, 1); i < std::min<int>(run.end, pictures.size()); ++i) {
    values.push_back(pictures[i].change.*value);
  }
  return numeric::quantile(values, share);
}

/// For one past the last picture, the video's end.
double shown_at_s(const PictureLog& log, std::size_t picture) {
  const std::vector<double>& times_s = log.frame_times_s;
  return picture < log.pictures.size() ? times_s[log.pictures[picture].frame]
                                       : times_s.back() + times_s.back() / times_s.size();
}

/// Where stillness meets lasting movement at its full pace, on the way from a still picture in
/// `direction`. It gives the last that is still. Limbs take several to start or stop.
std::optional<int> abrupt_edge(Pictures pictures, int still, int direction) {
  double inside = 0;
  for (int i = still; std::abs(i - still) <= kSettlingPictures; i += direction) {
    const int outer = i + direction;
    if (outer < 1 || outer >= std::ssize(pictures)) {
      break;
    }
    inside = std::max(inside, pictures[i].change.moved);
    const auto beyond = [&](int count, double share) {
      const int first = direction > 0 ? outer : i - count;
      return quantile_over(pictures, {first, first + count}, &PictureChange::moved, share);
    };
    const double nearest = pictures[outer].change.moved;
    const double lasting = std::min(nearest, beyond(kSettlingPictures, 0.25));
    if (lasting >= kLeastMovement && inside < kAbruptShare * lasting &&
        nearest >= kFullPaceShare * beyond(kSettlingPictures / 2, 0.5)) {
      return i;
    }
  }
  return std::nullopt;
}

/// A rest can be as still as a freeze, once an encoder has dropped its noise. So a freeze must also
/// end in a jump, or else both start and end abruptly, unless the video does so first.
std::optional<Stretch> as_freeze(const PictureLog& log, numeric::Run still) {
  const Pictures pictures = log.pictures;
  const numeric::Run settled{still.begin + std::min(kSettlingPictures, still.size() / 2),
                             still.end};
  if (!(quantile_over(pictures, settled, &PictureChange::all, 0.8) < kNoNoise)) {
    return std::nullopt;
  }
  const bool at_start = still.begin <= 1;
  const bool at_end = still.end == std::ssize(pictures);
  const std::optional<int> first = abrupt_edge(pictures, still.begin, -1);
  const std::optional<int> last = abrupt_edge(pictures, still.end - 1, 1);
  const bool jumps =
      std::ranges::any_of(pictures.subspan(still.end) | std::views::take(kLeadingPictures + 1),
                          &LoggedPicture::after_cut);
  if (!jumps && !((first || at_start) && (last || at_end) && (first || last))) {
    return std::nullopt;
  }
  const Stretch stretch{shown_at_s(log, std::max(first.value_or(still.begin) - 1, 0)),
                        shown_at_s(log, last.value_or(still.end - 1) + 1)};
  return stretch.duration_s() > kLongestRepeatS ? std::optional(stretch) : std::nullopt;
}

std::vector<Stretch> freezes_in(const PictureLog& log) {
  const Pictures pictures = log.pictures;
  const int count = static_cast<int>(pictures.size());
  const auto quiet = [&](int i) {
    return i >= 0 && i < count && pictures[i].change.moved < kNoMovement;
  };
  const auto still = [&](int i) {
    return quiet(i) || (pictures[i].change.moved < kRefreshed && !pictures[i].after_cut &&
                        (quiet(i - 1) || quiet(i - 2)) && (quiet(i + 1) || quiet(i + 2)));
  };
  std::vector<Stretch> freezes;
  for (const numeric::Run run : numeric::runs_where(count, still)) {
    if (const std::optional<Stretch> freeze = as_freeze(log, run)) {
      freezes.push_back(*freeze);
    }
  }
  return freezes;
}

struct Edit {
  Stretch stretch;
  bool frozen = false;  // Else a cut.
};

std::vector<Edit> joined(std::vector<Edit> edits) {
  std::ranges::sort(edits, {}, [](const Edit& edit) { return edit.stretch.start_s; });
  std::vector<Edit> apart;
  for (const Edit& edit : edits) {
    if (apart.empty() || edit.stretch.start_s > apart.back().stretch.end_s + kJoinS) {
      apart.push_back(edit);
    }
    apart.back().stretch.end_s = std::max(apart.back().stretch.end_s, edit.stretch.end_s);
    apart.back().frozen = apart.back().frozen || edit.frozen;
  }
  return apart;
}

Finding finding_for(const Edit& edit) {
  if (edit.frozen) {
    return {"frozen_picture",
            "The picture freezes, as in a video call or a faulty export. Use the file that the "
            "camera saved.",
            edit.stretch};
  }
  return {"cut",
          "The picture jumps, as where a video was cut or joined. The jump is not counted as "
          "movement. Record in one take, and do not edit it.",
          edit.stretch};
}

}  // namespace

std::vector<PictureStep> steps_in_movement(const PictureLog& log) {
  std::vector<PictureStep> steps;
  for (std::size_t i = 1; i < log.pictures.size(); ++i) {
    if (const LoggedPicture& picture = log.pictures[i]; picture.change.moved >= kClearMovement) {
      steps.push_back(
          {picture.time_s, picture.time_s - log.pictures[i - 1].time_s, picture.change.mean_moved});
    }
  }
  return steps;
}

double picture_rate_hz(const PictureLog& log) {
  constexpr std::size_t kMinSteps = 10;
  const std::vector<PictureStep> steps = steps_in_movement(log);
  std::vector<double> lengths_s(steps.size());
  std::ranges::transform(steps, lengths_s.begin(), &PictureStep::length_s);
  return steps.size() < kMinSteps ? kMissing : 1 / numeric::median(lengths_s);
}

std::vector<Finding> freezes_and_cuts(const PictureLog& log) {
  if (log.pictures.empty()) {
    return {};
  }
  std::vector<Edit> edits;
  for (const Stretch freeze : freezes_in(log)) {
    edits.push_back({freeze, true});
  }
  for (std::size_t i = 1; i < log.pictures.size(); ++i) {
    if (log.pictures[i].after_cut) {
      edits.push_back({{shown_at_s(log, i - 1), shown_at_s(log, i)}, false});
    }
  }
  std::vector<Finding> findings;
  std::ranges::transform(joined(std::move(edits)), std::back_inserter(findings), finding_for);
  return findings;
}

}  // namespace kinfant::video
