
#include <algorithm>
#include <memory>

#include "cli/commands.h"
#include "cli/shared_options.h"
#include "core/exit_codes.h"
#include "core/words.h"
#include "formats/text.h"
#include "sharing/export/export_study.h"

namespace kinfant::cli {
namespace {

/// The first few of the distinct texts, so that the user sees what is about to leave.
template <typename Texts>
std::string sample_of(const Texts& texts) {
  constexpr std::size_t kMostListed = 12;
  std::set<std::string> distinct(texts.begin(), texts.end());
  distinct.erase("");
  std::vector<std::string> listed(distinct.size());
  std::ranges::transform(distinct, listed.begin(), formats::excerpt);
  return list_some(listed, kMostListed);
}

void tell_of_videos(const sharing::ExportSummary& summary, Console& console) {
  for (const auto& [recording, shown_share] : summary.covered) {
    console.note("{}: the body shows in {:.0f}% of the covered video.", recording,
                 100 * shown_share);
  }
  if (!summary.covered.empty()) {
    console.note(
        "Watch each covered video before you send it. It still shows the body, and what lies on "
        "or beside it, such as a name band.");
  } else if (summary.missing_videos.empty()) {
    console.note("No video was covered: every recording is a pose file.");
  }
  if (!summary.missing_videos.empty()) {
    console.error(fmt::format(
        "These have no covered video, as the sheet no longer leads to the file that was tracked: "
        "{}. Correct the sheet, run batch, and export again.",
        sample_of(summary.missing_videos)));
    console.set_exit_code(kExitSomeFailed);
  }
}

void tell(const sharing::ExportSummary& summary, const sharing::ExportRequest& request,
          Console& console) {
  console.note("Exported to {}. Recordings: {}. Infants: {}. Failed rows left out: {}.",
               request.output.string(), summary.recordings, summary.infants, summary.failed);
  for (const sharing::SharedColumn& column : summary.columns) {
    console.note("Column {} holds: {}", formats::excerpt(column.name), sample_of(column.values));
  }
  if (request.columns.empty()) {
    console.note("It has none of the sheet's other columns. Add one with --include COLUMN.");
  }
  if (!summary.renamed_trackers.empty()) {
    console.note("Trackers that got a new id, which --keep-tracker-names prevents: {}",
                 sample_of(summary.renamed_trackers));
  }
  if (request.covered_videos) {
    tell_of_videos(summary, console);
  }
  console.note("The key to the new ids is {}. Keep it, and never send it.", summary.key.string());
}

}  // namespace

void add_export_command(CLI::App& app, Context& context) {
  auto request = std::make_shared<sharing::ExportRequest>();
  CLI::App* command = app.add_subcommand(
      "export", "Write a study's skeletons and measures under new ids, to share them");
  add_required_path(*command, "study", request->study, "DIR", "The folder that batch wrote");
  add_required_path(*command, "-o,--output", request->output, "DIR",
                    "A new or empty folder, or an earlier export to replace");
  command
      ->add_option("--include", request->columns,
                   "A column of the sheet or the ratings to include; repeat it for more")
      ->type_name("COLUMN")
      ->allow_extra_args(false);
  command->add_flag("--skeleton-video", request->skeleton_videos,
                    "Add a video of each stick figure");
  command->add_flag("--covered-video", request->covered_videos,
                    "Add each video with the head and the surroundings covered");
  command->add_flag("--keep-tracker-names", request->keep_tracker_names,
                    "Keep a pose file's source even if it names no known tool");
  add_network_options(*command, request->network);
  command->callback([request, &context] {
    request->threads = context.threads;
    request->network.offline = context.offline;
    tell(sharing::export_study(*request, context.console.progress()), *request, context.console);
  });
}

}  // namespace kinfant::cli
