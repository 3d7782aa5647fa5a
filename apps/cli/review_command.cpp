#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

#include "batch/update_study.h"
#include "cli/commands.h"
#include "cli/row_options.h"
#include "cli/shared_options.h"
#include "core/interrupt.h"
#include "review/editing/playable_video.h"
#include "review/net/http_server.h"
#include "review/routes/route_table.h"
#include "system/child_process.h"
#include "system/cores.h"
#include "system/staged_files.h"

namespace kinfant::cli {
namespace fs = std::filesystem;
namespace {

/// Opens an address in the user's browser.
///
/// Any user of the machine can read a command line, so the browser is given a page that only this
/// user can read, and that leads to the address. The page goes with this object.
class BrowserLaunch {
 public:
  explicit BrowserLaunch(const std::string& address);
  BrowserLaunch(const BrowserLaunch&) = delete;
  BrowserLaunch& operator=(const BrowserLaunch&) = delete;
  ~BrowserLaunch();

  /// Whether the desktop's opener could be started.
  [[nodiscard]] bool started() const { return started_; }

 private:
  std::filesystem::path folder_;
  bool started_ = false;
};

BrowserLaunch::BrowserLaunch(const std::string& address) {
  std::string folder = std::filesystem::temp_directory_path() / "kinfant-review-XXXXXX";
  if (mkdtemp(folder.data()) == nullptr) {
    return;
  }
  folder_ = folder;
  system::write_file(folder_ / "open.html",
                     fmt::format(R"(<!doctype html><title>Kinfant</title>)"
                                 R"(<meta http-equiv="refresh" content="0;url={0}">)"
                                 R"(<a href="{0}">Open Kinfant</a>)",
                                 address));
  // Detached, so that Ctrl-C here does not close the user's browser.
  started_ = system::start_detached({"xdg-open", folder_ / "open.html"});
}

BrowserLaunch::~BrowserLaunch() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

struct ReviewArguments {
  fs::path study;
  review::ServerOptions server;
  std::string url;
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
  // A playable copy may be made while the study is updated.
  const int threads = system::share_threads(context.threads).coding;
  std::vector<std::string> command = {fs::read_symlink("/proc/self/exe"), "--quiet",
                                      fmt::format("--threads={}", threads)};
  if (context.offline) {
    command.emplace_back("--offline");
  }
  return command;
}

void tell_of_the_team(const ReviewArguments& arguments, const review::HttpServer& server,
                      Console& console) {
  console.note("Listening on {}, port {}, for those who were invited. Ctrl-C stops Kinfant.",
               arguments.server.ip, server.port());
  if (std::ranges::count(ratings::read_members(arguments.study), ratings::TeamRole::kCoordinator,
                         &ratings::TeamMember::role) == 0) {
    console.note(
        "To invite a coordinator: kinfant raters add STUDY NAME --role coordinator --url {}",
        server.address());
  }
}

void serve(ReviewArguments arguments, Context& context) {
  if (!arguments.url.empty()) {
    arguments.server.address = review::parse_web_address(arguments.url);
  }
  arguments.server.validate();
  review::start_study(arguments.study);
  if (!arguments.models.empty()) {
    batch::use_models(arguments.study, arguments.models);
  }
  std::mutex console_mutex;
  const auto tell_error = [&](const std::string& message) {
    const std::scoped_lock lock(console_mutex);
    context.console.error(message);
  };
  review::ReviewApp app(fs::canonical(arguments.study),
                        {own_command(context), arguments.server.address, tell_error});
  const review::HttpServer server(arguments.server, [&app](const review::HttpRequest& request) {
    return review::answer(app, request);
  });
  print_line(server.address());
  std::unique_lock console_lock(console_mutex);
  if (const std::string notice = app.study.tracker_notice(); !notice.empty()) {
    context.console.note("{}", notice);
  }
  std::optional<BrowserLaunch> browser;
  if (arguments.server.address) {
    tell_of_the_team(arguments, server, context.console);
  } else {
    if (!arguments.no_browser) {
      browser.emplace(server.address());
    }
    context.console.note("{} that address in a browser on this computer. Ctrl-C stops Kinfant.",
                         browser && browser->started() ? "If no page appears, open" : "Open");
  }
  console_lock.unlock();
  while (!interrupted()) {
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  }
  console_lock.lock();
  context.console.note("Stopping. Whatever is still to be analysed goes on at the next start.");
  console_lock.unlock();
}

}  // namespace

void add_review_command(CLI::App& app, Context& context) {
  auto arguments = std::make_shared<ReviewArguments>();
  CLI::App* command =
      app.add_subcommand("review", "Add, watch and rate a study's recordings in the browser");
  add_required_path(*command, "study", arguments->study, "DIR",
                    "The study's folder; an empty one is a new study");
  command
      ->add_option(
          "--port", arguments->server.port,
          "The port to listen on (default: that of --url with --cert, or else any free one)")
      ->check(CLI::Range(0, 65535))
      ->type_name("N");
  command->add_option("--url", arguments->url, "Serve the invited raters, who open this address")
      ->type_name("ADDRESS");
  command
      ->add_option("--listen", arguments->server.ip,
                   "The address to listen on (default: 127.0.0.1); any but loopback needs --cert")
      ->type_name("IP");
  command
      ->add_option("--cert", arguments->server.certificate,
                   "The TLS certificate and its chain, in PEM")
      ->type_name("FILE");
  command->add_option("--key", arguments->server.key, "Its private key, in PEM")->type_name("FILE");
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
