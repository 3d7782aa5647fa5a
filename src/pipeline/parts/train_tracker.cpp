#include "pipeline/parts/train_tracker.h"

#include <algorithm>

#include "core/staged_files.h"
#include "pipeline/parts/training_pictures.h"
#include "tracking/parts/training/train_part_model.h"

namespace kinfant {
namespace fs = std::filesystem;
namespace {

void check_request(const TrainTrackerRequest& request) {
  constexpr double kMinCost = 1e-5;
  constexpr double kMaxCost = 1;
  check_overrules(request.trim);
  if (!(request.options.cost >= kMinCost && request.options.cost <= kMaxCost)) {
    throw InputError("--cost is {}. Give a value from {} to {}.", request.options.cost, kMinCost,
                     kMaxCost);
  }
  if (request.max_images < kMinTrainingImages || request.max_images > kMaxTrainingImages) {
    throw InputError("--max-images is {}. Give a number from {} to {}.", request.max_images,
                     kMinTrainingImages, kMaxTrainingImages);
  }
  const fs::path& output = request.output;
  if (!output.has_filename() || (fs::exists(output) && !is_part_model_file(output))) {
    throw InputError("{}: is in the way, and is not a part model. Name another file with -o.",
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
  if (count < kMinTrainingImages) {
    throw InputError("Training needs {} labelled images, and the input has {} that can be used.{}",
                     kMinTrainingImages, count, first_problem);
  }
  return thinned(std::move(sources), request.max_images);
}

PartModelCard card_of(std::span<const LabelSource> sources) {
  PartModelCard card{.simulated = true};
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
  std::vector<PartExample> negatives;
  if (!request.negatives.empty()) {
    negatives = load_negatives(request.negatives, progress);
  }
  require_writable_folder(fs::absolute(request.output).parent_path());
  PartExamples examples = load_examples(sources, request.options.cost_folds, progress);
  examples.empties = std::move(negatives);

  PartTrainingResult trained = train_part_model(std::move(examples), request.options, progress);
  const PartModelFile file{card_of(sources), std::move(trained.model)};
  PartTrainingOptions used = request.options;
  used.cost = trained.cost;
  write_file(request.output, to_part_model_bytes(file, used, trained.trials));
  return {.card = file.card,
          .filters = file.model.tree.filter_count(),
          .springs = static_cast<int>(file.model.tree.springs.size()),
          .cost = trained.cost,
          .trials = std::move(trained.trials)};
}

}  // namespace kinfant
