#include "commands/train_tracker.h"

#include <algorithm>

#include "commands/training_pictures.h"
#include "system/staged_files.h"
#include "tracking/dpm/training/train_part_model.h"

namespace kinfant::commands {
namespace fs = std::filesystem;
namespace {

void check_request(const TrainTrackerRequest& request) {
  constexpr double kMinCost = 1e-5;
  constexpr double kMaxCost = 1;
  request.trim.validate();
  if (!(request.options.cost >= kMinCost && request.options.cost <= kMaxCost)) {
    throw input_error("--cost is {}. Give a value from {} to {}.", request.options.cost, kMinCost,
                      kMaxCost);
  }
  if (request.max_images < tracking::kMinTrainingImages ||
      request.max_images > tracking::kMaxTrainingImages) {
    throw input_error("--max-images is {}. Give a number from {} to {}.", request.max_images,
                      tracking::kMinTrainingImages, tracking::kMaxTrainingImages);
  }
  const fs::path& output = request.output;
  if (!output.has_filename() || (fs::exists(output) && !loading::is_part_model_file(output))) {
    throw input_error("{}: is in the way, and is not a part model. Name another file with -o.",
                      output.string());
  }
}

std::vector<LabelSource> read_sources(const TrainTrackerRequest& request,
                                      const std::function<void(const std::string&)>& tell_left_out,
                                      const Progress& progress) {
  const LabelOptions options{
      .images = request.images, .poses = request.poses, .trim = request.trim.kept()};
  std::vector<LabelSource> sources;
  std::size_t count = 0;
  std::string first_problem;
  for (const fs::path& input : request.inputs) {
    report_progress(progress, "Reading the labels", sources.size(), request.inputs.size());
    // Thinned at once, so that hours of video need no more memory than minutes.
    const LabelSource& source = sources.emplace_back(
        thinned({read_label_source(input, options, progress)}, request.max_images).front());
    std::ranges::for_each(source.left_out, tell_left_out);
    if (first_problem.empty() && !source.left_out.empty()) {
      first_problem = " " + source.left_out.front();
    }
    count += source.images.size();
  }
  if (count < tracking::kMinTrainingImages) {
    throw input_error("Training needs {} labelled images, and the input has {} that can be used.{}",
                      tracking::kMinTrainingImages, count, first_problem);
  }
  return thinned(std::move(sources), request.max_images);
}

loading::PartModelCard card_of(std::span<const LabelSource> sources) {
  loading::PartModelCard card{.simulated = true};
  for (const LabelSource& source : sources) {
    if (!source.images.empty()) {
      card.labels[source.kind] += static_cast<int>(source.images.size());
      card.simulated = card.simulated && source.simulated;
    }
  }
  return card;
}

}  // namespace

TrainTrackerSummary train_tracker(const TrainTrackerRequest& request,
                                  const std::function<void(const std::string&)>& tell_left_out,
                                  const Progress& progress) {
  check_request(request);
  const std::vector<LabelSource> sources = read_sources(request, tell_left_out, progress);
  std::vector<tracking::PartExample> negatives;
  if (!request.negatives.empty()) {
    negatives = load_negatives(request.negatives, progress);
  }
  system::require_writable_folder(fs::absolute(request.output).parent_path());
  tracking::PartExamples examples = load_examples(sources, request.options.cost_folds, progress);
  examples.empties = std::move(negatives);

  tracking::PartTrainingResult trained =
      tracking::train_part_model(std::move(examples), request.options, progress);
  const loading::PartModelFile file{card_of(sources), std::move(trained.model)};
  tracking::PartTrainingOptions used = request.options;
  used.cost = trained.cost;
  system::write_file(request.output, loading::to_part_model_bytes(file, used, trained.trials));
  return {.card = file.card,
          .filters = file.model.tree.filter_count(),
          .springs = static_cast<int>(file.model.tree.springs.size()),
          .cost = trained.cost,
          .trials = std::move(trained.trials)};
}

}  // namespace kinfant::commands
