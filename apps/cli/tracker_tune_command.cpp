#include <algorithm>
#include <memory>

#include "cli/commands.h"
#include "cli/shared_options.h"
#include "commands/tune/tune_tracker.h"

namespace kinfant::cli {

void add_tracker_tune_command(CLI::App& tracker, Context& context) {
  auto request = std::make_shared<commands::TuneTrackerRequest>();
  CLI::App* command = tracker.add_subcommand("tune", "Tune the pose network on your own infants");
  add_required_path(*command, "input", request->inputs, "PATH",
                    "Videos, studies with or without corrections, or COCO keypoint annotations");
  add_required_path(*command, "-o,--output", request->output, "FILE", "The ONNX file to write");
  command
      ->add_option("--images", request->images,
                   "Folder of the annotations' images (default: their own, or 'images' in it)")
      ->type_name("DIR");
  command->add_option("--pose-model", request->start.model, "The network to start from")
      ->type_name("NAME|FILE");
  command
      ->add_option("--max-videos", request->max_videos,
                   "The most videos to take from a study, beside those with corrections")
      ->check(CLI::Range(0, 1000))
      ->capture_default_str();
  command
      ->add_option("--steps", request->steps,
                   "How long to train (default: 400 to 1500, by the number of infants)")
      ->check(CLI::Range(1, 100'000));
  command->callback([request, &context] {
    Console& console = context.console;
    request->threads = context.threads;
    request->start.offline = context.offline;
    const auto tell = [&console](const std::string& sentence) { console.note("{}", sentence); };
    std::ranges::for_each(commands::tune_tracker(*request, tell, console.progress()).lines(), tell);
    console.note("Use it with: --pose-model {}", request->output.string());
  });
}

}  // namespace kinfant::cli
