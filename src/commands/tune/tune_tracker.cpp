#include "commands/tune/tune_tracker.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "commands/tune/tuning_inputs.h"
#include "core/error.h"
#include "core/file_names.h"
#include "core/words.h"
#include "deep_learning/module.h"
#include "deep_learning/onnx_model.h"
#include "experiment/tasks/task_notes.h"
#include "formats/read_pose_file.h"
#include "formats/text.h"
#include "loading/load_video.h"
#include "study/study_lock.h"
#include "study/tuned_networks.h"
#include "study/withdrawals.h"
#include "system/input_file.h"
#include "system/same_file.h"
#include "system/sha256.h"
#include "system/staged_files.h"
#include "tracking/tune/tune_network.h"

namespace kinfant::commands {
namespace fs = std::filesystem;
namespace {

struct SortedInputs {
  std::vector<fs::path> studies;
  std::vector<fs::path> annotations;
  std::vector<fs::path> videos;
};

/// Opens each, so that a bad one is refused before any work.
SortedInputs sorted_inputs(const std::vector<fs::path>& paths) {
  SortedInputs inputs;
  for (const fs::path& path : paths) {
    if (fs::exists(path / kStudyFileName)) {
      inputs.studies.push_back(path);
    } else if (!formats::is_pose_input(path)) {
      loading::require_plain_video(video::VideoReader(path).info(), path);
      inputs.videos.push_back(path);
    } else if (formats::lower_case(path.extension().string()) == ".json") {
      inputs.annotations.push_back(path);
    } else {
      throw input_error(
          "{}: is no video, no study and no .json file of COCO annotations. For a folder, name the "
          "videos in it.",
          path.string());
    }
  }
  return inputs;
}

void check_tuning_output(const fs::path& output) {
  if (output.extension() != ".onnx") {
    throw input_error("{}: the network is an ONNX file. Give -o a name that ends in .onnx.",
                      output.string());
  }
  if (fs::exists(output) && !read_tuning_card(output)) {
    throw input_error("{}: is in the way, and is not a tuned network. Name another file with -o.",
                      output.string());
  }
}

void require_none_withdrawn(const SortedInputs& inputs, const loading::LoadedNetwork& start) {
  for (const fs::path& study : inputs.studies) {
    const study::Withdrawals withdrawals(study);
    const auto check = [&](const std::string& sha256, const fs::path& path) {
      if (withdrawals.has_content(sha256)) {
        throw input_error("{}: holds an infant who was withdrawn from {}. Tune without it.",
                          path.string(), study.string());
      }
    };
    const tracking::TuningCard card = start.network->card().value_or(tracking::TuningCard());
    for (const std::string& video : card.videos) {
      check(video, start.file.path);
    }
    for (const fs::path& video :
         withdrawals.infant_count() > 0 ? inputs.videos : std::vector<fs::path>()) {
      check(system::sha256_of_file(video), video);
    }
  }
}

/// Screening models score only the poses of the very weights that they learned from, so a network
/// that is in the way is kept under another name.
void write_network(const tracking::TunedNetwork& tuned, const fs::path& output,
                   const std::vector<fs::path>& studies, const TuningNotes& tell) {
  const auto note = [&](const fs::path& path, const std::string& sha256,
                        const tracking::TuningCard& card) {
    for (const fs::path& folder : study::note_network(path, sha256, card.videos, studies)) {
      tell(fmt::format("{}: cannot be written, so withdraw may not name {}.", folder.string(),
                       path.string()));
    }
  };
  const std::string sha256 = system::sha256(tuned.model);
  check_tuning_output(output);
  if (const std::optional<tracking::TuningCard> card = read_tuning_card(output)) {
    if (const std::string earlier = system::sha256_of_file(output); earlier != sha256) {
      const fs::path kept = fs::path(output).replace_filename(
          fmt::format("{}-{:.8}.onnx", output.stem().string(), earlier));
      note(kept, earlier, *card);
      fs::rename(output, kept);
      tell(fmt::format("The earlier network is kept as {}.", kept.string()));
    }
  }
  note(output, sha256, tuned.card);  // First, so that no network is ever without its notes.
  system::write_file(output, tuned.model);
}

TuningPictures read_pictures(const SortedInputs& inputs, const TuningContext& context) {
  TuningPictures pictures;
  add_annotations(pictures, inputs.annotations, context);
  // Before the videos, since a study knows whose each one is.
  for (const fs::path& folder : inputs.studies) {
    add_study(pictures, folder, context);
  }
  for (int done = 0; const fs::path& path : inputs.videos) {
    report_progress(context.progress, "Labelling the videos", done++, inputs.videos.size());
    add_video(pictures, path, context);
  }
  return pictures;
}

/// A phrase for each kind.
std::vector<std::string> describe_groups(const std::vector<tracking::TuningGroup>& groups) {
  std::map<std::string, std::int64_t> wholes;  // By their noun.
  std::int64_t frames = 0;
  std::int64_t corrected = 0;
  std::int64_t sources = 0;
  std::int64_t stills = 0;
  for (const tracking::TuningGroup& group : groups) {
    if (group.kind == tracking::TuningGroup::Kind::kStills) {
      ++sources;
      stills += std::ranges::count(group.looks, false, &tracking::LabelledLook::wide);
    } else {
      ++wholes[group.of_study ? "infant" : "video"];
      frames += std::ssize(group.looks);
      corrected += std::ranges::count_if(group.looks, &tracking::LabelledLook::by_person);
    }
  }
  std::vector<std::string> counts;
  counts.reserve(wholes.size());
  for (const auto& [noun, count] : wholes) {
    counts.push_back(count_in_words(count, noun));
  }
  std::vector<std::string> phrases;
  if (frames > 0) {
    phrases.push_back(fmt::format(
        "{} of {}{}", count_in_words(frames, "model-labelled frame"), fmt::join(counts, " and "),
        corrected > 0 ? fmt::format(", {} of them with a person's corrections", corrected) : ""));
  }
  if (stills > 0) {
    phrases.push_back(fmt::format("{} from {}", count_in_words(stills, "annotated image"),
                                  count_in_words(sources, "source")));
  }
  return phrases;
}

tracking::TuningCard card_for(const tracking::TuningSplit& split, const TuningPictures& pictures,
                              const loading::LoadedNetwork& start) {
  tracking::TuningCard card{
      // A user's file may be named after anyone.
      .start = std::ranges::count(tracking::listed_models(), start.file.sha256,
                                  &tracking::ListedModel::sha256) > 0
                   ? start.file.name
                   : fmt::format("the weights {:.8}", start.file.sha256),
      .learned_from = describe_groups(split.training),
      .held_out =
          fmt::format("{}{}", fmt::join(describe_groups(split.held_out), "; "),
                      split.whole_groups
                          ? ""
                          : ", the same that it learned from, so the figures say nothing of other "
                            "infants"),
      .simulated = pictures.simulated,
      .videos = pictures.videos};
  if (const std::optional<tracking::TuningCard>& earlier = start.network->card()) {
    card.held_out += ". The network that it started from may have learned from these";
    card.videos.insert(earlier->videos.begin(), earlier->videos.end());
    card.simulated = card.simulated && earlier->simulated;
    for (const std::string& phrase : earlier->learned_from) {
      card.learned_from.push_back("before that, " + phrase);
    }
  }
  return card;
}

tracking::TuningSplit split_of(TuningPictures& pictures) {
  constexpr int kLeastPictures = 16;
  std::vector<tracking::TuningGroup> groups;
  std::ptrdiff_t count = 0;
  for (auto& [name, group] : pictures.groups) {
    count += std::ranges::count(group.looks, false, &tracking::LabelledLook::wide);
    groups.push_back(std::move(group));
  }
  if (count < kLeastPictures) {
    throw input_error("Tuning needs {} labelled pictures, and the input gives {}.", kLeastPictures,
                      count);
  }
  return tracking::hold_out(std::move(groups));
}

tracking::TunedNetwork tuned_on(const SortedInputs& inputs, const TuningContext& context) {
  const auto& [request, start, work, looks_per_video, before_saving, tell, progress] = context;
  const std::string model = system::read_file(start.file.path, tracking::kMaxNetworkBytes);
  TuningPictures pictures = read_pictures(inputs, context);
  const tracking::TuningSplit split = split_of(pictures);
  const auto on_resume = [&context](int step, int steps) {
    context.tell(fmt::format("Going on from step {} of {}.", step, steps));
  };
  return tracking::tune_network(
      model, *start.network, split, card_for(split, pictures, start),
      {request.steps, work / "checkpoint", on_resume, before_saving, request.threads}, progress);
}

}  // namespace

std::optional<tracking::TuningCard> read_tuning_card(const fs::path& path) {
  if (!fs::is_regular_file(path) || fs::is_empty(path)) {
    return std::nullopt;
  }
  return tracking::TuningCard::from(
      deep_learning::properties_of(system::read_file(path, tracking::kMaxNetworkBytes)),
      path.string());
}

tracking::TuningCard tune_tracker(const TuneTrackerRequest& request, const TuningNotes& tell,
                                  const Progress& progress) {
  constexpr int kLooksOfAllVideos = 3000;
  check_tuning_output(request.output);
  const SortedInputs inputs = sorted_inputs(request.inputs);
  const std::vector<study::StudyReadLock> locks(inputs.studies.begin(), inputs.studies.end());
  const loading::LoadedNetwork start = loading::load_network(request.start, progress);
  if (system::same_file(start.file.path, request.output)) {
    throw input_error("{}: is the network that tuning starts from. Name another file with -o.",
                      request.output.string());
  }
  if (start.network->family().coding != tracking::Family::Coding::kSimcc ||
      !deep_learning::has_torch_module()) {
    throw input_error(
        "Tuning needs an RTMPose network, and a Kinfant that was built with libtorch.");
  }
  require_none_withdrawn(inputs, start);
  const fs::path work =
      fmt::format("{}.{}", request.output.string(), experiment::kTasksFolderSuffix);
  system::require_writable_folder(work);
  for (const fs::path& study : inputs.studies) {
    std::ignore = experiment::note_tasks(study, work);
  }
  const std::size_t videos = inputs.videos.size() + inputs.studies.size() * request.max_videos;
  const int looks_per_video = std::clamp<int>(kLooksOfAllVideos / (videos + 1), 10, 400);
  const auto require_unchanged = [&] {
    try {
      std::ranges::for_each(locks, &study::StudyReadLock::require_unchanged);
    } catch (const InputError&) {
      experiment::remove_tasks(work, inputs.studies);
      throw;
    }
  };
  tracking::TunedNetwork tuned;
  try {
    tuned = tuned_on(inputs,
                     {request, start, work, looks_per_video, require_unchanged, tell, progress});
  } catch (const InputError&) {
    require_unchanged();
    if (fs::exists(work) && fs::is_empty(work)) {
      experiment::remove_tasks(work, inputs.studies);
    }
    throw;
  }
  require_unchanged();
  if (tuned.model.empty()) {
    experiment::remove_tasks(work, inputs.studies);
    throw input_error(
        "The tuned network is not written, since {}. Keep the one that you have, or tune on more "
        "infants or with corrections. {}",
        tuned.why_not, tuned.card.scores_text());
  }
  write_network(tuned, request.output, inputs.studies, tell);
  experiment::remove_tasks(work, inputs.studies);
  return tuned.card;
}

}  // namespace kinfant::commands
