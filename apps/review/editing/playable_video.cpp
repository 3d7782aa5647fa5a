#include "review/editing/playable_video.h"

#include <fmt/ranges.h>

#include <fstream>

#include "cohort/private_folder.h"
#include "core/error.h"
#include "ratings/recording_register.h"
#include "study/recording_folders.h"
#include "system/staged_files.h"
#include "video/playable_copy.h"

namespace kinfant::review {

void prepare_playable_video(const ReviewStudy& study, const std::string& key, int threads,
                            const Progress& progress) {
  const std::optional<std::filesystem::path> source = study.source(key);
  if (!source) {
    throw input_error(
        "The video or the sheet has moved or changed since the analysis. Put it back, or run "
        "'kinfant batch' with the sheet again.");
  }
  const std::filesystem::path folder = study.derived_folder(key);
  system::StagedFiles files;
  std::filesystem::path video;
  std::filesystem::path frames_file;
  // Only this step makes a folder, so none can appear once the recording has been removed.
  ratings::while_registered(study.folder(), key, [&] {
    cohort::make_private_folder(study.folder(), folder);
    study::remove_partial_files(folder);
    video = files.reserve(folder / kPlayableVideoName);
    frames_file = files.reserve(folder / kPlayableFramesName);
  });
  const video::PlayableFrames frames =
      video::write_playable_copy(*source, video, {.threads = threads}, progress);
  std::ofstream file(frames_file);
  file << fmt::format(R"({{"width":{},"height":{},"timesS":[{:.6f}]}})", frames.size.width,
                      frames.size.height, fmt::join(frames.times_s, ","));
  file.close();
  if (!file) {
    throw input_error("The playable copy cannot be written. Check the free space.");
  }
  files.commit();
}

}  // namespace kinfant::review
