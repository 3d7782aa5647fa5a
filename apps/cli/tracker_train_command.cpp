#include <memory>

#include "cli/analyze_options.h"
#include "cli/commands.h"
#include "cli/pose_options.h"
#include "cli/shared_options.h"
#include "commands/train_tracker.h"

namespace kinfant::cli {
namespace {

void add_learning_options(CLI::App& command, tracking::PartTrainingOptions& options) {
  constexpr const char* kGroup = "Learning";
  command
      .add_option_function<std::string>(
          "--types", [&options](const std::string& rule) { options.types_by_bic = rule == "bic"; },
          "How many mixture components each part has: the paper's counts (default), or as BIC "
          "prefers")
      ->check(CLI::IsMember({"paper", "bic"}))
      ->group(kGroup);
  command.add_option("--cost", options.cost, "The SVM's C")
      ->type_name("C")
      ->capture_default_str()
      ->group(kGroup);
  command
      .add_option("--folds", options.cost_folds,
                  "Choose C near --cost by cross-validation; it trains 5 times for each fold")
      ->check(CLI::Range(2, 10))
      ->group(kGroup);
  command
      .add_option_function<std::string>(
          "--slack",
          [&options](const std::string& scope) { options.slack_per_image = scope == "image"; },
          "Which negatives share a slack: those at one place (default), or all in an image")
      ->check(CLI::IsMember({"place", "image"}))
      ->group(kGroup);
  command.add_option("--rounds", options.rounds, "How often every image is mined for mistakes")
      ->check(CLI::Range(1, 20))
      ->capture_default_str()
      ->group(kGroup);
  command.add_option("--seed", options.seed, "The same seed gives the same model")
      ->capture_default_str()
      ->group(kGroup);
}

void tell_summary(const commands::TrainTrackerSummary& summary, Console& console) {
  for (const tracking::CostTrial& trial : summary.trials) {
    console.note("C = {:.2g}: held-out error of {:.3f} trunk lengths", trial.cost, trial.error);
  }
  console.note("Learned {} filters and {} springs, with C = {:.2g}, from {}.", summary.filters,
               summary.springs, summary.cost, loading::describe_labels(summary.card.labels));
}

}  // namespace

void add_tracker_train_command(CLI::App& tracker, Context& context) {
  auto request = std::make_shared<commands::TrainTrackerRequest>();
  CLI::App* command = tracker.add_subcommand("train", "Train a part model for --tracker parts");
  add_required_path(
      *command, "input", request->inputs, "PATH",
      "COCO keypoint annotations, or videos with a pose file of the same stem beside");
  add_required_path(*command, "-o,--output", request->output, "FILE", "The model to write");
  command
      ->add_option("--images", request->images,
                   "Folder of the annotations' images (default: their own, or 'images' in it)")
      ->type_name("DIR");
  command
      ->add_option("--negatives", request->negatives,
                   "Folder of images or videos without an infant, besides the frames' background")
      ->type_name("DIR");
  command->add_option("--max-images", request->max_images, "The most labelled images to learn from")
      ->capture_default_str();
  add_learning_options(*command, request->options);
  add_trim_options(*command, request->trim);
  add_pose_options(*command, request->poses);
  command->callback([request, &context] {
    Console& console = context.console;
    request->options.threads = context.threads;
    const auto tell = [&console](const std::string& sentence) { console.note("{}", sentence); };
    tell_summary(commands::train_tracker(*request, tell, console.progress()), console);
    console.note(
        "Check it on other recordings with: kinfant tracker score --tracker parts "
        "--pose-model {}",
        request->output.string());
  });
}

}  // namespace kinfant::cli
