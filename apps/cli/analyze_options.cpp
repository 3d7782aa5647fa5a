#include "cli/analyze_options.h"

#include <algorithm>

#include "cli/pose_options.h"
#include "cli/shared_options.h"
#include "core/age.h"
#include "formats/text.h"
#include "kinfant/screening_model.h"

namespace kinfant::cli {
namespace {

constexpr const char* kOverrideGroup = "Overrides";

void add_tracker_options(CLI::App& command, TrackerOptions& options) {
  static const std::map<std::string, TrackerKind> kinds = {{"network", TrackerKind::kNetwork},
                                                           {"parts", TrackerKind::kParts},
                                                           {"flow", TrackerKind::kFlow}};
  const auto choose = [&options](const std::string& name) { options.kind = kinds.at(name); };
  command
      .add_option_function<std::string>(
          "--tracker", choose,
          "How a video is tracked: network finds the joints (default), parts does so with a part "
          "model, flow follows six body segments")
      ->check(CLI::IsMember(kinds))
      ->group(kTrackingGroup);
  command
      .add_flag("--per-frame", options.per_frame,
                "Find the joints in every frame, without optical flow: slower and noisier")
      ->group(kTrackingGroup);
  command
      .add_flag_function(
          "--no-adapt", [&options](std::int64_t given) { options.adapt = given <= 0; },
          "Use the pose network as it is, without adapting it to the video")
      ->group(kTrackingGroup);
  add_network_options(command, options.network);
}

std::string as_seconds(const std::string& time) {
  std::string seconds = formats::clock_as_seconds(time);
  if (seconds.find(':') != std::string::npos) {
    throw CLI::ValidationError("Write seconds, such as 90, or minutes and seconds, such as 1:30");
  }
  return seconds;
}

void add_override_options(CLI::App& command, Overrides& overrides) {
  add_trim_options(command, overrides);
  command
      .add_option("--rotate", overrides.rotate_deg,
                  "The clockwise turn of the video that brings the infant head-up")
      ->type_name("DEGREES")
      ->group(kOverrideGroup);
  command
      .add_flag("--mirror", overrides.mirror,
                "The picture is a mirror image, as from a front camera: flip it back")
      ->group(kOverrideGroup);
}

// Each is read at once, so that a bad one is refused before a video is tracked.
void add_model_option(CLI::App& command, analysis::AnalyzeFileOptions& options) {
  const auto load = [&options](const std::vector<std::string>& paths) {
    options.models.clear();
    std::ranges::transform(paths, std::back_inserter(options.models), read_model);
  };
  command
      .add_option_function<std::vector<std::string>>(
          "--model", load, "A model from 'train' to score the recording with; repeatable")
      ->type_name("FILE")
      ->allow_extra_args(false);
}

}  // namespace

void add_age_option(CLI::App& command, std::optional<int>& age_days, const std::string& help) {
  const auto parse = [&age_days](const std::string& age) { age_days = parse_age_days(age); };
  command.add_option_function<std::string>("--age", parse, help)->type_name("WEEKS+DAYS");
}

void add_trim_options(CLI::App& command, Overrides& overrides) {
  command.add_option("--start", overrides.start_s, "Leave out what comes before this time")
      ->transform(as_seconds)
      ->type_name("SECONDS")
      ->group(kOverrideGroup);
  command.add_option("--end", overrides.end_s, "Leave out what comes from this time on")
      ->transform(as_seconds)
      ->type_name("SECONDS")
      ->group(kOverrideGroup);
}

void add_analyze_options(CLI::App& command, analysis::AnalyzeFileOptions& options) {
  command
      .add_option("--min-usable", options.min_usable_s,
                  "Least trusted time for a recording to be assessable")
      ->type_name("SECONDS")
      ->capture_default_str();
  add_model_option(command, options);
  command
      .add_option_function<std::string>(
          "--reference",
          [&options](const std::string& path) { options.reference = read_reference(path); },
          "Centile charts from 'reference' to place the recording on")
      ->type_name("FILE");
  add_loading_options(command, options);
}

void add_loading_options(CLI::App& command, analysis::AnalyzeFileOptions& options) {
  add_tracker_options(command, options.tracker);
  add_override_options(command, options.overrides);
  add_pose_options(command, options.poses);
}

}  // namespace kinfant::cli
