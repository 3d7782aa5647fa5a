#include "commands/training_pictures.h"

#include <algorithm>
#include <functional>

#include "cohort/input_search.h"
#include "core/error.h"
#include "core/interrupt.h"
#include "formats/text.h"
#include "video/read_image.h"
#include "video/video_reader.h"

namespace kinfant::commands {
namespace fs = std::filesystem;
namespace {

using TakePicture = std::function<void(const video::Picture& picture, int image_index)>;

/// Labels that belong to other frames would teach the model the bedding, and nothing would fail.
void read_labelled_frames(const LabelSource& source, const TakePicture& take) {
  constexpr double kRateTolerance = 0.1;
  video::VideoReader reader(source.video);
  int next = 0;
  for (int index = 0; index <= source.last_frame; ++index) {
    throw_if_interrupted();
    const std::optional<video::VideoFrame> frame = reader.next();
    if (!frame) {
      throw input_error(
          "{}: goes up to frame {}, but the video has only {}. Give this video's poses, with "
          "frames numbered from 0.",
          source.labels_file.string(), source.last_frame, index);
    }
    if (index == source.last_frame && source.frame_s > 0 &&
        std::abs(index * source.frame_s / frame->time_s - 1) > kRateTolerance) {
      throw input_error(
          "{}: has {:.3g} frames a second, but the video has {:.3g}. Number the rows by the "
          "video's frames.",
          source.labels_file.string(), 1 / source.frame_s, index / frame->time_s);
    }
    if (next < std::ssize(source.images) && source.images[next].frame == index) {
      take(frame->picture, next++);
    }
  }
}

void read_pictures(const LabelSource& source, const TakePicture& take) {
  if (source.video.empty()) {
    for (int i = 0; i < std::ssize(source.images); ++i) {
      take(video::read_image(source.images[i].still), i);
    }
  } else if (!source.images.empty()) {
    read_labelled_frames(source, take);
  }
}

bool has_still_extension(const fs::path& path) {
  const std::string extension = formats::lower_case(path.extension().string());
  return extension == ".jpg" || extension == ".jpeg" || extension == ".png";
}

std::vector<tracking::PartExample> empty_frames(const fs::path& video, std::size_t max_count) {
  constexpr double kIntervalS = 2;
  std::vector<tracking::PartExample> examples;
  video::VideoReader reader(video);
  for (auto frame = reader.next(); frame && examples.size() < max_count; frame = reader.next()) {
    throw_if_interrupted();
    if (frame->time_s >= kIntervalS * examples.size()) {
      examples.push_back(tracking::empty_example(frame->picture));
    }
  }
  return examples;
}

}  // namespace

tracking::PartExamples load_examples(std::span<const LabelSource> sources, int group_count,
                                     const Progress& progress) {
  std::size_t total = 0;
  for (const LabelSource& source : sources) {
    total += source.images.size();
  }
  const auto used = std::ranges::count_if(
      sources, [](const LabelSource& source) { return !source.images.empty(); });
  tracking::PartExamples examples;
  int first_group = 0;
  for (const LabelSource& source : sources) {
    const int groups = source.video.empty() || used == 1 ? std::max(group_count, 1) : 1;
    read_pictures(source, [&](const video::Picture& picture, int index) {
      const std::size_t done = examples.infants.size();
      report_progress(progress, "Reading the pictures", done, total);
      const Pose& labels = source.images[index].labels;
      const int group = first_group + index * groups / static_cast<int>(source.images.size());
      examples.infants.push_back(tracking::infant_example(picture, labels, group));
      if (examples.backgrounds.size() * total <= done * tracking::kMaxBackgrounds) {
        examples.backgrounds.push_back(tracking::background_example(picture, labels));
        examples.backgrounds.back().group = group;
      }
    });
    first_group += groups;
  }
  return examples;
}

std::vector<tracking::PartExample> load_negatives(const fs::path& folder,
                                                  const Progress& progress) {
  std::vector<fs::path> files;
  for (const fs::path& path : fs::directory_iterator(folder)) {
    if (!path.filename().string().starts_with('.') &&
        (has_still_extension(path) || cohort::has_video_extension(path))) {
      files.push_back(path);
    }
  }
  if (files.empty()) {
    throw input_error(
        "{}: holds no JPEG or PNG image and no video. Give pictures without an infant.",
        folder.string());
  }
  std::ranges::sort(files);
  const std::size_t count = std::min<std::size_t>(files.size(), tracking::kMaxBackgrounds);
  std::vector<tracking::PartExample> examples;
  for (std::size_t i = 0; i < count; ++i) {
    report_progress(progress, "Reading the negatives", i, count);
    const fs::path& path = files[i * files.size() / count];
    if (has_still_extension(path)) {
      examples.push_back(tracking::empty_example(video::read_image(path)));
    } else {
      std::ranges::move(empty_frames(path, tracking::kMaxBackgrounds / count),
                        std::back_inserter(examples));
    }
  }
  return examples;
}

}  // namespace kinfant::commands
