#include <memory>

#include "analysis/analyze_file.h"
#include "analysis/lost_time.h"
#include "cli/analyze_options.h"
#include "cli/commands.h"
#include "cli/model_text.h"
#include "cli/shared_options.h"
#include "report/summary_section.h"
#include "report/wording.h"

namespace kinfant::cli {
namespace {

void tell_verdict(const AnalysisResult& result, Console& console) {
  for (const Finding& finding : analysis::by_time_lost(
           {result.findings, result.usable, result.duration_s, result.min_usable_s})) {
    const auto count = std::ranges::count(result.findings, finding.code, &Finding::code);
    console.note("{}{}: {}", report::finding_label(finding.code),
                 count > 1 ? fmt::format(" (first of {})", count) : "", finding.message);
  }
  console.note("{}{}: {} usable of {}.", result.assessable ? "Assessable" : "Not assessable",
               result.simulated ? " (simulated infant)" : "",
               report::format_duration(result.usable_s),
               report::format_duration(result.duration_s));
  if (!result.assessable && result.usable_s > 0) {
    console.note("--min-usable sets the time that is needed, now {:g} s.", result.min_usable_s);
  }
  for (const ModelOutput& output : result.models) {
    console.note("{}", output_text(output));
  }
  if (result.placement) {
    console.note("{}", report::describe_placement(*result.placement));
  }
}

}  // namespace

void add_analyze_command(CLI::App& app, Context& context) {
  auto request = std::make_shared<analysis::AnalyzeRequest>();
  CLI::App* command =
      app.add_subcommand("analyze", "Check one recording, measure its movement and write a report");
  add_required_path(*command, "input", request->input, "PATH",
                    "Video, pose file or folder of OpenPose frames");
  add_required_path(*command, "-o,--output", request->output, "DIR",
                    "Folder for poses.csv, result.json and report.html");
  add_age_option(*command, request->age_days, "Age after term, such as 12+3");
  command->add_flag(
      "--overlay", request->overlay,
      "Also write overlay.mp4, the video with the track drawn on. It shows the face.");
  command
      ->add_option("--corrections", request->corrections,
                   "Rows of frame,joint,x,y that the track must obey; empty x,y for a hidden joint")
      ->type_name("FILE");
  add_analyze_options(*command, request->options);
  command
      ->add_option(
          "--marks", request->options.tracker.seed_points,
          "For --tracker flow: the six segments' places every 500 frames or so (default: the "
          "network places them)")
      ->type_name("CSV")
      ->group(kTrackingGroup);
  command->callback([request, &context] {
    request->options.tracker.threads = context.threads;
    request->options.tracker.network.offline = context.offline;
    request->device = request->options.tracker.network.device;
    tell_verdict(analysis::analyze_file(*request, context.console.progress()), context.console);
    context.console.note("Report: {}", (request->output / kReportFileName).string());
  });
}

}  // namespace kinfant::cli
