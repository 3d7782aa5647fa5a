#include <memory>

#include "cli/analyze_options.h"
#include "cli/commands.h"
#include "cli/shared_options.h"
#include "commands/score_tracker.h"
#include "core/error.h"
#include "core/tracker_name.h"

namespace kinfant::cli {
namespace {

void tell_score(const report::TrackerScore& score, Console& console) {
  const Accuracy& accuracy = score.accuracy;
  const JointError& overall = accuracy.overall;
  console.note("{:.1f}% of {} {} in {} {} lie within {} trunk lengths.", 100 * overall.pck,
               overall.labelled, accuracy.of_parts ? "parts" : "joints", accuracy.poses,
               score.over_time ? "frames" : "images", kPckThreshold);
  if (score.model_labelled) {
    console.note("The labels are {}, so this is agreement with a model, not accuracy.",
                 score.truth_origin);
  }
  if (score.provenance.tracker.name.starts_with(kTunedPrefix)) {
    console.note(
        "This network was tuned. If it learned from these infants, the figures are too good.");
  }
  if (overall.coverage > 0) {
    console.note("The mean error is {:.3f} trunk lengths{}, over the {:.1f}% that were found.",
                 overall.mean_trunks,
                 accuracy.within_mm.empty() ? "" : fmt::format(" or {:.1f} mm", overall.mean_mm),
                 100 * overall.coverage);
  }
  if (accuracy.all_angles.coverage > 0) {
    console.note("The mean angle error is {:.1f} degrees, over the {:.1f}% that were found.",
                 accuracy.all_angles.mean_deg, 100 * accuracy.all_angles.coverage);
  }
}

void add_score_command(CLI::App& tracker, Context& context) {
  auto request = std::make_shared<commands::ScoreTrackerRequest>();
  CLI::App* command = tracker.add_subcommand(
      "score", "Measure its accuracy on labelled images, or on a video with true poses");
  add_required_path(*command, "input", request->input, "PATH",
                    "COCO keypoint annotations, a video, or the poses that another tracker found");
  CLI::Option* images =
      command->add_option("--images", request->images, "Folder of the annotations' images")
          ->type_name("DIR");
  command
      ->add_option("--truth", request->truth,
                   "A recording's true poses (default: the CSV of the same stem beside the video)")
      ->type_name("PATH");
  add_required_path(*command, "-o,--output", request->output, "DIR",
                    "Folder for score.json, keypoints.json and report.html");
  CLI::Option* pixel_size =
      command->add_option("--mm-per-pixel", request->scale.mm_per_px, "The picture's scale")
          ->type_name("MM");
  command
      ->add_option("--trunk-mm", request->scale.trunk_mm,
                   "Or the scale as the length from mid-shoulder to mid-hip")
      ->type_name("MM")
      ->excludes(pixel_size);
  add_loading_options(*command, request->options);
  command
      ->add_option("--marks", request->options.tracker.seed_points,
                   "For --tracker flow, as in analyze")
      ->type_name("CSV")
      ->group(kTrackingGroup);
  command->callback([request, command, images, &context] {
    for (const char* name :
         {"--truth", "--marks", "--per-frame", "--no-adapt", "--start", "--end", "--rotate",
          "--mirror", "--fps", "--picture-size", "--skeleton", "--person", "--subject"}) {
      if (images->count() > 0 && command->count(name) > 0) {
        throw input_error("{} is for a recording, and means nothing with --images.", name);
      }
    }
    request->options.tracker.threads = context.threads;
    request->options.tracker.network.offline = context.offline;
    tell_score(commands::score_tracker(*request, context.console.progress()), context.console);
    context.console.note("Report: {}", (request->output / kReportFileName).string());
  });
}

}  // namespace

void add_tracker_command(CLI::App& app, Context& context) {
  CLI::App* tracker = app.add_subcommand("tracker", "Work on the tracker itself");
  tracker->require_subcommand(1);
  add_score_command(*tracker, context);
  add_tracker_train_command(*tracker, context);
  add_tracker_tune_command(*tracker, context);
}

}  // namespace kinfant::cli
