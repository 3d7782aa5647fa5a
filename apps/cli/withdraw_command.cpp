#include <fmt/ranges.h>

#include <memory>

#include "cli/commands.h"
#include "cli/shared_options.h"
#include "commands/withdraw.h"

namespace kinfant::cli {
namespace {

struct WithdrawArguments {
  std::filesystem::path study;
  std::string infant;
};

std::string describe(const commands::ReassignedRow& row) {
  const std::string_view advice =
      row.uploaded ? "If it is the same child, withdraw that id too."
                   : "Write that id in its row of the sheet, and keep its file: batch leaves out "
                     "every row with the withdrawn id.";
  return fmt::format("{}The recording '{}' is kept, as review gave it to infant '{}'. {}",
                     row.number > 0 ? fmt::format("Row {}: ", row.number) : "", row.recording,
                     row.infant, advice);
}

void tell(const commands::WithdrawSummary& summary, Console& console) {
  console.note(
      "Withdrawn. Rows removed: {}. Folders removed: {}. Recordings whose ratings were removed: "
      "{}. batch will leave this infant out.",
      summary.rows, summary.folders, summary.rated);
  for (const std::filesystem::path& path : summary.parts.removed) {
    console.note("Removed {}, the work that a train or an evaluate had kept.", path.string());
  }
  console.note(
      "What lies outside the study is yours to remove or redo:\n"
      "- Delete the infant's videos and pose files, and its rows in the sheet.\n"
      "- Train again every model made from this study. A model can hold its infants' features.\n"
      "- Run every evaluation again, and make every reference and reliability report again.\n"
      "- Make every export again, and ask those who have one to delete it.\n"
      "- Delete copies and backups of the study and its tables.");
  for (const std::filesystem::path& path : summary.parts.kept) {
    console.error(fmt::format(
        "{}: cannot be removed, and may hold this infant's features. Have its owner delete it.",
        path.string()));
  }
  if (!summary.exported_as.empty()) {
    console.error(fmt::format(
        "This infant was exported, as: {}. Ask all who have a bundle to delete these. Note the "
        "ids now: the key no longer has them.",
        fmt::join(summary.exported_as, ", ")));
  }
  for (const std::string& network : summary.networks) {
    console.error(fmt::format(
        "{}: this infant's video went into this pose network. Delete it and its copies, tune it "
        "again, and track again what it tracked.",
        network));
  }
  for (const std::filesystem::path& path : summary.foreign_paths) {
    console.error(fmt::format(
        "{}: is not the study's own, so it is kept, and may still hold this infant. Delete it or "
        "make it again.",
        path.string()));
  }
  for (const commands::ReassignedRow& row : summary.reassigned) {
    console.error(describe(row));
  }
  if (!summary.earlier_ids.empty()) {
    console.error(fmt::format(
        "This infant's files were once listed under another id, which has other recordings that "
        "are kept: {}. If it is the same child, withdraw that id too.",
        fmt::join(summary.earlier_ids, ", ")));
  }
  if (!summary.sharing_infants.empty()) {
    console.error(fmt::format(
        "The study has the same file under another id, and keeps that: {}. If it is the same "
        "child, withdraw that id too.",
        fmt::join(summary.sharing_infants, ", ")));
  }
  if (!summary.mentioning_columns.empty()) {
    console.note(
        "Other infants' rows hold the same text as this id, in: {}. If it means this "
        "child, change it in the sheet and run batch again.",
        fmt::join(summary.mentioning_columns, ", "));
  }
}

}  // namespace

void add_withdraw_command(CLI::App& app, Context& context) {
  auto arguments = std::make_shared<WithdrawArguments>();
  CLI::App* command =
      app.add_subcommand("withdraw", "Remove all that a study holds on one infant, for good");
  add_required_path(*command, "study", arguments->study, "DIR", "The folder that batch wrote");
  add_required_path(*command, "infant", arguments->infant, "ID", "The infant's id");
  command->callback([arguments, &context] {
    tell(commands::withdraw(arguments->study, arguments->infant), context.console);
  });
}

}  // namespace kinfant::cli
