#pragma once

#include <filesystem>
#include <span>

#include "commands/label_sources.h"
#include "tracking/dpm/training/part_examples.h"

namespace kinfant::commands {

/// The infant in each labelled image, and the surroundings in some.
///
/// Each of several videos is a group for cross-validation. Stills, and a video that is alone, are
/// cut into `group_count` consecutive runs, since neighbours are alike. Throws InputError if a pose
/// file does not fit its video.
[[nodiscard]] tracking::PartExamples load_examples(std::span<const LabelSource> sources,
                                                   int group_count, const Progress& progress);

/// The JPEG and PNG images in a folder, and a frame every few seconds of its videos. Throws
/// InputError if there are none.
[[nodiscard]] std::vector<tracking::PartExample> load_negatives(const std::filesystem::path& folder,
                                                                const Progress& progress);

}  // namespace kinfant::commands
