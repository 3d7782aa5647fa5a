#include "cli/commands.h"
#include "cli/pose_options.h"
#include "commands/convert.h"

namespace kinfant::cli {

void add_convert_command(CLI::App& app, Context& context) {
  static const std::map<std::string, commands::ConvertTarget> targets = {
      {"kinfant", commands::ConvertTarget::kKinfant},
      {"deeplabcut", commands::ConvertTarget::kDeepLabCut},
      {"openpose", commands::ConvertTarget::kOpenPose}};
  auto request = std::make_shared<commands::ConvertRequest>();
  CLI::App* command = app.add_subcommand("convert", "Rewrite a pose file in another format");
  command->add_option("input", request->input, "A pose file, or a folder of frames")->required();
  command->add_option("-o,--output", request->output, "The file to write; for openpose, a folder")
      ->required();
  command
      ->add_option_function<std::string>(
          "--to", [request](const std::string& name) { request->target = targets.at(name); },
          "The format to write (default: kinfant)")
      ->transform(CLI::IsMember(targets, CLI::ignore_case));
  add_pose_options(*command, request->poses);
  command->callback([request, &context] {
    const commands::ConvertSummary summary =
        commands::convert(*request, context.console.progress());
    context.console.note("Read {}: {} frames of {} points. Wrote {}", summary.input_format,
                         summary.frame_count, summary.point_count, request->output.string());
    for (const std::string& note : summary.notes) {
      context.console.note("{}", note);
    }
  });
}

}  // namespace kinfant::cli
