#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "commands/tune/tune_tracker.h"
#include "loading/load_estimator.h"
#include "tracking/tune/hold_out.h"

namespace kinfant::commands {

/// All that `tracker tune` has read so far.
struct TuningPictures {
  std::map<std::string, tracking::TuningGroup> groups;  // By a name that no output shows.
  std::set<std::string> videos;                         // The hashes of their content.
  std::map<std::string, std::string> group_of;          // By that hash, for every video of a study.
  bool simulated = true;
};

struct TuningContext {
  const TuneTrackerRequest& request;
  const loading::LoadedNetwork& start;
  std::filesystem::path work;  // A folder for what an interrupted run need not do again.
  int looks_per_video = 0;
  std::function<void()> before_saving;  // Throws if a study has changed, as by a withdrawal.
  const TuningNotes& tell;
  const Progress& progress;
};

// Each adds the labelled pictures of its input, and throws InputError. A video that has been added
// already is passed over.

void add_annotations(TuningPictures& pictures, const std::vector<std::filesystem::path>& paths,
                     const TuningContext& context);
void add_study(TuningPictures& pictures, const std::filesystem::path& folder,
               const TuningContext& context);
void add_video(TuningPictures& pictures, const std::filesystem::path& path,
               const TuningContext& context);

}  // namespace kinfant::commands
