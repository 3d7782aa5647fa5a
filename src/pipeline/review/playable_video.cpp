#include "pipeline/review/playable_video.h"

#include <fmt/ranges.h>

#include <fstream>

#include "core/error.h"
#include "core/staged_files.h"
#include "ratings/recording_register.h"
#include "study/private_folder.h"
#include "study/recording_folders.h"
#include "video/playable_copy.h"

namespace kinfant {

void prepare_playable_video(const ReviewStudy& study, const std::string& key, int threads,
                            const Progress& progress) {
  const std::optional<std::filesystem::path> source = study.source(key);
  if (!source) {
    throw InputError(
        "The video or the sheet has moved or changed since the analysis. Put it back, or run "
        "'kinfant batch' with the sheet again.");
  }
  const std::filesystem::path folder = study.derived_folder(key);
  StagedFiles files;
  std::filesystem::path video;
  std::filesystem::path frames_file;
  // Only this step makes a folder, so none can appear once the recording has been removed.
  while_registered(study.folder(), key, [&] {
    make_private_folder(study.folder(), folder);
    remove_partial_files(folder);
    video = files.reserve(folder / kPlayableVideoName);
    frames_file = files.reserve(folder / kPlayableFramesName);
  });
  const PlayableFrames frames = write_playable_copy(*source, video, threads, progress);
  std::ofstream file(frames_file);
  file << fmt::format(R"({{"width":{},"height":{},"timesS":[{:.6f}]}})", frames.size.width,
                      frames.size.height, fmt::join(frames.times_s, ","));
  file.close();
  if (!file) {
    throw InputError("The playable copy cannot be written. Check the free space.");
  }
  files.commit();
}

}  // namespace kinfant
