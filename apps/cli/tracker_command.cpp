#include <memory>

#include "cli/commands.h"
#include "cli/network_options.h"
#include "pipeline/score_tracker.h"

namespace kinfant {

void add_tracker_command(CLI::App& app, Context& context) {
  CLI::App* tracker = app.add_subcommand("tracker", "Work on the tracker itself");
  tracker->require_subcommand(1);

  auto request = std::make_shared<ScoreTrackerRequest>();
  CLI::App* command = tracker->add_subcommand("score", "Measure its accuracy on labelled images");
  command->add_option("annotations", request->annotations, "COCO keypoint annotations")
      ->type_name("FILE")
      ->required();
  command->add_option("--images", request->images, "Folder of the images")
      ->type_name("DIR")
      ->required();
  command->add_option("-o,--output", request->output, "Folder for score.json and keypoints.json")
      ->type_name("DIR")
      ->required();
  command->add_option("--tracker", "The tracker; only the network finds joints in a still image")
      ->check(CLI::IsMember({"network"}));
  add_network_options(*command, request->network);
  command->callback([request, &context] {
    request->threads = context.threads;
    request->network.offline = context.offline;
    const Accuracy accuracy = score_tracker(*request, context.console.progress());
    context.console.note(
        "{:.1f}% of {} joints in {} images lie within {} trunk lengths; the median error is "
        "{:.3f}.",
        100 * accuracy.pck, accuracy.joints, accuracy.poses, kPckThreshold, accuracy.median_error);
  });
}

}  // namespace kinfant
