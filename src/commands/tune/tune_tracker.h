#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "kinfant/track_video.h"
#include "tracking/network/tuning_card.h"

namespace kinfant::commands {

struct TuneTrackerRequest {
  std::vector<std::filesystem::path> inputs;  // Videos, studies and COCO keypoint annotations.
  std::filesystem::path output;
  std::filesystem::path images;  // Of the annotations, if not beside them.
  NetworkOptions start;
  int max_videos = 20;  // Of each study, beside those with corrections.
  int steps = 0;        // 0 to choose by the number of infants and sources.
  int threads = 1;
};

/// Hears of what is left out or taken up again, a sentence at a time.
using TuningNotes = std::function<void(const std::string&)>;

/// Tunes a pose network and writes it. A tuned one of that name is renamed. Throws
/// InputError, also for a network that came out worse, or Interrupted. The same request then goes
/// on from where this one stopped.
tracking::TuningCard tune_tracker(const TuneTrackerRequest& request, const TuningNotes& tell,
                                  const Progress& progress);

/// Nothing unless `tune_tracker` wrote the file. Throws InputError if its card is damaged.
[[nodiscard]] std::optional<tracking::TuningCard> read_tuning_card(
    const std::filesystem::path& path);

}  // namespace kinfant::commands
