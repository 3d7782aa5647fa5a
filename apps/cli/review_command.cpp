#include <memory>
#include <optional>
#include <thread>

#include "batch/update_study.h"
#include "cli/commands.h"
#include "core/interrupt.h"
#include "review/browser_launch.h"
#include "review/editing/playable_video.h"
#include "review/http_server.h"
#include "review/review_app.h"

namespace kinfant::cli {
namespace fs = std::filesystem;
namespace {

struct ReviewArguments {
  fs::path study;
  int port = 0;
  bool no_browser = false;
  std::vector<fs::path> models;
  std::string prepare_key;
};

/// What the server runs as a child process, for each video.
void prepare_video(const ReviewArguments& arguments, int threads) {
  int told_percent = 0;
  const auto tell = [&told_percent](std::string_view /*task*/, double done, double total) {
    const int percent = total > 0 ? static_cast<int>(100 * std::min(1.0, done / total)) : 0;
    if (std::exchange(told_percent, percent) != percent) {
      print_line(fmt::format(R"({{"share": {}}})", percent / 100.0));
    }
  };
  review::prepare_playable_video(review::ReviewStudy(arguments.study), arguments.prepare_key,
                                 threads, tell);
}

std::vector<std::string> own_command(const Context& context) {
  std::vector<std::string> command = {fs::read_symlink("/proc/self/exe"), "--quiet",
                                      fmt::format("--threads={}", context.threads)};
  if (context.offline) {
    command.emplace_back("--offline");
  }
  return command;
}

void serve(const ReviewArguments& arguments, Context& context) {
  review::start_study(arguments.study);
  if (!arguments.models.empty()) {
    batch::use_models(arguments.study, arguments.models);
  }
  if (const std::string notice = batch::earlier_tracker_notice(arguments.study); !notice.empty()) {
    context.console.note("{}", notice);
  }
  review::ReviewApp app(fs::canonical(arguments.study), own_command(context));
  const review::HttpServer server(arguments.port, [&app](const review::HttpRequest& request) {
    return review::answer(app, request);
  });
  print_line(server.address());
  std::optional<review::BrowserLaunch> browser;
  if (!arguments.no_browser) {
    browser.emplace(server.address());
  }
  context.console.note("{} that address in a browser on this computer. Ctrl-C stops Kinfant.",
                       browser && browser->started() ? "If no page appears, open" : "Open");
  while (!interrupted()) {
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  }
  context.console.note("Stopping. Whatever is still to be analysed goes on at the next start.");
}

}  // namespace

void add_review_command(CLI::App& app, Context& context) {
  auto arguments = std::make_shared<ReviewArguments>();
  CLI::App* command =
      app.add_subcommand("review", "Add, watch and rate a study's recordings in the browser");
  command->add_option("study", arguments->study, "The study's folder; an empty one is a new study")
      ->type_name("DIR")
      ->required();
  command->add_option("--port", arguments->port, "The port to listen on (default: any free one)")
      ->check(CLI::Range(0, 65535))
      ->type_name("N");
  command->add_flag("--no-browser", arguments->no_browser, "Only print the address");
  command
      ->add_option(
          "--model", arguments->models,
          "Score the study with this model from now on, in the place of its own; repeatable")
      ->type_name("FILE")
      ->allow_extra_args(false);
  command->add_option("--prepare-video", arguments->prepare_key)->group("");
  command->callback([arguments, &context] {
    if (arguments->prepare_key.empty()) {
      serve(*arguments, context);
    } else {
      prepare_video(*arguments, context.threads);
    }
  });
}

}  // namespace kinfant::cli
